#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/rules/holdings.hpp"
#include "sim/run/simulate.hpp"

// Finds what holds a build up. Following a path back costs too much to do in every run, so the
// first runs of a report are played again for it.

namespace perksim {

/// The requirements at which a player stands, on the way to a goal: each is unmet, and nothing that
/// it needs in turn is missing. Of alternatives, the one that is fewest steps away counts. A
/// requirement that no step leads to stands for itself. The result points into the design.
std::vector<const Requirement*> first_missing(const Holdings& holdings, const Requirement& goal);

/// What was first missing most often, in some runs that ended without a build.
struct Holdup {
  const Requirement* missing = nullptr;
  std::uint64_t runs = 0;      ///< in which it was
  std::uint64_t failures = 0;  ///< all that were looked at
};

/// One for each of the builds, which is empty if no run that was looked at lacked the build.
std::vector<std::optional<Holdup>> find_holdups(const Setup& setup,
                                                std::span<const BuildIndex> builds, RunRange runs);

}  // namespace perksim
