#pragma once

#include <optional>
#include <string>

#include "sim/audit/evidence.hpp"

// The arithmetic of the audit's tests. "Surprise" is minus the logarithm of a bound on how often
// luck alone gives a result. It needs `log`, whose last digit may differ between platforms, so all
// that is printed from it is rounded to a few digits.

namespace perksim {

/// The better of two Chernoff bounds for a sum of trials: Poisson's, and Bennett's, which uses the
/// variance. Unlike a normal curve, they hold for a card that was expected only a few times.
double surprise_of(const SeenAndExpected& sums);

/// The surprise that makes a finding. The chance of a false alarm, 1 in 100, is shared equally
/// between the variants, then between the five kinds of test in Thresholds, and then between their
/// tests.
double surprise_needed(std::size_t tests, int variants);

/// By how much more than expected something must happen on average, to be found 9 times in 10.
std::optional<double> noticeable_excess(const SeenAndExpected& sums, double needed);
/// The same for a test by likelihood: how much better the true rule must fit on average.
double noticeable_gain(double needed);

/// The logarithm of the chance of a bin's hits, if each draw had this chance.
double log_likelihood(const DrawBin& bin, double chance);
/// A chance after its odds have been multiplied.
inline double with_odds_times(double chance, double factor) {
  return chance * factor / (chance * factor + 1 - chance);
}
/// The factor on the odds of a hit at which as many hits as this are expected.
double odds_factor_for(const DrawsByChance& draws, double hits);

/// The lowest number in a range for which a test holds, given that it holds for all higher ones.
template <class Test>
double lowest_where(double low, double high, Test holds) {
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (low + high) / 2;
    (holds(middle) ? high : low) = middle;
  }
  return high;
}

double to_significant_digits(double number, int digits);

}  // namespace perksim
