#include "sim/read/top_level.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "sim/read/game_odds.hpp"
#include "sim/read/import/import.hpp"
#include "sim/read/import/parts/record_traits.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

const std::vector<std::string>& top_key_names() {
  static const auto names = [] {
    std::vector<std::string> all = key_names(rules_shape().keys);
    all.insert(all.end(), {"variants", "upgrades", "skills"});
    return all;
  }();
  return names;
}

/// A design's own spelling of a top-level key; empty if designs have no such key.
std::string top_key_of(const std::string& key) {
  static const auto by_folded_name = [] {
    std::unordered_map<std::string, std::string> all;
    for (const std::string& name : top_key_names()) all[fold(name)] = name;
    return all;
  }();
  const auto found = by_folded_name.find(fold(key));
  return found == by_folded_name.end() ? std::string() : found->second;
}

bool is_later_rule(const std::string& name) {
  const KeyInfo* key = find_key(rules_shape().keys, name);
  return key != nullptr && key->is_later_rule;
}

/// Whether a text in it is a filter of a recipe, or a slip for one. Records of cards are no recipe.
bool holds_filter(Node value) {
  const auto is_filter = [](const std::string& text) {
    const std::string word = fold(text);
    return word.starts_with('#') || word == "any" || word == "new" || word == "owned" ||
           is_typo_of(word, "owned");
  };
  const auto has_odds = [&](const Member& member) {
    return is_filter(member.key.text()) && member.value.kind() == NodeKind::number;
  };
  if (value.is_scalar()) {
    return std::ranges::any_of(split(value.text(), ','), is_filter);
  }
  const std::size_t members = value.members().count();
  return value.items().count_if(holds_filter) > 0 ||
         (members > 0 && value.members().count_if(has_odds) == members);
}

bool fits_later_rule(const KeyInfo& key, Node value) {
  if (key.name == "players") return likeness_to_tastes(value) == TasteLikeness::sure;
  if (key.shape.type == Shape::Type::flag) return value.kind() == NodeKind::flag;
  if (!key.shape.is_numeric()) return holds_filter(value);
  ValueReader trial;
  return value.is_scalar() && trial.number(to_located_value(value), key, key.shape);
}

/// Whether the value has the type of the rule. In a game's own file, `levels` may be its list of
/// maps and `format` its own version.
bool could_be_rule(const std::string& name, Node value) {
  const KeyInfo* key = find_key(rules_shape().keys, name);
  if (key == nullptr) return value.is_object();
  if (key->is_later_rule) return fits_later_rule(*key, value);
  if (key->shape.is_numeric()) return name != "format" && parse_number(value.text());
  return key->shape.type != Shape::Type::text || value.kind() == NodeKind::text;
}

/// Whether a key of a game's own file, which is one slip from a rule, can hardly be a word of the
/// game's. `level`, `drag` and `tracks` well may be.
bool is_plain_misspelling(const std::string& key, const std::string& name) {
  const KeyInfo* rule = find_key(rules_shape().keys, name);
  const bool is_singular = fold(key) + "s" == fold(name);
  return rule != nullptr && (rule->shape.is_numeric() || name == "rarities") &&
         !rule->is_later_rule && !is_singular;
}

bool is_called_players(const Member& member) { return top_key_of(member.key.text()) == "players"; }

bool may_be_players(const Member& member) {
  return is_called_players(member) && likeness_to_tastes(member.value) == TasteLikeness::possible;
}

/// Adds the players of a further file. One that is given twice, and differently, stays in twice, to
/// be reported when it is read.
void join_players(LocatedValue& all, LocatedValue more) {
  std::map<std::string, std::size_t> known;
  for (std::size_t i = 0; i < all.parts.size(); ++i) known.emplace(all.parts[i].key, i);
  for (LocatedValue& player : more.parts) {
    const auto twin = known.find(player.key);
    if (twin == known.end() || !are_equivalent(all.parts[twin->second], player))
      all.parts.push_back(std::move(player));
  }
}

}  // namespace

bool is_typo_of_top_key(const std::string& key) {
  return std::ranges::any_of(top_key_names(), [&](const std::string& name) {
    return is_typo_of(key, name) && !is_later_rule(name);
  });
}

bool TopLevel::is_design() const {
  const auto imports = [](const Member& member) { return holds_import(member.value); };
  return (has_definite_rule && !entries.empty()) || std::ranges::any_of(entries, imports);
}

bool TopLevel::may_be_only_players() const {
  return !is_code && !has_design_keys() && others.size() == 1 && may_be_players(others[0]);
}

int stated_format(Node top) {
  const auto format = top.find("format");
  const auto number = format ? parse_number(format->text()) : std::nullopt;
  // Any other number is the version of a game's own file, or is refused when the rule is read.
  if (!number || (number->value != 1 && number->value != design_format)) return 0;
  return static_cast<int>(number->value);
}

TreeSpot top_object_of(const ParsedFile& file) {
  TreeSpot top{Node(*file.tree)};
  if (!file.is_code || top.node.members().count() != 1) return top;
  const Member only = *top.node.members().begin();
  return only.value.find("upgrades") || only.value.find("skills") ? top.member(only) : top;
}

