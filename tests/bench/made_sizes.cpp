#include "tests/bench/made_sizes.hpp"

#include <array>
#include <functional>

#include <fmt/format.h>

namespace perksim::bench {
namespace {

using ItemText = std::function<std::string(int)>;

std::string items_of(int count, const ItemText& item) {
  std::string text;
  for (int index = 0; index < count; ++index) text.append(item(index)).append(",\n");
  return text;
}

std::string usual_fields(int card) {
  constexpr std::array rarities{"common", "uncommon", "rare"};
  return fmt::format(R"("rarity": "{}", "max_rank": {})", rarities.at(card % 3), 1 + card % 5);
}

std::string upgrades_with(int count, const ItemText& fields = usual_fields) {
  return fmt::format(R"("upgrades": [{}],)", items_of(count, [&](int card) {
                       return fmt::format(R"({{"id": "u{}", "weight": {}, {}}})", card,
                                          1 + card * 7 % 20, fields(card));
                     }));
}

std::string of_levels(int levels) {
  const auto half_without_limit = [](int card) {
    return card % 2 == 0 ? R"("rarity": "common")" : usual_fields(card);
  };
  return fmt::format(R"("levels": {}, {})", levels, upgrades_with(200, half_without_limit));
}

std::string of_builds(int builds) {
  const auto build = [](int index) {
    return fmt::format(R"("b{}": ["u{}", "u{}", "u{}"])", index, index % 200, (index * 3 + 1) % 200,
                       (index * 7 + 5) % 200);
  };
  return fmt::format(R"("builds": {{{}}}, {})", items_of(builds, build), upgrades_with(200));
}

std::string of_tags(int tags) {
  return upgrades_with(1000, [&](int card) {
    return fmt::format(R"({}, "tags": ["t{}", "t{}"])", usual_fields(card), card % tags,
                       (card + 1) % tags);
  });
}

std::string of_rarities(int rarities) {
  const auto odds = [](int index) { return fmt::format(R"("r{}": {})", index, 100 - index); };
  const auto rarity = [&](int card) { return fmt::format(R"("rarity": "r{}")", card % rarities); };
  return fmt::format(R"("rarities": {{{}}}, {})", items_of(rarities, odds),
                     upgrades_with(600, rarity));
}

std::string of_hand_size(int cards) {
  return fmt::format(R"("offer_size": {}, {})", cards, upgrades_with(1000));
}

std::string of_changes(int changes) {
  constexpr int cards = 2000;
  return upgrades_with(cards, [&](int card) {
    if (card % (cards / changes) != 0) return usual_fields(card);
    return fmt::format(R"({}, "changes": {{"upgrades.u{}.weight": "*2"}})", usual_fields(card),
                       (card * 37 + 5) % cards);
  });
}

std::string of_players(int players) {
  const auto player = [](int index) {
    return fmt::format(R"("p{}": {{"u{}": 20, "u{}": 5}})", index, index % 199, 199);
  };
  return fmt::format(R"("players": {{{}}}, {})", items_of(players, player), upgrades_with(200));
}

std::string of_weighted_sources(int sources) {
  const auto source = [](int index) {
    return fmt::format(R"({{"id": "g{}", "weight": {}}})", index, 1 + index % 3);
  };
  const auto ten_each = [](int card) {
    return fmt::format(R"({}, "sources": ["g{}"])", usual_fields(card), card / 10);
  };
  return fmt::format(R"("sources": [{}], {})", items_of(sources, source),
                     upgrades_with(10 * sources, ten_each));
}

constexpr std::array<SizedDesign, 8> all_sized_designs{
    {{"levels", 100, of_levels},
     {"builds", 20, of_builds},
     {"tags", 100, of_tags},
     {"rarities", 6, of_rarities},
     {"cards in a hand", 3, of_hand_size},
     {"changes", 200, of_changes},
     {"players", 20, of_players},
     {"weighted sources", 100, of_weighted_sources}}};

}  // namespace

std::string SizedDesign::json(int its_size) const {
  return fmt::format(R"({{"format": 2, {} "expect": ["dead_pick_rate <= 50%"]}})",
                     members(its_size));
}

std::span<const SizedDesign> sized_designs() { return all_sized_designs; }

}  // namespace perksim::bench
