#include "sim/audit/surprise.hpp"

#include <algorithm>
#include <cmath>

namespace perksim {
namespace {

/// Nine in ten values of a normal distribution lie above its mean less this many deviations.
constexpr double nine_in_ten = 1.2816;

/// The Kullback-Leibler divergence of two Poisson distributions.
double poisson_divergence(double seen, double expected) {
  return expected - seen + (seen > 0 ? seen * std::log(seen / expected) : 0);
}

}  // namespace

double surprise_of(const SeenAndExpected& sums) {
  constexpr double least = 1e-9;
  const double variance = std::max(sums.variance, least);
  const double bennett =
      poisson_divergence(variance + std::abs(sums.seen - sums.expected), variance);
  return std::max(bennett, poisson_divergence(sums.seen, std::max(sums.expected, least)));
}

double surprise_needed(std::size_t tests, int variants) {
  constexpr double false_alarms = 0.01;
  constexpr double kinds = 5;
  constexpr double directions = 2;
  return std::log(directions * kinds * variants *
                  static_cast<double>(std::max<std::size_t>(tests, 1)) / false_alarms);
}

std::optional<double> noticeable_excess(const SeenAndExpected& sums, double needed) {
  constexpr double least_variance = 1e-6;
  if (sums.variance < least_variance) return std::nullopt;
  const auto is_found = [&](double excess) {
    const double deviation = std::sqrt(sums.variance * (1 + excess / sums.expected));
    const double seen = sums.expected + excess - nine_in_ten * deviation;
    return seen > sums.expected && surprise_of({seen, sums.expected, sums.variance}) >= needed;
  };
  return lowest_where(0, 10 * (needed + std::sqrt(needed * sums.variance)), is_found);
}

double noticeable_gain(double needed) {
  const double deviations = std::sqrt(2 * needed) + nine_in_ten;
  return deviations * deviations / 2;
}

double log_likelihood(const DrawBin& bin, double chance) {
  // One impossible card must not outweigh all the others.
  constexpr double least = 1e-4;
  const double kept = std::clamp(chance, least, 1 - least);
  return bin.hits.seen * std::log(kept) + (bin.draws - bin.hits.seen) * std::log(1 - kept);
}

double odds_factor_for(const DrawsByChance& draws, double hits) {
  // The search is over a chance, which stands for its odds.
  const double chance = lowest_where(0, 1 - 1e-9, [&](double middle) {
    double expected = 0;
    for (const DrawBin& bin : draws.bins) {
      if (bin.draws > 0)
        expected +=
            bin.draws * with_odds_times(bin.hits.expected / bin.draws, middle / (1 - middle));
    }
    return expected >= hits;
  });
  return chance / (1 - chance);
}

double to_significant_digits(double number, int digits) {
  if (std::abs(number) < 1e-9 || !std::isfinite(number)) return 0;
  double least = 1;
  for (int digit = 1; digit < digits; ++digit) least *= 10;
  double up = 1;
  double down = 1;
  while (std::abs(number) * up < least) up *= 10;
  while (std::abs(number) / down >= least * 10) down *= 10;
  return std::round(number * up / down) * down / up;
}

}  // namespace perksim