TopLevel classify_top_level(const ParsedFile& file) {
  const Node object = top_object_of(file).node;
  TopLevel top{.is_code = file.is_code && object == Node(*file.tree)};
  std::size_t count = 0;
  std::vector<Member> misfits;
  for (const Member member : object.members()) {
    const std::string key = member.key.text();
    if (is_comment_key(key)) continue;
    if (++count > limits::entries) refuse_entry_count(member.key.place());
    const std::string name = top_key_of(key);
    if (name.empty() || (top.is_code && (name != "rarities" || !holds_objects(member.value)))) {
      top.others.push_back(member);
    } else if (name == "upgrades" || name == "skills") {
      top.entries.push_back(member);
    } else if (name == "players") {
      const bool is_rule =
          could_be_rule(name, member.value) || stated_format(object) == design_format;
      (is_rule ? top.rules : top.others).push_back(member);
      top.has_definite_rule |= is_rule;
    } else if (is_later_rule(name) && !could_be_rule(name, member.value)) {
      misfits.push_back(member);
      top.others.push_back(member);
    } else {
      top.rules.push_back(member);
      top.has_definite_rule |=
          !top.is_code && name != "name" && name != "format" && could_be_rule(name, member.value);
    }
  }
  // In a design such a value is a mistake. A game's own `hand` or `picks` may even hold its cards.
  const bool has_only_rules = top.has_definite_rule && top.others.size() == misfits.size() &&
                              std::ranges::none_of(misfits, holds_objects, &Member::value);
  if (top.is_design() || has_only_rules || stated_format(object) == design_format) {
    top.rules.insert(top.rules.end(), misfits.begin(), misfits.end());
    std::erase_if(top.others, [&](const Member& member) {
      return std::ranges::any_of(misfits,
                                 [&](const Member& misfit) { return misfit.key == member.key; });
    });
  }
  return top;
}

std::vector<std::string> TopLevelReader::read(const TopLevel& top, bool is_game_file,
                                              const std::vector<std::string>& used) {
  std::vector<std::string> skipped;
  is_game_file |= top.is_code;
  add_rules(top, is_game_file, skipped);
  check_other_keys(top, is_game_file, used, skipped);
  return skipped;
}

void TopLevelReader::add_rules(const TopLevel& top, bool is_game_file,
                               std::vector<std::string>& skipped) {
  std::map<std::string, Node> seen;
  for (const auto* members : {&top.rules, &top.entries}) {
    for (const Member& member : *members) {
      const std::string name = top_key_of(member.key.text());
      if (const auto first = seen.emplace(name, member.key); !first.second) {
        reader_.report_duplicate_key({.place = member.key.place(), .key = member.key.text()},
                                     first.first->second.place());
      } else if (members == &top.entries || member.value.kind() == NodeKind::null) {
        continue;
      } else if (is_game_file && !could_be_rule(name, member.value)) {
        skipped.push_back(member.key.text());
      } else if (!is_game_file || name != "name" || content_.rules.empty()) {
        add_rule(member, name, is_game_file);
      }
    }
  }
}

void TopLevelReader::add_rule(const Member& member, const std::string& name, bool is_game_file) {
  const KeyInfo* key = find_key(rules_shape().keys, name);
  const std::size_t parts = member.value.items().count() + member.value.members().count();
  if (name == "rarities" && parts > 2 * limits::rarities)
    throw too_many_rarities(member.key.place());
  if (key == nullptr) return add_variants(to_located_value(member));
  LocatedValue rule = to_located_value(member);
  rule.key = name;
  if (is_game_file && name == "rarities" && content_.format == 0) keep_only_odds(rule);
  const auto first = std::ranges::find(content_.rules, name, &LocatedValue::key);
  if (first == content_.rules.end()) {
    content_.rules.push_back(std::move(rule));
  } else if (name == "players" && first->is_object() && rule.is_object()) {
    join_players(*first, std::move(rule));
  } else if (!are_equivalent(*first, rule)) {
    const bool is_plain = rule.parts.empty() && first->parts.empty();
    reader_.report(codes::bad_value, rule.key_place(),
                   is_plain ? fmt::format("{} is {} here, but {} at {}", name, describe_value(rule),
                                          describe_value(*first), file_and_line(first->place))
                            : fmt::format("{} is given here and, differently, at {}", name,
                                          file_and_line(first->key_place())),
                   "keep it in one file; --set changes a rule for one command");
  }
}

