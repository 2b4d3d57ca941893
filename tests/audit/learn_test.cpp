// Fits appeals to decisions that a sampler in this file makes.
#include "sim/audit/learn.hpp"

#include <algorithm>
#include <cmath>

#include <boost/test/unit_test.hpp>

#include "sim/base/random.hpp"
#include "sim/design/appeal.hpp"
#include "tests/support/designs.hpp"

namespace perksim {
namespace {

void add_picks(PickCounts& counts, const std::vector<std::uint32_t>& hand, EntryIndex picked,
               int times, bool may_skip = false) {
  std::vector<EntryIndex> options;
  options.reserve(hand.size());
  for (const std::uint32_t card : hand) options.push_back(EntryIndex{card});
  for (int i = 0; i < times; ++i)
    counts.add({.options = options, .may_skip = may_skip, .picked = picked});
}

/// People who are shown three different cards, and take one or skip in proportion to its appeal.
struct SampledPeople {
  std::vector<double> appeals;
  double skip = 0;
  int runs = 200;
  int picks_a_run = 20;
  std::uint64_t seed = 1;

  void add_run(PickCounts& counts, int run) const {
    Random random(seed, run);
    for (int pick = 0; pick < picks_a_run; ++pick) {
      std::vector<EntryIndex> hand;
      double total = skip;
      while (hand.size() < 3) {
        const EntryIndex card{random.below(appeals.size())};
        if (std::ranges::count(hand, card) > 0) continue;
        hand.push_back(card);
        total += appeals[card];
      }
      double left = random.unit() * total;
      const auto taken =
          std::ranges::find_if(hand, [&](EntryIndex card) { return (left -= appeals[card]) < 0; });
      counts.add(
          {static_cast<std::uint64_t>(run), hand, true, taken == hand.end() ? none : *taken});
    }
  }

