#include "cli/views/run/rarity_results.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/droughts.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/rules/stated_odds.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// A variant may have rarities that the others lack, so rows go by name.
std::vector<std::string> rarity_ids_of(const ScenarioList& list) {
  std::vector<std::string> ids;
  for (const MeasuredScenario* played : list) {
    for (const auto& rarity : played->design().rarities) add_if_new(ids, rarity.id);
  }
  return ids;
}

/// The design's shares as text, one for each of `ids`.
std::vector<std::string> stated_texts(const Design& design, const std::vector<double>& shares,
                                      const std::vector<std::string>& ids) {
  std::vector<std::string> texts(ids.size(), no_value);
  for (std::size_t rarity = 0; rarity < shares.size(); ++rarity) {
    texts[std::ranges::find(ids, design.rarities[rarity].id) - ids.begin()] =
        show_odds(shares[rarity]);
  }
  return texts;
}

Table rarity_table(Verbosity verbosity, const ScenarioList& list,
                   const std::vector<std::string>& ids) {
  TableBuilder table(verbosity, ids.size());
  table.add_column({.long_title = "rarity"}, [&](std::size_t row) {
    return rich_cell(Text(ids[row], rarity_style(static_cast<RarityIndex>(row))),
                     Badge{ids[row], {Colour::Kind::tier, row}});
  });
  const auto add_stated = [&](const char* title, const char* meaning,
                              const std::vector<std::string>& texts) {
    table.add_column({.title = title, .align = Align::right, .meaning = meaning},
                     [&](std::size_t row) { return faint(texts[row]); });
  };
  std::vector<std::vector<Cell>> shares;
  shares.reserve(ids.size());
  for (const auto& id : ids) shares.push_back(cells_across(list, {metrics::rarity_share, id}));

  // The stated odds are repeated only before a scenario whose odds differ from the last one's.
  std::pair<std::vector<std::string>, std::vector<std::string>> last_stated;
  for (std::size_t x = 0; x < list.size(); ++x) {
    const Design& design = list[x]->design();
    const std::pair stated(stated_texts(design, stated_shares(design, level_up_source, 1), ids),
                           stated_texts(design, stated_shares_of_run(design), ids));
    if (stated != last_stated) {
      add_stated(design.odds_origin == OddsOrigin::by_weight ? "by weight" : "stated",
                 "the odds that the design gives for an ordinary hand at level 1", stated.first);
      if (stated.second != stated.first) {
        add_stated("over all levels",
                   "the design's odds, averaged over all levels and kinds of hand", stated.second);
      }
      last_stated = stated;
    }
    table.add_column({list[x]->label(), Align::right},
                     [&](std::size_t row) { return shares[row][x]; });
  }
  return table.build();
}

Gauges rarity_gauges(const MeasuredScenario& played) {
  const Design& design = played.design();
  const auto stated = stated_shares_of_run(design);
  Gauges gauges{"drawn cards, over the whole run"};
  for (RarityIndex rarity{0}; rarity < stated.size(); ++rarity) {
    const Badge badge = rarity_badge(design, rarity);
    Gauge gauge = gauge_of(badge.text, played.find({metrics::rarity_share, badge.text}),
                           played.source(), 1, badge.colour);
    gauge.aside = "stated " + show_odds(stated[rarity]);
    gauges.rows.push_back(std::move(gauge));
  }
  return gauges;
}

/// The runs by the longest drought that their player lived through.
const Histogram& runs_by_drought(const MeasuredScenario& played) {
  const Measurements& measured = played.measured();
  return gap_differs(measured) ? measured.rare_gaps : measured.rare_streaks;
}

/// The runs whose longest drought lies in a range of lengths.
struct DroughtBin {
  std::string lengths;  ///< "7" or "7-9"
  std::uint64_t runs = 0;
};

/// Divides the lengths from `first` up to `end` into bins of equal width.
std::vector<DroughtBin> drought_bins(const MeasuredScenario& played, std::size_t first,
                                     std::size_t end, std::size_t most_bins) {
  const auto& runs_by_length = runs_by_drought(played);
  const auto at = [&](std::size_t length) {
    return runs_by_length.data() + std::min(length, runs_by_length.size());
  };
  const std::size_t width = (end - first + most_bins - 1) / most_bins;
  std::vector<DroughtBin> bins;
  for (std::size_t low = first; low < end; low += width) {
    const std::size_t high = std::min(low + width, end) - 1;
    bins.push_back({low == high ? std::to_string(low) : fmt::format("{}-{}", low, high),
                    std::accumulate(at(low), at(high + 1), std::uint64_t{0})});
  }
  return bins;
}

