#include "cli/views/diff/edit_rows.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/text.hpp"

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
  const bool is_none = is_whole(edit.before) || is_whole(edit.after) ||
                       edit.path.starts_with("pity.") || edit.path.starts_with("builds.");
  const std::string_view if_absent = is_none ? "(none)" : "(default)";
  return {edit.path, scope.empty() ? "" : " (" + scope + ")", edited_value(edit.before, if_absent),
          edited_value(edit.after, if_absent)};
}

void add_entry_rows(const std::vector<Edit>& edits, const DiffViewOptions& options,
                    std::vector<EditRow>& rows) {
  std::multimap<std::string, const Edit*> added;  // by their fields
  for (const Edit& edit : edits) {
    if (is_whole(edit.after) && edit.before == JsonValue())
      added.emplace(to_json(edit.after), &edit);
  }
  std::set<const Edit*> new_ids;  // the list has all removals before any addition
  for (const Edit& edit : edits) {
    if (new_ids.contains(&edit)) continue;
    const bool is_entry = is_whole(edit.before) != is_whole(edit.after);
    const auto twin = is_entry ? added.find(to_json(edit.before)) : added.end();
    if (twin != added.end()) {
      rows.push_back({edit.path, " (renamed)", edit.path, twin->second->path});
      new_ids.insert(added.extract(twin).mapped());
      continue;
    }
    const std::string id = is_entry ? edit.path : edit.path.substr(0, edit.path.rfind('.'));
    rows.push_back(row_of(edit, options.name_of(id)));
    rows.back().adds_or_removes_entry = is_entry;
  }
}

}  // namespace

std::vector<EditRow> edit_rows(const Diff& diff, const DiffViewOptions& options) {
  std::vector<EditRow> rows;
  for (const Edit& edit : diff.rule_edits) rows.push_back(row_of(edit, ""));
  const bool has_several =
      std::ranges::count_if(diff.scenarios, [](const ScenarioDiff& one) { return !one.stake; }) > 1;
  for (const ScenarioDiff& scenario : diff.scenarios) {
    for (const Edit& edit : scenario.edits)
      rows.push_back(row_of(edit, has_several ? scenario.label : ""));
  }
  add_entry_rows(diff.entry_edits, options, rows);
  return rows;
}

}  // namespace perksim::cli
