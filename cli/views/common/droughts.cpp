#include "cli/views/common/droughts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/phrases.hpp"
#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"
#include "sim/design/used_rules.hpp"

namespace perksim::cli {
namespace {

/// By rarity, whether the source has an upgrade of it to draw.
std::vector<bool> rarities_in_stock(const Design& design, SourceIndex source) {
  std::vector<bool> in_stock(design.rarities.size());
  for (const Entry& entry : design.entries) {
    if (!entry.is_drawn() || !belongs_to(entry, source)) continue;
    for (const RarityIndex rarity : entry.rarities) in_stock[rarity] = true;
  }
  return in_stock;
}

/// Whether some entry adds to the odds of a rare rarity, which may then be above a stated 0.
bool may_gain_rare_odds(const Design& design) {
  return std::ranges::any_of(design.entries, [&](const Entry& entry) {
    return std::ranges::any_of(entry.changes, [&](const RuleChange& change) {
      return design.is_rare(change.rarity) && change.addition > 0;
    });
  });
}

/// The first level at which the source may make the offer and has no rare to give; 0 if none.
Level first_level_without_rare(const Setup& setup, SourceIndex source) {
  const Design& design = *setup.design;
  if (most_choices_of(design.sources[source]) == 0) return 0;
  const std::vector<bool> in_stock = rarities_in_stock(design, source);
  const bool stock_is_enough = !setup.tricks.rarity_weights || may_gain_rare_odds(design);
  for (Level level = 1; level <= design.levels; ++level) {
    if (std::ranges::count(possible_sources_at(design, level), source) == 0) continue;
    const std::vector<double> odds = stated_odds(design, source, level);
    bool has_rare = false;
    for (RarityIndex rarity = design.rare_tier; rarity < odds.size(); ++rarity) {
      has_rare |= in_stock[rarity] && (odds[rarity] > 0 || stock_is_enough);
    }
    if (!has_rare) return level;
  }
  return 0;
}

std::string choices_without_rare(const Setup& setup) {
  const Design& design = *setup.design;
  std::vector<std::string> places;
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    const Level level = first_level_without_rare(setup, source);
    if (level == 0) continue;
    places.push_back(source == level_up_source ? fmt::format("at level {}", level)
                                               : "from " + in_quotes(design.sources[source].id));
  }
  if (!places.empty()) return "such as those " + short_list(places);
  using enum RuleChange::Rule;
  return uses_changes_to(design, {rarity_odds, source_rarity_odds, upgrade_weight})
             ? "as when all are locked, used up, banished or at odds of 0"
             : "as when all are locked, used up or banished";
}

}  // namespace

std::vector<HeadlineMetric> headlines(bool with_gaps) {
  std::vector<HeadlineMetric> rows;
  for (const HeadlineMetric& headline : headline_metrics) {
    rows.push_back(headline);
    if (!with_gaps || &headline.definition != &metrics::rare_streak_max) continue;
    rows.push_back({metrics::rare_gap_mean, "longest wait", true});
    rows.push_back({metrics::rare_gap_p95, ""});
    rows.push_back({metrics::rare_gap_max, ""});
  }
  return rows;
}

MetricId as_lived(const Measurements& measured, const MetricId& streak) {
  const auto gap = gap_matching(streak);
  return gap && gap_differs(measured) ? *gap : streak;
}

std::optional<int> rare_guarantee(const Setup& setup) {
  const Design& design = *setup.design;
  if (!design.pity || !setup.tricks.rarity_weights) return {};
  std::optional<int> choices = design.pity->guarantee;
  for (const Guarantee& guarantee : design.pity->guarantees) {
    if (!design.is_rare(guarantee.rarity)) continue;
    choices = std::min(choices.value_or(guarantee.choices), guarantee.choices);
  }
  return choices;
}

Text why_gap_differs(const Setup& setup) {
  return code("rare_streak") +
         fmt::format(" leaves out the choices that could show no {}, {}. ",
                     rare_card(*setup.design), choices_without_rare(setup)) +
         code("rare_gap") + " counts them too, so it is the wait that a player lives through.";
}

}  // namespace perksim::cli
