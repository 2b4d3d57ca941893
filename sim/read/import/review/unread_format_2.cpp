#include "sim/read/import/review/unread_format_2.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/import/evidence/format_2_values.hpp"
#include "sim/read/import/fields/format_2_fields.hpp"
#include "sim/read/import/fields/hints.hpp"
#include "sim/read/schema/change_paths.hpp"

namespace perksim {
namespace {

std::string way_to_read_format_2_key(const Collection& collection, const Column& column,
                                     std::string_view field) {
  return collection.strictness.is_format_1() ? R"(write "format": 2)"
                                             : way_to_read(collection, field, column.name);
}

std::optional<UnreadDoubt> doubt_about_changes(const Collection& collection, const Column& column) {
  const ChangeForms forms(column);
  if (!forms.names_rules()) return std::nullopt;
  UnreadDoubt doubt{"looks like changes to the rules"};
  const std::string way = way_to_read_format_2_key(collection, column, "changes");
  if (forms.fitting == forms.all || collection.strictness.is_format_1()) {
    doubt.hints.push_back("to read it, " + way);
  } else if (forms.slips > 0) {
    doubt.reason += fmt::format("; {} is no rule", in_quotes(forms.misspelt));
    doubt.hints.push_back(fmt::format("did you mean {}?",
                                      in_quotes(path_one_slip_from(forms.misspelt).value_or(""))));
  } else if (!forms.unchangeable.empty()) {
    doubt.reason +=
        fmt::format("; {} is not among the rules that can change", in_quotes(forms.unchangeable));
    doubt.hints.emplace_back(R"(write "format": 2 to be told what can, as in {"rerolls": "+1"})");
  } else if (forms.has_own_names) {
    doubt.reason += "; some of its values name no rule that perksim has";
    doubt.hints.emplace_back(
        R"(to have it read, keep only the rules in it, as in {"rerolls": "+1"})");
  } else {
    doubt.reason += R"(; most of them are not written as "+N", "-N" or "*N")";
    doubt.hints.emplace_back(
        collection.is_table()
            ? "to have it read, write each like +1 or *1.5, in a cell that is formatted as text"
            : R"(to have it read, write it like {"offer_size": "+1", "rarities.rare": "*1.5"})");
  }
  return doubt;
}

/// Whether a design's entries have a field such as `"offer_size": "+1"`, without `changes` around
/// it.
bool is_change_out_of_place(const Collection& collection, const Column& column) {
  return collection.strictness.is_design && !collection.strictness.is_format_1() &&
         is_change_path(column.name) &&
         std::ranges::all_of(column.cells, [](const ColumnValue& cell) {
           const std::string amount = to_located_value(cell.value).signed_text();
           return amount.find_first_of("+*") == 0 && parse_number(amount.substr(1));
         });
}

std::optional<UnreadDoubt> doubt_about_replaces(Evidence& evidence, const Column& column) {
  const Collection& collection = evidence.collection;
  const Profile& profile = evidence.of(column);
  const bool is_flags = profile.filled > 1 && profile.count(Values::flag) == profile.filled;
  const bool names_some = profile.naming_ids + profile.naming_self > 0 && !is_flags;
  if (!names_some && !has_misspelt_id(evidence, profile)) return std::nullopt;
  UnreadDoubt doubt{"seems to name entries whose place is taken"};
  const std::string way = "to read it, " + way_to_read_format_2_key(collection, column, "replaces");
  if (collection.strictness.is_format_1() || fits_as_replaces(evidence, column)) {
    doubt.hints.push_back(way);
  } else if (!profile.unknown.empty()) {
    doubt.reason += fmt::format("; there is no entry {}", in_quotes(profile.unknown[0]));
    std::vector<std::string> ids(evidence.known.ids.begin(), evidence.known.ids.end());
    std::ranges::sort(ids);
    if (const auto near = nearest(profile.unknown[0], ids))
      doubt.hints.push_back(fmt::format("did you mean {}?", in_quotes(*near)));
    doubt.hints.push_back(way + "; each unknown name is then an error");
  } else if (profile.naming_self > 0 || has_loop(profile.links, collection.rows.size())) {
    doubt.reason += "; an entry would replace itself, directly or through others";
    doubt.hints.push_back("if it names what cannot be owned with it, " +
                          way_to_read(collection, "excludes", column.name));
  } else {
    doubt.hints.push_back(way + "; each value that is no id is then an error");
  }
  return doubt;
}

}  // namespace

std::optional<UnreadDoubt> doubt_about_format_2_field(Evidence& evidence, const Column& column) {
  const Collection& collection = evidence.collection;
  const auto is_open = [&](std::string_view field) {
    return !collection.stated_keys.contains(entry_key(field));
  };
  if (is_open("changes") && (is_named_changes(column) || is_typo_of(column.name, "changes")))
    return doubt_about_changes(collection, column);
  if (is_open("changes") && is_change_out_of_place(collection, column)) {
    return UnreadDoubt{
        "looks like a change to a rule",
        {fmt::format(R"(to have it read, write "changes": {{{}: {}}})", in_quotes(column.name),
                     in_quotes(to_located_value(column.cells[0].value).signed_text()))}};
  }
  if (is_open("replaces") && fold(column.name) == "replaces")
    return doubt_about_replaces(evidence, column);
  if (!column.match.is("value") || collection.skills || collection.strictness.is_format_1())
    return std::nullopt;
  const ValueForms forms(collection, column);
  if (forms.by_rarity + forms.by_usual_rarity == 0) return std::nullopt;
  return UnreadDoubt{"looks like a value for each rarity",
                     {"to read it, " + way_to_read(collection, "value", column.name) +
                      "; each unknown rarity is then an error"},
                     Severity::note};
}

}  // namespace perksim
