#include "tests/bench/made_designs.hpp"

#include <array>
#include <functional>

#include <fmt/format.h>

#include "sim/base/random.hpp"
#include "sim/base/text.hpp"

namespace perksim::bench {
namespace {

std::string lines_of(int count, const std::function<std::string(int)>& line) {
  std::string text;
  for (int index = 0; index < count; ++index) text += line(index) + "\n";
  return text;
}

std::string skills_json(int count, const std::function<std::string(int)>& fields) {
  const auto skill = [&](int index) {
    return fmt::format(R"({{"id": "s{}", {}}},)", index, fields(index));
  };
  return R"({"skills": [)" + lines_of(count, skill) + "]}";
}

struct TreeSkill {
  std::uint32_t max_rank;
  std::uint32_t cost;
  std::string need;
};

TreeSkill tree_skill(int index) {
  Random random(1, index);
  return {1 + random.below(3), 1 + random.below(2),
          index % 10 == 0 ? "" : fmt::format("s{}", random.below(index))};
}

constexpr int other_fields = 46;

/// Short, so that 100,000 entries stay within the limit on a file's size.
std::string other_name(int field) {
  return fmt::format("{:c}{:c}", 'f' + field / 26, 'a' + field % 26);
}

std::string other_value(int index, int field, const char* quote) {
  return field % 4 == 0 ? fmt::format("{0}fx{1}{0}", quote, index % 9)
                        : std::to_string((index + field) % 90);
}

constexpr std::array<std::string_view, 6> game_changes{
    R"("rarities.rare": "*1.2")",
    R"("upgrades.#t3.weight": "*2")",
    R"("offer_size": "+0.5", "sources.god*.weight": "*1.1")",
    R"("slots.weapon": "+1")",
    R"("rerolls": "+1", "banishes": "+1", "points": "+1")",
    R"("upgrades.u1.weight": "+20")"};

std::string game_upgrade(int index, std::uint32_t weight, bool has_all) {
  const int place = index * 8 % 19;
  const char* rarity = place < 8    ? "common"
                       : place < 15 ? "uncommon"
                       : place < 18 ? "rare"
                                    : "epic";
  std::string more = index % 10 < 2 ? R"(, "slot": "weapon")" : "";
  if (index % 10 == 1) {
    more += fmt::format(R"(, "{}": ["u{}"])", has_all ? "replaces" : "requires", index - 1);
  }
  if (has_all && index % 8 == 2)
    more += fmt::format(R"(, "changes": {{{}}})", game_changes[index / 8 % 6]);
  if (has_all && index % 48 == 6) more += R"(, "changes": {"sources.chest.chance": "+0.05"})";
  if (has_all && index % 8 == 3) more += R"(, "value": [3, 2, 1], "until_level": 25)";
  return fmt::format(
      R"({{"id": "u{}", "rarity": "{}", "weight": {}, "max_rank": {}, "tags": ["t{}"]{}}},)", index,
      rarity, weight, 1 + index % 5, index % 10, more);
}

std::string game_rules(PoolRules rules) {
  if (rules == PoolRules::none || rules == PoolRules::ungained) {
    return R"("slots": {"weapon": 4}, "pity": {"step": 1, "guarantee": 8},
      "sources": [{"id": "god1", "every": 3, "weight": 1}, {"id": "god2", "every": 3, "weight": 1}])";
  }
  constexpr std::string_view recipe =
      R"("hand": [["#t1", "owned"], {"new": 3, "owned": 1}, "any"],)";
  return fmt::format(R"({0} "slots": {{"weapon": 4, "gods": 1}},
    "pity": {{"step": 1, "guarantee": {{"rare": 8, "epic": 20}}}}, "sources": [
    {{"id": "god1", {1} "every": 3, "weight": 1, "slot": "gods", "free_rerolls": 1}},
    {{"id": "god2", {1} "every": 3, "weight": 1, "slot": "gods", "requires": ["#t2"], "once": true}},
    {{"id": "chest", {1} "every": 5, "extra": true, "chance": 0.5, "choices": {{"1": 8, "3": 2}}, "picks": 2}}])",
                     rules == PoolRules::all ? "" : recipe, recipe);
}

}  // namespace

