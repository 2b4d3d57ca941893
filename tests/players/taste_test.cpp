#include <cmath>

#include <boost/test/unit_test.hpp>

#include "sim/design/appeal.hpp"
#include "tests/support/setups.hpp"

// Players with a taste, against chances that are worked out by hand.

namespace perksim {
namespace {

/// The runs of a design with some changes, by its player "p".
class TasteTrial {
 public:
  TasteTrial(std::string_view json, const std::string& numbers, std::vector<Override> set = {}) {
    set.insert(set.end(), {{"players.p", numbers}, {"policy", "player:p"}});
    measured_ = measure_runs(setup_as_designed(design_from(json, set)), runs);
  }

  double value(const std::string& name) const {
    BOOST_TEST_REQUIRE(measured_.find(name) != nullptr, name);
    return measured_.find(name)->value;
  }
  /// Allows four standard errors, and so none at a chance of 0 or 1.
  void expect_chance(const std::string& name, double chance) const {
    BOOST_TEST(std::abs(value(name) - chance) <= 4 * std::sqrt(chance * (1 - chance) / runs),
               name << " is " << value(name) << ", not " << chance);
  }
  void expect_taken(const std::string& id, double chance) const {
    expect_chance("upgrade." + id + ".taken_rate", chance);
  }
  void expect_bought(const std::string& id, double chance) const {
    expect_chance("skill." + id + ".taken_rate", chance);
  }

 private:
  static constexpr int runs = 10'000;
  Measurements measured_;
};

// The one hand holds the whole pool.
constexpr std::string_view whole_hand = R"({"levels": 1, "offer_size": 4,
  "upgrades": [{"id": "ember", "tags": ["fire"]}, {"id": "steam", "tags": ["fire", "water"]},
               {"id": "lava", "tags": ["fire"]}, {"id": "rock"}]})";

constexpr std::string_view three_skills = R"({"levels": 1,
  "skills": [{"id": "a"}, {"id": "b", "tags": ["fire"]}, {"id": "c"}]})";

}  // namespace

BOOST_AUTO_TEST_SUITE(tastes)

BOOST_AUTO_TEST_CASE(appeal_is_the_number_of_the_id_or_else_the_product_of_those_of_the_tags) {
  const Design design = design_from(whole_hand, {{"players.p", "#fire:6,#water:0.5,lava:0.25"}});
  std::vector<double> appeals;
  appeals.reserve(design.entries.size());
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry)
    appeals.push_back(appeal_of(design, design.players[0], entry));
  BOOST_TEST(appeals == (std::vector<double>{6, 3, 0.25, 1}), boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(tags_that_cancel_are_not_wanted_for_their_rounding) {
  const Design design = design_from(R"({"upgrades": [{"id": "a", "tags": ["w", "x", "y", "z"]}],
    "players": {"p": {"#w": 0.1, "#x": 0.1, "#y": 0.1, "#z": 1000}}})");
  BOOST_TEST(appeal_of(design, design.players[0], EntryIndex{0}) == 1);
}

BOOST_AUTO_TEST_CASE(cards_and_skipping_are_chosen_in_proportion_to_their_appeal) {
  const std::string numbers = "#fire:6,#water:0.5,lava:0.25,skip:1.75";
  const TasteTrial may_skip(whole_hand, numbers);
  may_skip.expect_taken("ember", 6 / 12.0);
  may_skip.expect_taken("steam", 3 / 12.0);
  may_skip.expect_taken("lava", 0.25 / 12);
  may_skip.expect_taken("rock", 1 / 12.0);
  may_skip.expect_chance("skips_per_run", 1.75 / 12);
  TasteTrial(whole_hand, "#fire:0.001,rock:0.001").expect_chance("skips_per_run", 0);
}

BOOST_AUTO_TEST_CASE(without_pick_three_nobody_skips_and_each_copy_of_a_card_counts) {
  constexpr std::string_view json = R"({"levels": 1, "offer_size": 3,
    "tricks": {"pick-three": false, "reroll-banish": false}, "upgrades": [{"id": "a"}, {"id": "b"}]})";
  const TasteTrial trial(json, "a:4,skip:100");
  trial.expect_chance("skips_per_run", 0);
  // Three, two or one of the three cards are "a".
  trial.expect_taken("a", 1 / 8.0 + 3 / 8.0 * 8 / 9 + 3 / 8.0 * 4 / 6);
  TasteTrial(json, "a:0").expect_taken("a", 1 / 8.0);
}

