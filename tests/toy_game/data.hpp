#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "tests/toy_game/toy_game.hpp"

// The toy game's own tables, which its programmer copied from the design.

namespace toy {

enum Tier : std::uint8_t { common, uncommon, rare };
using TierOdds = std::array<double, 3>;  ///< percent

/// A card or a skill.
struct Item {
  std::string_view id;
  Tier tier = common;
  int max_rank = 1000;
  std::string_view tag;
  double weight = 1;
  std::string_view needs;
  int needs_rank = 1;
  std::string_view clashes_with;
  bool is_weapon = false;
  int min_level = 1;
  bool is_elite_only = false;
  int cost = 0;  ///< above 0 for a skill
};

struct Data {
  std::vector<Item> items;
  TierOdds fight_odds{60, 32, 8};
  TierOdds elite_odds{};
  Numbers numbers;
  double pity_cap = 30;
  int guarantee = 5;
};

/// With the fault, if it is one of the data. The others are in the code of toy_game.cpp.
Data data_for(const Session& session);

}  // namespace toy
