#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/run/scenario.hpp"
#include "tests/support/designs.hpp"

namespace perksim {

/// With three cards of each rarity and no limits, the pity chain's exact values hold: at 15 levels
/// and step 1, a rare share of 7.254%, a rare in 21.080% of offers and a longest streak of 5.9085.
/// `light_cards` more commons are each seen in only a few runs, or in none.
inline std::string pity_chain_json(int light_cards = 0) {
  std::string json = R"({"levels": 15, "rarities": {"common": 60, "uncommon": 37, "rare": 3},
                         "pity": {"step": 1}, "upgrades": [)";
  for (const std::string rarity : {"common", "uncommon", "rare"}) {
    for (const char* suffix : {"1", "2", "3"}) {
      json += to_json(JsonValue::object({{"id", rarity + suffix}, {"rarity", rarity}})) + ",";
    }
  }
  for (int card = 1; card <= light_cards; ++card) {
    json +=
        to_json(JsonValue::object({{"id", std::to_string(card)}, {"weight", card * 2e-6}})) + ",";
  }
  return json + "]}";
}

/// The scenario `designed` of a design, with its own player.
inline Scenario scenario_of(std::string_view json, const std::vector<Override>& overrides = {}) {
  return expand_scenarios({std::make_shared<const Design>(design_from(json, overrides))}, {}, {})
      .front();
}

}  // namespace perksim
