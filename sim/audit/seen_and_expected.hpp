#pragma once

namespace perksim {

/// How often something happened, beside the sum of its exact chances. Where a log leaves something
/// open, each possibility counts with its probability, so even `seen` may have a fraction.
struct SeenAndExpected {
  double seen = 0;
  double expected = 0;
  double variance = 0;  ///< of `seen - expected`, if the design is right

  /// Adds `weight` trials that each succeed with this chance. Successes are added to `seen`.
  void add_trials(double weight, double chance) {
    expected += weight * chance;
    variance += weight * chance * (1 - chance);
  }
  SeenAndExpected& operator+=(const SeenAndExpected& other) {
    seen += other.seen;
    expected += other.expected;
    variance += other.variance;
    return *this;
  }
};

}  // namespace perksim
