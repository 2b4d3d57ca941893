#include "sim/odds/odds.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "tests/odds/odds_by_hand.hpp"
#include "tests/odds/odds_question.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/random_design.hpp"

namespace perksim {
namespace {

/// Whether the brute force can follow every order of the cards in good time.
bool has_few_orders(const OddsQuery& query) {
  return std::ranges::all_of(query.possible_offers, [&](const OfferRules& offer_rules) {
    return offer_rules.offer_size <= (query.tricks.pick_three ? 6 : 4);
  });
}

void check_level_sources(OddsQuestion& question, RulesByHand& rules) {
  std::map<SourceIndex, double> expected = rules.rivals();
  for (SourceIndex source{0}; source < question.design.sources.size(); ++source) {
    if (question.design.sources[source].extra) expected[source] = rules.chance_of_extra(source);
  }
  for (const LevelSource& listed : level_sources(question.schedule, question.query.holdings)) {
    BOOST_TEST(std::abs(listed.chance - expected[listed.source]) < 1e-12);
    BOOST_TEST(listed.closed_by.has_value() == (expected[listed.source] == 0));
    expected.erase(listed.source);
  }
  for (const auto& [unlisted, chance] : expected) BOOST_TEST(chance == 0);
}

/// Holds the exact chances to the hands that the dealer deals.
void check_against_the_dealer(OddsQuery query, std::uint64_t most_hands) {
  const HandOdds exact = next_hand_odds(query);
  query.budget.steps = -1;
  query.most_hands = most_hands;
  const HandOdds dealt = next_hand_odds(query);
  BOOST_TEST(exact.simulated_hands == 0U);
  if (dealt.simulated_hands == 0) return;  // with no candidate there is nothing to work out
  const auto hands = static_cast<double>(dealt.simulated_hands);
  const auto check = [&](double chance, double share) {
    BOOST_TEST(std::abs(share - chance) <
               4.5 * std::sqrt(chance * (1 - chance) / hands) + 4 / hands);
  };
  check(exact.rare_offer, dealt.rare_offer);
  for (std::size_t upgrade = 0; upgrade < exact.upgrades.size(); ++upgrade) {
    const UpgradeOdds& its = dealt.upgrades[upgrade];
    check(exact.upgrades[upgrade].chance, its.chance);
    if (exact.upgrades[upgrade].absence) BOOST_TEST(its.chance == 0);
    if (its.absence && its.absence != Absence::unseen)
      BOOST_TEST(exact.upgrades[upgrade].chance == 0);
  }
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
  std::map<std::string, int> designs_by_rule;
  for (std::uint64_t seed = 1; seed <= 2500; ++seed) {
    Random random(seed);
    const std::string json = random_design_text(random, 3 + static_cast<int>(seed % 6), 2);
    BOOST_TEST_INFO_SCOPE("seed " << seed << ": " << json);
    Design design = design_from(json);
    design.tricks = random_tricks(random);
    const auto level = static_cast<Level>(1 + random.below(design.levels));
    OddsQuestion question(std::move(design), level);
    question.scramble(random);
    if (!has_few_orders(question.query)) continue;

    const HandOdds odds = next_hand_odds(question.query);
    RulesByHand rules(question.query.holdings);
    const BruteForceOdds expected = odds_by_brute_force(question.query, rules, question.named);
    BOOST_TEST(odds.simulated_hands == 0U);
    BOOST_TEST(std::abs(odds.rare_offer - expected.rare_offer) < 1e-11);
    for (std::size_t upgrade = 0; upgrade < odds.upgrades.size(); ++upgrade) {
      const UpgradeOdds& its = odds.upgrades[upgrade];
      BOOST_TEST(std::abs(its.chance - expected.in_hand[upgrade]) < 1e-11);
      BOOST_TEST(std::abs(its.first_card - expected.first_card[upgrade]) < 1e-11);
      BOOST_TEST(its.absence.has_value() == (its.chance == 0));
      if (its.absence) reasons.insert(*its.absence);
    }
    check_level_sources(question, rules);
    for (const std::string& rule : rules.seen) ++designs_by_rule[rule];
  }
  BOOST_TEST(reasons.size() == absence_names.size() - 1);  // all but `unseen`
  BOOST_TEST(designs_by_rule.size() == 28U);               // every case that the brute force notes
  for (const auto& [rule, designs] : designs_by_rule)
    BOOST_TEST(designs >= 3, rule << ": " << designs);
}

BOOST_AUTO_TEST_CASE(match_the_dealer_on_small_random_designs) {
  int recipes = 0;
  int raised = 0;
  int reweighed = 0;
  for (std::uint64_t seed = 1; seed <= 400; ++seed) {
    Random random(seed);
    const std::string json = random_design_text(random, 10, 2);
    BOOST_TEST_INFO_SCOPE("seed " << seed << ": " << json);
    Design design = design_from(json);
    design.tricks = random_tricks(random);
    OddsQuestion question(std::move(design), 4);
    question.scramble(random);
    check_against_the_dealer(question.query, 5'000);
    const ForcedRarity forced = next_hand_odds(question.query).sources[0].forced;
    recipes += question.query.has_recipe() ? 1 : 0;
    raised += forced.acts() && forced.is_rolled ? 1 : 0;
    reweighed += question.query.possible_offers[0].weights != nullptr ? 1 : 0;
  }
  BOOST_TEST(std::min({recipes, raised, reweighed}) >= 10);
}

BOOST_AUTO_TEST_CASE(match_the_dealer_on_large_random_designs) {
  int checked = 0;
  for (std::uint64_t seed = 1; checked < 6; ++seed) {
    Random random(seed);
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Design design = design_from(random_design_text(random, 150, 5), {{"offer_size", "2"}});
    OddsQuestion question(std::move(design), 1);
    question.scramble(random);
    if (std::ranges::max(question.query.possible_offers, {}, &OfferRules::offer_size).offer_size >
        3)
      continue;
    check_against_the_dealer(question.query, 100'000);
    ++checked;
  }
}

BOOST_AUTO_TEST_CASE(follow_a_recipe_as_on_paper, *boost::unit_test::tolerance(1e-14)) {
  // The second place is left out if the first has taken the only sharp card.
  const OddsQuestion question(design_from(R"({"offer_size": 2,
    "hand": [{"#sharp": 1, "any": 3}, "#sharp"], "upgrades": [{"id": "knife", "tags": ["sharp"]},
    {"id": "club", "weight": 2}, {"id": "bread", "fallback": true}]})"));
  const HandOdds odds = next_hand_odds(question.query);
  BOOST_TEST(odds.upgrades[0].chance == 1.0);
  BOOST_TEST(odds.upgrades[1].chance == 0.75 * 2 / 3);
  BOOST_TEST(odds.upgrades[2].chance == 0.25 + 0.75 / 3);
  BOOST_TEST(odds.sources[0].mean_cards_drawn() == 1.5);
}

BOOST_AUTO_TEST_CASE(tell_a_recipe_from_a_guarantee_as_the_reason) {
  OddsQuestion question(design_from(R"({"offer_size": 2, "hand": ["#a", "#b"],
    "rarities": {"common": 9, "rare": 1}, "pity": {"guarantee": 2},
    "upgrades": [{"id": "a", "tags": ["a"]}, {"id": "b", "tags": ["b"]}, {"id": "plain"},
                 {"id": "gem", "rarity": "rare"}]})"));
  BOOST_TEST((next_hand_odds(question.query).upgrades[3].absence == Absence::recipe));
  question.query.pity.drought = 1;
  const HandOdds odds = next_hand_odds(question.query);
  BOOST_TEST((odds.upgrades[0].absence == Absence::guarantee));
  BOOST_TEST((odds.upgrades[2].absence == Absence::recipe));
  BOOST_TEST(odds.upgrades[3].chance == 1);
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
