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
/// What a path of --set or --vary stands for, such as `pity.step`; empty if that is not known.
std::string meaning_of_setting(const std::string& path);

}  // namespace perksim::cli
