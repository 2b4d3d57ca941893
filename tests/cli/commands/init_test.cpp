#include <boost/test/unit_test.hpp>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

BOOST_AUTO_TEST_SUITE(init_command)

using namespace perksim;

BOOST_AUTO_TEST_CASE(each_starter_lints_clean_and_runs) {
  for (const std::string kind : {"pool", "tree", "both"}) {
    const Scratch scratch;
    BOOST_TEST(scratch.run({"init", kind, "game.json"}).exit_code == 0);
    const Ran lint = scratch.run({"lint", "game.json", "--strict", "--format", "json"});
    BOOST_TEST(lint.exit_code == 0, lint.out);
    BOOST_TEST(lint.err == "");
    BOOST_TEST((ParsedJson(lint.out)["upgrades"].number() > 0) == (kind != "tree"));
    BOOST_TEST((ParsedJson(lint.out)["skills"].number() > 0) == (kind != "pool"));
    BOOST_TEST(scratch.run({"run", "game.json", "--runs", "20"}).exit_code == 0);
  }
}

BOOST_AUTO_TEST_CASE(never_overwrites_a_file) {
  const Scratch scratch;
  scratch.write("design.json", "mine");
  const Ran ran = scratch.run({"init"});
  BOOST_TEST(ran.exit_code == 2);
  BOOST_TEST(contains(ran.err, "\"design.json\" exists, and init never overwrites a file"));
  BOOST_TEST(scratch.read("design.json") == "mine");
}

BOOST_AUTO_TEST_CASE(a_dash_prints_the_starter_and_a_mistyped_kind_writes_nothing) {
  const Scratch scratch;
  BOOST_TEST(scratch.run({"init", "-", "tree"}).out ==
             contents_of(project_file("data/starters/tree.json")));
  BOOST_TEST(contains(scratch.run({"init", "pol"}).err, "did you mean \"pool\"?"));
  BOOST_TEST(scratch.files().empty());
}

BOOST_AUTO_TEST_SUITE_END()
