#include <boost/test/unit_test.hpp>

#include "tests/support/linted.hpp"

namespace perksim {
namespace {

constexpr const char* three_commons_and_a_rare =
    R"({"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "gem", "rarity": "rare", "max_rank": 2})";

std::string problems_under(const std::string& rules) {
  return problems_in(pool_of(three_commons_and_a_rare, rules));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(pool_and_rarity_checks)

BOOST_AUTO_TEST_CASE(only_stated_odds_make_a_rarity_empty) {
  BOOST_TEST(problems_under("") == "");
  BOOST_TEST(problems_under(R"("rarities": {"common": 9, "rare": 1, "epic": 0})") == "");
  BOOST_TEST(problems_under(R"("rarities": {"common": 9, "rare": 1, "epic": 1})") ==
             "empty-rarity");
  BOOST_TEST(
      problems_under(R"("sources": [{"id": "s", "every": 2, "rarities": {"uncommon": 1}}])") ==
      "empty-rarity");
}

BOOST_AUTO_TEST_CASE(a_misspelt_rarity_does_not_also_leave_one_empty) {
  BOOST_TEST(problems_in(pool_of(R"({"id": "a"}, {"id": "b", "rarity": "epci"})",
                                 R"("rarities": {"common": 9, "epic": 1})")) == "unknown-rarity:b");
}

BOOST_AUTO_TEST_CASE(rising_odds_are_suspect_only_under_the_games_own_names) {
  const char* pool = R"({"id": "a", "rarity": "any"})";
  BOOST_TEST(
      messages_of("rarity-order", pool_of(pool, R"("rarities": {"ruby": 1, "tin": 9})")) ==
      R"(the odds only rise from "ruby" to "tin", so the rarities seem to be written rarest first
perksim takes the first as the most common; write them as "tin", "ruby")");
  for (const char* odds :
       {R"({"rare": 1, "common": 9})", R"({"common": 1, "rare": 9})", R"({"tin": 5, "ruby": 5})",
        R"({"starter": 0, "tin": 9})", R"({"tin": 3, "iron": 6, "ruby": 1})"}) {
    BOOST_TEST(problems_in(pool_of(pool, std::string(R"("rarities": )") + odds)) == "", odds);
  }
}

BOOST_AUTO_TEST_CASE(a_source_is_thin_if_its_rarities_cannot_fill_its_hand) {
  const std::string shrine = R"("sources": [{"id": "shrine", "every": 5, "rarities": {"rare": 1})";
  BOOST_TEST(messages_of("thin-rarity", pool_of(three_commons_and_a_rare, shrine + "}]")) ==
             R"(the source "shrine" deals hands of 3 from "rare" only, where it has 1 upgrade
add upgrades, or give the source odds for another rarity or a smaller offer_size)");
  BOOST_TEST(problems_under(shrine + R"(, "offer_size": 1}])") == "");
}

BOOST_AUTO_TEST_CASE(a_guarantee_needs_a_rare_rank_for_each_time_that_it_falls_due) {
  BOOST_TEST(problems_under(R"("levels": 29, "pity": {"guarantee": 10})") == "");
  BOOST_TEST(
      messages_of("thin-rarity", pool_of(three_commons_and_a_rare,
                                         R"("levels": 30, "pity": {"guarantee": 10})")) ==
      R"(the guarantee promises 3 rares in 30 levels, but the rare upgrades have 2 ranks in all
add rare upgrades or ranks, or raise the guarantee to 11 or more)");
}

BOOST_AUTO_TEST_CASE(a_pool_runs_dry_unless_it_has_a_fallback) {
  const std::string pool =
      R"({"id": "a", "max_rank": 3}, {"id": "b", "max_rank": 2}, {"id": "off", "weight": 0})";
  BOOST_TEST(problems_in(pool_of(pool)) == "");
  BOOST_TEST(problems_in(pool_of(pool, R"("levels": 5)")) == "");
  BOOST_TEST(
      problems_in(pool_of(pool + R"(, {"id": "heal", "fallback": true})", R"("levels": 9)")) == "");
  BOOST_TEST(messages_of("pool-runs-dry", pool_of(pool, R"("levels": 5, "start": ["a"])")) ==
             R"(the pool holds at most 4 picks for a run of 5 levels, so it runs dry by level 5
add ranks or upgrades, or a fallback such as {"id": "heal", "fallback": true})");
}

BOOST_AUTO_TEST_CASE(slots_and_exclusions_shrink_a_pool) {
  for (
      const char* pool :
      {R"({"id": "a", "max_rank": 3, "slot": "s"}, {"id": "b", "max_rank": 2, "slot": "s"})",
       R"({"id": "a", "max_rank": 3, "excludes": ["b", "c"]}, {"id": "b", "max_rank": 2, "excludes": "c"},
           {"id": "c", "max_rank": 3})",
       R"({"id": "a", "max_rank": 3, "provides": "n", "excludes": "n"},
           {"id": "b", "max_rank": 2, "provides": "n", "excludes": "n"})"}) {
    BOOST_TEST(problems_in(pool_of(pool, R"("levels": 3)")) == "", pool);
    BOOST_TEST(problems_in(pool_of(pool, R"("levels": 4)")) == "pool-runs-dry", pool);
  }
}

