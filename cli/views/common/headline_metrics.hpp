#pragma once

#include <array>
#include <string_view>

#include "sim/stats/metric_definitions.hpp"

// The headline metrics: the few that `run`, `sweep` and `diff` show without being asked. A row
// added here appears in all three, in every format.

namespace perksim::cli {

struct HeadlineMetric {
  const MetricDefinition& definition;
  /// Its column's title in a brief table with a row for each scenario; empty to leave it out there.
  std::string_view short_title;
  bool shown_at_zero = false;
  bool is_fault = false;  ///< any value above 0 is highlighted
};

inline constexpr std::array<HeadlineMetric, 22> headline_metrics{{
    {metrics::dead_offer_rate, "dead offers", true, true},
    {metrics::dead_pick_rate, "", false, true},
    {metrics::duplicate_offer_rate, "with a duplicate", true, true},
    {metrics::short_offer_rate, "short hands", false, true},
    {metrics::empty_rate, "empty levels", false, true},
    {metrics::no_choice_rate, "", false, true},
    {metrics::wanted_offer_rate, ""},
    {metrics::rare_offer_rate, "rare offers", true},
    {metrics::rare_streak_mean, "longest drought", true},
    {metrics::rare_streak_p95, ""},
    {metrics::rare_streak_max, ""},
    {metrics::synergy_card_rate, ""},
    {metrics::synergy_pick_rate, "synergy picks"},
    {metrics::repeat_card_rate, "repeat cards", true},
    {metrics::run_overlap, ""},
    {metrics::offers_per_run, ""},
    {metrics::picks_per_run, ""},
    {metrics::rerolls_per_run, ""},
    {metrics::banishes_per_run, ""},
    {metrics::skips_per_run, ""},
    {metrics::value_per_run, "value a run", true},
    {metrics::unspent_points_per_run, "", true},
}};

}  // namespace perksim::cli
