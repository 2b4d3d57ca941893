#pragma once

#include <array>
#include <string_view>

namespace perksim {

/// The five techniques that make random offers feel fair. Each can be switched off, to measure what
/// it contributes; `all_tricks` says what they do.
struct Tricks {
  bool pick_three = true;
  bool rarity_weights = true;
  bool synergy = true;
  bool reroll_banish = true;
  bool no_dead_picks = true;

  static constexpr Tricks all_off() { return {false, false, false, false, false}; }
  bool operator==(const Tricks&) const = default;
};

/// One of those switches, with the name that designs and options use for it.
struct Trick {
  std::string_view name;
  bool Tricks::*is_on;
  std::string_view summary;
};

inline constexpr std::array<Trick, 5> all_tricks{{
    {"pick-three", &Tricks::pick_three, "the cards of a hand all differ, and the player may skip"},
    {"rarity-weights", &Tricks::rarity_weights, "rarity odds, pity and upgrades' weights apply"},
    {"synergy", &Tricks::synergy, "owned tags draw their kind, and a combo waits for its parts"},
    {"reroll-banish", &Tricks::reroll_banish, "the player can reroll a hand or banish a card"},
    {"no-dead-picks", &Tricks::no_dead_picks, "a card that would do nothing is never offered"},
}};

}  // namespace perksim
