#include "sim/tune/standing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/tune/target_search.hpp"

namespace perksim {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
/// A search aims this many standard errors inside a bound, and accepts half as many.
constexpr double clearance = 4;
/// The width of a 95% interval, in standard errors.
constexpr double interval_width = 3.92;
/// A figure that never varies is on its target within this share of it.
constexpr double finest_miss = 1e-4;
/// If this many runs share the extreme, it is a limit that the rules set, and not luck.
constexpr std::uint64_t runs_at_a_limit = 10;

/// A metric as a position on a line.
struct Reading {
  double position = 0;
  double noise = 0;
  /// The noise that could carry it below a lower bound, and above an upper one.
  double noise_down = noise;
  double noise_up = noise;
  bool is_whole = false;  ///< the metric is the position, rounded
};

bool is_extreme(const Metric& metric) { return metric.id.definition().is_extreme(); }

bool is_whole_number(const Distribution::Bin& bin) {
  return bin.ends.least == bin.ends.most && bin.value == std::round(bin.value);
}

/// The further an extreme lies from the median, the more it varies from one sample to the next.
Reading extreme_reading(const Metric& metric) {
  const Distribution& distribution = *metric.distribution;
  const bool is_highest = metric.id.definition().percentile == 100;
  const Distribution::Bin& bin =
      is_highest ? distribution.bins().back() : distribution.bins().front();
  const bool is_whole = is_whole_number(bin);
  const bool is_limit = bin.runs >= std::min(runs_at_a_limit, distribution.runs()) &&
                        (is_whole || distribution.bins().size() == 1);
  const double spread = std::abs(metric.value - distribution.percentile(50)) / 8;
  return {.position = metric.value,
          .noise = is_limit ? 0 : std::max(spread, is_whole ? 0.5 : 0),
          .is_whole = is_whole};
}

/// Takes the runs of the percentile's bin to be spread evenly over it.
Reading percentile_reading(const Metric& metric, double noise_by_interval) {
  const Distribution& distribution = *metric.distribution;
  const auto runs = static_cast<double>(distribution.runs());
  const Distribution::Bin& bin =
      *std::ranges::find(distribution.bins(), metric.value, &Distribution::Bin::value);
  const double own = static_cast<double>(bin.runs) / runs;
  const double up_to = 1 - static_cast<double>(distribution.runs_beyond(metric.value)) / runs;
  const double share = metric.id.definition().percentile / 100.0;
  const double depth = std::clamp(1 - (up_to - share) / own, 0.0, 1.0);
  if (!is_whole_number(bin)) {
    // Where values come in clumps, the interval reaches much further to one side.
    const auto noise_toward = [&](double end) {
      return std::max(noise_by_interval, 2 * std::abs(end - metric.value) / interval_width);
    };
    return {bin.ends.least + depth * (bin.ends.most - bin.ends.least), noise_by_interval,
            noise_toward(metric.low), noise_toward(metric.high)};
  }
  const auto noise_at = [&](double within) {
    return std::sqrt(std::max(within * (1 - within), 0.0) / runs) / own;
  };
  const double noise = noise_at(share);
  return {metric.value - 0.5 + depth, noise, std::min(noise, noise_at(up_to - own)),
          std::min(noise, noise_at(up_to)), true};
}

Reading reading_of(const Metric& metric, std::uint64_t runs) {
  // One run more could have been quite different.
  if (is_constant_rate(metric)) return {metric.value, metric.range / static_cast<double>(runs)};
  const double noise = std::max(metric.se, (metric.high - metric.low) / interval_width);
  if (!metric.distribution) return {metric.value, noise};
  return is_extreme(metric) ? extreme_reading(metric) : percentile_reading(metric, noise);
}

struct Band {
  double low = -unbounded;
  double high = unbounded;
};

/// The positions at which the figure satisfies the target.
Band band_of(const Expectation& wanted, bool is_whole) {
  const double number = wanted.number;
  const double up_to = is_whole ? std::floor(number) + 0.5 : number;
  const double down_to = is_whole ? std::ceil(number) - 0.5 : number;
  const double hair = std::max(std::abs(number), 1.0) * finest_miss;
  switch (wanted.relation) {
    case Relation::below: return {.high = is_whole ? down_to : number - hair};
    case Relation::at_most: return {.high = up_to};
    case Relation::above: return {.low = is_whole ? up_to : number + hair};
    case Relation::at_least: return {.low = down_to};
    case Relation::equal: break;
  }
  return {down_to, up_to};
}

/// Moves both ends inward, but not past each other.
Band narrowed(Band band, double from_low, double from_high) {
  const double most = (band.high - band.low) / 2;
  return {band.low + std::min(from_low, most), band.high - std::min(from_high, most)};
}

bool is_absolute(const Expectation& wanted, const Metric& metric) {
  if (metric.kind() == MetricKind::observed) return false;
  const bool is_exact = wanted.relation == Relation::equal;
  if (wanted.number == 0) {
    return metric.id.definition().unit != MetricUnit::value &&
           (is_exact || wanted.relation == Relation::at_most);
  }
  return metric.kind() == MetricKind::rate && wanted.number == 1 &&
         (is_exact || wanted.relation == Relation::at_least);
}

}  // namespace

