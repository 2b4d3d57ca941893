#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/audit/seen_and_expected.hpp"
#include "sim/base/finding.hpp"
#include "sim/read/log/log_row.hpp"

// What an audit found. Everything is named by its id, as a log may mix variants of a design.

namespace perksim {

/// How a finding or a note names a row. Standard input has no name worth showing.
inline std::string place_in_log(const LogPlace& place) {
  if (place.file == "-") return "line " + std::to_string(place.line);
  return place.line == 0 ? place.file : place.text();
}

/// A value of a rule that explains the log better than the design's does.
struct FittedRule {
  std::string path;  ///< as --set names it: `pity.step`
  double designed = 0;
  double fitted = 0;  ///< rounded to a few digits
};

/// All the times that one thing went wrong with one card.
struct AuditFinding {
  const Code* code = nullptr;  ///< one of sim/audit/codes.hpp
  /// The card or skill; otherwise the rarity, the source, the action or the rule.
  std::string id;
  /// How often it happened. For a finding by statistics, how often the thing was seen.
  std::uint64_t count = 0;
  LogPlace place;       ///< the first
  std::string message;  ///< with no full stop; users' text in it has been through `in_quotes`
  std::string hint;     ///< what to look for in the game's code

  // Only for a finding by statistics.
  std::optional<double> expected;  ///< beside `count`
  std::vector<FittedRule> fit;
  bool suggests_other_rarity = false;  ///< for `card-odds`
};

struct AuditedCard {
  std::string id;
  std::string name;       ///< empty if the design gives none
  std::string rarity;     ///< empty for a fallback and for a card of several rarities
  SeenAndExpected shown;  ///< in all hands, those after a reroll or a banish too
  std::uint64_t picked = 0;
  /// How often it was in a hand that a player picked from or skipped.
  std::uint64_t on_offer = 0;

  const std::string& name_or_id() const { return name.empty() ? id : name; }
};

struct AuditedRarity {
  std::string id;
  SeenAndExpected shown;
};

/// The cards of one source that the statistics could use.
struct AuditedSource {
  std::string id;
  std::uint64_t offers = 0;
  std::vector<AuditedRarity> rarities;  ///< only of hands dealt while pity was known
};

/// The rare cards among all that were drawn at one value of the pity counter.
struct PityPoint {
  int misses = 0;
  double draws = 0;
  SeenAndExpected rare;
};

/// The smallest error in one thing that this much log would show 9 times in 10.
struct BlindSpot {
  std::string id;
  std::string source;  ///< for a rarity, in a design with several sources
  /// As a share of the design's value: 0.25 is a quarter more or less. For a rule it is in the
  /// rule's own unit. Empty if the log says nothing about it.
  std::optional<double> error;
};

struct BlindSpots {
  std::vector<BlindSpot> rarities;  ///< each that a source of the log can roll
  std::vector<BlindSpot> cards;     ///< each that is drawn, even if it never could be in this log
  /// `pity.step` and `synergy_multiplier`, where the design uses them.
  std::vector<BlindSpot> rules;
};

/// Something that is no finding, but that a reader must know to trust the result.
struct AuditNote {
  std::string message;  ///< with no full stop
  std::string hint;     ///< what to log or type; may be empty
};

struct AuditReport {
  std::uint64_t runs = 0;
  std::uint64_t offers = 0;  ///< choices; the hands after a reroll or a banish are not counted
  std::uint64_t hands = 0;
  std::uint64_t rerolls = 0;
  std::uint64_t banishes = 0;
  std::uint64_t skips = 0;
  std::uint64_t purchases = 0;
  std::uint64_t gaps = 0;
  /// Hands that got only the checks which hold whatever the player owned. A note says why.
  std::uint64_t hands_checked_in_part = 0;

  /// A card at the wrong rarity comes first, as it causes others, and then the certain ones. If the
  /// log is of another game, there is one, and no figures follow.
  std::vector<AuditFinding> findings;
  bool is_another_game = false;
  std::vector<AuditNote> notes;

  std::vector<AuditedCard> upgrades;    ///< all of the design's, in its order
  std::vector<AuditedRarity> rarities;  ///< likewise; counted over all hands
  std::vector<AuditedSource> sources;   ///< those that gave a hand
  std::vector<PityPoint> pity;          ///< ascending
  BlindSpots blind_spots;
};

}  // namespace perksim
