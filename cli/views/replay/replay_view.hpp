#pragma once

#include <cstdint>
#include <vector>

#include "cli/formats/page.hpp"
#include "sim/base/json_value.hpp"
#include "sim/run/scenario.hpp"
#include "sim/run/trace.hpp"

// The view of `replay`: one simulated run, level by level.

namespace perksim::cli {

/// Which run it was, and all that happened in it.
struct Replay {
  Scenario scenario;
  std::uint64_t seed = 1;
  std::uint64_t run = 1;
  std::vector<Event> events;
};

/// A row for each hand.
Page replay_page(const Replay& replay);
JsonValue replay_json(const Replay& replay);

}  // namespace perksim::cli
