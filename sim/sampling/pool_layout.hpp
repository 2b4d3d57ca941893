#pragma once

#include <cstddef>
#include <vector>

#include "sim/design/design.hpp"

namespace perksim {

/// How a design's weights become fixed-point ones.
struct WeightScale {
  static constexpr double least = 0x1p24;  ///< rounding then changes no weight by a part in 10^7

  double factor = 1;
  double most = 0;  ///< all weights may be this large, and their sum still fits
};

/// Facts about a design's upgrades that decide which sampler suits it and how the FastSampler sets
/// up its pools and tables.
struct PoolLayout {
  PoolLayout(const Design& design, Tricks tricks);

  /// Sources that no upgrade names share a CandidatePool, and each of the others has its own. For
  /// each source, this is the first source that uses the same pool.
  std::vector<SourceIndex> pool_sources;
  std::size_t cards = 0;          ///< an upgrade counts once for each of its rarities
  std::size_t largest_table = 0;  ///< the most upgrades in one weight table
  WeightScale weight_scale;
  bool rolls_rarities = false;  ///< some upgrade can come at several rarities
  /// False where weights lie too far apart for fixed point, or the pools would be too large.
  bool suits_fast_sampler = true;
};

}  // namespace perksim
