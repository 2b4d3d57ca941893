#include "cli/views/diff/edit_rows.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/read/values/shape.hpp"

namespace perksim::cli {
namespace {

/// Short enough for a table cell.
std::string edited_value(const JsonValue& value, std::string_view if_absent) {
  constexpr std::size_t longest = 60;
  if (value == JsonValue()) return std::string(if_absent);
  std::string text = brief(value);
  if (text.size() <= longest) return text;
  return std::string(truncate_utf8(text, longest)) + "...";
}

bool is_whole(const JsonValue& value) { return value.as<JsonValue::Object>() != nullptr; }

/// A side without a value has the default, unless it lacks a whole thing such as an entry or a
/// guarantee.
EditRow row_of(const Edit& edit, const std::string& scope) {
  const bool has_default = edit.path.ends_with(".value") || edit.path.ends_with(".choices");
  const bool is_none = (!has_default && (is_whole(edit.before) || is_whole(edit.after))) ||
                       edit.path.starts_with("pity.") || edit.path.starts_with("builds.") ||
                       edit.path.find(".changes.") != std::string::npos;
  const std::string_view if_absent = is_none ? "(none)" : "(default)";
  return {edit.path, scope.empty() ? "" : " (" + scope + ")", edited_value(edit.before, if_absent),
          edited_value(edit.after, if_absent)};
}

/// The fields `changes` and `value` hold objects too, but not with the keys of an entry.
bool is_entry(const JsonValue& value, std::string_view path) {
  if (!is_whole(value)) return false;
  const auto is_field = [](const auto& member) {
    return find_key(entry_shape().keys, member.first) != nullptr;
  };
  return !(path.ends_with(".changes") || path.ends_with(".value")) ||
         std::ranges::all_of(*value.as<JsonValue::Object>(), is_field);
}

/// The id in the path to an entry's field, or to something inside its `changes` or `value`.
std::string id_before_field(const std::string& path) {
  return path.substr(0, std::min({path.find(".changes."), path.find(".value."), path.rfind('.')}));
}

/// Whether the edit adds or removes a whole entry or, among the rules, a whole build or player.
bool adds_or_removes(const Edit& edit, bool is_of_entries) {
  if (is_of_entries) return is_entry(edit.before, edit.path) != is_entry(edit.after, edit.path);
  const bool is_one_sided = edit.before == JsonValue() || edit.after == JsonValue();
  if (edit.path.starts_with("players")) return is_whole(edit.before) != is_whole(edit.after);
  return is_one_sided && (edit.path == "builds" || edit.path.starts_with("builds."));
}

void add_rows(const std::vector<Edit>& edits, bool is_of_entries, const DiffViewOptions& options,
              std::vector<EditRow>& rows) {
  std::multimap<std::string, const Edit*> added;  // by their content
  for (const Edit& edit : edits) {
    if (adds_or_removes(edit, is_of_entries) && edit.before == JsonValue())
      added.emplace(to_json(edit.after), &edit);
  }
  std::set<const Edit*> new_ids;  // the list has the removals before the additions
  for (const Edit& edit : edits) {
    if (new_ids.contains(&edit)) continue;
    const bool is_whole_thing = adds_or_removes(edit, is_of_entries);
    const auto twin = is_whole_thing ? added.find(to_json(edit.before)) : added.end();
    if (twin != added.end()) {
      rows.push_back({edit.path, " (renamed)", edit.path, twin->second->path});
      new_ids.insert(added.extract(twin).mapped());
      continue;
    }
    const std::string id = is_whole_thing ? edit.path : id_before_field(edit.path);
    rows.push_back(row_of(edit, is_of_entries ? options.name_of(id) : ""));
    rows.back().adds_or_removes = is_whole_thing;
  }
}

}  // namespace

std::vector<EditRow> edit_rows(const Diff& diff, const DiffViewOptions& options) {
  std::vector<EditRow> rows;
  add_rows(diff.rule_edits, false, options, rows);
  const bool has_several =
      std::ranges::count_if(diff.scenarios, [](const ScenarioDiff& one) { return !one.stake; }) > 1;
  for (const ScenarioDiff& scenario : diff.scenarios) {
    for (const Edit& edit : scenario.edits)
      rows.push_back(row_of(edit, has_several ? scenario.label : ""));
  }
  add_rows(diff.entry_edits, true, options, rows);
  return rows;
}

}  // namespace perksim::cli
