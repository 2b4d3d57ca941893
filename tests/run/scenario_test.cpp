#include "sim/run/scenario.hpp"

#include <set>

#include <boost/test/unit_test.hpp>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

using Names = std::vector<std::string>;

/// "10110", in the order of the tricks.
std::string switches_of(Tricks tricks) {
  std::string switches;
  for (const auto& trick : all_tricks) switches += tricks.*trick.is_on ? '1' : '0';
  return switches;
}

/// Of a design that has synergy off.
std::string meaning_of_scenario(std::string_view name) {
  Names parts;
  for (const auto& named : tricks_named(name, {.synergy = false})) {
    parts.push_back(named.id + "=" + switches_of(named.tricks));
  }
  return join(parts, " ");
}

std::string labels_for(const Names& names, const Names& policies) {
  return join(scenario_labels(expand_scenarios({std::make_shared<Design>()}, names, policies)),
              "; ");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(scenario_names)

BOOST_AUTO_TEST_CASE(without_starts_from_the_design_and_only_from_plain) {
  BOOST_TEST(meaning_of_scenario("designed") == "designed=11011");
  BOOST_TEST(meaning_of_scenario("plain") == "plain=00000");
  BOOST_TEST(meaning_of_scenario("without:pick-three") == "without:pick-three=01011");
  BOOST_TEST(meaning_of_scenario("only:synergy") == "only:synergy=00100");
}

BOOST_AUTO_TEST_CASE(tricks_match_in_any_spelling_and_order) {
  BOOST_TEST(meaning_of_scenario("Only:noDeadPicks+PICK_THREE") ==
             "only:pick-three+no-dead-picks=10001");
}

BOOST_AUTO_TEST_CASE(each_is_one_scenario_a_trick) {
  BOOST_TEST(meaning_of_scenario("only:each") ==
             "only:pick-three=10000 only:rarity-weights=01000 only:synergy=00100 "
             "only:reroll-banish=00010 only:no-dead-picks=00001");
}

BOOST_AUTO_TEST_CASE(the_matrix_is_every_combination_under_a_name_that_means_it) {
  std::set<std::string> combinations;
  for (const auto& named : tricks_named("matrix", {})) {
    combinations.insert(switches_of(named.tricks));
    BOOST_TEST(meaning_of_scenario(named.id) == named.id + "=" + switches_of(named.tricks));
  }
  BOOST_TEST(combinations.size() == 32U);
}

BOOST_AUTO_TEST_CASE(a_name_that_means_nothing_is_refused) {
  for (const char* name : {"", "synergy", "only:", "with:synergy", "only:synergy+", "plain:each"}) {
    BOOST_CHECK_THROW(tricks_named(name, {}), Error);
  }
}

BOOST_AUTO_TEST_CASE(labels_name_only_what_differs_and_repeats_are_dropped) {
  BOOST_TEST(labels_for({}, {}) == "designed");
  BOOST_TEST(labels_for({"plain", "designed", "plain"}, {"greedy"}) == "plain; designed");
  BOOST_TEST(labels_for({}, {"random", "greedy", "Random"}) == "random; greedy");
  BOOST_TEST(labels_for({"designed", "plain"}, {"random", "greedy"}) ==
             "designed, random; designed, greedy; plain, random; plain, greedy");
}

BOOST_AUTO_TEST_CASE(variants_are_chosen_by_name_or_all_at_once) {
  const Design design{.variants = {"mage", "knight"}};
  const std::vector<std::optional<std::string>> expected{std::nullopt, "knight", "mage"};
  BOOST_TEST((variants_named(Names{"none", "knight", "each"}, design) == expected));
  BOOST_CHECK_THROW(variants_named(Names{"rogue"}, design), Error);
  BOOST_CHECK_THROW(variants_named(Names{"each"}, Design()), Error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
