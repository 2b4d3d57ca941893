#include "sim/stats/distribution.hpp"

#include <cmath>

#include "sim/stats/value_bins.hpp"

namespace perksim {

Distribution::Distribution(const Histogram& histogram, Bounds possible) : possible_(possible) {
  for (std::size_t value = 0; value < histogram.size(); ++value) {
    add(static_cast<double>(value), histogram[value]);
  }
}

void Distribution::add(const Bin& bin) {
  if (bin.runs == 0) return;
  bins_.push_back(bin);
  runs_ += bin.runs;
}

double Distribution::percentile(int percent) const {
  const std::uint64_t rank = (runs_ * percent + 99) / 100;
  const Bin* bin = bin_at(static_cast<double>(rank));
  return bin != nullptr ? bin->value : 0;
}

Bounds Distribution::interval(int percent, double slack) const {
  const double share = percent / 100.0;
  const auto runs = static_cast<double>(runs_);
  const Bin* lowest = share > slack ? bin_at((share - slack) * runs) : nullptr;
  const Bin* highest = bin_at((share + slack) * runs);
  return {lowest != nullptr ? lowest->ends.least : possible_.least,
          highest != nullptr ? highest->ends.most : possible_.most};
}

std::uint64_t Distribution::runs_beyond(double value) const {
  std::uint64_t beyond = 0;
  for (auto bin = bins_.rbegin(); bin != bins_.rend() && bin->value > value; ++bin)
    beyond += bin->runs;
  return beyond;
}

const Distribution::Bin* Distribution::bin_at(double rank) const {
  std::uint64_t within = 0;
  for (const Bin& bin : bins_) {
    within += bin.runs;
    if (static_cast<double>(within) >= rank) return &bin;
  }
  return nullptr;
}

Distribution::Bin bin_around(double value, std::uint64_t runs) {
  const ValueBin bin = bin_of_value(in_millionths(value));
  return {value, runs, {from_millionths(bin.low), from_millionths(bin.high)}};
}

}  // namespace perksim
