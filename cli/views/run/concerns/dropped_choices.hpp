#pragma once

#include <cstdint>
#include <optional>

#include "sim/run/simulate.hpp"

// A choice with nothing to offer is dropped. If its level has another hand, no metric names a run
// that shows it, and in a design without sources none counts it. So a few of a report's runs are
// played again to look for it.

namespace perksim::cli {

struct DroppedChoices {
  SourceIndex source = level_up_source;
  std::uint64_t dropped = 0;    ///< at levels that had a hand
  std::uint64_t choices = 0;    ///< all that the source gave
  std::uint64_t first_run = 0;  ///< in which one was dropped
  std::uint64_t runs = 0;       ///< how many were looked at, from the first on
};

/// About the source that lost the most choices in the first few of `runs`; empty if none lost any.
std::optional<DroppedChoices> find_dropped_choices(const Setup& setup, std::uint64_t seed,
                                                   std::uint64_t runs);

}  // namespace perksim::cli
