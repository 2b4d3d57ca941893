#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/audit/audit_report.hpp"
#include "sim/design/design.hpp"
#include "sim/rules/game_state.hpp"

namespace perksim {

/// One thing in one row that the rules do not allow.
struct Fault {
  enum class Kind : std::uint8_t {
    unknown_id,  ///< `name`
    dead,        ///< `cause`
    duplicate,
    banished,
    repeat,        ///< back in a reroll
    short_hand,    ///< `number` cards in place of `due`
    long_hand,     ///< likewise
    not_a_card,    ///< a skill
    other_source,  ///< the card is not in this source
    no_weight,
    other_rarity,  ///< the card never has the logged `rarity`
    no_odds,       ///< the source does not give its `rarity`
    no_chance,     ///< pity, at `number` misses, leaves its `rarity` none
    out_of_place,  ///< the recipe does not let it stand there
    early_fallback,
    closed_source,
    changed_source,    ///< a hand fits only another source than the hand before it in its choice
    missed_guarantee,  ///< of `rarity`
    late_guarantee,    ///< the hand has a card that is rare enough, but not as the rules draw it
    extra_choice,
    redrawn_hand,  ///< a banish replaced more than its card
    refused,       ///< `name` is the action; `entry` is set if the `refusal` is about it
  };

  Kind kind = Kind::unknown_id;
  EntryIndex entry = none;
  RarityIndex rarity = none;
  DeadCause cause = DeadCause::no;
  int number = 0;
  int due = 0;
  std::string name;
  Refusal refusal;
};

/// What is certain about a row, even if the log has missed some of what the player took.
struct Certainties {
  bool level = false;
  bool source = false;
  bool rules = false;  ///< nothing that can be owned changes a hand's size or odds
};

/// Whether it is a fault also for a player who owns more than the log says.
bool holds_whatever_is_owned(const Fault& fault, Certainties certain);

/// Faults with the same code and id are one finding.
const Code* code_of(const Fault& fault);
std::string id_of(const Fault& fault, const Design& design, SourceIndex source);

}  // namespace perksim
