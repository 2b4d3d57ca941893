#include "sim/read/schema/overrides.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "sim/base/slips.hpp"
#include "sim/base/text.hpp"
#include "sim/read/formats/json.hpp"
#include "sim/read/schema/change_paths.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/read/values/fatal_finding.hpp"
#include "sim/read/values/shape.hpp"
#include "sim/read/words/meanings.hpp"

namespace perksim {
namespace {

/// A path's first step and what follows it.
std::pair<std::string_view, std::string_view> first_step(std::string_view path) {
  const std::size_t dot = std::min(path.find('.'), path.size());
  return {path.substr(0, dot), path.substr(std::min(dot + 1, path.size()))};
}

[[noreturn]] void refuse_path(const LocatedValue& change, const std::string& hint,
                              const Code& code = codes::bad_value) {
  throw FatalFinding(code, change.key_place(), "there is no setting " + in_quotes(change.key),
                     hint);
}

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

/// Text such as `weapon:6` keeps its members, and a flag such as pity's `false` is dropped.
void turn_into_object(LocatedValue& value, const LocatedValue& change) {
  if (!value.parts.empty()) {
    throw FatalFinding(codes::bad_value, change.key_place(),
                       in_quotes(change.key) + " reaches into something that is written as a list",
                       "set the whole of it, or write it as an object");
  }
  LocatedValue object{.kind = NodeKind::object, .place = change.key_place(), .key = value.key};
  for (const LocatedValue& pair : items_of(value)) {
    if (auto member = as_member(pair)) object.parts.push_back(std::move(*member));
  }
  value = std::move(object);
}

/// The member of an object, which is added if it is not there.
LocatedValue& member_to_change(LocatedValue& object, std::string_view key,
                               const LocatedValue& change, bool is_exact) {
  if (!object.is_object()) turn_into_object(object, change);
  for (LocatedValue& part : object.parts) {
    if (is_exact ? part.key == key : fold(part.key) == fold(key)) return part;
  }
  return object.parts.emplace_back(LocatedValue{.key = std::string(key)});
}

void replace_value(LocatedValue& target, const LocatedValue& change) {
  std::string key = std::move(target.key);
  target = change;
  target.key = std::move(key);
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
    refuse_path(change, suggest(first_step(path).first, ids), codes::unknown_reference);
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
  if (name.empty()) name = first_step(path).first;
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

/// A path after `upgrades.` or `skills.`, taken apart.
struct EntryPath {
  std::string_view id;  ///< or a glob, or a #tag
  std::string_view field;
  std::string_view inner;  ///< a path in `changes` or a rarity in `value`; otherwise empty
};

/// Ids hold dots too, so this is only a guess where no entry has the id before the last dot.
std::optional<EntryPath> path_into_field(std::string_view path) {
  for (std::size_t dot = path.find('.'); dot != std::string_view::npos;
       dot = path.find('.', dot + 1)) {
    const auto step = first_step(path.substr(dot + 1));
    const std::string field = fold(step.first);
    if (!step.second.empty() && (field == "changes" || field == "value"))
      return EntryPath{path.substr(0, dot), step.first, step.second};
  }
  return std::nullopt;
}

/// The rule in a path such as `upgrades.clover.changes.offer_size`.
std::optional<RuleChange::Rule> changed_rule_in(std::string_view path) {
  const auto parts = path_into_field(first_step(path).second);
  return parts && fold(parts->field) == "changes" ? rule_of_path(parts->inner) : std::nullopt;
}

bool has_tag(const DraftEntry& entry, std::string_view tag) {
  const LocatedValue* tags = entry.field("tags");
  if (tags == nullptr) return false;
  const std::string wanted = fold(tag);
  return std::ranges::any_of(tag_words(*tags),
                             [&](const LocatedValue& word) { return fold(word.text) == wanted; });
}

/// A bare number is the amount of a change, and leaves it the addition or the factor that it is.
/// So `sweep` and `tune` can vary it. Where the rule only grows, 0 takes the change out.
LocatedValue as_amount(LocatedValue change, std::string_view path, const LocatedValue& before) {
  const std::string text = change.signed_text();
  const auto number = parse_number(text, DecimalMark::point);
  if (change.kind == NodeKind::text && means_nothing(text)) change.kind = NodeKind::null;
  if (!number || number->is_percent || text.find_first_of("+-") == 0) return change;
  const auto rule = rule_of_path(path);
  const bool grows = rule && only_grows(*rule);
  if (!grows && before.is_empty()) return change;
  change.kind = grows && number->value == 0 ? NodeKind::null : NodeKind::text;
  change.text = (before.signed_text().starts_with('*') ? "*" : "+") + text;
  return change;
}

/// Changes one member of an entry's `changes` or `value`.
void change_in_field(DraftEntry& entry, const KeyInfo& key, std::string_view path,
                     const LocatedValue& change) {
  if (entry.field(key.name) == nullptr) entry.fields.push_back({.key = key.name});
  LocatedValue& field = *std::ranges::find(entry.fields, key.name, &LocatedValue::key);
  if (auto members = field.is_object() ? std::nullopt : members_in(field))
    field = {NodeKind::object, {}, field.place, std::move(*members), field.key};
  const std::string start = fold(first_step(path).first);
  const bool holds_id = key.name == "changes" && (start == "upgrades" || start == "sources");
  LocatedValue& member = member_to_change(field, path, change, holds_id);
  replace_value(member, key.name == "changes" ? as_amount(change, path, member) : change);
}

void change_field(DraftEntry& entry, const KeyInfo& key, const LocatedValue& change) {
  std::erase_if(entry.fields, [&](const LocatedValue& field) { return field.key == key.name; });
  if (change.is_empty() || (change.is_text_or_number() && means_nothing(change.text))) return;
  entry.fields.push_back(change);
  entry.fields.back().key = key.name;
}

const KeyInfo& field_to_change(bool skills, std::string_view name, const LocatedValue& change) {
  std::vector<std::string> names;
  for (const KeyInfo& key : entry_shape().keys) {
    if (!key.applies_to(skills) || key.name == "id") continue;
    if (fold(key.name) == fold(name)) return key;
    names.push_back(key.name);
  }
  refuse_path(change, suggest(own_name_for(name), names));
}

}  // namespace

bool is_whole_setting(std::string_view path) {
  const auto step = first_step(path);
  if (const auto rule = changed_rule_in(path)) {
    return only_grows(*rule) || rule == RuleChange::Rule::offer_size ||
           rule == RuleChange::Rule::source_offer_size;
  }
  if (fold(step.first) == "pity" && fold(first_step(step.second).first) == "guarantee") return true;
  const std::string_view last = path.substr(path.rfind('.') + 1);
  const KeyInfo* key = find_key(rules_shape().keys, step.first);
  const Shape* shape = key != nullptr ? &key->shape : nullptr;
  if (fold(step.first) == "upgrades" || fold(step.first) == "skills") shape = &entry_shape();
  if (shape != nullptr && !shape->item.empty()) shape = shape->item.data();
  if (shape != nullptr && shape->type == Shape::Type::record) {
    key = find_key(shape->keys, last);
    shape = key != nullptr ? &key->shape : nullptr;
  }
  if (shape != nullptr && shape->type == Shape::Type::list) shape = shape->item.data();
  return shape != nullptr && shape->type == Shape::Type::whole;
}

bool is_weight_setting(std::string_view path) {
  if (changed_rule_in(path)) return false;
  std::vector<std::string> steps = split(path, '.');
  std::ranges::transform(steps, steps.begin(), fold);
  const std::string& last = steps.back();
  if (steps.size() < 3) return steps.size() == 2 && steps[0] == "rarities";
  if (steps[0] == "rarities") return last != "from" && last != "min" && last != fold("per_level");
  if (steps[0] == "upgrades") return last == "weight";
  // An id may hold dots, so the odds of a source may start at any later step.
  return steps[0] == "sources" &&
         (last == "weight" || std::count(steps.begin() + 2, steps.end() - 1, "rarities") > 0);
}

LocatedValue parse_change(const std::string& path, const std::string& value) {
  const std::string name = fmt::format("--set {}={}", path, value);
  const auto file = std::make_shared<SourceFile>(name, std::string(trim(value)));
  LocatedValue change{NodeKind::text, file->text(),
                      Place{file, 0, static_cast<std::uint32_t>(file->text().size())}};
  if (change.text.find_first_of("[{\"") == 0 || change.text == "null") {
    try {
      const Document document = parse_json(file);
      change = to_located_value(Node(document));
    } catch (const ParseError& error) {
      rethrow_as_finding(error);
    }
  }
  // As a JSON number, 1.250 is the same whichever decimal mark the entry's own table has.
  if (change.text.find_first_not_of("0123456789.-") == std::string::npos &&
      parse_number(change.text) && std::ranges::count(change.text, '.') < 2) {
    change.kind = NodeKind::number;
  }
  change.key = trim(path);
  return change;
}

void EditedDraft::apply(const LocatedValue& change) {
  const auto step = first_step(change.key);
  const std::string first = fold(step.first);
  if (first == "upgrades" || first == "skills") {
    change_entries(first == "skills", step.second, change);
    return;
  }
  const KeyInfo* key = find_key(rules_shape().keys, step.first);
  if (key == nullptr) refuse_path(change, suggest_rule(change.key));
  if (key->name == "rarities") {
    rarity_changes_.push_back(change);
    rarity_changes_.back().key = step.second;
    return;
  }
  if (!rules_.contains(key->name)) {
    const LocatedValue* written = rule(key->name);
    rules_[key->name] = written != nullptr ? *written : LocatedValue{};
  }
  change_inside(rules_[key->name], key->shape, step.second, change);
}

void EditedDraft::change_entries(bool skills, std::string_view path, const LocatedValue& change) {
  const std::string kind = skills ? "skills" : "upgrades";
  const std::size_t dot = path.rfind('.');
  if (dot == std::string_view::npos) {
    refuse_path(change, fmt::format("name an entry and a field, as in {}.ID.max_rank", kind));
  }
  if (entries_by_id_.empty()) {
    for (std::size_t i = 0; i < content.entries.size(); ++i) {
      entries_by_id_.emplace(content.entries[i].id, i);
    }
  }
  EntryPath parts{path.substr(0, dot), path.substr(dot + 1)};
  if (!entries_by_id_.contains(parts.id)) parts = path_into_field(path).value_or(parts);
  const KeyInfo& key = field_to_change(skills, parts.field, change);
  const std::vector<std::size_t> chosen = entries_called(skills, parts.id);
  if (chosen.empty()) refuse_entry_name(skills, parts.id, change);
  for (const std::size_t index : chosen) {
    DraftEntry& edited = entries_.try_emplace(index, content.entries[index]).first->second;
    if (parts.inner.empty()) {
      change_field(edited, key, change);
    } else {
      change_in_field(edited, key, parts.inner, change);
    }
  }
}

std::vector<std::size_t> EditedDraft::entries_called(bool skills, std::string_view name) const {
  auto range = entries_by_id_.equal_range(name);
  const bool is_id = range.first != range.second;
  const bool is_glob = !is_id && name.find('*') != std::string_view::npos;
  const bool is_tag = !is_id && name.starts_with('#');
  if (is_glob || is_tag) range = {entries_by_id_.begin(), entries_by_id_.end()};
  std::vector<std::size_t> called;
  for (auto found = range.first; found != range.second; ++found) {
    const DraftEntry& written = entry(found->second);
    const bool matches = is_id || (is_tag && has_tag(written, name.substr(1))) ||
                         (is_glob && glob_matches(name, written.id));
    if (written.is_skill == skills && matches) called.push_back(found->second);
  }
  return called;
}

void EditedDraft::refuse_entry_name(bool skills, std::string_view name,
                                    const LocatedValue& change) const {
  const char* kind = skills ? "skills" : "upgrades";
  if (entries_by_id_.contains(name)) {
    refuse_path(change, fmt::format("{} is not among the {}; start the path with {}",
                                    in_quotes(name), kind, skills ? "upgrades" : "skills"));
  }
  std::vector<std::string> ids;
  std::set<std::string> tags;
  for (std::size_t index = 0; index < content.entries.size(); ++index) {
    const DraftEntry& written = entry(index);
    if (written.is_skill != skills) continue;
    ids.push_back(written.id);
    const LocatedValue* own_tags = written.field("tags");
    if (own_tags == nullptr) continue;
    for (const LocatedValue& word : tag_words(*own_tags))
      tags.insert(fmt::format("#{}", word.text));
  }
  if (!name.starts_with('#')) refuse_path(change, suggest(name, ids), codes::unknown_reference);
  refuse_path(change,
              tags.empty() ? fmt::format("none of the {} has a tag", kind)
                           : suggest(name, std::vector<std::string>(tags.begin(), tags.end())),
              codes::unknown_reference);
}

const LocatedValue* EditedDraft::rule(std::string_view key) const {
  const auto changed = rules_.find(key);
  const auto written = std::ranges::find(content.rules, key, &LocatedValue::key);
  if (changed == rules_.end() && written == content.rules.end()) return nullptr;
  const LocatedValue& given = changed != rules_.end() ? changed->second : *written;
  return given.kind == NodeKind::null ? nullptr : &given;
}

const DraftEntry& EditedDraft::entry(std::size_t index) const {
  const auto changed = entries_.find(index);
  return changed != entries_.end() ? changed->second : content.entries[index];
}

}  // namespace perksim