  LearnedPlayer learned(std::size_t most_cards = PickCounts::default_most_cards) const {
    PickCounts counts(most_cards);
    for (int run = 0; run < runs; ++run) add_run(counts, run);
    return learn_player(counts);
  }
};

/// 21 appeals from 1/8 to 8, as many above 1 as below.
std::vector<double> spread_appeals() {
  std::vector<double> appeals;
  for (int step = -10; step <= 10; ++step) appeals.push_back(std::pow(8, step / 10.0));
  return appeals;
}

/// The largest share by which a fitted appeal is off.
double worst_error(const LearnedPlayer& player, const std::vector<double>& appeals) {
  double worst = 0;
  for (const LearnedAppeal& card : player.cards) {
    worst = std::max(worst, std::abs(card.appeal / appeals[card.entry] - 1));
  }
  return worst;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(learning)

// By symmetry the appeals are a and 1/a. With w wins in n choices, and one win and one loss against
// an appeal of 1, the posterior is flat where w + 1 = n a² / (a² + 1) + 2a / (a + 1).
BOOST_AUTO_TEST_CASE(two_cards_get_the_appeals_that_solve_the_equation) {
  PickCounts counts;  // 14 + 1 = 15 × 9/10 + 3/2, so a = 3
  add_picks(counts, {0, 1}, EntryIndex{0}, 14);
  add_picks(counts, {1, 0}, EntryIndex{1}, 1);
  const LearnedPlayer player = learn_player(counts);
  BOOST_TEST_REQUIRE(player.cards.size() == 2U);
  BOOST_TEST(player.cards[0].appeal == 3);
  BOOST_TEST(player.cards[1].appeal == 0.333);
  BOOST_TEST(player.cards[0].on_offer == 15U);
  BOOST_TEST(counts.decisions().size() == 2U);
}

BOOST_AUTO_TEST_CASE(few_picks_stay_near_one_and_many_reach_their_ratio) {
  const auto ratio_after = [](int rounds) {
    PickCounts counts;
    add_picks(counts, {0, 1}, EntryIndex{0}, 4 * rounds);
    add_picks(counts, {0, 1}, EntryIndex{1}, rounds);
    const LearnedPlayer player = learn_player(counts);
    return player.cards[0].appeal / player.cards[1].appeal;
  };
  BOOST_TEST(ratio_after(1) > 2);
  BOOST_TEST(ratio_after(1) < 3.2);
  BOOST_TEST(ratio_after(2000) == 4);
}

BOOST_AUTO_TEST_CASE(each_copy_of_a_card_counts) {
  PickCounts counts;
  add_picks(counts, {0, 1, 0}, EntryIndex{0}, 200);
  add_picks(counts, {0, 1, 0}, EntryIndex{1}, 100);
  const LearnedPlayer player = learn_player(counts);
  BOOST_TEST(player.cards[0].appeal == 1);
  BOOST_TEST(player.cards[1].appeal == 1);
  BOOST_TEST(player.cards[0].on_offer == 300U);
  BOOST_TEST(player.prediction->favourite_taken_by_chance == 0.6667);
  BOOST_TEST(!player.prediction->beats_chance);
}

// Each card is on offer 5,700 times, and the least liked is taken about 150 times: an error of 8%.
BOOST_AUTO_TEST_CASE(known_appeals_come_back) {
  const SampledPeople people{.appeals = spread_appeals(), .skip = 0.5, .runs = 2000};
  const LearnedPlayer player = people.learned();
  BOOST_TEST(player.cards.size() == 21U);
  BOOST_TEST(worst_error(player, people.appeals) < 0.2);
  BOOST_TEST(player.skip == 0.5, boost::test_tools::tolerance(0.1));
  BOOST_TEST(player.picks == 40'000U);
  BOOST_TEST(player.picks_fitted == 40'000U);
  BOOST_TEST(player.prediction->picks == 40'000U);
  BOOST_TEST(player.prediction->is_by_run);
  BOOST_TEST(player.prediction->beats_chance);
}

BOOST_AUTO_TEST_CASE(the_scores_of_a_prediction_are_those_worked_out_by_hand) {
  PickCounts counts;  // every fifth of the picks has three of one card to one of the other
  add_picks(counts, {0, 1}, EntryIndex{0}, 7500);
  add_picks(counts, {0, 1}, EntryIndex{1}, 2500);
  add_picks(counts, {2}, EntryIndex{2}, 500);
  const Prediction prediction = *learn_player(counts).prediction;
  BOOST_TEST(prediction.picks == 10'000U);
  BOOST_TEST(!prediction.is_by_run);
  BOOST_TEST(prediction.favourite_taken == 0.75);
  BOOST_TEST(prediction.favourite_taken_by_chance == 0.5);
  BOOST_TEST(prediction.mean_probability == 0.5699);  // 0.75^0.75 * 0.25^0.25
  BOOST_TEST(prediction.mean_probability_by_chance == 0.5);
  BOOST_TEST(prediction.beats_chance);
}

BOOST_AUTO_TEST_CASE(a_random_player_has_appeals_near_one_and_never_skips) {
  const SampledPeople people{.appeals = std::vector<double>(20, 1), .runs = 1000};
  const LearnedPlayer player = people.learned();
  BOOST_TEST(worst_error(player, people.appeals) < 0.12);
  BOOST_TEST(player.skip == 0);
  BOOST_TEST(player.prediction->favourite_taken_by_chance == 0.3333);
  BOOST_TEST(player.prediction->mean_probability_by_chance == 0.3333);
  BOOST_TEST(player.prediction->mean_probability <= 0.3334);
}

BOOST_AUTO_TEST_CASE(people_without_a_taste_are_not_predicted_however_often_they_skip) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const SampledPeople people{.appeals = std::vector<double>(4 + seed % 17, 1),
                               .skip = static_cast<double>(seed % 3 * (seed % 7)),
                               .runs = seed % 2 == 0 ? 2 : 40,
                               .seed = seed};
    BOOST_TEST(!people.learned().prediction->beats_chance, "seed " << seed);
  }
}

BOOST_AUTO_TEST_CASE(a_taste_that_no_other_run_shares_predicts_nothing) {
  PickCounts counts;
  for (std::uint32_t run = 0; run < 20; ++run) {
    const std::vector hand{EntryIndex{2 * run}, EntryIndex{2 * run + 1}};
    for (int pick = 0; pick < 50; ++pick) counts.add({run, hand, false, hand[0]});
  }
  const Prediction prediction = *learn_player(counts).prediction;
  BOOST_TEST(prediction.is_by_run);
  BOOST_TEST(prediction.favourite_taken == 0.5);
  BOOST_TEST(!prediction.beats_chance);
}

BOOST_AUTO_TEST_CASE(skipping_is_weighed_only_where_it_was_allowed) {
  PickCounts counts;
  add_picks(counts, {0}, none, 2000, true);
  add_picks(counts, {0}, EntryIndex{0}, 500, true);
  add_picks(counts, {0}, EntryIndex{0}, 5000, false);
  const LearnedPlayer player = learn_player(counts);
  BOOST_TEST(player.skip / player.cards[0].appeal == 4, boost::test_tools::tolerance(0.01));
}

BOOST_AUTO_TEST_CASE(people_who_always_take_the_best_card_get_its_order) {
  SampledPeople people;
  for (int card = 0; card < 12; ++card) people.appeals.push_back(std::pow(1e9, card));
  const LearnedPlayer player = people.learned();
  BOOST_TEST(std::ranges::is_sorted(player.cards.begin() + 1, player.cards.end(), {},
                                    &LearnedAppeal::appeal));
  BOOST_TEST(player.cards.front().appeal > 1 / limits::weight);
  BOOST_TEST(player.cards.back().appeal < limits::weight);
  BOOST_TEST(player.prediction->favourite_taken == 1);
}

BOOST_AUTO_TEST_CASE(too_many_different_hands_are_sampled_and_the_result_says_so) {
  const SampledPeople people{.appeals = spread_appeals(), .skip = 0.5, .runs = 2000};
  constexpr std::size_t most_cards = 5000;  // of 1,330 hands with four outcomes: 15,960 cards
  PickCounts counts(most_cards);
  for (int run = 0; run < people.runs; ++run) people.add_run(counts, run);
  BOOST_TEST(3 * counts.decisions().size() <= most_cards);
  const LearnedPlayer player = learn_player(counts);
  BOOST_TEST(player.picks == 40'000U);
  BOOST_TEST(player.picks_fitted > 8000U);
  BOOST_TEST(player.picks_fitted < 12'000U);
  BOOST_TEST(worst_error(player, people.appeals) < 0.4);
}

BOOST_AUTO_TEST_CASE(a_log_with_next_to_no_decisions_gives_no_prediction) {
  PickCounts counts;
  BOOST_TEST(learn_player(counts).cards.empty());
  add_picks(counts, {}, none, 20, true);
  add_picks(counts, {0, 1}, none, 20, false);
  add_picks(counts, {0, 1}, EntryIndex{2}, 20);
  BOOST_TEST(learn_player(counts).picks == 0U);
  add_picks(counts, {0, 1}, EntryIndex{1}, 9);
  BOOST_TEST(!learn_player(counts).prediction);
}

BOOST_AUTO_TEST_CASE(the_saved_player_reads_back_with_any_id_but_skip) {
  const std::string upgrades = R"("upgrades": [{"id": "skip"}, {"id": "Skip"}, {"id": "#hot"},
      {"id": "_note"}, {"id": "unseen", "tags": ["hot"]}, {"id": "a.b \"c\""}, {"id": "note"}]})";
  const Design design = design_from("{" + upgrades);
  PickCounts counts;
  const std::vector<std::uint32_t> hand{0, 1, 2, 3, 5, 6};
  for (const std::uint32_t card : hand) add_picks(counts, hand, EntryIndex{card}, 10 << card, true);
  add_picks(counts, hand, none, 7, true);
  const LearnedPlayer player = learn_player(counts);
  BOOST_TEST(unwritable_ids(player, design) == std::vector<std::string>{"skip"});

  std::string saved = to_json(players_json(player, design, "people"));
  BOOST_TEST(saved.find("unseen") == std::string::npos);
  saved.erase(saved.rfind('}'));
  const Design with_player = design_from(saved + "," + upgrades);
  BOOST_TEST_REQUIRE(with_player.players.size() == 1U);
  const Player& read = with_player.players.front();
  BOOST_TEST(read.id == "people");
  BOOST_TEST(read.skip == player.skip);
  BOOST_TEST(appeal_of(with_player, read, EntryIndex{4}) == 1);
  for (const LearnedAppeal& card : player.cards) {
    BOOST_TEST(appeal_of(with_player, read, card.entry) == (card.entry == 0 ? 1 : card.appeal));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