double Standing::offset() const { return position - std::clamp(position, aim_low, aim_high); }

const Metric* figure_in(const Measurements& measured, const MetricId& id) {
  const auto unreached = std::ranges::find(measured.unreached, id, &Metric::id);
  return unreached != measured.unreached.end() ? &*unreached : measured.find(id);
}

Standing standing_of(const Target& target, const Metric& metric, std::uint64_t runs,
                     std::uint64_t user_runs) {
  const Expectation& wanted = target.wanted;
  const Reading reading = reading_of(metric, runs);
  Standing standing{metric, wanted.number, reading.position, reading.noise};
  standing.holds = judge(wanted, metric.value, 0) == Verdict::pass;
  if (is_absolute(wanted, metric)) {
    standing.aim_low = standing.aim_high = wanted.number;
    standing.is_met = standing.holds;
    standing.is_absolute = true;
    return standing;
  }
  // A build that is not done meets no target, however short the run is.
  const bool is_never = metric.means_never(metric.value);
  if (is_never) standing.position += std::max(std::floor(wanted.number) + 1 - metric.value, 0.0);
  // More runs do not steady an extreme.
  const double to_user_runs =
      is_extreme(metric) ? 1
                         : std::sqrt(static_cast<double>(runs) / static_cast<double>(user_runs));
  standing.tolerance = reading.noise * std::max(to_user_runs, 1.0);
  const Band band = band_of(wanted, reading.is_whole);
  const double down = clearance * reading.noise_down * to_user_runs;
  const double up = clearance * reading.noise_up * to_user_runs;
  const Band aim = narrowed(band, down, up);
  standing.aim_low = std::min(aim.low, aim.high);
  standing.aim_high = aim.high;
  const bool is_exact = wanted.relation == Relation::equal;
  if (is_exact && is_extreme(metric)) {
    standing.is_met = standing.holds && reading.noise == 0;
  } else if (is_exact && !reading.is_whole) {
    standing.tolerance = std::max(standing.tolerance, std::abs(wanted.number) * finest_miss);
    const double miss = std::abs(reading.position - wanted.number) - target.leeway;
    standing.is_met = miss <= 2 * standing.tolerance;
    standing.holds = miss <= 4 * standing.tolerance;
  } else {
    const Band enough = narrowed(band, down / 2, up / 2);
    const bool is_inside = enough.low <= reading.position && reading.position <= enough.high;
    const bool may_be_inside = runs < user_runs && std::abs(standing.offset()) <= reading.noise;
    const bool is_in_doubt = !is_exact && metric.distribution &&
                             judge(wanted, {metric.low, metric.high}) != Verdict::pass;
    standing.is_met = (standing.holds && is_inside && !is_in_doubt) || may_be_inside;
  }
  if (is_never) standing.is_met = standing.holds = false;
  return standing;
}

bool Standing::is_rough() const {
  return metric.has_interval() && aim_low == aim_high && number != 0 &&
         2 * tolerance > std::abs(number) / 10;
}

bool all_met(const Standings& standings) {
  return !standings.empty() && std::ranges::all_of(standings, &Standing::is_met);
}

bool all_hold(const Standings& standings) {
  return !standings.empty() && std::ranges::all_of(standings, &Standing::holds);
}

double misfit(const Standings& standings, const Standings& start) {
  if (standings.empty()) return unbounded;
  double sum = 0;
  for (std::size_t i = 0; i < standings.size(); ++i) {
    const double miss = std::max(std::abs(standings[i].offset()) - standings[i].tolerance, 0.0);
    sum += (miss / miss_scale(start[i])) * (miss / miss_scale(start[i]));
  }
  return sum;
}

double miss_scale(const Standing& start) {
  if (start.number != 0) return std::abs(start.number);
  return start.position != 0 ? std::abs(start.position) : 1;
}

double whole_number_leeway(const Standing& present) {
  return std::min(std::abs(present.number) / 100,
                  std::abs(present.metric.value - present.number) / 10);
}

}  // namespace perksim
