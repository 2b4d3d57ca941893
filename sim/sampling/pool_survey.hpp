#pragma once

#include <cstddef>
#include <vector>

#include "sim/design/design.hpp"

namespace perksim {

/// What decides how a design's pool is best drawn from.
struct PoolSurvey {
  PoolSurvey(const Design& design, Tricks tricks);

  /// Sources that no upgrade names share a deck, and each of the others has its own. This is the
  /// first source of each source's deck.
  std::vector<SourceIndex> deck_sources;
  std::size_t cards = 0;        ///< an upgrade counts once for each of its rarities
  std::size_t largest_urn = 0;  ///< of any deck
  double mass_per_weight = 0;
  bool rolls_rarities = false;
  /// False where weights lie too far apart for fixed point, or the decks would be too large.
  bool suits_urns = true;
};

}  // namespace perksim
