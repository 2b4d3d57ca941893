#include "sim/audit/pity_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "sim/audit/surprise.hpp"
#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

/// A fit with a second free value must gain this much more.
constexpr double price_of_a_value = 4;

/// The chance that a rarity roll is rare, if the rare odds were `offset` points higher.
double rolled_chance(const PitySituation& situation, const Pity& pity, double offset = 0) {
  const double rare = situation.rare / 10.0;
  const double rarer = situation.rarer / 10.0;
  constexpr double trace = 1e-9;  // pity moves no rarity that has no odds at all
  const std::array<double, 3> odds{100 - rare, std::max(rare - rarer, trace), rarer};
  std::array<double, 3> shifted{};
  shift_odds(odds, RarityIndex{1}, pity_bonus(pity, situation.misses) + offset, shifted);
  return (shifted[1] + shifted[2]) / 100;
}

/// The draws of one situation. Card weights and empty rarities stand between the roll and the
/// card, and are taken as a factor on the odds, or where no factor will do as a difference. Either
/// way the design's own pity gives the exact chance.
struct PityRow {
  PitySituation situation;
  DrawBin bin;
  double factor = 1;
  double difference = 0;

  double chance(const Pity& pity, double offset = 0) const {
    return with_odds_times(rolled_chance(situation, pity, offset), factor) + difference;
  }
};

std::vector<PityRow> rows_of(const PityTable& table, const Pity& pity) {
  std::vector<PityRow> rows;
  rows.reserve(table.size());
  for (const auto& [situation, bin] : table) {
    const double rolled = rolled_chance(situation, pity);
    const double drawn = bin.hits.expected / bin.draws;
    const bool is_open = std::min(rolled, drawn) > 1e-9 && std::max(rolled, drawn) < 1 - 1e-9;
    PityRow& row = rows.emplace_back(PityRow{situation, bin});
    if (is_open) {
      row.factor = drawn * (1 - rolled) / (rolled * (1 - drawn));
    } else {
      row.difference = drawn - rolled;
    }
  }
  return rows;
}

double likelihood_of(std::span<const PityRow> rows, const Pity& pity, double offset = 0) {
  double sum = 0;
  for (const PityRow& row : rows) sum += log_likelihood(row.bin, row.chance(pity, offset));
  return sum;
}

/// For each value of the counter, a factor on its number of draws in a game with other pity. A
/// higher chance resets the counter sooner, and the high values that tell the most become few.
std::map<int, double> change_in_visits(std::span<const PityRow> rows, const Pity& pity,
                                       const Pity& other) {
  struct Chances {
    double draws = 0;
    double designed = 0;
    double tried = 0;
  };
  std::map<int, Chances> by_misses;
  for (const PityRow& row : rows) {
    Chances& sums = by_misses[row.situation.misses];
    sums.draws += row.bin.draws;
    sums.designed += row.bin.draws * row.chance(pity);
    sums.tried += row.bin.draws * std::clamp(row.chance(other), 0.0, 1.0);
  }
  std::map<int, double> factors;
  double factor = 1;
  for (const auto& [misses, sums] : by_misses) {
    factors[misses] = factor;
    if (sums.tried <= sums.designed) continue;
    // Not every card is a miss, so the counter is taken to rise with every second one.
    const double survives = (sums.draws - sums.tried) / (sums.draws - sums.designed);
    factor *= survives * survives;
  }
  return factors;
}

/// A pattern search for the highest score, from a value that it leaves only for a better one. It
/// starts with wide steps, since pity's limits leave flat stretches.
template <class Score>
double best_value(double value, double widest_step, Score score) {
  double best = score(value);
  double step = widest_step;
  for (int round = 0; round < 16; ++round, step /= 2) {
    const double middle = value;
    for (const double other :
         {middle - step, middle + step, middle - 2 * step, middle + 2 * step}) {
      const double other_score = score(other);
      if (other_score <= best + 1e-6) continue;
      best = other_score;
      value = other;
    }
  }
  return value;
}

class PityFitter {
 public:
  PityFitter(const Pity& pity, const PityTable& table)
      : pity_(pity), rows_(rows_of(table, pity)), designed_(likelihood_of(rows_, pity)) {}

  double gain_of(const Pity& other) const { return likelihood_of(rows_, other) - designed_; }
  double designed() const { return designed_; }

  Pity with_best(Pity other, double Pity::*rule, double widest_step) const {
    const double from = other.*rule;
    other.*rule = best_value(from, widest_step, [&](double value) {
      other.*rule = value;
      return gain_of(other);
    });
    return other;
  }

  PityFit fit_of(const char* path, double Pity::*rule, double widest_step) const {
    Pity from = pity_;
    if (rule == &Pity::cap) from.cap = std::min(from.cap, 100.0);
    const Pity other = with_best(from, rule, widest_step);
    return {gain_of(other), {fitted(path, pity_.*rule, other.*rule)}};
  }

  PityFit fit_of_after() const {
    Pity other = pity_;
    const auto after = [](double value) {
      return static_cast<int>(std::lround(std::clamp(value, 0.0, 1e6)));
    };
    other.after = after(best_value(pity_.after, 32, [&](double value) {
      other.after = after(value);
      return gain_of(other);
    }));
    return {gain_of(other),
            {{"pity.after", static_cast<double>(pity_.after), static_cast<double>(other.after)}}};
  }

