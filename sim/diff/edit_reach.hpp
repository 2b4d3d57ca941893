#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "sim/run/simulate.hpp"

// An edit to an entry or a source does nothing in a run that never gets that far, so "no change"
// proves nothing unless some player does. This file says how far a run must get for each edit,
// counts the runs that do, and makes up a player who tries to.

namespace perksim {

/// The old setup and the new, in which an entry that both have has one id.
using SetupPair = std::array<Setup, 2>;

/// What a run must do before an edit can act: own any of the entries at the rank, or get an offer
/// from any of the sources.
struct Milestone {
  std::string path;                  ///< of the edit
  std::vector<std::string> entries;  ///< ids, as are the sources
  Rank rank = 1;
  std::vector<std::string> sources;
  /// Worth aiming at, but the edit is harmless if it is out of reach, as a high `max_rank` is.
  bool is_optional = false;

  bool operator==(const Milestone&) const = default;
  bool operator<(const Milestone& other) const {
    return std::tie(path, entries, rank, sources, is_optional) <
           std::tie(other.path, other.entries, other.rank, other.sources, other.is_optional);
  }
};

std::vector<Milestone> milestones_of_edits(const Design& before, const Design& after);

/// For each milestone, the share of so many trial runs that reach it, on the side where more do.
std::vector<double> shares_reaching(const SetupPair& setups, std::span<const Milestone> milestones,
                                    std::uint64_t runs);

/// The same setups with a further build, which leads to the milestone, and with that build's
/// player. Empty if there is nothing to aim at that both designs have.
std::optional<SetupPair> aiming_at(const Milestone& milestone, SetupPair setups);

}  // namespace perksim