BOOST_AUTO_TEST_CASE(a_rarity_without_odds_is_never_offered) {
  const std::string odds = R"("rarities": {"common": 9, "rare": 0})";
  BOOST_TEST(messages_of("never-offered", pool_of(three_commons_and_a_rare, odds)) ==
             R"("gem" is never offered: the odds of its rarity "rare" are 0 at every level
give that rarity odds, or set this upgrade's weight to 0 if it should never be offered)");
  BOOST_TEST(problems_under(odds + R"(, "start": ["gem"])") == "");
  BOOST_TEST(problems_under(odds + R"(, "tricks": {"rarity-weights": false})") == "");
  BOOST_TEST(problems_under(odds + R"(, "variants": {"lucky": {"rarities.rare": 1}})") == "");
  BOOST_TEST(
      problems_under(
          R"("rarities": [{"id": "common", "weight": 9}, {"id": "rare", "weight": 0, "per_level": 1}])") ==
      "");
}

BOOST_AUTO_TEST_CASE(a_source_that_a_later_one_hides_offers_nothing) {
  const char* pool = R"({"id": "a"}, {"id": "crown", "sources": "boss"})";
  BOOST_TEST(
      problems_in(pool_of(
          pool, R"("sources": [{"id": "elite", "every": 5}, {"id": "boss", "every": 10}])")) == "");
  BOOST_TEST(
      problems_in(pool_of(
          pool, R"("sources": [{"id": "boss", "every": 10}, {"id": "elite", "every": 5}])")) ==
      "never-offered:crown");
}

BOOST_AUTO_TEST_CASE(pity_is_uncapped_until_a_guarantee_or_a_steep_step_ends_the_wait) {
  const auto note = [](const std::string& pity) {
    return messages_of("uncapped-streak",
                       pool_of(three_commons_and_a_rare,
                               R"("rarities": {"common": 97, "rare": 3}, "pity": )" + pity));
  };
  BOOST_TEST(note(R"({"step": 1})") == R"(pity never makes a rare certain within 30 levels
to cap the wait, give pity a guarantee, such as --set pity.guarantee=10)");
  BOOST_TEST(note(R"({"step": 2})") == "");
  BOOST_TEST(note(R"({"step": 2, "cap": 50})") != "");
  BOOST_TEST(note(R"({"guarantee": 20})") == "");
  BOOST_TEST(note("false") == "");
}

BOOST_AUTO_TEST_CASE(the_upgrades_of_a_source_supply_only_its_levels) {
  const char* upgrades =
      R"({"id": "a", "max_rank": 8}, {"id": "b", "sources": "boss"}, {"id": "c", "sources": "boss"})";
  BOOST_TEST(
      messages_of("pool-runs-dry",
                  pool_of(upgrades, R"("levels": 10, "sources": [{"id": "boss", "levels": 10}])"))
          .starts_with("the pool holds at most 9 picks"));
  BOOST_TEST(problems_in(pool_of(
                 upgrades, R"("levels": 10, "sources": [{"id": "boss", "every": 5}])")) == "");
}

BOOST_AUTO_TEST_CASE(a_source_of_nothing_but_an_empty_rarity_is_named) {
  BOOST_TEST(
      messages_of("empty-rarity", pool_of(R"({"id": "a"})", R"("rarities": {"common": 9, "rare": 1},
    "sources": [{"id": "boss", "every": 5, "rarities": {"rare": 1}}])"))
          .ends_with(R"(the source "boss" has no other rarity, so it draws no card at all)"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