/// The histogram in characters, from the shortest drought that occurred.
Table drought_table(const MeasuredScenario& played) {
  constexpr std::size_t most_rows = 10;
  const auto& runs_by_length = runs_by_drought(played);
  const auto shortest =
      std::ranges::find_if(runs_by_length, [](std::uint64_t runs) { return runs > 0; });
  const auto bins =
      drought_bins(played, shortest - runs_by_length.begin(), runs_by_length.size(), most_rows);
  std::uint64_t tallest = 0;
  for (const auto& bin : bins) tallest = std::max(tallest, bin.runs);
  Table table{{{"choices", Align::right}, {"runs", Align::right}, {}}};
  for (const auto& bin : bins) {
    table.rows.push_back({bin.lengths, with_commas(bin.runs),
                          bar(static_cast<double>(bin.runs) / static_cast<double>(tallest))});
  }
  return table;
}

/// A histogram for each charted scenario, all with the same bins so that they can be compared.
Gallery drought_charts(const RunResults& run) {
  constexpr std::size_t most_columns = 40;
  ScenarioList list = run.charted();
  std::erase_if(
      list, [](const MeasuredScenario* played) { return !played->find(metrics::rare_streak_max); });
  std::size_t end = 1;
  for (const MeasuredScenario* played : list) end = std::max(end, runs_by_drought(*played).size());
  Gallery gallery;
  for (const MeasuredScenario* played : list) {
    const bool has_gap = gap_differs(played->measured());
    const auto show = [&](const MetricId& id) {
      return played->show(as_lived(played->measured(), id));
    };
    Chart chart{.kind = Chart::Kind::columns,
                .title = (has_gap ? "runs by longest wait" : "runs by longest drought") +
                         (run.all().size() > 1 ? ": " + run.alternative_label(*played) : ""),
                .note = fmt::format("Half stay within {}, 95% within {}; the worst is {}.",
                                    show(metrics::rare_streak_p50), show(metrics::rare_streak_p95),
                                    show(metrics::rare_streak_max)),
                .x_title = "choices in a row",
                .is_percent = true,
                .series = {{"", run.chart_colour(*played, gallery.items.size()),
                            played->source() + (has_gap ? " rare_gaps" : " rare_streaks")}}};
    for (const auto& bin : drought_bins(*played, 0, end, most_columns)) {
      const double share = static_cast<double>(bin.runs) / static_cast<double>(run.report().runs);
      chart.x_names.push_back(bin.lengths);
      chart.series[0].points.emplace_back(
          Chart::Point{share, share, share, count_of(bin.runs, "run")});
    }
    gallery.items.emplace_back(std::move(chart));
  }
  return gallery;
}

}  // namespace

void add_rarities(Page& page, const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  const auto ids = rarity_ids_of(run.compared());
  if (ids.size() < 2 || primary.measured().count(Quantity::cards) == 0) return;
  const std::string title = "Cards drawn, by rarity";
  page.section({"Rarity", title,
                primary.design().pity ? "These can differ from the odds that the design states, as "
                                        "pity favours rare cards and others run out."
                                      : "These can differ from the odds that the design states, as "
                                        "cards run out or are locked."});
  page.heading(title);
  Table table = rarity_table(page.verbosity, run.compared(), ids);
  table.title = "stated and measured shares";
  page.add(Gallery{{rarity_gauges(primary), std::move(table)}});
  std::vector<std::string> left_out;
  for (const MeasuredScenario* played : run.compared()) {
    for (const auto& rule : rules_beyond_stated_odds(played->design())) add_if_new(left_out, rule);
  }
  if (left_out.empty()) return;
  page.paragraph(faint("The stated odds take no account of " + join(left_out, ", nor of ") + "."));
}

void add_droughts(Page& page, const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  if (primary.find(metrics::rare_streak_max) == nullptr) return;
  const std::string rare = rare_card(primary.design());
  const bool has_gap = gap_differs(primary.measured());
  Text introduction = fmt::format("A drought is a row of choices that show no {}.", rare);
  if (has_gap) introduction += " " + why_gap_differs(primary.scenario().setup);
  page.section({"Droughts", "Droughts", introduction});
  page.add_detail([&] { return drought_charts(run); });
  if (runs_by_drought(primary).size() < 2) return;
  page.heading(run.about_primary(fmt::format("A run's longest {}: choices in a row with no {}",
                                             has_gap ? "wait" : "drought", rare)));
  page.add_stand_in(drought_table(primary));
  const Metric* worst = primary.find(as_lived(primary.measured(), metrics::rare_streak_max));
  if (worst == nullptr || !worst->run) return;
  const std::string replay =
      run.scenario_command("replay", primary, {"--run", std::to_string(*worst->run)});
  page.add(
      List{{{has_gap ? "To watch the longest wait:" : "To watch the longest drought:", replay}}});
}

}  // namespace perksim::cli
