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
  bool may_conflict(EntryIndex entry) const { return conflicts[entry] != Conflict::no; }

  enum class Conflict : std::uint8_t {
    no,
    slot,       ///< it has a member's slot, and excludes no member
    exclusion,  ///< it and a member exclude each other
  };

  /// A pick is priced by how long its card keeps a player waiting.
  PlanGraph graph;
  std::vector<Conflict> conflicts;  ///< by entry
  std::vector<EntryIndex> drawn_members;
  std::vector<Level> deadlines;  ///< of the members, ascending, each once
  bool involves_cards = false;   ///< some upgrade can help or hinder
};

}  // namespace perksim
