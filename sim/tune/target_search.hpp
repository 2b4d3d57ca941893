#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sim/study/margin.hpp"

// The numerical search behind `tune`: finds the value of a rule at which a noisy metric meets a
// target, by a scan and then bisection. It knows nothing of designs; a Probe does the measuring.

namespace perksim {

/// A metric, measured with a rule at one value.
struct Trial {
  double value = 0;
  Metric metric;
};

/// Measures the metric at each value, always with the same luck. Throws an Error if it cannot.
using Probe = std::function<std::vector<Metric>(std::span<const double> values)>;

struct SearchGoal {
  double low = 0;
  double high = 0;
  bool whole = false;  ///< the rule takes only whole numbers, as `low` and `high` then are
  double target = 0;
  /// `low` is 0, which is not to be tried: the search only comes near it. Not for a whole rule.
  bool leaves_out_zero = false;
};

/// How a metric responds to a rule, as far as the difference between two trials stands out from
/// noise.
enum class Trend : std::uint8_t { flat, rising, falling, mixed };

/// Two trials with the target between them.
struct Crossing {
  Trial before;
  Trial after;
  bool is_jump = false;  ///< it was searched, and no value in it meets the target
};

struct SearchResult {
  Trial best;  ///< the nearest to the target
  Trend trend = Trend::flat;
  /// Ascending, and evenly spread over the range but for those that approach a 0 that is left out.
  std::vector<Trial> scan;
  /// Where the metric passes the target. The first is the best, and was narrowed down as far as it
  /// needed to be; the others, of which there are none unless the trend is mixed, lie between two
  /// trials of the scan.
  std::vector<Crossing> crossings;
};

/// Scans the range, then bisects each interval that crosses the target until one holds a value that
/// meets it. It tries round numbers, so the answer has no more digits than the noise supports.
SearchResult search(const SearchGoal& goal, const Probe& probe);

/// The number with the fewest digits within `slack` of `middle`.
double roundest(double middle, double slack, bool whole);

/// Whether the target lies in the metric's 95% interval and, for a constant rate, within 1% of it.
bool meets(const Metric& metric, double target);
/// Whether every run had the same rate, other than 0 or 100%. Its interval is that of one coin toss
/// a run, which is far wider than its luck.
bool is_constant_rate(const Metric& metric);

}  // namespace perksim