  PityFit fit_of_start_and_step() const {
    Pity other = pity_;
    const auto with_step = [&](double step) {
      other.step = step;
      return with_best(other, &Pity::start, widest_points);
    };
    const Pity best = with_step(best_value(pity_.step, widest_step(),
                                           [&](double step) { return gain_of(with_step(step)); }));
    return {gain_of(best),
            {fitted("pity.start", pity_.start, best.start),
             fitted("pity.step", pity_.step, best.step)}};
  }

  PityFit fit_of_no_pity() const {
    Pity other = pity_;
    other.start = other.step = 0;
    PityFit fit{gain_of(other), {{"pity.step", pity_.step, 0}}};
    if (pity_.start != 0) fit.rules.push_back({"pity.start", pity_.start, 0});
    return fit;
  }

  void fit_other_odds(PityFits& fits) const {
    std::size_t moved = 0;
    int moved_odds = -1;
    for (auto first = rows_.begin(); first != rows_.end();) {
      const auto end = std::find_if(first, rows_.end(), [&](const PityRow& row) {
        return row.situation.source != first->situation.source;
      });
      const std::span<const PityRow> rows(first, end);
      const double offset = best_value(
          0, widest_points, [&](double value) { return likelihood_of(rows, pity_, value); });
      const double gain = likelihood_of(rows, pity_, offset) - likelihood_of(rows, pity_);
      fits.gain_of_other_odds += gain;
      ++fits.sources;
      if (gain > price_of_a_value) {
        const PitySituation& highest = rows.back().situation;
        moved += highest.rare != moved_odds ? 1 : 0;
        moved_odds = highest.rare;
        fits.only_start_fits = fits.only_start_fits || moved > 1 ||
                               (highest.rare - highest.rarer) / 10.0 + offset < -1;
      }
      first = end;
    }
  }

  double widest_step() const { return std::max(2 * std::abs(pity_.step), 1.0); }
  static constexpr double widest_points = 16;

 private:
  /// Near 0 it is rounded as the designed value would be, so that a missing rule fits as 0.
  static FittedRule fitted(const char* path, double designed, double value) {
    const double unit = std::abs(designed) / 50;
    return {path, designed, std::abs(value) < unit ? 0 : to_significant_digits(value, 2)};
  }

  const Pity& pity_;
  std::vector<PityRow> rows_;
  double designed_;
};

}  // namespace

PityFits fit_pity(const Pity& pity, const OddsEvidence& evidence) {
  const PityFitter fitter(pity, evidence.pity);
  PityFits fits{.curve = fitter.fit_of("pity.step", &Pity::step, fitter.widest_step()),
                .start = fitter.fit_of("pity.start", &Pity::start, PityFitter::widest_points)};
  fitter.fit_other_odds(fits);

  double without_reset = -fitter.designed();
  for (const auto& [situation, bin] : evidence.pity_without_reset) {
    without_reset += log_likelihood(bin, rolled_chance(situation, pity));
  }
  // The step is the likeliest fault, so another must fit clearly better.
  double to_beat = fits.curve.gain + price_of_a_value / 2;
  const auto consider = [&](PityFit fit, double price) {
    if (fit.gain - price <= to_beat) return;
    to_beat = fit.gain - price;
    fits.curve = std::move(fit);
  };
  consider(fitter.fit_of("pity.cap", &Pity::cap, 2 * PityFitter::widest_points), 0);
  consider(fitter.fit_of_after(), 0);
  to_beat = std::max(to_beat, fits.start.gain);
  consider(fitter.fit_of_start_and_step(), price_of_a_value);
  fits.surprise = std::max(fits.curve.gain, fits.start.gain);
  // It has no free value, so it wins where it fits nearly as well.
  if (PityFit no_pity = fitter.fit_of_no_pity();
      no_pity.gain > fits.curve.gain - price_of_a_value) {
    no_pity.gain = std::max(no_pity.gain, fits.curve.gain);
    fits.curve = std::move(no_pity);
  }
  // It sorts the draws in another way, which may gain by itself. So it explains, but proves
  // nothing.
  if (pity.step != 0) consider({without_reset, {}}, 0);
  return fits;
}

std::optional<double> noticeable_step_error(const Pity& pity, const PityTable& table, double gain) {
  const std::vector<PityRow> rows = rows_of(table, pity);
  const auto is_noticed = [&](double error) {
    Pity other = pity;
    other.step += error;
    const std::map<int, double> visits = change_in_visits(rows, pity, other);
    double sum = 0;
    for (const PityRow& row : rows) {
      const double chance = std::clamp(row.chance(other), 0.0, 1.0);
      const double draws = row.bin.draws * visits.at(row.situation.misses);
      const DrawBin usual{draws, {.seen = draws * chance}};
      sum += log_likelihood(usual, chance) - log_likelihood(usual, row.chance(pity));
    }
    return sum >= gain;
  };
  constexpr double largest = 100;
  if (!is_noticed(largest) && !is_noticed(-largest)) return std::nullopt;
  double error = 0;
  for (const double sign : {1, -1}) {
    // A side on which no step is noticed is one where pity's limits leave nothing to change.
    if (!is_noticed(sign * largest)) continue;
    error = std::max(
        error, lowest_where(0, largest, [&](double size) { return is_noticed(sign * size); }));
  }
  return error;
}

}  // namespace perksim
