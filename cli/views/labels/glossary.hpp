#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cli/formats/page.hpp"
#include "sim/run/scenario.hpp"

namespace perksim::cli {

/// How the player chooses, in words that can follow "who": "picks at random".
std::string plain_habit(const Design& design, Policy policy);

/// Explains the names of the scenarios and of their players.
Glossary scenario_glossary(std::span<const Scenario> scenarios);
/// Adds a path as --set and --vary take it, such as `pity.step`, if its key has a line of help.
void add_setting(Glossary& glossary, const std::string& path);

}  // namespace perksim::cli
