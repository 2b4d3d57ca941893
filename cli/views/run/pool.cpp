#include "cli/views/run/pool.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/metric_titles.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/used_rules.hpp"
#include "cli/views/run/level_charts.hpp"
#include "sim/design/run_limits.hpp"

namespace perksim::cli {
namespace {

/// The first level at which a metric reaches a share of the runs; 0 if none does.
template <class ShareAt>
Level first_level_with(const Design& design, double share, ShareAt share_at) {
  for (Level level = 1; level <= design.levels; ++level) {
    if (share_at(level) >= share) return level;
  }
  return 0;
}

Chart rarities_by_level(const RunResults& run) {
  const Design& design = run.primary().design();
  Chart chart = empty_level_chart("drawn cards by rarity", design.levels);
  if (run.all().size() > 1) chart.note = run.primary().label();
  // There are only so many colours for tiers, and two curves must never share one.
  constexpr std::size_t tier_colours = 6;
  const bool as_tiers = design.rarities.size() <= tier_colours;
  for (RarityIndex rarity{0}; rarity < std::min(design.rarities.size(), most_curves); ++rarity) {
    const std::string& id = design.rarities[rarity].id;
    add_level_curve(chart, run.primary(),
                    {{metrics::rarity_share, id}, metrics::level_rarity_share},
                    {id, {as_tiers ? Colour::Kind::tier : Colour::Kind::series, rarity}});
  }
  return chart;
}

Gallery pool_charts(const RunResults& run) {
  const std::array<LevelMetric, 4> charted{
      {{metrics::rare_offer_rate, metrics::level_rare_offer_rate},
       {metrics::dead_offer_rate, metrics::level_dead_offer_rate},
       {metrics::short_offer_rate, metrics::level_short_offer_rate},
       {metrics::empty_rate, metrics::level_empty_rate}}};
  Gallery gallery;
  for (const LevelMetric& metric : charted) {
    const auto happens = [&](const MeasuredScenario* played) {
      return played->value(metric.whole_run) != 0;
    };
    if (std::ranges::none_of(run.charted(), happens)) continue;
    gallery.items.emplace_back(scenarios_by_level(run, metric_title(metric.whole_run), metric));
  }
  if (run.primary().design().rarities.size() > 1)
    gallery.items.emplace_back(rarities_by_level(run));
  return gallery;
}

/// The last level at which any run was owed a choice; 0 if none ever was.
Level last_level_with_choice(const MeasuredScenario& played) {
  Level level = played.design().levels;
  while (level > 0 && played.find({metrics::level_short_offer_rate, level}) == nullptr &&
         played.value({metrics::level_empty_rate, level}) == 0) {
    --level;
  }
  return level;
}

/// How to speak of short hands. A share of a level's hands is a share of the runs only where every
/// level has one choice.
struct ShortHandWords {
  const char* never;
  const char* hardly;
  const char* at_one_level;  ///< follows "at level 3"; the share fills the braces, as in the next
  const char* from_then_on;
  const char* half;
};
constexpr ShortHandWords short_hands_by_run{
    "It never ran dry: every hand was full.",
    "It hardly runs dry: at no level does 1 run in 100 get a short hand.",
    "it gives {} of runs a short hand", "{} of runs get a short hand", "half of them do"};
constexpr ShortHandWords short_hands_by_hand{
    "Every hand was full, and every level that owed a choice had a hand.",
    "It hardly runs dry: at no level is 1 hand in 100 short.",
    "it leaves {} of hands short or missing", "{} of hands are short or missing",
    "half of them are"};

Text short_hands_sentence(const MeasuredScenario& played) {
  constexpr double noticeable = 0.01;
  const Design& design = played.design();
  const bool has_one_choice = has_one_choice_a_level(design);
  const ShortHandWords& words = has_one_choice ? short_hands_by_run : short_hands_by_hand;
  const Level last = has_one_choice ? design.levels : last_level_with_choice(played);
  if (last == 0) return "No level gave a choice.";

  const auto empty_at = [&](Level level) {
    return played.value({metrics::level_empty_rate, level});
  };
  const auto dry_at = [&](Level level) {
    const double short_offers = played.value({metrics::level_short_offer_rate, level});
    return empty_at(level) + (1 - empty_at(level)) * short_offers;
  };
  const Level first = first_level_with(design, noticeable, dry_at);
  if (first == 0) {
    const auto& measured = played.measured();
    return measured.count(Quantity::short_offers) + measured.count(Quantity::empty_levels) == 0
               ? words.never
               : words.hardly;
  }
  const auto with_share = [&](const char* phrase) {
    return fmt::format(fmt::runtime(phrase), show_percent(dry_at(first), 0));
  };
  if (dry_at(last) < noticeable) {
    return fmt::format("It lasts to the end, but at level {} {}.", first,
                       with_share(words.at_one_level));
  }
  Text text = "It starts to run dry at " + Text(fmt::format("level {}", first), Style::warning) +
              ", where " + with_share(words.from_then_on);
  if (const Level half = first_level_with(design, 0.5, dry_at); half > first) {
    text += fmt::format("; at level {} {}", half, words.half);
  }
  if (const Level empty = first_level_with(design, noticeable, empty_at); empty > 0) {
    text += fmt::format(". At level {}, {} {}have nothing to offer", empty,
                        show_percent(empty_at(empty), 0), has_one_choice ? "" : "of runs ");
  }
  return text + ".";
}

}  // namespace

Text pool_exhaustion(const MeasuredScenario& played) {
  Text text = short_hands_sentence(played);
  if (uses_recipe(played.design()) && played.measured().count(Quantity::short_offers) > 0) {
    text += " A hand is also short where a place of its recipe has no candidate.";
  }
  return text;
}

void add_pool(Page& page, const RunResults& run) {
  if (run.primary().design().upgrade_count == 0) return;
  Table table{{{}, {}}};
  for (const MeasuredScenario* played : run.baselines()) {
    table.rows.push_back({run.baseline_label(*played), pool_exhaustion(*played)});
  }
  const bool all_alike = std::ranges::all_of(table.rows, [&](const auto& row) {
    return row[1].text.unstyled() == table.rows[0][1].text.unstyled();
  });
  page.section({"By level", "The pool, level by level", {}, Section::Placement::early});
  page.heading("The pool");
  page.add(all_alike ? Block(Paragraph{table.rows[0][1].text}) : table);
  page.add_detail([&] { return pool_charts(run); });
}

}  // namespace perksim::cli
