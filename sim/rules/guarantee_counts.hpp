#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/rules/draw_rules.hpp"
#include "sim/rules/hand.hpp"

namespace perksim {

/// For each of a design's several guarantees, the choices since a card of its rarity or a rarer
/// one.
class GuaranteeCounts {
 public:
  explicit GuaranteeCounts(const Design& design)
      : pity_(design.pity ? &*design.pity : nullptr),
        counts_(pity_ != nullptr ? pity_->guarantees.size() : 0) {}

  void restart() { std::ranges::fill(counts_, 0); }
  void resume(std::span<const int> counts) { std::ranges::copy(counts, counts_.begin()); }
  std::span<const int> counts() const { return counts_; }

  /// The rarity to which a new choice's first card is raised; `none` if no guarantee acts.
  RarityIndex least_rarity(RaritySet available) const {
    return counts_.empty() ? none : least_guaranteed_rarity(*pity_, counts_, available);
  }

  /// Call it for each hand of a choice.
  void note(const Hand& hand) {
    // A fallback's rarity, `none`, wraps around to 0.
    for (const Card& card : hand) past_rarest_ = std::max(past_rarest_, card.rarity + 1);
  }
  void end_choice() {
    for (std::size_t index = 0; index < counts_.size(); ++index) {
      const int goes_on = past_rarest_ > pity_->guarantees[index].rarity ? 0 : 1;
      counts_[index] = (counts_[index] + 1) * goes_on;
    }
    past_rarest_ = 0;
  }

 private:
  const Pity* pity_;
  std::vector<int> counts_;
  std::uint32_t past_rarest_ = 0;  ///< 1 more than the rarest rarity that this choice has shown
};

}  // namespace perksim
