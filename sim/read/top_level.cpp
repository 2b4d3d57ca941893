#include "sim/read/top_level.hpp"

#include <algorithm>
#include <unordered_map>

#include "sim/read/import/import.hpp"
#include "sim/read/import/parts/record_traits.hpp"
#include "sim/read/values/fatal_finding.hpp"
#include "sim/read/values/value_reader.hpp"

namespace perksim {
namespace {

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

}  // namespace

const std::vector<std::string>& top_key_names() {
  static const auto names = [] {
    std::vector<std::string> all = key_names(rules_shape().keys);
    all.insert(all.end(), {"variants", "upgrades", "skills"});
    return all;
  }();
  return names;
}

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

bool could_be_rule(const std::string& name, Node value) {
  const KeyInfo* key = find_key(rules_shape().keys, name);
  if (key == nullptr) return value.is_object();
  if (key->is_later_rule) return fits_later_rule(*key, value);
  if (key->shape.is_numeric()) return name != "format" && parse_number(value.text());
  return key->shape.type != Shape::Type::text || value.kind() == NodeKind::text;
}

bool is_called_players(const Member& member) { return top_key_of(member.key.text()) == "players"; }

bool may_be_players(const Member& member) {
  return is_called_players(member) && likeness_to_tastes(member.value) == TasteLikeness::possible;
}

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

}  // namespace perksim
