#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "sim/stats/measure.hpp"

// The metrics that tables lead with.

namespace perksim::cli {

struct HeadlineRow {
  std::string_view metric;
  std::string_view column;  ///< its title where scenarios are rows; empty to leave it out there
  bool shown_at_zero = false;
  bool is_fault = false;
};

inline constexpr std::array<HeadlineRow, 17> headline_rows{{
    {"dead_offer_rate", "dead offers", true, true},
    {"dead_pick_rate", "", false, true},
    {"duplicate_offer_rate", "with a duplicate", true, true},
    {"short_offer_rate", "short hands", false, true},
    {"empty_rate", "empty levels", false, true},
    {"rare_offer_rate", "rare offers", true},
    {"rare_streak.mean", "longest drought", true},
    {"rare_streak.p95", ""},
    {"rare_streak.max", ""},
    {"synergy_card_rate", ""},
    {"synergy_pick_rate", "synergy picks"},
    {"repeat_card_rate", "repeat cards", true},
    {"rerolls_per_run", ""},
    {"banishes_per_run", ""},
    {"skips_per_run", ""},
    {"value_per_run", "value a run", true},
    {"unspent_points_per_run", "", true},
}};

/// The name must be that of a headline row.
inline std::string_view label_of_metric(std::string_view name) {
  return MetricId::parse(name).definition().label;
}

}  // namespace perksim::cli
