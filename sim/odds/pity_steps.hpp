#pragma once

#include <cstdint>
#include <tuple>

#include "sim/odds/candidates.hpp"

// How cards and choices move pity, for code that follows every way in which a hand can be drawn.

namespace perksim {

/// How the cards of a choice so far leave pity.
struct PityEnding {
  int misses = 0;
  bool has_rare = false;
  int guarantees_met = 0;  ///< of several, counted from the commonest

  bool operator==(const PityEnding&) const = default;
  auto operator<=>(const PityEnding& other) const {
    return std::tie(misses, has_rare, guarantees_met) <=>
           std::tie(other.misses, other.has_rare, other.guarantees_met);
  }
};

PityEnding ending_after(const Candidates& candidates, PityEnding ending, RarityIndex drawn);

/// What pity remembers once a choice has ended. No counter goes past its value in `most`.
PityState pity_after(PityState pity, PityEnding ending, const PityState& most);

/// The count of misses past which more of them change no odds, if it is at most `limit`; otherwise
/// the largest int.
int settled_misses(const Pity& pity, std::int64_t limit);

}  // namespace perksim
