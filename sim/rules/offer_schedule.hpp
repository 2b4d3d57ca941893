#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/rules/rarity_set.hpp"

namespace perksim {

/// The rules of one offer: what a source gives at a level. A hand depends only on these, on the
/// holdings and on pity. The dealer, the samplers and the exact odds get all their rules from here.
struct OfferRules {
  Level level = 1;
  SourceIndex source = level_up_source;
  double weight = 1;  ///< its chance, relative to the other sources of its level
  int offer_size = 0;
  bool has_pity = false;                ///< the design, the source and the tricks all allow it
  RaritySet rarities = 0;               ///< those that it offers
  std::span<const double> percentages;  ///< the odds of each rarity, before pity
  std::uint32_t odds_id = 0;            ///< equal for offers with the same odds and pity
};

/// The offer rules of every level, computed once for a design and its tricks.
class OfferSchedule {
 public:
  OfferSchedule(const Design& design, Tricks tricks);
  OfferSchedule(const OfferSchedule&) = delete;
  OfferSchedule& operator=(const OfferSchedule&) = delete;

  /// The rules of the level's source, or of several sources of which one is drawn by weight.
  /// `level` runs from 1 to the design's last.
  std::span<const OfferRules> at(Level level) const { return levels_[level - 1]; }

 private:
  std::vector<OfferRules> offers_;
  std::vector<std::span<const OfferRules>> levels_;
  std::vector<std::vector<double>> percentages_;
};

}  // namespace perksim