BOOST_AUTO_TEST_CASE(a_hand_without_appeal_is_skipped_or_else_gives_any_live_card) {
  TasteTrial(whole_hand, "#fire:0,rock:0").expect_chance("skips_per_run", 1);
  constexpr std::string_view json = R"({"levels": 1, "offer_size": 2,
    "tricks": {"pick-three": false, "no-dead-picks": false},
    "upgrades": [{"id": "a"}, {"id": "late", "min_level": 2}]})";
  TasteTrial(json, "a:0,late:9").expect_chance("dead_pick_rate", 1 / 4.0);
}

BOOST_AUTO_TEST_CASE(a_dead_card_has_no_appeal_and_a_fallback_has_its_own) {
  const TasteTrial dead(whole_hand, "ember:1000",
                        {{"tricks.no-dead-picks", "false"}, {"upgrades.ember.min_level", "2"}});
  dead.expect_chance("dead_pick_rate", 0);
  dead.expect_taken("rock", 1 / 3.0);
  const TasteTrial fallback(whole_hand, "rock:5", {{"upgrades.rock.fallback", "true"}});
  fallback.expect_taken("rock", 5 / 8.0);
}

BOOST_AUTO_TEST_CASE(each_pick_from_a_hand_is_a_new_draw_and_a_skip_ends_the_choice) {
  const TasteTrial trial(whole_hand, "ember:3,lava:0,steam:0,skip:1", {{"picks", "2"}});
  trial.expect_taken("ember", 3 / 5.0 + 1 / 5.0 * 3 / 4);
  trial.expect_taken("rock", 1 / 5.0 + 3 / 5.0 * 1 / 2);
}

BOOST_AUTO_TEST_CASE(it_rerolls_and_banishes_only_for_what_is_above_one) {
  const auto with = [](const std::string& numbers, const char* rerolls, const char* banishes) {
    return TasteTrial(
        whole_hand, numbers,
        {{"offer_size", "1"}, {"starting_rerolls", rerolls}, {"starting_banishes", banishes}});
  };
  with("rock:1.01", "1", "0").expect_taken("rock", 1 / 4.0 + 3 / 4.0 / 3);
  with("rock:1.01", "0", "1").expect_taken("rock", 1 / 4.0 + 3 / 4.0 / 3);
  const TasteTrial content = with("#fire:0.5", "1", "1");
  content.expect_chance("rerolls_per_run", 0);
  content.expect_chance("banishes_per_run", 0);
}

BOOST_AUTO_TEST_CASE(it_does_not_banish_a_card_that_it_wants_and_cannot_take_yet) {
  constexpr std::string_view json = R"({"levels": 1, "offer_size": 1, "starting_rerolls": 0,
    "tricks": {"no-dead-picks": false}, "upgrades": [{"id": "a"}, {"id": "late", "min_level": 2}]})";
  TasteTrial(json, "a:2").expect_chance("banishes_per_run", 1 / 2.0);
  TasteTrial(json, "a:2,late:2").expect_chance("banishes_per_run", 0);
}

BOOST_AUTO_TEST_CASE(skills_are_chosen_in_proportion_and_never_skipped) {
  const TasteTrial trial(three_skills, "#fire:3,c:0,skip:100");
  trial.expect_bought("a", 1 / 4.0);
  trial.expect_bought("b", 3 / 4.0);
  TasteTrial(three_skills, "{}").expect_bought("c", 1 / 3.0);
}

BOOST_AUTO_TEST_CASE(a_skill_without_appeal_is_never_bought_even_if_it_is_free) {
  const TasteTrial trial(three_skills, "b:0,c:0", {{"levels", "5"}, {"skills.b.cost", "0"}});
  trial.expect_bought("a", 1);
  trial.expect_bought("b", 0);
  trial.expect_bought("c", 0);
  TasteTrial(three_skills, "a:0,b:0,c:0").expect_bought("a", 0);
}

BOOST_AUTO_TEST_CASE(saving_up_gives_a_wanted_skill_no_second_draw) {
  const TasteTrial trial(three_skills, "b:3,c:0", {{"levels", "4"}, {"skills.*.cost", "4"}});
  trial.expect_bought("a", 1 / 4.0);
  trial.expect_bought("b", 3 / 4.0);
}

BOOST_AUTO_TEST_CASE(it_draws_again_if_a_wanted_skill_opens_while_it_saves_for_one_that_is_not) {
  const std::vector<Override> late_b{
      {"levels", "4"}, {"skills.*.cost", "4"}, {"skills.b.min_level", "2"}};
  TasteTrial(three_skills, "b:3,c:0", late_b).expect_bought("b", 3 / 4.0);
  TasteTrial(three_skills, "a:2,b:3,c:0", late_b).expect_bought("b", 0);
  TasteTrial(three_skills, "a:0.5,c:0", late_b).expect_bought("b", 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
