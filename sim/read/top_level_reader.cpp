#include "sim/read/top_level_reader.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/game_odds.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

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

/// Whether a key of a game's own file, which is one slip from a rule, can hardly be a word of the
/// game's. `level`, `drag` and `tracks` well may be.
bool is_plain_misspelling(const std::string& key, const std::string& name) {
  const KeyInfo* rule = find_key(rules_shape().keys, name);
  const bool is_singular = fold(key) + "s" == fold(name);
  return rule != nullptr && (rule->shape.is_numeric() || name == "rarities") &&
         !rule->is_later_rule && !is_singular;
}

}  // namespace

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

/// In a game's own file and in format 1, each key of each player must be an id with a number. In
/// other designs a typo of an id passes too, so that it is reported later. Any other key makes
/// `players` the game's own, as it was for release 0.1, which had no such rule.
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
