// What the toy game's designer wrote, and the names of its switches.
#include "tests/toy_game/toy_game.hpp"

namespace toy {

std::string_view design_json() {
  return R"({
  "format": 2,
  "name": "toy",
  "levels": 20,
  "rarities": {"common": 60, "uncommon": 32, "rare": 8},
  "pity": {"step": 2, "start": -3, "cap": 30, "guarantee": 5},
  "synergy_multiplier": 2,
  "slots": {"weapon": 2},
  "sources": [
    {"id": "fight", "weight": 3},
    {"id": "elite", "weight": 1, "rarities": {"uncommon": 75, "rare": 25}, "pity": false}
  ],
  "upgrades": [
    {"id": "knife", "max_rank": 3, "slot": "weapon", "tags": ["steel"]},
    {"id": "wand", "max_rank": 3, "slot": "weapon", "tags": ["fire"]},
    {"id": "bow", "max_rank": 3, "slot": "weapon"},
    {"id": "sling", "max_rank": 3, "slot": "weapon"},
    {"id": "ember", "max_rank": 3, "tags": ["fire"]},
    {"id": "frost", "max_rank": 3, "tags": ["ice"]},
    {"id": "shield", "max_rank": 3, "tags": ["steel"]},
    {"id": "boots", "max_rank": 2},
    {"id": "lens", "max_rank": 1},
    {"id": "herb", "max_rank": 3, "weight": 0.5},
    {"id": "coin", "weight": 2},
    {"id": "apple"},
    {"id": "blaze", "rarity": "uncommon", "max_rank": 2, "tags": ["fire"], "requires": ["ember"]},
    {"id": "chill", "rarity": "uncommon", "max_rank": 2, "tags": ["ice"]},
    {"id": "glass", "rarity": "uncommon", "max_rank": 1, "excludes": ["plate"]},
    {"id": "plate", "rarity": "uncommon", "max_rank": 2, "tags": ["steel"]},
    {"id": "clover", "rarity": "uncommon", "max_rank": 3},
    {"id": "magnet", "rarity": "uncommon", "max_rank": 2},
    {"id": "map", "rarity": "uncommon", "max_rank": 3},
    {"id": "veteran", "rarity": "uncommon", "max_rank": 2, "min_level": 8},
    {"id": "potion", "rarity": "uncommon"},
    {"id": "trophy", "rarity": "uncommon", "max_rank": 3, "sources": ["elite"]},
    {"id": "banner", "rarity": "uncommon", "max_rank": 3, "sources": ["elite"], "tags": ["steel"]},
    {"id": "phoenix", "rarity": "rare", "max_rank": 1, "tags": ["fire"]},
    {"id": "glacier", "rarity": "rare", "max_rank": 2, "tags": ["ice"]},
    {"id": "crown", "rarity": "rare", "max_rank": 2},
    {"id": "hourglass", "rarity": "rare", "max_rank": 2},
    {"id": "mastery", "rarity": "rare", "max_rank": 2, "requires": ["stance:2"]},
    {"id": "relic", "rarity": "rare", "max_rank": 2, "sources": ["elite"]},
    {"id": "star", "rarity": "rare"}
  ],
  "skills": [
    {"id": "stance", "cost": 2, "max_rank": 2},
    {"id": "focus", "cost": 3, "requires": ["stance"]},
    {"id": "pyromancy", "cost": 4, "tags": ["fire"]},
    {"id": "vigour", "cost": 3, "max_rank": 3}
  ]
}
)";
}

const std::vector<Named<Fault>>& named_faults() {
  static const std::vector<Named<Fault>> all{
      {"nothing", Fault::nothing},
      {"unknown-card", Fault::unknown_card},
      {"maxed-shown", Fault::maxed_shown},
      {"every-maxed-shown", Fault::every_maxed_shown},
      {"locked-shown", Fault::locked_shown},
      {"excluded-shown", Fault::excluded_shown},
      {"slot-ignored", Fault::slot_ignored},
      {"shown-early", Fault::shown_early},
      {"duplicates", Fault::duplicates},
      {"banish-forgotten", Fault::banish_forgotten},
      {"reroll-repeats", Fault::reroll_repeats},
      {"hand-short", Fault::hand_short},
      {"hand-long", Fault::hand_long},
      {"wrong-source", Fault::wrong_source},
      {"rarity-without-odds", Fault::rarity_without_odds},
      {"no-guarantee", Fault::no_guarantee},
      {"late-guarantee", Fault::late_guarantee},
      {"pick-outside-hand", Fault::pick_outside_hand},
      {"buy-without-points", Fault::buy_without_points},
      {"buy-locked", Fault::buy_locked},
      {"endless-rerolls", Fault::endless_rerolls},
      {"endless-banishes", Fault::endless_banishes},
      {"fight-odds", Fault::fight_odds},
      {"elite-odds", Fault::elite_odds},
      {"never-shown", Fault::never_shown},
      {"weight-doubled", Fault::weight_doubled},
      {"rarity-too-low", Fault::rarity_too_low},
      {"rarity-too-high", Fault::rarity_too_high},
      {"no-pity", Fault::no_pity},
      {"pity-step", Fault::pity_step},
      {"pity-not-reset", Fault::pity_not_reset},
      {"pity-start", Fault::pity_start},
      {"no-synergy", Fault::no_synergy},
      {"synergy-multiplier", Fault::synergy_multiplier},
  };
  return all;
}

const std::vector<Named<Logging>>& named_loggings() {
  static const std::vector<Named<Logging>> all{
      {"full", {}},
      {"sorted", {.sorts_hands = true}},
      {"no-source", {.omits_source = true}},
      {"interleaved", {.interleaves_runs = true}},
      {"gaps", {.gaps = Logging::Gaps::bare}},
      {"gaps-with-gains", {.gaps = Logging::Gaps::with_gains}},
      {"sorted-and-all", {true, true, true, Logging::Gaps::with_gains}},
  };
  return all;
}

}  // namespace toy
