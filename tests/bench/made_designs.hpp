#pragma once

#include <cstdint>
#include <string>

/// Design files of any size, the same on every machine.
namespace perksim::bench {

enum class PoolShape : std::uint8_t {
  usual,     ///< skewed weights, one to five ranks, tags, and a third that need an earlier upgrade
  hostile,   ///< the locked third holds nearly all the weight
  draining,  ///< one rank each and more levels than cards, so every run empties it
};

std::string pool_json(int upgrades, PoolShape shape = PoolShape::usual);

enum class PoolRules : std::uint8_t {
  none,
  ungained,  ///< the changes of `all` but the chest's, on a card that no run reaches
  all,       ///< changes, extra and conditional sources, recipes, evolutions and two guarantees
  recipe_everywhere,  ///< the same, with the recipe of the other sources for level-ups too
};

/// A pool with weapons in a slot, and with or without the rules that real games add.
std::string game_json(int upgrades, PoolRules rules);

/// 20 common, 36 uncommon and 16 rare cards at the odds of Slay the Spire's normal fights.
std::string card_rewards_json();

/// A tenth of the skills are roots, and each of the others needs an earlier one.
std::string tree_json(int skills);
/// The same tree as a game would keep it: 50 fields each, under names that must be guessed.
std::string wide_game_json(int skills);
std::string wide_game_csv(int skills);
/// The same tree with its links in a list apart.
std::string edges_json(int skills);
/// The same tree as a table.
std::string tree_csv(int skills);
std::string chain_json(int skills);
std::string one_slot_json(int skills);

}  // namespace perksim::bench
