#pragma once

#include <vector>

#include "sim/lint/basket.hpp"
#include "sim/lint/inquiry.hpp"

namespace perksim {

/// What a search for a path knows before it starts: lower bounds that spare it hopeless turns, and
/// an order that tries cheap options first.
struct Atlas {
  struct TagBounds {
    std::vector<EntryIndex> holders;  ///< cheapest first; no one that is never owned
    Spend least_each;                 ///< for one more of them
    Points most_owned = 0;            ///< at once, given their slots
    EntryIndex crowded = none;        ///< one whose slot cannot hold them all
  };

  explicit Atlas(const Inquiry& inquiry);

  const Facts& facts;
  const Network& network;
  /// What can hold if nothing conflicts and the run never ends, with faulty leaves mended.
  Flow open;
  /// By subject: no path up to and including its first rank above `start` takes less.
  std::vector<Spend> least;
  /// At the nodes of a group's parts, those same nodes, cheapest first.
  std::vector<NodeIndex> parts;
  std::vector<std::vector<EntryIndex>> holders;  ///< by name, cheapest first
  std::vector<TagBounds> tags;
};

}  // namespace perksim
