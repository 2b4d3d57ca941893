#include <array>

#include <boost/test/unit_test.hpp>

#include "cli/views/tricks/sample_hands.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"
#include "tests/support/random_design.hpp"

namespace perksim::cli {
namespace {

std::string random_actions(Random& random) {
  constexpr std::array actions{"level",  "level",     "open", "pick #1", "pick #1", "pick #2",
                               "reroll", "banish #1", "skip", "reset",   "state"};
  std::string script;
  for (int line = 0; line < 80; ++line) {
    script.append(actions.at(random.below(actions.size()))).append("\n");
  }
  return script;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(views_of_random_designs, Scratch)

BOOST_AUTO_TEST_CASE(every_choice_that_a_level_earns_is_shown_or_dropped) {
  Random random(31);
  int levels_with_several = 0;
  for (int round = 0; round < 40; ++round) {
    write("game.json", random_design_text(random, 12, 3));
    BOOST_TEST_INFO_SCOPE(read("game.json"));
    const ParsedJson replay(run({"replay", "game.json", "--run", "1", "--format", "json"}).out);
    double owed = 0;
    for (const auto& event : replay["events"].items()) {
      const std::string kind = event["event"].text();
      if (kind == "offer" || kind == "nothing-to-offer") --owed;
      if (kind != "level") continue;
      BOOST_TEST(owed == 0);
      owed = event.has("choices") ? event["choices"].number() : 1;
      levels_with_several += owed > 1 ? 1 : 0;
    }
    BOOST_TEST(owed == 0);
  }
  BOOST_TEST(levels_with_several > 0);
}

BOOST_AUTO_TEST_CASE(each_page_is_written_with_no_undefined_number) {
  Random random(32);
  for (int round = 0; round < 15; ++round) {
    write("game.json", random_design_text(random, 12, 3));
    BOOST_TEST_INFO_SCOPE(read("game.json"));
    for (const Ran& ran :
         {run({"play", "game.json"}, random_actions(random)),
          run({"replay", "game.json", "--run", "1", "--policy", "greedy"}),
          run({"run", "game.json", "--runs", "20", "--policy", "synergy", "--format", "html"})}) {
      BOOST_TEST(ran.exit_code == 0, ran.err);
      BOOST_TEST(!contains(ran.out, "nan%"));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_sample_choice_holds_no_hand_of_another_choice_of_its_level) {
  write("game.json",
        R"({"levels": 1, "sources": [{"id": "urn", "extra": true}], "upgrades": [{"id": "a"}]})");
  const Setup setup{
      std::make_shared<const Design>(design_from_file((path() / "game.json").string()))};
  const auto choices = choices_of_run(setup, 1, 1);
  BOOST_TEST_REQUIRE(choices.size() == 2U);
  BOOST_TEST_REQUIRE(choices[0].hands.size() == 1U);
  BOOST_TEST_REQUIRE(choices[1].hands.size() == 1U);
  BOOST_TEST(choices[0].hands[0].source == level_up_source);
  BOOST_TEST(setup.design->sources[choices[1].hands[0].source].id == "urn");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
