#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/read/log/log_row.hpp"
#include "sim/run/trace.hpp"

namespace perksim {

/// The log that a game would write of a simulated run: a row for each hand, with what the player
/// then did, and one for each purchase. It never states `offer_size`, so that an audit checks each
/// hand's size. A run in which nothing happened has one row, so that it is counted.
std::vector<LogRow> log_of_run(const Design& design, std::span<const Event> events,
                               std::uint64_t run, const std::optional<std::string>& variant);

}  // namespace perksim
