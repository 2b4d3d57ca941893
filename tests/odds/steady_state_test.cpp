#include "sim/odds/steady_state.hpp"

#include <array>
#include <cmath>
#include <map>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/odds/markov_chain.hpp"
#include "tests/odds/odds_question.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/random_design.hpp"

namespace perksim {
namespace {

/// 20 common, 36 uncommon and 16 rare cards with no limits, under the given rules.
Design unlimited_pool(std::string_view rules) {
  std::vector<std::string> cards;
  for (int card = 0; card < 72; ++card) {
    const char* rarity = card < 20 ? "common" : card < 56 ? "uncommon" : "rare";
    cards.push_back(fmt::format(R"({{"id": "c{}", "rarity": "{}"}})", card, rarity));
  }
  return design_from(fmt::format(
      R"({{"rarities": {{"common": 60, "uncommon": 37, "rare": 3}}, {}, "upgrades": [{}]}})", rules,
      join(cards, ",")));
}

SteadyState long_run_of(Design design) {
  return steady_state(OddsQuestion(std::move(design)).query);
}

/// In percent, but for the streak.
struct FiniteRun {
  std::array<double, 3> shares{};
  double rare_offers = 0;
  double longest_streak = 0;
  std::vector<double> rare_share_by_level;
};

FiniteRun exact_finite_run(Design design, int levels) {
  const OddsQuestion question(std::move(design));
  const auto candidates =
      Candidates::of(question.query.holdings, {}, question.query.possible_offers[0]);
  std::map<int, HandDistribution> hands;
  ExactBudget budget;
  FiniteRun run;
  std::map<std::array<int, 3>, double> states{{{0, 0, 0}, 1.0}};  // misses, streak, longest streak
  for (int level = 1; level <= levels; ++level) {
    std::map<std::array<int, 3>, double> next;
    double& rare_share = run.rare_share_by_level.emplace_back();
    for (const auto& [state, chance] : states) {
      if (!hands.contains(state[0]))
        hands[state[0]] = *hand_distribution(candidates, {state[0]}, budget);
      const HandDistribution& hand = hands[state[0]];
      for (int rarity = 0; rarity < 3; ++rarity) {
        run.shares[rarity] += 100 * chance * hand.cards[rarity] / 3 / levels;
      }
      rare_share += 100 * chance * hand.cards[2] / 3;
      for (const auto& [ending, then] : hand.endings) {
        const int streak = ending.has_rare ? 0 : state[1] + 1;
        next[{ending.misses, streak, std::max(streak, state[2])}] += chance * then;
        if (ending.has_rare) run.rare_offers += 100 * chance * then / levels;
      }
    }
    states = std::move(next);
  }
  for (const auto& [state, chance] : states) run.longest_streak += chance * state[2];
  return run;
}

std::string to_places(double number, int decimals) {
  return fmt::format("{:.{}f}", number, decimals);
}

constexpr std::string_view spire_pity = R"("pity": {"start": -5, "cap": 40})";

BOOST_AUTO_TEST_SUITE(pity_chain)

BOOST_AUTO_TEST_CASE(gives_the_known_answers_for_a_step_of_one) {
  const FiniteRun short_run = exact_finite_run(unlimited_pool(R"("pity": {"step": 1})"), 15);
  BOOST_TEST(to_places(short_run.shares[2], 3) == "7.254");
  BOOST_TEST(to_places(short_run.rare_offers, 3) == "21.080");
  BOOST_TEST(to_places(short_run.longest_streak, 4) == "5.9085");

  const FiniteRun full_run = exact_finite_run(unlimited_pool(R"("pity": {"step": 1})"), 30);
  BOOST_TEST(to_places(full_run.shares[2], 4) == "7.5542");
  BOOST_TEST(to_places(full_run.rare_offers, 3) == "21.948");
  BOOST_TEST(to_places(full_run.longest_streak, 3) == "7.219");
}

BOOST_AUTO_TEST_CASE(gives_the_known_answers_for_slay_the_spire) {
  const FiniteRun run = exact_finite_run(unlimited_pool(spire_pity), 15);
  BOOST_TEST(to_places(run.shares[0], 4) == "59.1354");
  BOOST_TEST(to_places(run.shares[1], 4) == "36.7150");
  BOOST_TEST(to_places(run.shares[2], 4) == "4.1496");
  BOOST_TEST(to_places(run.rare_offers, 4) == "12.4487");
  BOOST_TEST(to_places(run.longest_streak, 4) == "7.4248");
  std::string by_level;
  for (const int level : {1, 2, 3, 5, 10})
    by_level += to_places(run.rare_share_by_level[level - 1], 4) + " ";
  BOOST_TEST(by_level == "0.0000 0.7334 2.3137 4.6382 5.0547 ");
  BOOST_TEST(to_places(100 * long_run_of(unlimited_pool(spire_pity)).shares[2], 4) == "5.0076");
}

BOOST_AUTO_TEST_CASE(without_pity_is_the_stated_odds, *boost::unit_test::tolerance(1e-12)) {
  const SteadyState figures = long_run_of(unlimited_pool(R"("pity": false)"));
  BOOST_TEST(figures.shares == std::vector<double>({0.6, 0.37, 0.03}),
             boost::test_tools::per_element());
  BOOST_TEST(*figures.rare_offer_rate == 1 - 0.97 * 0.97 * 0.97);
  BOOST_TEST(*figures.cards_per_rare == 100.0 / 3);
}

BOOST_AUTO_TEST_CASE(a_guarantee_cuts_the_wait_short, *boost::unit_test::tolerance(1e-12)) {
  const SteadyState figures =
      long_run_of(unlimited_pool(R"("offer_size": 1, "pity": {"step": 0, "guarantee": 10})"));
  BOOST_TEST(*figures.cards_per_rare == (1 - std::pow(0.97, 10)) / 0.03);
}

BOOST_AUTO_TEST_CASE(gives_the_known_answers_for_two_guarantees) {
  const SteadyState figures = long_run_of(design_from(R"({"offer_size": 1,
    "rarities": {"common": 94, "epic": 5, "legendary": 1},
    "pity": {"step": 0, "guarantee": {"epic": 10, "legendary": 50}},
    "upgrades": [{"id": "c"}, {"id": "e", "rarity": "epic"}, {"id": "l", "rarity": "legendary"}]})"));
  BOOST_TEST(figures.simulated_hands == 0U);
  BOOST_TEST(to_places(1 / figures.shares[2], 2) == "39.50");
  BOOST_TEST(to_places(100 * figures.shares[1], 2) == "11.20");
}

BOOST_AUTO_TEST_CASE(follows_changes_and_recipes, *boost::unit_test::tolerance(1e-12)) {
  const auto rare_share = [](std::string_view rules, std::string_view changes) {
    return long_run_of(
               design_from(fmt::format(
                   R"({{"format": 2, "rarities": {{"common": 3, "rare": 1}}, "offer_size": 2,
      "start": ["charm"], {} "upgrades": [{{"id": "a", "tags": ["dull"]}}, {{"id": "b"}},
      {{"id": "gem", "rarity": "rare"}}, {{"id": "charm", "max_rank": 1, "changes": {{{}}}}}]}})",
                   rules, changes)))
        .shares[1];
  };
  BOOST_TEST(rare_share("", R"("rarities.rare": "*3")") == 0.5);
  BOOST_TEST(rare_share("", R"("upgrades.gem.weight": "*0")") == 0.0);
  BOOST_TEST(rare_share(R"("hand": ["#dull", "any"],)", R"("rarities.rare": "*3")") == 0.25);
}

BOOST_AUTO_TEST_CASE(counts_each_choice_of_a_rival, *boost::unit_test::tolerance(1e-12)) {
  const SteadyState figures = long_run_of(unlimited_pool(R"("sources": [
    {"id": "camp", "weight": 1, "rarities": {"common": 1}, "choices": {"0": 1, "1": 1}},
    {"id": "hoard", "weight": 1, "rarities": {"rare": 1}, "choices": 3}])"));
  BOOST_TEST(figures.shares[2] == 3 / 3.5);
}

BOOST_AUTO_TEST_CASE(a_chain_that_only_goes_round_has_a_mean, *boost::unit_test::tolerance(1e-12)) {
  const SteadyState figures =
      long_run_of(unlimited_pool(R"("pity": {"start": -3, "step": 0, "guarantee": 7})"));
  BOOST_TEST(*figures.rare_offer_rate == 1.0 / 7);
  BOOST_TEST(*figures.cards_per_rare == 21.0);
}

BOOST_AUTO_TEST_CASE(falling_odds_end_with_no_rare_at_all) {
  const SteadyState figures = long_run_of(unlimited_pool(R"("pity": {"step": -1})"));
  BOOST_TEST(figures.simulated_hands == 0U);
  BOOST_TEST(figures.shares[2] == 0);
  BOOST_TEST(!figures.cards_per_rare);
}

BOOST_AUTO_TEST_CASE(weighs_the_parts_that_a_chain_may_end_in,
                     *boost::unit_test::tolerance(1e-12)) {
  std::int64_t steps = 1000;
  const auto means = steady_state_rewards({{{{0, 0.6}, {1, 0.1}, {2, 0.3}}, {99}},
                                           {{{1, 1.0}}, {8}},
                                           {{{3, 1.0}}, {0}},
                                           {{{2, 1.0}}, {2}}},
                                          steps);
  BOOST_TEST(means->at(0) == 0.25 * 8 + 0.75 * 1);
}

BOOST_AUTO_TEST_CASE(agrees_with_the_dealer_over_many_hands) {
  for (
      const std::string_view rules :
      {R"("offer_size": 1, "pity": {"step": 2, "after": 3, "guarantee": 8})",
       R"("offer_size": 1, "draw": "weights", "owned_chance": 0.4, "start": ["c0", "c71"], "pity": {"step": 3},
              "sources": [{"id": "a", "weight": 3}, {"id": "b", "weight": 1, "pity": false}])",
       R"("offer_size": 1, "pity": {"step": 2, "guarantee": {"uncommon": 2, "rare": 6}},
              "sources": [{"id": "a", "weight": 1, "choices": {"0": 1, "2": 1}},
                          {"id": "b", "weight": 1, "pity": false, "choices": 7}])"}) {
    OddsQuestion question(unlimited_pool(rules));
    const SteadyState exact = steady_state(question.query);
    question.query.budget.states = 0;
    question.query.most_hands = 100'000;
    const SteadyState dealt = steady_state(question.query);
    BOOST_TEST(exact.simulated_hands == 0U);
    BOOST_TEST(dealt.simulated_hands == 100'000U);
    for (int rarity = 0; rarity < 3; ++rarity) {
      BOOST_TEST(std::abs(exact.shares[rarity] - dealt.shares[rarity]) < 0.006);  // 4 se
    }
  }
}

BOOST_AUTO_TEST_CASE(agrees_with_the_dealer_on_random_designs) {
  int recipes = 0;
  int guarantees = 0;
  for (std::uint64_t seed = 1; seed <= 500; ++seed) {
    Random random(seed);
    const std::string json = random_design_text(random, 8, 0);
    BOOST_TEST_INFO_SCOPE("seed " << seed << ": " << json);
    OddsQuestion question(design_from(json), 4);
    question.scramble(random);
    OddsQuery& query = question.query;
    const bool has_guarantees = !query.pity.droughts.empty();
    if (!question.design.pity || !(query.has_recipe() || has_guarantees)) continue;
    // The dealer keeps the candidates of the moment, so only such figures can be held to it.
    const SteadyState exact = steady_state(query);
    if (!exact.depends_on_candidates || exact.simulated_hands > 0) continue;
    query.budget.states = 0;
    query.most_hands = 40'000;
    const SteadyState dealt = steady_state(query);
    BOOST_TEST_REQUIRE(dealt.shares.size() == exact.shares.size());
    for (std::size_t rarity = 0; rarity < exact.shares.size(); ++rarity) {
      BOOST_TEST(std::abs(exact.shares[rarity] - dealt.shares[rarity]) < 0.02);
    }
    BOOST_TEST(std::abs(exact.rare_offer_rate.value_or(0) - dealt.rare_offer_rate.value_or(0)) <
               0.02);
    recipes += query.has_recipe() ? 1 : 0;
    guarantees += has_guarantees ? 1 : 0;
  }
  BOOST_TEST(std::min({recipes, guarantees}) >= 20);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace perksim
