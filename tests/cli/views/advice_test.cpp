#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// Upgrades u0, u1, ... that never run out, followed by `more`.
std::string even_pool(int size, std::string_view rules, std::string_view more = "") {
  std::string upgrades;
  for (int i = 0; i < size; ++i) upgrades += fmt::format(R"({{"id": "u{}"}},)", i);
  return fmt::format(R"({{"format": 2, "upgrades": [{}{}], {}}})", upgrades, more, rules);
}

struct Advice : Scratch {
  /// The items of "Worth a look", each on one line, after checking that their commands work.
  std::vector<std::string> items_for(const std::string& design,
                                     const std::string& options = "") const {
    write("game.json", design);
    const Ran ran = shell("perksim run game.json --scenario designed --runs 400 " + options);
    BOOST_TEST_REQUIRE(ran.exit_code == 0, ran.err);
    std::vector<std::string> items;
    for (const std::string& line :
         lines_of(ran.out.substr(std::min(ran.out.find("Worth a look"), ran.out.size())))) {
      if (line.starts_with("  - ")) {
        items.push_back(line.substr(4));
      } else if (trim(line).starts_with("perksim ")) {
        BOOST_TEST(shell(line).exit_code == 0, line);
      } else if (!items.empty()) {
        items.back() += " " + std::string(trim(line));
      }
    }
    return items;
  }
  std::string advice_for(const std::string& design, const std::string& options = "") const {
    return join(items_for(design, options), "\n");
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(worth_a_look, Advice)

BOOST_AUTO_TEST_CASE(a_sound_design_has_nothing_to_do) {
  BOOST_TEST(advice_for(even_pool(20, R"("levels": 8, "builds": {"pair": ["u1", "u2"]})")) == "");
  BOOST_TEST(advice_for(contents_of(project_file("data/demo.json"))) == "");
}

BOOST_AUTO_TEST_CASE(the_worst_comes_first) {
  // Half of the points stay unspent, and "chest" is empty at its second level.
  const std::string rules = R"("levels": 8, "skills": [{"id": "s", "max_rank": 4}],
      "sources": [{"id": "chest", "levels": [1, 8], "offer_size": 1, "rarities": {"rare": 1}}],
      "rarities": {"common": 1, "rare": 0})";
  const std::string design =
      R"({"upgrades": [{"id": "gem", "rarity": "rare", "max_rank": 1, "sources": ["chest"]},
      {"id": "a", "sources": ["level-up"]}, {"id": "b", "sources": ["level-up"]}], )" +
      rules + "}";
  const auto items = items_for(design);
  BOOST_TEST_REQUIRE(items.size() == 4U, join(items, "\n"));
  BOOST_TEST(contains(items[0], R"(of levels have nothing to offer. "chest" is empty in 50%)"),
             items[0]);
  BOOST_TEST(contains(items[1], R"(100% of those from "level-up")"), items[1]);
  BOOST_TEST(items[2].starts_with("Hands mostly repeat"), items[2]);
  BOOST_TEST(contains(items[3], "4 of its 8 points unspent"), items[3]);
}

BOOST_AUTO_TEST_CASE(both_ends_of_the_pick_rates_are_named_for_each_player_with_a_taste) {
  const std::string design =
      even_pool(12, R"("levels": 6, "starting_rerolls": 0, "starting_banishes": 0,
      "players": {"fan": {"u1": 1000, "u2": 0}, "foe": {"u1": 0, "u3": 4}, "mild": {"u1": 1.5}})");
  const auto items = items_for(design, "--policy random,player:each");
  BOOST_TEST_REQUIRE(items.size() == 2U, join(items, "\n"));
  BOOST_TEST(contains(items[0], R"(the fan player nearly always takes "u1")"), items[0]);
  BOOST_TEST(contains(items[0], R"(never takes "u2" (0%))"), items[0]);
  BOOST_TEST(contains(items[1], R"(most often takes "u3")"), items[1]);
  BOOST_TEST(contains(items[1], R"(never takes "u1" (0%))"), items[1]);
  // Three runs show each card a few times, which proves nothing.
  BOOST_TEST(!contains(shell("perksim run game.json --runs 3 --policy player:fan").out, "takes"));
}

BOOST_AUTO_TEST_CASE(a_card_that_comes_alone_is_no_favourite) {
  BOOST_TEST(
      advice_for(even_pool(12, R"("levels": 6, "offer_size": 1, "players": {"fan": {"u1": 9}},
      "starting_rerolls": 0, "starting_banishes": 0)"),
                 "--policy player:fan") == "");
}

BOOST_AUTO_TEST_CASE(the_greedy_player_has_a_taste_where_values_are_stated) {
  const std::string design = even_pool(30, R"("levels": 4, "policy": "greedy")");
  BOOST_TEST(advice_for(design) == "");
  BOOST_TEST(contains(advice_for(design, "--set upgrades.u1.value=9 --set upgrades.u2.value=0"),
                      R"(always takes "u1" (100%), and never takes "u2" (0%))"));
}

BOOST_AUTO_TEST_CASE(offers_that_are_no_real_choice_are_reported_once) {
  // From the fourth of six levels on, at most one of the four upgrades is left.
  const std::string design =
      even_pool(4, R"("levels": 6, "offer_size": 2)",
                R"({"id": "gold", "fallback": true}, {"id": "food", "fallback": true})");
  BOOST_TEST(advice_for(design, "--set 'upgrades.u*.max_rank=1'") ==
             "The pool cannot fill 50% of hands; 50% of offers are no real choice. Add upgrades or "
             "ranks.");
  // Two cards that are drawn apart from four are the same one time in four.
  BOOST_TEST(contains(advice_for(design, "--set tricks.pick-three=false"),
                      "no real choice: duplicates leave"));
  BOOST_TEST(!contains(advice_for(design), "no real choice"));
}

BOOST_AUTO_TEST_CASE(too_much_synergy_makes_runs_end_alike) {
  std::string tagged = R"({"id": "seed", "tags": ["fire"], "max_rank": 1})";
  for (int i = 0; i < 8; ++i) tagged += fmt::format(R"(, {{"id": "f{}", "tags": ["fire"]}})", i);
  const std::string design = even_pool(30, R"("levels": 20, "start": ["seed"])", tagged);
  const std::string strong = advice_for(design, "--set synergy_multiplier=500");
  BOOST_TEST(contains(strong, "Runs end alike"), strong);
  BOOST_TEST(contains(strong, "Too much synergy"), strong);
  BOOST_TEST(advice_for(design, "--set synergy_multiplier=2") == "");
  BOOST_TEST(contains(advice_for(even_pool(10, R"("levels": 50)")), "as a run takes 10 of the 10"));
}

BOOST_AUTO_TEST_CASE(a_build_is_listed_only_if_its_own_player_seldom_gets_there) {
  const std::string design = even_pool(60, R"("levels": 3, "builds": {"far": ["u1", "u2"]})");
  BOOST_TEST(advice_for(design) == "");
  BOOST_TEST(
      contains(advice_for(design, "--policy build:far"), "even for a player who aims for it"));
}

BOOST_AUTO_TEST_CASE(one_value_on_a_rolled_rarity_earns_a_note_that_fails_nothing) {
  const std::string design =
      even_pool(20, R"("levels": 5, "rarities": {"common": 95, "rare": 5})",
                R"({"id": "orb", "rarity": ["common", "rare"], "value": 3})");
  BOOST_TEST(contains(advice_for(design), R"("orb" has one value for all its rarities)"));
  BOOST_TEST(run({"lint", "game.json", "--strict"}).exit_code == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
