#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/error.hpp"
#include "sim/stats/measure.hpp"

namespace perksim {

enum class Relation : std::uint8_t { equal, below, at_most, above, at_least };

/// A comparison that every metric matching a pattern should satisfy, such as `upgrade.*.seen_rate
/// >= 5%`. `check` tests these, and the target of `tune` is one too.
struct Expectation {
  std::string text;
  std::string pattern;
  Relation relation = Relation::equal;
  double number = 0;  ///< 5% is 0.05
  bool is_percent = false;
};

inline bool is_lower_bound(const Expectation& expectation) {
  return expectation.relation == Relation::above || expectation.relation == Relation::at_least;
}

enum class Verdict : std::uint8_t { pass, fail, unsure };

std::string_view verdict_name(Verdict verdict);

/// Reads an expectation. Throws an Error for an equality with any number but 0.
Expectation parse_expectation(std::string_view text);
/// Reads what `tune` aims for: one metric, and a number or a bound.
Expectation parse_target(std::string_view text);

/// Where a pattern matches other metrics too, it skips the percentiles of value and of levels and
/// the value at a level. Patterns such as `level.5.*` and `*.p95` were written before those
/// existed, and must keep their meaning.
void keep_to_one_unit(std::vector<const Metric*>& matches);
/// Throws an Error if the number cannot be meant for this metric, such as 20 for a rate.
void require_fit(const Expectation& expectation, const Metric& metric);
/// Says why the pattern matches nothing, or names the nearest metric.
Error no_metric(std::string_view pattern, const Measurements& measured);

/// Whether the expectation is about what the runs showed, since no interval could ever settle it: a
/// drought's percentile, a minimum, a maximum, or the very end of a metric's range.
bool is_judged_as_observed(const Expectation& expectation, const Metric& metric);
/// Gives `pass` or `fail` only if everything within `margin` of the value is on one side.
Verdict judge(const Expectation& expectation, double value, double margin);
Verdict judge(const Expectation& expectation, Bounds interval);
/// The same for an interval of this metric. A build that is never done meets no bound on its level,
/// not even a lower one.
Verdict judge(const Expectation& expectation, const Metric& metric, Bounds interval);

}  // namespace perksim
