#include "sim/read/schema/overrides.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/read/formats/json.hpp"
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

/// In a list of records the path goes on with an id, which may itself hold dots.
void change_listed(LocatedValue& list, const Shape& record, std::string_view path,
                   const LocatedValue& change) {
  std::vector<std::string> ids;
  LocatedValue* chosen = nullptr;
  std::size_t chosen_length = 0;
  const bool is_alone = list.is_object() && list.find("id") != nullptr;
  for (LocatedValue& item : is_alone ? std::span(&list, 1) : std::span(list.parts)) {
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
    refuse_path(change, suggest(first_step(path).first, ids), codes::unknown_reference);
  }
  change_inside(*chosen, record, path.substr(chosen_length + 1), change);
}

void change_inside(LocatedValue& target, const Shape& shape, std::string_view path,
                   const LocatedValue& change) {
  if (path.empty()) {
    replace_value(target, change);
  } else if (shape.type == Shape::Type::record) {
    const auto step = first_step(path);
    const KeyInfo* key = find_key(shape.keys, step.first);
    if (key == nullptr) refuse_path(change, suggest(step.first, key_names(shape.keys)));
    change_inside(member_to_change(target, key->name, change, false), key->shape, step.second,
                  change);
  } else if (shape.type == Shape::Type::map) {
    const bool names_are_ids = shape.item[0].type == Shape::Type::requirement;
    replace_value(member_to_change(target, path, change, names_are_ids), change);
  } else if (shape.type == Shape::Type::list && shape.item[0].type == Shape::Type::record) {
    change_listed(target, shape.item[0], path, change);
  } else {
    refuse_path(change, "leave out " + in_quotes("." + std::string(path)));
  }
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
  std::vector<std::string> steps = split(path, '.');
  std::ranges::transform(steps, steps.begin(), fold);
  const std::string& last = steps.back();
  if (steps.size() < 3) return steps.size() == 2 && steps[0] == "rarities";
  if (steps[0] == "rarities") return last != "from" && last != fold("per_level");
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
  const std::string_view id = path.substr(0, dot);
  const KeyInfo& key = field_to_change(skills, path.substr(dot + 1), change);

  if (entries_by_id_.empty()) {
    for (std::size_t i = 0; i < content.entries.size(); ++i) {
      entries_by_id_.emplace(content.entries[i].id, i);
    }
  }
  auto range = entries_by_id_.equal_range(id);
  const bool is_pattern = range.first == range.second && id.find('*') != std::string_view::npos;
  if (is_pattern) range = {entries_by_id_.begin(), entries_by_id_.end()};
  bool changed = false;
  for (auto found = range.first; found != range.second; ++found) {
    const DraftEntry& original = content.entries[found->second];
    if (original.is_skill != skills || (is_pattern && !glob_matches(id, original.id))) continue;
    auto& fields = entries_.try_emplace(found->second, original).first->second.fields;
    std::erase_if(fields, [&](const LocatedValue& field) { return field.key == key.name; });
    changed = true;
    if (change.is_empty() || (change.is_text_or_number() && means_nothing(change.text))) continue;
    fields.push_back(change);
    fields.back().key = key.name;
  }
  if (changed) return;
  if (entries_by_id_.contains(id)) {
    refuse_path(change, fmt::format("{} is not among the {}; start the path with {}", in_quotes(id),
                                    kind, skills ? "upgrades" : "skills"));
  }
  std::vector<std::string> ids;
  for (const DraftEntry& entry : content.entries) {
    if (entry.is_skill == skills) ids.push_back(entry.id);
  }
  refuse_path(change, suggest(id, ids), codes::unknown_reference);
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
