#pragma once

#include <algorithm>
#include <array>

#include "sim/base/finding.hpp"

/// The kinds of finding of an audit.
namespace perksim::audit_code {

inline constexpr Code unknown_card{"unknown-card", Severity::error, "an id that the design lacks",
                                   ""};
inline constexpr Code dead_card{"dead-card", Severity::error,
                                "a card that would do nothing was offered", ""};
inline constexpr Code duplicate_card{"duplicate-card", Severity::error,
                                     "a card was twice in one hand", ""};
inline constexpr Code banished_card{"banished-card", Severity::error,
                                    "a card came back after it had left the pool", ""};
inline constexpr Code reroll_repeat{"reroll-repeat", Severity::error,
                                    "a reroll brought back a card while others were left", ""};
inline constexpr Code hand_size{"hand-size", Severity::error,
                                "a hand was short while cards were left, or too long", ""};
inline constexpr Code impossible_card{"impossible-card", Severity::error,
                                      "a card or a source came although its chance was 0", ""};
inline constexpr Code missed_guarantee{"missed-guarantee", Severity::error,
                                       "a guarantee was due and did not act", ""};
inline constexpr Code illegal_action{"illegal-action", Severity::error,
                                     "the player did something that the rules refuse", ""};

inline constexpr Code rarity_odds{"rarity-odds", Severity::error,
                                  "a rarity comes more or less often than designed", ""};
inline constexpr Code card_odds{"card-odds", Severity::error,
                                "a card comes more or less often than designed, for its rarity",
                                ""};
inline constexpr Code pity_odds{"pity-odds", Severity::error,
                                "the rare chance does not follow the pity counter", ""};
inline constexpr Code synergy_odds{"synergy-odds", Severity::error,
                                   "what the player owns does not weigh as designed", ""};

/// One hand proves each of these. Only many hands show the others.
inline constexpr std::array certain{&unknown_card,    &dead_card,        &duplicate_card,
                                    &banished_card,   &reroll_repeat,    &hand_size,
                                    &impossible_card, &missed_guarantee, &illegal_action};
inline bool is_certain(const Code* code) { return std::ranges::count(certain, code) > 0; }

}  // namespace perksim::audit_code
