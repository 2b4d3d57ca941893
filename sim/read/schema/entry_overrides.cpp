#include "sim/read/schema/entry_overrides.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/schema/change_paths.hpp"
#include "sim/read/schema/override_steps.hpp"
#include "sim/read/values/shape.hpp"
#include "sim/read/words/meanings.hpp"

namespace perksim {
namespace {

/// A path after `upgrades.` or `skills.`, taken apart.
struct EntryPath {
  std::string_view id;  ///< or a glob, or a #tag
  std::string_view field;
  std::string_view inner;  ///< a path in `changes` or a rarity in `value`; otherwise empty
};

/// Each way to read a path as one into `changes` or `value`, the shortest id first. There may be
/// several, since an id may hold dots and even those words.
std::vector<EntryPath> paths_into_fields(std::string_view path) {
  std::vector<EntryPath> readings;
  for (std::size_t dot = path.find('.'); dot != std::string_view::npos;
       dot = path.find('.', dot + 1)) {
    const auto step = first_step(path.substr(dot + 1));
    const std::string field = fold(step.first);
    if (!step.second.empty() && (field == "changes" || field == "value"))
      readings.push_back({path.substr(0, dot), step.first, step.second});
  }
  return readings;
}

/// The reading with the longest id that an entry has. Failing that, the id is taken for a glob, a
/// tag or a typo. The path must have a dot.
EntryPath split_entry_path(std::string_view path, const EditedDraft::PositionsById& ids) {
  const std::size_t dot = path.rfind('.');
  const EntryPath plain{path.substr(0, dot), path.substr(dot + 1)};
  const bool is_id = ids.contains(plain.id);
  if (is_id && find_key(entry_shape().keys, plain.field) != nullptr) return plain;
  const std::vector<EntryPath> readings = paths_into_fields(path);
  const auto known = std::find_if(readings.rbegin(), readings.rend(),
                                  [&](const EntryPath& each) { return ids.contains(each.id); });
  if (known != readings.rend()) return *known;
  return is_id || readings.empty() ? plain : readings[0];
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

/// The positions of the skills, or the upgrades, that an id, a glob or a #tag stands for.
std::vector<std::size_t> entries_to_change(EditedDraft& draft, bool skills, std::string_view name) {
  const EditedDraft::PositionsById& by_id = draft.entries_by_id();
  auto range = by_id.equal_range(name);
  const bool is_id = range.first != range.second;
  const bool is_glob = !is_id && name.find('*') != std::string_view::npos;
  const bool is_tag = !is_id && name.starts_with('#');
  if (is_glob || is_tag) range = {by_id.begin(), by_id.end()};
  std::vector<std::size_t> called;
  for (auto found = range.first; found != range.second; ++found) {
    const DraftEntry& written = draft.entry(found->second);
    const bool matches = is_id || (is_tag && has_tag(written, name.substr(1))) ||
                         (is_glob && glob_matches(name, written.id));
    if (written.is_skill == skills && matches) called.push_back(found->second);
  }
  return called;
}

[[noreturn]] void refuse_entry_name(EditedDraft& draft, bool skills, std::string_view name,
                                    const LocatedValue& change) {
  const char* kind = skills ? "skills" : "upgrades";
  if (draft.entries_by_id().contains(name)) {
    refuse_path(change, fmt::format("{} is not among the {}; start the path with {}",
                                    in_quotes(name), kind, skills ? "upgrades" : "skills"));
  }
  std::vector<std::string> ids;
  std::set<std::string> tags;
  for (std::size_t index = 0; index < draft.content.entries.size(); ++index) {
    const DraftEntry& written = draft.entry(index);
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

}  // namespace

void change_entries(EditedDraft& draft, bool skills, std::string_view path,
                    const LocatedValue& change) {
  const std::size_t dot = path.rfind('.');
  if (dot == std::string_view::npos ||
      (draft.entries_by_id().contains(path) &&
       find_key(entry_shape().keys, path.substr(dot + 1)) == nullptr &&
       paths_into_fields(path).empty())) {
    refuse_path(change, fmt::format("name an entry and a field, as in {}.ID.max_rank",
                                    skills ? "skills" : "upgrades"));
  }
  const EntryPath parts = split_entry_path(path, draft.entries_by_id());
  const KeyInfo& key = field_to_change(skills, parts.field, change);
  const std::vector<std::size_t> chosen = entries_to_change(draft, skills, parts.id);
  if (chosen.empty()) refuse_entry_name(draft, skills, parts.id, change);
  for (const std::size_t index : chosen) {
    DraftEntry& edited = draft.entry_to_change(index);
    if (parts.inner.empty()) {
      change_field(edited, key, change);
    } else {
      change_in_field(edited, key, parts.inner, change);
    }
  }
}

std::optional<RuleChange::Rule> changed_rule_in(std::string_view path) {
  for (const EntryPath& parts : paths_into_fields(first_step(path).second)) {
    const auto rule = fold(parts.field) == "changes" ? rule_of_path(parts.inner) : std::nullopt;
    if (rule) return rule;
  }
  return std::nullopt;
}

}  // namespace perksim
