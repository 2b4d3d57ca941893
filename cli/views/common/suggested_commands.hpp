#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/run/scenario.hpp"

// Command lines that a view offers for pasting. `design_words` is as cli/app/load.hpp makes it.

namespace perksim::cli {

/// The command `name` on the scenario's design and variant.
std::string design_command(std::string_view name, std::span<const std::string> design_words,
                           const Scenario& scenario, std::span<const std::string> options = {});

/// The same with the scenario's tricks, its player and the seed too, unless `options` names others.
std::string scenario_command(std::string_view name, std::span<const std::string> design_words,
                             const Scenario& scenario, std::uint64_t seed,
                             std::vector<std::string> options = {});

}  // namespace perksim::cli
