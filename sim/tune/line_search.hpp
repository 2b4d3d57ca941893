#pragma once

#include <functional>
#include <optional>

#include "sim/tune/standing.hpp"
#include "sim/tune/tunable_rule.hpp"

// Moves one rule away from its present value, in one direction, until the targets are met. It steps
// outward with few runs until it has passed them, and then closes in by the secant method, with
// bisection where that fails. It knows nothing of designs; a probe does the measuring.

namespace perksim {

/// Measures the first `runs` runs with the rule at a value.
using LineProbe = std::function<Standings(double value, std::uint64_t runs)>;

struct LineTrial {
  double value = 0;
  Standings standings;
};

class LineSearch {
 public:
  /// `present` is from the full runs, and must miss a target. `screened` is the same on few runs.
  LineSearch(TunableRule rule, bool upward, Standings present, const Standings& screened,
             LineProbe probe);

  /// Returns the step that comes nearest; nothing if none comes nearer than the present value.
  std::optional<LineTrial> screen(std::uint64_t runs);
  /// Whether the screening passed the targets, or came within luck of them.
  bool is_promising() const { return is_promising_; }
  /// The value nearest to the present one that meets the targets, or else the best that was tried.
  /// It starts from the last answer, so it can be called again with more runs.
  std::optional<LineTrial> settle(std::uint64_t runs);

 private:
  struct Point {
    LineTrial trial;
    /// The share of the way that is left, for the target that has most of it left; below 0 past it.
    double remaining = 1;
    double noise = 0;  ///< of `remaining`, as is the next
    double tolerance = 0;
    bool has_arrived = false;  ///< all the targets that were missed are met or passed
  };

  struct Bracket {
    std::optional<Point> near;  ///< the last trial that fell short
    std::optional<Point> far;   ///< the last that did not
  };

  Point point_of(LineTrial trial) const;
  /// Nothing if the design cannot be played there.
  std::optional<Point> measure(double value, std::uint64_t runs);
  bool gains(const Point& point) const;
  bool is_worth_walking(const std::vector<double>& steps, std::uint64_t runs);
  bool is_past(const Point& point) const;
  std::optional<LineTrial> close_in(std::uint64_t runs, int most_trials);
  /// Nothing once the bracket is narrow enough, or the range is used up.
  std::optional<double> next_guess(const Point& last, const Bracket& bracket, double stride,
                                   bool must_bisect) const;
  /// The next value to try, strictly between the two; nothing if they are close enough.
  std::optional<double> between(double guess, double near, double far, double slack) const;

  TunableRule rule_;
  double end_;  ///< of the range, or of the part of it that can be played
  Standings present_;
  LineProbe probe_;
  Point start_;
  Point last_;        ///< the latest trial that was far enough from the one before to give a slope
  double slope_ = 0;  ///< how far the value moves to cover the whole way
  double guess_;
  bool is_promising_ = false;
};

}  // namespace perksim
