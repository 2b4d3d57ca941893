#include "cli/views/run/pool.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/metric_titles.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/run/level_charts.hpp"
#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/used_rules.hpp"

namespace perksim::cli {
namespace {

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

/// The levels at which a metric is at least this share, ascending.
std::vector<Level> levels_with(const MeasuredScenario& played, const MetricDefinition& metric,
                               double share) {
  std::vector<Level> levels;
  for (Level level = 1; level <= played.design().levels; ++level) {
    if (played.value({metric, level}) >= share) levels.push_back(level);
  }
  return levels;
}

/// "40% of hands are short". Its figures are the level's own metrics, as the charts have them.
std::string shortage_at(const MeasuredScenario& played, Level level) {
  const MetricId short_hands(metrics::level_short_offer_rate, level);
  const MetricId empty(metrics::level_empty_rate, level);
  const bool is_a_hand_a_run = has_one_choice_a_level(played.design()) && played.value(empty) == 0;
  std::vector<std::string> clauses;
  if (played.value(short_hands) >= noticeable_share) {
    clauses.push_back(played.roughly(short_hands) +
                      (is_a_hand_a_run ? " of runs get a short hand" : " of hands are short"));
  }
  if (played.value(empty) >= noticeable_share) {
    clauses.push_back(played.roughly(empty) + " of runs have nothing to offer");
  }
  return join_with_and(clauses);
}

/// Empty if no level is noticeably short or empty.
Text dry_levels_sentence(const MeasuredScenario& played) {
  const auto empty = levels_with(played, metrics::level_empty_rate, noticeable_share);
  std::vector<Level> dry = levels_with(played, metrics::level_short_offer_rate, noticeable_share);
  dry.insert(dry.end(), empty.begin(), empty.end());
  if (dry.empty()) return {};
  const auto [first, last] = std::ranges::minmax(dry);
  const bool is_to_the_end = last >= last_level_with_choice(played);
  const char* opening = first == last ? "It runs dry at " : "It starts to run dry at ";
  Text text = opening + Text(fmt::format("level {}", first), Style::warning) + ", where " +
              shortage_at(played, first) + ".";
  const auto half = levels_with(played, metrics::level_short_offer_rate, 0.5);
  std::set<Level> later;
  if (!half.empty()) later.insert(half.front());
  if (!empty.empty()) later.insert(empty.front());
  later.erase(first);
  for (const Level level : later) {
    text += fmt::format(" At level {}, {}.", level, shortage_at(played, level));
  }
  if (first != last && !is_to_the_end) text += fmt::format(" It recovers after level {}.", last);
  return text;
}

/// For a pool that is short or empty now and then, at no level in particular.
Text hardly_dry_sentence(const MeasuredScenario& played) {
  std::vector<std::string> clauses;
  if (played.value(metrics::short_offer_rate) > 0) {
    clauses.push_back(played.roughly(metrics::short_offer_rate) + " of hands are short");
  }
  if (played.value(metrics::empty_rate) > 0) {
    clauses.push_back(played.roughly(metrics::empty_rate) + " of levels have nothing to offer");
  }
  return clauses.empty() ? Text() : "It hardly runs dry: " + join_with_and(clauses) + ".";
}

/// Names the sources that are noticeably short or empty, the worst first, or else the worst.
Text dry_sources_sentence(const MeasuredScenario& played) {
  constexpr std::size_t most_named = 3;
  const auto figures_of = [&](const std::string& id) {
    return std::pair(played.value({metrics::source_empty_rate, id}),
                     played.value({metrics::source_short_offer_rate, id}));
  };
  const auto dryness = [&](const std::string& id) {
    const auto figures = figures_of(id);
    return figures.first + (1 - figures.first) * figures.second;
  };
  std::vector<std::string> ids;
  for (const Source& source : played.design().sources) {
    if (dryness(source.id) > 0) ids.push_back(source.id);
  }
  std::ranges::stable_sort(ids, std::greater(), dryness);
  while (ids.size() > 1 && dryness(ids.back()) < noticeable_share) ids.pop_back();

  Text text;
  for (const std::string& id : std::span(ids).first(std::min(ids.size(), most_named))) {
    std::vector<std::string> clauses;
    if (figures_of(id).first > 0) {
      clauses.push_back(played.roughly({metrics::source_empty_rate, id}) +
                        " of its choices have nothing to offer");
    }
    if (figures_of(id).second > 0) {
      clauses.push_back(played.roughly({metrics::source_short_offer_rate, id}) +
                        " of its hands are short");
    }
    if (!text.empty()) text += " ";
    text += dryness(id) >= noticeable_share
                ? "The source " + Text(in_quotes(id), Style::warning) + " runs dry: "
                : Text("The driest source is " + in_quotes(id) + ": ");
    text += join_with_and(clauses) + ".";
  }
  if (ids.size() > most_named) {
    const std::size_t more = ids.size() - most_named;
    text += fmt::format(" So {} {}.", more == 1 ? "does" : "do", count_of(more, "other source"));
  }
  return text;
}

Text dryness_sentences(const MeasuredScenario& played) {
  const auto noticeably = [&](const MetricDefinition& metric) {
    const auto sources = sources_by(played, metric);
    return !sources.empty() && sources[0].metric->value >= noticeable_share;
  };
  Text text = dry_levels_sentence(played);
  if (text.empty() && !noticeably(metrics::source_empty_rate) &&
      !noticeably(metrics::source_short_offer_rate)) {
    text = hardly_dry_sentence(played);
  }
  const Text sources = dry_sources_sentence(played);
  if (!text.empty() || !sources.empty())
    return text + (text.empty() || sources.empty() ? "" : " ") + sources;
  if (last_level_with_choice(played) == 0) return "No level gave a choice.";
  if (played.value(metrics::dead_card_rate) > 0) {
    return "Every hand was full, but " +
           Text(played.roughly(metrics::dead_card_rate), Style::warning) +
           " of the cards would do nothing, which can hide a used-up pool.";
  }
  // Otherwise a choice may have been dropped beside another hand, and not have been counted.
  const bool is_all_counted = has_one_choice_a_level(played.design()) || has_source_figures(played);
  return is_all_counted ? "It never ran dry: every hand was full."
                        : "Every hand was full, and every level that owed a choice had a hand.";
}

}  // namespace

bool has_source_figures(const MeasuredScenario& played) {
  return played.find({metrics::source_offers_per_run,
                      played.design().sources[level_up_source].id}) != nullptr;
}

std::vector<SourceShortfall> sources_by(const MeasuredScenario& played,
                                        const MetricDefinition& rate) {
  std::vector<SourceShortfall> sources;
  for (const Source& source : played.design().sources) {
    const Metric* metric = played.find({rate, source.id});
    if (metric != nullptr && metric->value > 0) sources.push_back({source.id, metric});
  }
  std::ranges::stable_sort(sources, std::greater(),
                           [](const SourceShortfall& one) { return one.metric->value; });
  return sources;
}

Text pool_exhaustion(const MeasuredScenario& played) {
  Text text = dryness_sentences(played);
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
  page.heading(run.baselines().size() == 1 ? run.about_primary("The pool") : "The pool");
  page.add(all_alike ? Block(Paragraph{table.rows[0][1].text}) : table);
  page.add_detail([&] { return pool_charts(run); });
}

}  // namespace perksim::cli
