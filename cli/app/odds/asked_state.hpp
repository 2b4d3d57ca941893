#pragma once

#include <string>
#include <vector>

#include "cli/app/invocation.hpp"
#include "sim/odds/candidates.hpp"

// cli/app/odds reads the options with which `odds` is told the state of a run. Each function throws
// an Error for a value that does not fit the design.

namespace perksim::cli {

inline constexpr Option own_option{
    "--own", "LIST", "what the player has besides `start`: ember:2,grit,discs:max", true};
inline constexpr Option hand_level_option{"--level", "N", "the level that earns the hand (1)"};
inline constexpr Option misses_option{"--misses", "N",
                                      "the pity counter: misses since the last rare (0)"};
inline constexpr Option drought_option{
    "--drought", "N|LIST",
    "choices in a row without a rare, for the guarantee (0); or for each: epic:7,legendary:40",
    true};
inline constexpr Option banished_option{"--banished", "LIST",
                                        "upgrades that the player has banished", true};
inline constexpr Option hand_source_option{
    "--source", "ID", "the source of the hand: one of the level's, or an extra one"};
inline constexpr Option picked_from_option{"--picked-from", "LIST",
                                           "sources that already hold a place in their slot", true};
inline constexpr Option why_option{"--why", "LIST", "explain these upgrades' chances step by step",
                                   true};

/// The upgrades that an option such as --why names, each once.
std::vector<EntryIndex> listed_upgrades(const Invocation& invocation, const Design& design,
                                        const Option& option);

Level level_asked_about(const Invocation& invocation, const Design& design);
/// From --own, --banished and --picked-from.
Holdings holdings_asked_about(const Invocation& invocation, const Design& design, Level level);
/// The rules in force for --source, or without it for each rival for the level.
std::vector<OfferRules> offers_asked_about(const Invocation& invocation, OfferSchedule& schedule,
                                           const Holdings& holdings);
/// From --misses and --drought.
PityState pity_asked_about(const Invocation& invocation, const Design& design);

/// The command's words but --source and --why, to suggest it again.
std::vector<std::string> question_words(const Invocation& invocation);

}  // namespace perksim::cli
