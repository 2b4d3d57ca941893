#pragma once

#include <vector>

#include "sim/reach/basket.hpp"
#include "sim/reach/flow.hpp"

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

  /// A skill that can help to pay a `min_spent`.
  struct Payer {
    EntryIndex skill;
    Points from_here_on;  ///< what it and the payers after it can take
  };

  Atlas(const Facts& design_facts, const Network& graph);

  /// Cheapest first; with `none`, of the whole tree.
  const std::vector<Payer>& payers_in(BranchIndex branch) const {
    return branch == none ? payers.back() : payers[branch];
  }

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
  std::vector<std::vector<Payer>> payers;
};

}  // namespace perksim
