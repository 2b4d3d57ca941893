#include "tests/bench/made_webs.hpp"

#include <fmt/format.h>

#include "tests/support/random_web.hpp"

namespace perksim::bench {
namespace {

std::string field_for(std::string_view rule, const RandomWeb& web, int skill, Random& random) {
  const auto one_of = [&](const std::vector<int>& items) {
    return items[random.below(items.size())];
  };
  const int neighbour = one_of(web.neighbours[skill]);
  if (rule == "exclusions") {
    const int rival = random.below(2) == 0 ? one_of(web.neighbours[neighbour])
                                           : static_cast<int>(random.below(web.size()));
    return rival == skill ? "" : fmt::format(R"(, "excludes": "n{}")", rival);
  }
  if (rule == "a slot") return R"(, "slot": "keystone")";
  if (rule == "min_spent") return fmt::format(R"(, "min_spent": {})", one_of({20, 60, 120}));
  if (rule == web_rules.back()) return fmt::format(R"(, "min_spent": {})", one_of({10, 20, 30}));
  if (rule == "windows") {
    const char* key = random.below(2) == 0 ? "min_level" : "until_level";
    return fmt::format(R"(, "{}": {})", key, one_of({60, 120, 180}));
  }
  return rule == "ranks" ? R"(, "max_rank": 3)" : "";
}

}  // namespace

std::string web_and_cards_json(int side, int goals, int levels, std::string_view cards) {
  Random random(side);
  RandomWeb web = random_web(random, side, goals, 1);
  web.rules = R"("upgrades": [{"id": "u0"}, {"id": "u1", "requires": "u0"})";
  for (int card = 2; card < 19; ++card) web.rules += fmt::format(R"(, {{"id": "u{}"}})", card);
  web.rules += "],";
  web.other_goals = fmt::format(R"(, "{}")", cards);
  return web.json(levels);
}

std::string web_with_rule_json(std::string_view rule, std::uint64_t seed) {
  Random random(seed);
  constexpr int side = 55;
  RandomWeb web = random_web(random, side, 8, 1);
  web.rules = R"("format": 2, "slots": {"keystone": 3},)";
  for (int skill = 1; skill < web.size(); ++skill) {
    if (random.below(20) != 0) continue;
    const std::string_view own = rule == "all five" ? web_rules.at(1 + random.below(5)) : rule;
    web.fields[skill] = field_for(own, web, skill, random);
    if (own == "ranks") web.ranks_asked[skill] = 2;
  }
  for (int skill = 0; skill < web.size() && rule == web_rules.back(); ++skill)
    web.fields[skill] +=
        fmt::format(R"(, "branch": "b{}{}")", skill / side * 2 / side, skill % side * 2 / side);
  return web.json(400);
}

}  // namespace perksim::bench