void TopLevelReader::add_variants(const LocatedValue& variants) {
  const KeyInfo key{"variants", {}, variants_help};
  const char* example = R"(an object of paths and values, like {"mage": {"start": ["wand"]}})";
  if (!variants.is_object() && !variants.is_empty())
    reader_.report_bad_value(variants, key, example);
  for (const LocatedValue& variant :
       variants.is_object() ? reader_.members(variants, key) : std::vector<LocatedValue>{}) {
    const auto first = variants_by_name_.emplace(variant.key, content_.variants.size());
    if (!variant.is_object()) {
      reader_.report_bad_value(variant, key, example);
      if (first.second) variants_by_name_.erase(first.first);
    } else if (first.second) {
      content_.variants.push_back(variant);
    } else if (const LocatedValue& other = content_.variants[first.first->second];
               other.place.file == variant.place.file || !are_equivalent(other, variant)) {
      reader_.report_duplicate_key(variant, other.key_place());
    }
    std::map<std::string, Place> paths;
    for (const LocatedValue& change : variant.parts) {
      const auto earlier = paths.emplace(change.key, change.key_place());
      if (!earlier.second && variant.is_object() && !is_comment_key(change.key)) {
        reader_.report_duplicate_key(change, earlier.first->second);
      }
    }
  }
}

void TopLevelReader::check_other_keys(const TopLevel& top, bool is_game_file,
                                      const std::vector<std::string>& used,
                                      std::vector<std::string>& skipped) {
  std::set<std::string> holders;
  for (const std::string& path : used) holders.insert(fold(path.substr(0, path.find('.'))));
  if (holders.contains("")) return;
  std::set<std::string> present;
  for (const Member& member : top.rules) present.insert(top_key_of(member.key.text()));
  for (const Member& member : top.entries) present.insert(top_key_of(member.key.text()));
  for (const Member& member : top.others) {
    const std::string key = member.key.text();
    if (holders.contains(fold(key))) continue;
    if (is_called_players(member) && !top.is_code) {
      set_players_aside(member, top, is_game_file, skipped);
      continue;
    }
    const bool is_typo = std::ranges::any_of(top_key_names(), [&](const auto& name) {
      return !present.contains(name) && is_typo_of(key, name) &&
             (!is_later_rule(name) || could_be_rule(name, member.value)) &&
             (!is_game_file ||
              (could_be_rule(name, member.value) &&
               (top.has_definite_rule || (!top.is_code && is_plain_misspelling(key, name)))));
    });
    if (!is_typo && (is_game_file || !top.has_definite_rule)) {
      skipped.push_back(key);
      continue;
    }
    reader_.report(
        codes::unknown_field, member.key.place(),
        fmt::format("{} is not a rule, so it was not read", in_quotes(key)),
        reader_.did_you_mean(key, top_key_names())
            .value_or("start a key of your own with _; `perksim schema` lists the rules"));
  }
}

void TopLevelReader::set_players_aside(const Member& member, const TopLevel& top, bool is_game_file,
                                       std::vector<std::string>& skipped) {
  const bool is_in_design = top.has_definite_rule && !is_game_file;
  if (!is_in_design) skipped.push_back(member.key.text());
  const bool is_among_game_keys = is_game_file || (!is_in_design && top.others.size() > 1);
  doubtful_players_.push_back({member, is_in_design, is_among_game_keys});
}

std::vector<Member> TopLevelReader::settle_players() {
  std::vector<Member> read;
  for (const DoubtfulPlayers& doubtful : doubtful_players_) {
    const bool has_shape = may_be_players(doubtful.member);
    const std::optional<std::string> foreign_key =
        has_shape ? key_foreign_to_players(doubtful) : std::nullopt;
    if (has_shape && !foreign_key) {
      add_rule(doubtful.member, "players", false);
      read.push_back(doubtful.member);
    } else if (doubtful.is_in_design) {
      reader_.report(
          codes::unknown_field, doubtful.member.key.place(),
          fmt::format(
              "{} does not hold players with a taste{}, so it was not read",
              in_quotes(doubtful.member.key.text()),
              foreign_key ? " (" + in_quotes(*foreign_key) + " is no upgrade or skill)" : ""),
          R"(write numbers for ids or tags, like {"pyromaniac": {"#fire": 6}}, or start a key of your own with _)");
    }
  }
  return read;
}

/// Among a game's own keys and in format 1, all their keys must be ids, with numbers. Elsewhere a
/// slip for an id is better reported than skipped. Any other key is the game's: such a design was
/// read before the rule existed.
std::optional<std::string> TopLevelReader::key_foreign_to_players(const DoubtfulPlayers& doubtful) {
  std::map<std::string, bool> has_only_numbers;  // by key
  for (const Member player : doubtful.member.value.members()) {
    if (is_comment_key(player.key.text())) continue;
    for (const Member member : player.value.members()) {
      if (is_comment_key(member.key.text())) continue;
      has_only_numbers.emplace(member.key.text(), true).first->second &=
          member.value.kind() == NodeKind::number;
    }
  }
  std::vector<std::string> ids;
  ids.reserve(content_.entries.size());
  for (const DraftEntry& entry : content_.entries) ids.push_back(entry.id);
  std::ranges::sort(ids);
  const bool allows_mistakes = !doubtful.is_among_game_keys && content_.format != 1;
  for (const auto& [key, has_numbers] : has_only_numbers) {
    const bool is_id = std::ranges::binary_search(ids, key);
    const bool fits =
        allows_mistakes ? is_id || reader_.did_you_mean(key, ids) : is_id && has_numbers;
    if (!fits) return key;
  }
  if (doubtful.is_among_game_keys && has_only_numbers.empty()) return "";
  return std::nullopt;
}

}  // namespace perksim
