#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

/// Webs of skills in which any owned neighbour opens a skill. Each has the build `goal`, of skills
/// that lie anywhere in it.
namespace perksim::bench {

/// With a pool of 19 upgrades, u0 to u18, of which u1 needs u0. The build also asks for `cards`.
std::string web_and_cards_json(int side, int goals, int levels, std::string_view cards);

/// Each but the first is given to one skill in twenty. The branches are the quarters of the web.
inline constexpr std::array<std::string_view, 8> web_rules{
    "no other rule", "exclusions", "a slot",   "min_spent",
    "windows",       "ranks",      "all five", "min_spent in four branches"};

/// A web of 3,025 skills with eight goals, in a run of 400 levels. `rule` is one of `web_rules`.
std::string web_with_rule_json(std::string_view rule, std::uint64_t seed);

}  // namespace perksim::bench
