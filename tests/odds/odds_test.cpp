#include "sim/odds/odds.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "tests/odds/odds_by_hand.hpp"
#include "tests/odds/odds_question.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/random_design.hpp"

namespace perksim {
namespace {

/// Random ranks, banishes and pity, whether or not play could lead there.
void scramble_state(OddsQuery& query, Random& random) {
  const Design& design = query.design();
  std::vector<Rank> ranks = query.holdings.ranks();
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
    if (random.below(4) > 0) continue;
    ranks[entry] = std::min(design.entries[entry].max_rank, static_cast<Rank>(1 + random.below(2)));
  }
  query.holdings.set_ranks(ranks, query.holdings.level());
  if (random.below(3) == 0) query.holdings.banish(EntryIndex{random.below(design.upgrade_count)});
  query.pity = {static_cast<int>(random.below(9)), static_cast<int>(random.below(4))};
}

std::string pool_of_many_weights(int upgrades, int weights, int offer_size) {
  std::vector<std::string> cards;
  cards.reserve(upgrades);
  for (int card = 0; card < upgrades; ++card) {
    cards.push_back(fmt::format(R"({{"id": "c{}", "weight": {}, "rarity": "{}"}})", card,
                                1 + card % weights, card % 7 < 5 ? "common" : "rare"));
  }
  return fmt::format(
      R"({{"offer_size": {}, "rarities": {{"common": 9, "rare": 1}}, "pity": {{}}, "upgrades": [{}]}})",
      offer_size, join(cards, ","));
}

double summed_chances(const HandOdds& odds) {
  double sum = 0;
  for (const UpgradeOdds& upgrade : odds.upgrades) sum += upgrade.chance;
  return sum;
}

BOOST_AUTO_TEST_SUITE(hand_odds)

BOOST_AUTO_TEST_CASE(match_a_sum_done_on_paper, *boost::unit_test::tolerance(1e-14)) {
  const OddsQuestion question(design_from(R"({"offer_size": 2, "upgrades":
    [{"id": "a", "weight": 3}, {"id": "b", "weight": 2}, {"id": "c", "weight": 1}]})"));
  const HandOdds odds = next_hand_odds(question.query);
  BOOST_TEST(odds.upgrades[2].first_card == 1.0 / 6);
  BOOST_TEST(odds.upgrades[2].chance == 1.0 / 6 + 3.0 / 6 * 1 / 3 + 2.0 / 6 * 1 / 4);
}

BOOST_AUTO_TEST_CASE(keep_light_cards_apart_beside_a_huge_one,
                     *boost::unit_test::tolerance(1e-14)) {
  const OddsQuestion question(design_from(R"({"offer_size": 2, "upgrades":
    [{"id": "a", "weight": 1e100}, {"id": "b", "weight": 3e-100}, {"id": "c", "weight": 1e-100}]})"));
  const HandOdds odds = next_hand_odds(question.query);
  BOOST_TEST(odds.upgrades[0].chance == 1.0);
  BOOST_TEST(odds.upgrades[2].chance == 0.25);
}

BOOST_AUTO_TEST_CASE(match_brute_force_on_random_designs) {
  std::set<Absence> reasons;
  for (std::uint64_t seed = 1; seed <= 500; ++seed) {
    Random random(seed);
    const std::string json = random_design_text(random, 3 + static_cast<int>(seed % 6), 2);
    BOOST_TEST_INFO_SCOPE("seed " << seed << ": " << json);
    Design design = design_from(json);
    design.tricks = random_tricks(random);
    const auto level = static_cast<Level>(1 + random.below(design.levels));
    OddsQuestion question(std::move(design), level);
    scramble_state(question.query, random);

    const HandOdds odds = next_hand_odds(question.query);
    const std::vector<double> expected = odds_by_brute_force(question.query);
    BOOST_TEST(odds.simulated_hands == 0U);
    for (std::size_t upgrade = 0; upgrade < expected.size(); ++upgrade) {
      const UpgradeOdds& its = odds.upgrades[upgrade];
      BOOST_TEST(std::abs(its.chance - expected[upgrade]) < 1e-12);
      BOOST_TEST(its.absence.has_value() == (its.chance == 0));
      if (its.absence) reasons.insert(*its.absence);
    }
  }
  BOOST_TEST(reasons.size() == absence_names.size() - 1);  // all but `unseen`
}

BOOST_AUTO_TEST_CASE(match_the_dealer_on_large_random_designs) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    Random random(seed);
    Design design = design_from(random_design_text(random, 150, 5), {{"offer_size", "2"}});
    OddsQuestion question(std::move(design), 1);
    scramble_state(question.query, random);
    const HandOdds exact = next_hand_odds(question.query);
    question.query.budget.steps = 0;
    question.query.most_hands = 100'000;
    const HandOdds dealt = next_hand_odds(question.query);
    BOOST_TEST(exact.simulated_hands == 0U);
    const auto hands = static_cast<double>(dealt.simulated_hands);
    for (std::size_t upgrade = 0; upgrade < exact.upgrades.size(); ++upgrade) {
      const double chance = exact.upgrades[upgrade].chance;
      const double margin = 4.5 * std::sqrt(chance * (1 - chance) / hands) + 4 / hands;
      BOOST_TEST(std::abs(dealt.upgrades[upgrade].chance - chance) < margin);
    }
  }
}

BOOST_AUTO_TEST_CASE(are_exact_for_a_big_hand_of_few_kinds, *boost::unit_test::tolerance(1e-12)) {
  const OddsQuestion question(design_from(pool_of_many_weights(200, 2, 10)));
  const HandOdds odds = next_hand_odds(question.query);
  BOOST_TEST(odds.simulated_hands == 0U);
  BOOST_TEST(summed_chances(odds) == 10.0);
}

BOOST_AUTO_TEST_CASE(are_exact_for_thousands_of_upgrades, *boost::unit_test::tolerance(1e-12)) {
  const OddsQuestion question(design_from(pool_of_many_weights(2000, 40, 3)));
  const HandOdds odds = next_hand_odds(question.query);
  BOOST_TEST(odds.simulated_hands == 0U);
  BOOST_TEST(summed_chances(odds) == 3.0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace perksim
