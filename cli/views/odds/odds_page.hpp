#pragma once

#include <cstdint>
#include <string>

#include "cli/formats/page.hpp"
#include "cli/views/odds/odds_answer.hpp"

namespace perksim::cli {

/// The page of `odds`: which upgrades can be in the next hand, how likely each is, and why the
/// others cannot. With --why it explains only the upgrades that were named.
Page odds_page(const OddsAnswer& answer);

/// The warning that the chances were estimated from this many simulated hands.
std::string simulation_notice(std::uint64_t hands);

}  // namespace perksim::cli
