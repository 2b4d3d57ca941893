#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "cli/formats/page.hpp"
#include "sim/run/scenario.hpp"
#include "sim/stats/metric_id.hpp"

// cli/views/labels fits the words of an HTML page to readers who know the game but neither the
// design's file nor perksim. They get names where a terminal has ids, since they type no commands,
// and a glossary.

namespace perksim::cli {

/// The names of entries, by their ids.
using EntryNames = std::map<std::string, std::string, std::less<>>;

/// For each entry that has a name. Where two have the same one, each gets its id too.
EntryNames entry_names(const Design& design);
EntryNames entry_names(std::span<const std::pair<std::string, std::string>> ids_and_names);

/// A copy to describe and never to play, in which names stand in place of the entries' ids, also
/// in requirements: "Ember at rank 2" for "ember:2".
Design with_entry_names(const Design& design);
/// The requirement as `with_entry_names` has it.
Requirement with_entry_names(Requirement requirement, const EntryNames& names);

/// The metric of an entry with the entry's name as its subject, to be put into words by the
/// functions of metric_titles.hpp. Any other metric stays as it is.
MetricId with_entry_names(const MetricId& id, const EntryNames& names);

/// Words that tell a metric from all others: "runs that take Ember", "short offers at level 3".
std::string metric_label(const MetricId& id, const EntryNames& names);
/// A row's name: the metric's own in text, and in HTML its label with that in small print.
Cell metric_cell(const MetricId& id, const EntryNames& names);

/// As `rules_in_force`, with names.
Table rules_with_names(const Design& design, std::span<const Scenario> scenarios);

/// Replaces each entry's id that stands in double quotes in a paragraph, a list or a table's cell.
/// A lint finding keeps the id too, as its reader may have to edit the file.
void name_quoted_ids(Page& page, const Design& design);

}  // namespace perksim::cli
