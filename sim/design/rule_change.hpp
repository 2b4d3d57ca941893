#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/place.hpp"
#include "sim/design/types.hpp"

namespace perksim {

/// One member of an entry's `changes`: what each owned rank does to a rule. The rule is then its
/// value in the design plus all additions, times all factors.
struct RuleChange {
  enum class Rule : std::uint8_t {
    offer_size,         ///< of the sources that state none
    rarity_odds,        ///< of `rarity`, in the sources that state no odds
    source_offer_size,  ///< of each of `sources`, as are the next three
    source_rarity_odds,
    source_weight,
    source_chance,
    upgrade_weight,  ///< of each of `upgrades`
    slot_capacity,   ///< of `slot`. This and the rest have a whole addition above 0, and no factor.
    rerolls,         ///< paid out as each rank is gained, as are the next two
    banishes,
    points,
  };

  Rule rule = Rule::offer_size;
  double addition = 0;
  double factor = 1;  ///< 0 or more. A change has an addition or a factor, never both.
  RarityIndex rarity = none;
  SlotIndex slot = none;
  std::vector<SourceIndex> sources;  ///< ascending; each of them states the key
  std::vector<EntryIndex> upgrades;  ///< ascending; no fallbacks
  std::string path;                  ///< as written, with its glob or #tag
  Place place;

  bool raises() const { return addition > 0 || factor > 1; }
  bool lowers() const { return addition < 0 || factor < 1; }
};

}  // namespace perksim
