#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "cli/views/common/numbers.hpp"
#include "cli/views/common/rarities.hpp"
#include "cli/views/run/run_sections.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

using Figures = std::vector<std::string>;

/// A variant may have rarities that the others lack, so rows go by name.
std::vector<std::string> rarity_ids_of(const ScenarioList& list) {
  std::vector<std::string> ids;
  for (const MeasuredScenario* played : list) {
    for (const auto& rarity : played->design().rarities) {
      if (std::ranges::count(ids, rarity.id) == 0) ids.push_back(rarity.id);
    }
  }
  return ids;
}

Figures stated_figures(const Design& design, const std::vector<double>& shares,
                       const std::vector<std::string>& ids) {
  Figures figures(ids.size(), "-");
  for (std::size_t rarity = 0; rarity < shares.size(); ++rarity) {
    figures[std::ranges::find(ids, design.rarities[rarity].id) - ids.begin()] =
        show_odds(shares[rarity]);
  }
  return figures;
}

void add_stated(Table& table, std::string title, const Figures& figures) {
  std::vector<Text> cells;
  for (const auto& figure : figures) cells.push_back(faint(figure));
  table.add_column({std::move(title), Align::right}, cells);
}

}  // namespace

void add_rarities(Page& page, const RunResults& run) {
  const auto ids = rarity_ids_of(run.compared());
  if (ids.size() < 2 || run.primary().measured().count("cards") == 0) return;
  Table table{{{}}};
  for (RarityIndex row = 0; row < ids.size(); ++row) {
    table.rows.push_back({Text(ids[row], rarity_style(row))});
  }

  std::vector<Figures> shares_by_rarity;
  shares_by_rarity.reserve(ids.size());
  for (const auto& id : ids) {
    shares_by_rarity.push_back(show_across(run.compared(), "rarity." + id + ".share"));
  }

  std::pair<Figures, Figures> last_stated;
  for (std::size_t x = 0; x < run.compared().size(); ++x) {
    const MeasuredScenario* played = run.compared()[x];
    const Design& design = played->design();
    const std::pair stated(stated_figures(design, stated_shares(design, 0, 1), ids),
                           stated_figures(design, stated_shares_of_run(design), ids));
    if (stated != last_stated) {
      const bool by_weight = design.odds_origin == OddsOrigin::by_weight;
      add_stated(table, by_weight ? "by weight" : "stated", stated.first);
      if (stated.second != stated.first) add_stated(table, "over all levels", stated.second);
      last_stated = stated;
    }
    Figures observed;
    for (const auto& shares : shares_by_rarity) observed.push_back(shares[x]);
    table.add_column({played->label(), Align::right}, observed);
  }
  page.heading("Cards drawn, by rarity");
  page.add(table);
}

void add_droughts(Page& page, const RunResults& run) {
  constexpr std::size_t most_rows = 10;
  const auto& streaks = run.primary().measured().rare_streaks;
  if (!run.primary().find("rare_streak.max") || streaks.size() < 2) return;
  const std::size_t first =
      std::ranges::find_if(streaks, [](std::uint64_t runs) { return runs > 0; }) - streaks.begin();
  const std::size_t lengths_a_row = (streaks.size() - first + most_rows - 1) / most_rows;

  Table table{{{"choices", Align::right}, {"runs", Align::right}, {}}};
  std::vector<double> shares;
  for (std::size_t low = first; low < streaks.size(); low += lengths_a_row) {
    const std::size_t end = std::min(low + lengths_a_row, streaks.size());
    const auto runs = std::accumulate(streaks.data() + low, streaks.data() + end, std::uint64_t{0});
    shares.push_back(static_cast<double>(runs) / static_cast<double>(run.report().runs));
    table.rows.push_back({end - low == 1 ? std::to_string(low) : fmt::format("{}-{}", low, end - 1),
                          with_commas(runs)});
  }
  const double tallest = std::ranges::max(shares);
  for (std::size_t y = 0; y < shares.size(); ++y) table.rows[y].push_back(bar(shares[y] / tallest));
  page.heading(run.about_primary(fmt::format("A run's longest drought: choices in a row with no {}",
                                             rare_card(run.primary().design()))));
  page.add(table);
}

}  // namespace perksim::cli
