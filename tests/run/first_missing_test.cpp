#include "sim/run/first_missing.hpp"

#include <set>

#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/setups.hpp"

namespace perksim {
namespace {

std::string missing_with(const Design& design, const std::vector<std::string>& owned) {
  Holdings holdings(design);
  holdings.reach_level(1);
  for (const std::string& id : owned) holdings.gain(find_entry(design, id));
  std::set<std::string> texts;
  for (const Requirement* step : first_missing(holdings, design.builds[0].requirement))
    texts.insert(describe(*step));
  return join(std::vector(texts.begin(), texts.end()), ", ");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(what_is_first_missing)

BOOST_AUTO_TEST_CASE(it_moves_up_each_branch_as_the_player_does) {
  const Design design = design_from(R"({"builds": {"goal": ["top"]}, "upgrades": [
    {"id": "root"}, {"id": "stem", "requires": ["root:2"]}, {"id": "side", "tags": ["x"]},
    {"id": "top", "requires": ["stem", "#x"]}]})");
  BOOST_TEST(missing_with(design, {}) == "#x, root:2");
  BOOST_TEST(missing_with(design, {"root", "side"}) == "root:2");
  BOOST_TEST(missing_with(design, {"root", "root", "side"}) == "stem");
  BOOST_TEST(missing_with(design, {"root", "root", "side", "stem"}) == "top");
  BOOST_TEST(missing_with(design, {"root", "root", "side", "stem", "top"}).empty());
}

BOOST_AUTO_TEST_CASE(of_alternatives_the_nearest_counts_even_in_a_loop) {
  const Design design = design_from(R"({"builds": {"goal": ["top"]}, "upgrades": [
    {"id": "far"}, {"id": "mid", "requires": ["far"]}, {"id": "long", "requires": ["mid|top"]},
    {"id": "near"}, {"id": "short", "requires": ["near|top"]}, {"id": "top", "requires": ["long|short"]}]})");
  BOOST_TEST(missing_with(design, {}) == "near");
  BOOST_TEST(missing_with(design, {"far", "mid"}) == "long or short");
}

// Of the runs, 0.81 never get the step and 0.09 get it too late. Tolerance: four standard errors.
BOOST_AUTO_TEST_CASE(the_holdup_is_the_step_that_most_runs_stop_at) {
  const Setup setup =
      setup_as_designed(design_from(R"({"levels": 2, "offer_size": 1, "builds": {"goal": ["prize"]},
    "upgrades": [{"id": "filler", "weight": 9}, {"id": "step", "weight": 1, "max_rank": 1},
                 {"id": "prize", "weight": 1e6, "requires": ["step"]}]})"));
  const Holdup holdup =
      find_holdups(setup, std::vector{BuildIndex{0}}, {1, 0, 10'000})[0].value_or(Holdup());
  BOOST_REQUIRE(holdup.missing != nullptr);
  BOOST_TEST(describe(*holdup.missing) == "step");
  BOOST_TEST(holdup.failures == 300);
  BOOST_TEST(std::abs(static_cast<double>(holdup.runs) / 300 - 0.9) < 0.07);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