std::string pool_json(int upgrades, PoolShape shape) {
  Random random(upgrades);
  const auto upgrade = [&](int index) {
    const bool locked = index % 3 == 2;
    const double skew = random.unit();
    auto weight = static_cast<std::uint32_t>(1 + 100 * skew * skew);
    if (shape == PoolShape::hostile) weight = locked ? 100 : 1 + random.below(3);
    const std::uint32_t max_rank = shape == PoolShape::draining ? 1 : 1 + random.below(5);
    const std::uint32_t tag = random.below(upgrades < 50 ? 8 : 16);
    const int place = index * 8 % 19;
    const char* rarity = place < 8 ? "common" : place < 15 ? "uncommon" : "rare";
    const std::string need = locked ? fmt::format(R"("u{}")", random.below(index)) : "";
    return fmt::format(
        R"({{"id": "u{}", "rarity": "{}", "weight": {}, "max_rank": {}, "tags": ["t{}"], "requires": [{}]}},)",
        index, rarity, weight, max_rank, tag, need);
  };
  return fmt::format(R"({{"levels": {}, "rarities": {{"common": 60, "uncommon": 37, "rare": 3}},
    "pity": {{"step": 1}}, "upgrades": [{}]}})",
                     shape == PoolShape::draining ? upgrades + 10 : 30,
                     lines_of(upgrades, upgrade));
}

std::string game_json(int upgrades, PoolRules rules) {
  const bool has_all = rules == PoolRules::all || rules == PoolRules::recipe_everywhere;
  Random random(upgrades);
  const auto upgrade = [&](int index) {
    return game_upgrade(index, 1 + random.below(20), has_all);
  };
  std::string ungained;
  for (const std::string_view change : game_changes) ungained += fmt::format("{},", change);
  return fmt::format(
      R"({{"format": 2, "rarities": {{"common": 60, "uncommon": 35, "rare": 4, "epic": 1}}, {},
    "upgrades": [{} {{"id": "late", "min_level": 99, "changes": {{{}}}}}]}})",
      game_rules(rules), lines_of(upgrades, upgrade), rules == PoolRules::ungained ? ungained : "");
}

std::string card_rewards_json() {
  const auto card = [](int index) {
    const char* rarity = index < 20 ? "common" : index < 56 ? "uncommon" : "rare";
    return fmt::format(R"({{"id": "c{}", "rarity": "{}"}},)", index, rarity);
  };
  return R"({"levels": 15, "rarities": {"common": 60, "uncommon": 37, "rare": 3},
    "pity": {"step": 1, "start": -5, "cap": 40}, "upgrades": [)" +
         lines_of(72, card) + "]}";
}

std::string tree_json(int skills) {
  return skills_json(skills, [](int index) {
    const TreeSkill skill = tree_skill(index);
    return fmt::format(R"("max_rank": {}, "cost": {}, "requires": "{}")", skill.max_rank,
                       skill.cost, skill.need);
  });
}

std::string tree_csv(int skills) {
  return "id,max_rank,cost,requires\n" + lines_of(skills, [](int index) {
           const TreeSkill skill = tree_skill(index);
           return fmt::format("s{},{},{},{}", index, skill.max_rank, skill.cost, skill.need);
         });
}

std::string wide_game_json(int skills) {
  return "[" +
         lines_of(skills,
                  [](int index) {
                    const TreeSkill skill = tree_skill(index);
                    std::string line =
                        fmt::format(R"({{"key":"s{}","maxRanks":{},"spCost":{},"parent":"{}")",
                                    index, skill.max_rank, skill.cost, skill.need);
                    for (int field = 0; field < other_fields; ++field)
                      line += fmt::format(R"(,"{}":{})", other_name(field),
                                          other_value(index, field, "\""));
                    return line + "},";
                  }) +
         "]";
}

std::string wide_game_csv(int skills) {
  std::string header = "key,maxRanks,spCost,parent";
  for (int field = 0; field < other_fields; ++field) header += "," + other_name(field);
  return header + "\n" + lines_of(skills, [](int index) {
           const TreeSkill skill = tree_skill(index);
           std::string line =
               fmt::format("s{},{},{},{}", index, skill.max_rank, skill.cost, skill.need);
           for (int field = 0; field < other_fields; ++field)
             line += "," + other_value(index, field, "");
           return line;
         });
}

std::string edges_json(int skills) {
  const auto node = [](int index) { return fmt::format(R"({{"id": "s{}"}},)", index); };
  const auto edge = [](int index) {
    const std::string need = tree_skill(index).need;
    return need.empty()
               ? ""
               : fmt::format(R"({{"source": "{}", "target": "s{}"}},)", split(need, ':')[0], index);
  };
  return R"({"nodes": [)" + lines_of(skills, node) + R"(], "edges": [)" + lines_of(skills, edge) +
         "]}";
}

std::string chain_json(int skills) {
  return skills_json(skills, [](int index) {
    return index == 0 ? R"("cost": 1)" : fmt::format(R"("requires": "s{}")", index - 1);
  });
}

std::string one_slot_json(int skills) {
  return skills_json(skills, [](int /*index*/) { return R"("slot": "stance")"; });
}

}  // namespace perksim::bench
