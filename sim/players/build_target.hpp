#pragma once

#include <cstdint>
#include <vector>

#include "sim/reach/plan_graph.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

/// What a player knows of its build before the run starts.
struct BuildTarget {
  /// The holdings must be at their start.
  BuildTarget(const Holdings& holdings, Tricks tricks, const Requirement& build);

  /// Whether owning the entry could shut out a member.
  bool is_contested(EntryIndex entry) const { return rivalries[entry] != Rivalry::no; }

  enum class Rivalry : std::uint8_t {
    no,
    slot,       ///< it has a member's slot, and excludes no member
    exclusion,  ///< it and a member exclude each other
  };

  /// A pick is priced by how long its card keeps a player waiting.
  PlanGraph graph;
  std::vector<Rivalry> rivalries;  ///< by entry
  std::vector<EntryIndex> drawn_members;
  std::vector<Level> last_chances;  ///< of the members, ascending, each once
  bool involves_cards = false;      ///< some upgrade can help or hinder
};

}  // namespace perksim
