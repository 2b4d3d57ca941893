#pragma once

#include <cstdint>
#include <vector>

#include "sim/stats/bounds.hpp"

namespace perksim {

/// Item i is the number of runs whose value was i.
using Histogram = std::vector<std::uint64_t>;

/// All runs by one figure of theirs, such as their value. Percentiles are read from it.
class Distribution {
 public:
  struct Bin {
    double value = 0;
    std::uint64_t runs = 0;
    Bounds ends;  ///< both are `value`, unless the bin holds more than one number
  };

  /// `possible` is what any run can have, also one that was not played.
  explicit Distribution(Bounds possible) : possible_(possible) {}
  Distribution(const Histogram& histogram, Bounds possible);

  /// Bins are added in ascending order. One with no runs is left out.
  void add(double value, std::uint64_t runs) { add({value, runs, {value, value}}); }
  void add(const Bin& bin);

  const std::vector<Bin>& bins() const { return bins_; }
  std::uint64_t runs() const { return runs_; }
  Bounds possible() const { return possible_; }

  /// The least value that so many percent of the runs stay within.
  double percentile(int percent) const;
  /// Where that percentile lies if the true share of runs within any value is no further than
  /// `slack` from the measured one.
  Bounds interval(int percent, double slack) const;
  std::uint64_t runs_beyond(double value) const;

 private:
  /// The bin that holds the run of this rank, counted from 1 for the lowest; null past the last.
  const Bin* bin_at(double rank) const;

  Bounds possible_;
  std::vector<Bin> bins_;
  std::uint64_t runs_ = 0;
};

/// The bin of runs whose value, in the design's own unit, lies in the ValueBin of this one.
Distribution::Bin bin_around(double value, std::uint64_t runs);

}  // namespace perksim
