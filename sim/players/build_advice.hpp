#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/players/build_section.hpp"
#include "sim/reach/finder/path_finder.hpp"

namespace perksim {

/// Which entries help toward a section of a build by any option that is still open, and not only by
/// the cheapest. Luck decides which cards come, so the player has to be ready for all of them.
struct BuildAdvice {
  struct Help {
    PathStep step;            ///< ranks up to this one help
    std::int64_t detour = 0;  ///< the extra cost in picks of its best option over the cheapest
  };
  /// A skill on the cheapest way to unlock a helpful card.
  struct Backup {
    PathStep step;
    EntryIndex card;
    std::int64_t detour = 0;
  };

  std::vector<Help> helpful;  ///< one for each entry, but for the plain members
  std::vector<Backup> backups;

  std::size_t bytes() const {
    return sizeof(Help) * helpful.size() + sizeof(Backup) * backups.size();
  }
};

BuildAdvice make_advice(PathFinder& finder, const BuildSection& section, Situation situation);

/// Adds a rank to what a situation owns, which is sorted by entry.
void add_rank(Situation& situation, PathStep step);

}  // namespace perksim
