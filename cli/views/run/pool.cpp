#include <algorithm>

#include <fmt/core.h>

#include "cli/views/common/numbers.hpp"
#include "cli/views/common/rarities.hpp"
#include "cli/views/run/run_sections.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

struct Offered {
  const Entry* upgrade;
  double share;
};

/// The most offered first. That a fallback or a weight of 0 is seldom seen is no news.
std::vector<Offered> upgrades_by_share(const MeasuredScenario& played, bool all) {
  std::vector<Offered> offered;
  for (const auto& entry : played.design().entries) {
    if (entry.is_drawn() || (all && !entry.is_skill)) {
      offered.push_back({&entry, played.value(metric_of(entry, "share"))});
    }
  }
  std::ranges::stable_sort(offered, std::greater(), &Offered::share);
  return offered;
}

/// The first level at which a metric reaches a share of the runs; 0 if none does.
template <class ShareAt>
Level first_level_with(const Design& design, double share, ShareAt share_at) {
  for (Level level = 1; level <= design.levels; ++level) {
    if (share_at(level) >= share) return level;
  }
  return 0;
}

}  // namespace

Text pool_exhaustion(const MeasuredScenario& played) {
  constexpr double noticeable = 0.01;
  const auto empty_at = [&](Level level) {
    return played.value(fmt::format("level.{}.empty_rate", level));
  };
  const auto dry_at = [&](Level level) {
    const double short_offers = played.value(fmt::format("level.{}.short_offer_rate", level));
    return empty_at(level) + (1 - empty_at(level)) * short_offers;
  };
  const Design& design = played.design();
  const Level first = first_level_with(design, noticeable, dry_at);
  if (first == 0) {
    const auto& measured = played.measured();
    return measured.count("short_offers") + measured.count("empty_levels") == 0
               ? "It never ran dry: every hand was full."
               : "It hardly runs dry: at no level does 1 run in 100 get a short hand.";
  }
  if (dry_at(design.levels) < noticeable) {
    return fmt::format("It lasts to the end, but at level {} it gives {} of runs a short hand.",
                       first, show_percent(dry_at(first), 0));
  }
  Text text = "It starts to run dry at " + Text(fmt::format("level {}", first), Style::warning) +
              fmt::format(", where {} of runs get a short hand", show_percent(dry_at(first), 0));
  if (const Level half = first_level_with(design, 0.5, dry_at); half > first) {
    text += fmt::format("; at level {} half of them do", half);
  }
  if (const Level empty = first_level_with(design, noticeable, empty_at); empty > 0) {
    text += fmt::format(". At level {}, {} have nothing to offer", empty,
                        show_percent(empty_at(empty), 0));
  }
  return text + ".";
}

void add_upgrades(Page& page, const RunResults& run) {
  constexpr std::size_t at_each_end = 4;
  const MeasuredScenario& primary = run.primary();
  const auto offered = upgrades_by_share(primary, run.view().all);
  if (offered.empty() || primary.measured().count("cards") == 0) return;
  const bool shortened = !run.view().all && offered.size() > 2 * at_each_end + 2;
  const bool has_rarities = primary.design().rarities.size() > 1;

  Table table{{{},
               {has_rarities ? "rarity" : ""},
               {"seen in a run", Align::right},
               {"taken", Align::right},
               {"of all cards", Align::right},
               {}}};
  for (std::size_t i = 0; i < offered.size(); ++i) {
    if (shortened && i == at_each_end) {
      i = offered.size() - at_each_end;
      table.rows.push_back(
          {faint(fmt::format("{} more", with_commas(i - at_each_end))), faint("see --all")});
    }
    const Entry& upgrade = *offered[i].upgrade;
    table.rows.push_back({upgrade.id,
                          has_rarities ? rarities_text(primary.design(), upgrade) : Text(),
                          primary.roughly(metric_of(upgrade, "seen_rate")),
                          primary.roughly(metric_of(upgrade, "taken_rate")),
                          primary.roughly(metric_of(upgrade, "share")),
                          bar(offered[i].share / offered.front().share)});
  }
  page.heading(
      run.about_primary(shortened ? "Most and least offered" : "Upgrades, most offered first"));
  page.add(table);
}

void add_dry_pool(Page& page, const RunResults& run) {
  if (run.primary().design().upgrade_count == 0) return;
  Table table{{{}, {}}};
  for (const MeasuredScenario* played : run.baselines()) {
    table.rows.push_back({run.baseline_label(*played), pool_exhaustion(*played)});
  }
  const bool all_alike = std::ranges::all_of(table.rows, [&](const auto& row) {
    return row[1].text.unstyled() == table.rows[0][1].text.unstyled();
  });
  page.heading("The pool");
  page.add(all_alike ? Block(Paragraph{table.rows[0][1].text}) : table);
}

}  // namespace perksim::cli
