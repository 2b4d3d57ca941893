#include "cli/views/run/sources.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// How often its choices are empty, and then how often its hands are short.
std::pair<double, double> dryness_of(const MeasuredScenario& played, const Source& source) {
  return {played.value({metrics::source_empty_rate, source.id}),
          played.value({metrics::source_short_offer_rate, source.id})};
}

}  // namespace

void add_sources(Page& page, const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  const Design& design = primary.design();
  std::vector<const Source*> sources;
  for (const Source& source : design.sources) {
    if (primary.find({metrics::source_offers_per_run, source.id}) != nullptr)
      sources.push_back(&source);
  }
  const auto dryness = [&](const Source* source) { return dryness_of(primary, *source); };
  std::ranges::stable_sort(sources, std::greater<>(), dryness);
  const bool shows_all = page.choose(run.options().all, true);
  if (sources.empty() || (!shows_all && dryness(sources.front()) == std::pair(0.0, 0.0))) return;

  TableBuilder table(page.verbosity, sources.size(), run.row_limit(page, {.most = 6, .first = 5}));
  table.add_column({.long_title = "source"}, [&](std::size_t row) {
    return rich_cell(sources[row]->id, strong(sources[row]->id));
  });
  const auto add_figure = [&](std::string title, const MetricDefinition& metric,
                              std::string_view rarity = {}) {
    const auto id_at = [&](std::size_t row) { return MetricId(metric, sources[row]->id, rarity); };
    table.add_column({std::move(title), Align::right},
                     [&](std::size_t row) { return primary.rough_cell(id_at(row)); });
  };
  add_figure("offers a run", metrics::source_offers_per_run);
  add_figure("nothing to offer", metrics::source_empty_rate);
  add_figure("short", metrics::source_short_offer_rate);
  if (design.rare_tier != none) add_figure("with a rare", metrics::source_rare_offer_rate);
  if (shows_all && design.rarities.size() > 1) {
    for (const Rarity& rarity : design.rarities)
      add_figure(rarity.id, metrics::source_rarity_share, rarity.id);
  }

  page.section({"Sources", "Sources", run.about_primary("What each source gives") + "."});
  page.heading(run.about_primary("What each source gives"));
  page.add(searchable(table, "sources",
                      {faint(with_commas(table.omitted_rows()) + " more: see --all")}));
}

}  // namespace perksim::cli
