#include "tests/toy_game/data.hpp"

#include <algorithm>

namespace toy {
namespace {

std::vector<Item> all_items() {
  return {
      {.id = "knife", .max_rank = 3, .tag = "steel", .is_weapon = true},
      {.id = "wand", .max_rank = 3, .tag = "fire", .is_weapon = true},
      {.id = "bow", .max_rank = 3, .is_weapon = true},
      {.id = "sling", .max_rank = 3, .is_weapon = true},
      {"ember", common, 3, "fire"},
      {"frost", common, 3, "ice"},
      {"shield", common, 3, "steel"},
      {"boots", common, 2},
      {"lens", common, 1},
      {.id = "herb", .max_rank = 3, .weight = 0.5},
      {.id = "coin", .weight = 2},
      {"apple"},
      {.id = "blaze", .tier = uncommon, .max_rank = 2, .tag = "fire", .needs = "ember"},
      {"chill", uncommon, 2, "ice"},
      {.id = "glass", .tier = uncommon, .max_rank = 1, .clashes_with = "plate"},
      {.id = "plate", .tier = uncommon, .max_rank = 2, .tag = "steel", .clashes_with = "glass"},
      {"clover", uncommon, 3},
      {"magnet", uncommon, 2},
      {"map", uncommon, 3},
      {.id = "veteran", .tier = uncommon, .max_rank = 2, .min_level = 8},
      {"potion", uncommon},
      {.id = "trophy", .tier = uncommon, .max_rank = 3, .is_elite_only = true},
      {.id = "banner", .tier = uncommon, .max_rank = 3, .tag = "steel", .is_elite_only = true},
      {"phoenix", rare, 1, "fire"},
      {"glacier", rare, 2, "ice"},
      {"crown", rare, 2},
      {"hourglass", rare, 2},
      {.id = "mastery", .tier = rare, .max_rank = 2, .needs = "stance", .needs_rank = 2},
      {.id = "relic", .tier = rare, .max_rank = 2, .is_elite_only = true},
      {"star", rare},
      {.id = "stance", .max_rank = 2, .cost = 2},
      {.id = "focus", .max_rank = 1, .needs = "stance", .cost = 3},
      {.id = "pyromancy", .max_rank = 1, .tag = "fire", .cost = 4},
      {.id = "vigour", .max_rank = 3, .cost = 3},
  };
}

}  // namespace

Data data_for(const Session& session) {
  Data data{.items = all_items(), .numbers = session.numbers};
  const auto item = [&](std::string_view id) -> Item& {
    return *std::ranges::find(data.items, id, &Item::id);
  };
  item("clover").weight = data.numbers.clover_weight;
  data.elite_odds = {0, 100 - data.numbers.elite_rare, data.numbers.elite_rare};

  // clang-format off
  switch (session.fault) {
    case Fault::unknown_card:        data.items.push_back({"dagger"}); break;
    case Fault::maxed_shown:         item("lens").max_rank = 2; break;
    case Fault::locked_shown:        item("blaze").needs = ""; break;
    case Fault::excluded_shown:      item("plate").clashes_with = ""; break;
    case Fault::shown_early:         item("veteran").min_level = 7; break;
    case Fault::wrong_source:        item("trophy").is_elite_only = false; break;
    case Fault::rarity_without_odds: data.elite_odds = {2, 73.5, 24.5}; break;
    case Fault::no_guarantee:        data.guarantee = 1000; break;
    case Fault::late_guarantee:      data.guarantee = 6; break;
    case Fault::buy_locked:          item("focus").needs = ""; break;
    case Fault::fight_odds:          data.fight_odds = {55, 37, 8}; break;
    case Fault::elite_odds:          data.elite_odds = {0, 70, 30}; break;
    case Fault::never_shown:         item("magnet").weight = 0; break;
    case Fault::weight_doubled:      item("clover").weight = 2; break;
    case Fault::rarity_too_low:      item("crown").tier = uncommon; break;
    case Fault::rarity_too_high:     item("map").tier = rare; break;
    case Fault::no_pity:             data.numbers.pity_step = data.numbers.pity_start = 0; break;
    case Fault::pity_step:           data.numbers.pity_step = 3; break;
    case Fault::pity_start:          data.numbers.pity_start = 0; break;
    case Fault::no_synergy:          data.numbers.synergy_multiplier = 1; break;
    case Fault::synergy_multiplier:  data.numbers.synergy_multiplier = 3; break;
    default: break;
  }
  // clang-format on
  return data;
}

}  // namespace toy
