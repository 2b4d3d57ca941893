#include <boost/test/unit_test.hpp>

#include "sim/rules/draw_rules.hpp"
#include "tests/rules/test_game.hpp"

namespace perksim {
namespace {

/// A design's rules for a player who owns so many ranks of each entry.
struct Owner {
  Owner(std::string_view json, const std::vector<Rank>& ranks)
      : design(design_from(json)), holdings(design), schedule(design, Tricks()) {
    holdings.set_ranks(ranks, 1);
  }
  const OfferRules& rules(std::uint32_t source = 0, Level level = 1) {
    return schedule.rules_in_force(schedule.stated_rules(SourceIndex{source}, level), holdings);
  }

  Design design;
  Holdings holdings;
  OfferSchedule schedule;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(changes)

BOOST_AUTO_TEST_CASE(additions_come_before_factors_and_count_once_a_rank) {
  constexpr std::string_view json = R"({"format": 2, "offer_size": 3, "upgrades": [
    {"id": "twice", "changes": {"offer_size": "*1.5"}}, {"id": "more", "changes": {"offer_size": "+1"}},
    {"id": "less", "changes": {"offer_size": "-2"}}, {"id": "tenth", "changes": {"offer_size": "+0.1"}}]})";
  BOOST_TEST(Owner(json, {1, 0, 0, 0}).rules().offer_size == 4);  // 4.5, rounded down
  BOOST_TEST(Owner(json, {2, 3, 1, 0}).rules().offer_size == 9);  // (3 + 3 - 2) * 2.25
  BOOST_TEST(Owner(json, {0, 0, 9, 0}).rules().offer_size == 1);
  BOOST_TEST(Owner(json, {5000, 0, 0, 0}).rules().offer_size == limits::offer_size);

  Owner tenths(json, {0, 0, 0, 0});
  for (int rank = 0; rank < 10; ++rank) {
    BOOST_TEST(tenths.rules().offer_size == 3);
    tenths.holdings.gain(EntryIndex{3});
  }
  BOOST_TEST(tenths.rules().offer_size == 4);
}

BOOST_AUTO_TEST_CASE(the_designs_rules_reach_only_the_sources_without_their_own) {
  Owner owner(R"({"format": 2, "rarities": [{"id": "common", "weight": 90},
      {"id": "rare", "weight": 30, "per_level": -10, "min": 5}],
    "sources": [{"id": "plain", "every": 2}, {"id": "own", "every": 3, "offer_size": 2, "rarities": {"common": 1}}],
    "upgrades": [{"id": "luck", "changes": {"rarities.rare": "*2", "offer_size": "+2", "sources.o*.rarities.rare": "+3"}}]})",
              {1});
  BOOST_TEST(owner.rules(0, 1).percentages[1] == 40);  // 60 of 150
  BOOST_TEST(owner.rules(1, 8).percentages[1] == 10);  // it stopped falling at 5
  BOOST_TEST(owner.rules(1, 8).offer_size == 5);
  BOOST_TEST(owner.rules(2, 3).percentages[1] == 75);
  BOOST_TEST(owner.rules(2, 3).offer_size == 2);
}

BOOST_AUTO_TEST_CASE(a_weight_that_falls_to_nothing_on_paper_is_nothing) {
  Owner owner(
      R"({"format": 2, "upgrades": [{"id": "fades", "weight": 0.9, "changes": {"upgrades.fades.weight": "-0.3"}}]})",
      {3});
  BOOST_TEST(weight_in_force(owner.design, owner.rules(), EntryIndex{0}) == 0);
}

BOOST_AUTO_TEST_CASE(factors_too_large_for_a_double_still_cancel_out) {
  Owner owner(R"({"format": 2, "upgrades": [{"id": "c", "weight": 3},
    {"id": "up", "changes": {"upgrades.c.weight": "*8"}}, {"id": "down", "changes": {"upgrades.c.weight": "*0.125"}}]})",
              {0, 901, 900});
  BOOST_TEST(weight_in_force(owner.design, owner.rules(), EntryIndex{0}) == 24);
}

