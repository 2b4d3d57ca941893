#include "sim/read/schema/rule_overrides.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/slips.hpp"
#include "sim/base/text.hpp"
#include "sim/read/schema/override_steps.hpp"
#include "sim/read/values/fatal_finding.hpp"
#include "sim/read/values/shape.hpp"

namespace perksim {
namespace {

/// Searches every path of one or two steps, so that `guarantee` and `pity_step` find their rule.
std::string suggest_rule(std::string_view path) {
  std::vector<std::string> paths = key_names(rules_shape().keys);
  paths.insert(paths.end(), {"upgrades", "skills"});
  for (const KeyInfo& rule : rules_shape().keys) {
    for (const KeyInfo& inner : rule.shape.keys) {
      paths.push_back(rule.name + "." + inner.name);
      if (fold(inner.name) == fold(path)) return suggest(paths.back(), {&paths.back(), 1});
    }
  }
  return suggest(nearest(path, paths) ? path : first_step(path).first, paths);
}

void change_inside(LocatedValue& target, const Shape& shape, std::string_view path,
                   const LocatedValue& change);

/// Changes each record whose id matches the glob that the path starts with. Returns whether any
/// did.
bool change_matching(std::span<LocatedValue> items, const std::vector<std::string>& ids,
                     const Shape& record, std::string_view path, const LocatedValue& change) {
  std::size_t dot = path.find('.', path.find('*'));
  while (dot != std::string_view::npos && dot != path.rfind('.') &&
         find_key(record.keys, first_step(path.substr(dot + 1)).first) == nullptr) {
    dot = path.find('.', dot + 1);
  }
  bool is_changed = false;
  for (std::size_t i = 0; i < items.size() && dot != std::string_view::npos; ++i) {
    if (!glob_matches(path.substr(0, dot), ids[i])) continue;
    change_inside(items[i], record, path.substr(dot + 1), change);
    is_changed = true;
  }
  return is_changed;
}

/// For a key that holds one number, or else an object of them, such as `guarantee` or `choices`.
void change_one_of_several(LocatedValue& target, const KeyInfo& key, std::string_view path,
                           const LocatedValue& change) {
  const bool is_one_number = !members_in(target);
  if (is_one_number && key.name == "choices") {
    throw FatalFinding(
        codes::bad_value, change.key_place(),
        in_quotes(change.key) + " is one of several odds, but the source states none",
        R"(set all of its "choices", as in {"1": 80, "3": 20})");
  }
  // A plain guarantee stays, as a member with no key.
  if (is_one_number && target.is_text_or_number()) {
    LocatedValue plain = target;
    plain.key.clear();
    plain.key_length = 0;
    target = {NodeKind::object, {}, target.place, {std::move(plain)}, target.key};
  }
  replace_value(member_to_change(target, path, change, false), change);
}

/// In a list of records the path goes on with an id, which may itself hold dots.
void change_listed(LocatedValue& list, const Shape& record, std::string_view path,
                   const LocatedValue& change) {
  std::vector<std::string> ids;
  LocatedValue* chosen = nullptr;
  std::size_t chosen_length = 0;
  const bool is_alone = list.is_object() && list.find("id") != nullptr;
  const auto items = is_alone ? std::span(&list, 1) : std::span(list.parts);
  for (LocatedValue& item : items) {
    const LocatedValue* stated = item.find("id");
    const std::string& id = ids.emplace_back(stated != nullptr ? stated->text : item.key);
    if (id.size() > chosen_length && path.starts_with(id + ".")) {
      chosen = &item;
      chosen_length = id.size();
    }
  }
  if (chosen == nullptr && std::ranges::find(ids, path) != ids.end()) {
    refuse_path(change, "add one of these to the path: " + join(key_names(record.keys), ", "));
  }
  if (chosen == nullptr) {
    if (change_matching(items, ids, record, path, change)) return;
    const std::string_view with_dots = path.substr(0, path.rfind('.'));
    refuse_path(change, suggest(nearest(with_dots, ids) ? with_dots : first_step(path).first, ids),
                codes::unknown_reference);
  }
  change_inside(*chosen, record, path.substr(chosen_length + 1), change);
}

/// The path is a player's name and then one of its keys, and both may hold dots. A new name makes a
/// new player, unless it looks like a slip.
void change_player(LocatedValue& players, std::string_view path, const LocatedValue& change) {
  std::vector<std::string> names;
  std::string_view name;
  for (const LocatedValue& player : players.parts) {
    names.push_back(player.key);
    if (player.key.size() > name.size() &&
        (path == player.key || path.starts_with(player.key + ".")))
      name = path.substr(0, player.key.size());
  }
  if (name.empty()) name = change.is_object() ? path : first_step(path).first;
  const std::string_view key = path.substr(std::min(name.size() + 1, path.size()));
  const auto meant =
      std::ranges::count(names, name) > 0 ? std::nullopt : SlipIndex(names).find(name);
  if (meant && !key.empty()) {
    refuse_path(change,
                fmt::format("did you mean {}? To add a player, first set players.{}={{}}",
                            in_quotes(names[*meant]), printable(name)),
                codes::unknown_reference);
  }
  LocatedValue& player = member_to_change(players, name, change, true);
  replace_value(key.empty() ? player
                            : member_to_change(player, key, change,
                                               !key.starts_with('#') && fold(key) != "skip"),
                change);
}

void change_inside(LocatedValue& target, const Shape& shape, std::string_view path,
                   const LocatedValue& change) {
  if (path.empty()) {
    replace_value(target, change);
  } else if (shape.type == Shape::Type::record) {
    const auto step = first_step(path);
    const KeyInfo* key = find_key(shape.keys, step.first);
    if (key == nullptr) refuse_path(change, suggest(step.first, key_names(shape.keys)));
    LocatedValue& member = member_to_change(target, key->name, change, false);
    if (!step.second.empty() && key->shape.is_numeric() && !key->shape.other_forms.empty())
      return change_one_of_several(member, *key, step.second, change);
    change_inside(member, key->shape, step.second, change);
  } else if (shape.type == Shape::Type::map && shape.item[0].type == Shape::Type::map) {
    change_player(target, path, change);
  } else if (shape.type == Shape::Type::map) {
    const bool names_are_ids = shape.item[0].type == Shape::Type::requirement;
    replace_value(member_to_change(target, path, change, names_are_ids), change);
  } else if (shape.type == Shape::Type::list && shape.item[0].type == Shape::Type::record) {
    change_listed(target, shape.item[0], path, change);
  } else {
    refuse_path(change, "leave out " + in_quotes("." + std::string(path)));
  }
}

}  // namespace

void change_rule(EditedDraft& draft, const LocatedValue& change) {
  const auto step = first_step(change.key);
  const KeyInfo* key = find_key(rules_shape().keys, step.first);
  if (key == nullptr) refuse_path(change, suggest_rule(change.key));
  if (key->name == "rarities") {
    LocatedValue inner = change;
    inner.key = step.second;
    draft.add_rarity_change(std::move(inner));
  } else {
    change_inside(draft.rule_to_change(key->name), key->shape, step.second, change);
  }
}

}  // namespace perksim