BOOST_AUTO_TEST_CASE(a_weight_of_0_keeps_a_card_out_and_can_be_raised_with_or_without_weights) {
  for (const char* weights : {"true", "false"}) {
    TestGame game(
        R"({"format": 2, "upgrades": [{"id": "secret", "weight": 0}, {"id": "junk", "tags": "dull"},
      {"id": "key", "changes": {"upgrades.secret.weight": "+2", "upgrades.#dull.weight": "*0"}}]})",
        TestGame::Rolls(), {{"tricks.rarity-weights", weights}});
    game.level();
    BOOST_TEST(game.hand() == "junk key");
    game.pick("key");
    game.level();
    BOOST_TEST(game.hand() == "secret key");
  }
}

BOOST_AUTO_TEST_CASE(a_choice_keeps_the_rules_that_it_opened_with) {
  TestGame game(
      R"({"format": 2, "offer_size": 1, "upgrades": [{"id": "a"}, {"id": "b"}, {"id": "c"}],
    "skills": [{"id": "lens", "changes": {"offer_size": "+1", "upgrades.b.weight": "*0"}}]})");
  game.level();
  game.buy("lens");
  game.level();
  game.reroll();
  BOOST_TEST(game.hand() == "b");
  game.pick("b");
  game.open();
  BOOST_TEST(game.hand() == "a c");
}

BOOST_AUTO_TEST_CASE(odds_that_all_fall_to_0_leave_only_the_fallbacks) {
  TestGame game(R"({"format": 2, "rarities": {"common": 5, "rare": 1}, "start": ["curse"],
    "upgrades": [{"id": "curse", "changes": {"rarities.common": "-9", "rarities.rare": "*0"}},
      {"id": "gem", "rarity": "rare"}, {"id": "coin", "fallback": true}]})");
  game.level();
  BOOST_TEST(game.hand() == "coin");
}

BOOST_AUTO_TEST_CASE(room_is_there_at_once_and_a_refund_may_not_overfill_it) {
  TestGame game(
      R"({"format": 2, "start": ["a"], "upgrades": [{"id": "a", "slot": "s"}, {"id": "b", "slot": "s"}],
    "skills": [{"id": "bag", "changes": {"slots.s": "+1"}}]})");
  game.level();
  game.buy("bag");
  BOOST_TEST(game.cause("b") == "live");
  BOOST_TEST(game.refund("bag") == "ok");
  BOOST_TEST(game.cause("b") == "slot");
  game.buy("bag");
  game.reroll();
  BOOST_TEST(game.pick("b") == "ok");
  BOOST_TEST(game.refund("bag") == "slot");
  BOOST_TEST(game.reset() == "slot");
}

BOOST_AUTO_TEST_CASE(payouts_come_with_each_rank_and_a_refund_takes_back_what_is_unspent) {
  TestGame game(
      R"({"format": 2, "starting_rerolls": 0, "starting_banishes": 0, "offer_size": 1, "points_per_level": 2,
    "start": ["gift"], "upgrades": [{"id": "a"}, {"id": "gift", "changes": {"banishes": "+3"}}],
    "skills": [{"id": "dice", "max_rank": 2, "changes": {"rerolls": "+1"}}]})");
  BOOST_TEST(game.game.banishes() == 3);
  game.level();
  game.buy("dice");
  game.buy("dice");
  BOOST_TEST(game.game.rerolls() == 2);
  game.reroll();
  BOOST_TEST(game.refund("dice") == "ok");
  BOOST_TEST(game.game.rerolls() == 0);
  BOOST_TEST(game.refund("dice") == "spent");
  BOOST_TEST(game.game.banishes() == 3);
}

BOOST_AUTO_TEST_CASE(a_cost_below_0_is_free_pays_points_and_counts_nothing_as_spent) {
  TestGame game(R"({"format": 2, "points_per_level": 0, "skills": [{"id": "flaw", "cost": -3},
    {"id": "boon", "cost": 2}, {"id": "deep", "cost": 1, "min_spent": 2}]})");
  BOOST_TEST(game.buy("flaw") == "ok");
  BOOST_TEST(game.game.points() == 3);
  BOOST_TEST(game.buy("deep") == "min-spent");
  game.buy("boon");
  BOOST_TEST(game.state("deep") == "open");
  BOOST_TEST(game.refund("flaw") == "spent");
  BOOST_TEST(game.reset() == "ok");
  BOOST_TEST(game.game.points() == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
