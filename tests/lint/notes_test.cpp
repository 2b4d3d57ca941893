#include <set>

#include <boost/test/unit_test.hpp>

#include "sim/base/error.hpp"
#include "tests/lint/linted.hpp"
#include "tests/support/program.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(notes_and_ignores)

BOOST_AUTO_TEST_CASE(a_requirement_is_redundant_only_at_a_rank_that_another_implies) {
  const std::string base = R"({"id": "a", "max_rank": 3}, {"id": "b", "requires": "a:2"}, )";
  const std::string implied = base + R"({"id": "x", "requires": ["a", "b"]})";
  BOOST_TEST(said_about("redundant-requirement", tree_of(implied)) ==
             "\"x\" needs \"a\", which \"b\" already implies\nit can go without changing play");
  BOOST_TEST(said_about("redundant-requirement", tree_of(implied, R"("start": ["b"])")) == "");
  BOOST_TEST(said_about("redundant-requirement",
                        tree_of(base + R"({"id": "x", "requires": ["a:3", "b"]})")) == "");
  BOOST_TEST(said_about("redundant-requirement",
                        tree_of(base + R"({"id": "c"}, {"id": "x", "requires": ["a", "b|c"]})")) ==
             "");
}

BOOST_AUTO_TEST_CASE(an_exclusion_is_one_way_unless_the_other_side_names_it_or_what_it_provides) {
  BOOST_TEST(said_about("one-way-exclusion", tree_of(R"({"id": "a", "excludes": "b"}, {"id": "b"},
    {"id": "c", "provides": "n", "excludes": "d"}, {"id": "d", "excludes": "n"})")) ==
             R"("a" excludes "b", which does not say so too
if the game checks only one side, add "a" to its excludes (d.json:1))");
}

BOOST_AUTO_TEST_CASE(a_lonely_tag_is_one_slip_from_another) {
  BOOST_TEST(said_about("lonely-tag", pool_of(R"({"id": "a", "tags": ["shcok", "tier1", "ice"]},
    {"id": "b", "tags": ["shock", "tier2"]}, {"id": "c", "tags": "Shock"})")) ==
             "only \"a\" has the tag \"shcok\"\ndid you mean \"shock\" (2 entries)?");
}

BOOST_AUTO_TEST_CASE(the_tree_budget_adds_up_every_rank) {
  BOOST_TEST(
      said_about(
          "tree-budget",
          tree_of(R"({"id": "a", "cost": [1, 2, 3]}, {"id": "b", "cost": 500, "max_rank": 2})",
                  R"("levels": 10, "points_per_level": 20)")) ==
      "the whole tree costs 1,006 points; a run of 10 levels has 200, or 19% of it");
}

BOOST_AUTO_TEST_CASE(a_warning_is_silenced_by_code_or_by_id) {
  const char* skills = R"({"id": "mod:a", "cost": 9}, {"id": "b", "cost": 9})";
  BOOST_TEST(faults_in(tree_of(skills, R"("levels": 2, "ignore": ["out-of-budget:mod:a"])")) ==
             "out-of-budget:b");
  BOOST_TEST(faults_in(tree_of(skills, R"("levels": 2)"), {.ignore = {"out-of-budget"}}) == "");
}

BOOST_AUTO_TEST_CASE(an_error_is_accepted_only_by_id_and_only_for_unfinished_content) {
  const std::string tree =
      tree_of(R"({"id": "a", "requires": "later"}, {"id": "b", "requires": "a"},
    {"id": "c", "cost": -1})");
  BOOST_TEST(faults_in(tree, {.ignore = {"unknown-reference", "bad-value:c"}}) ==
             "unknown-reference:a bad-value:c");
  BOOST_TEST(faults_in(tree, {.ignore = {"unknown-reference:a"}}) == "bad-value:c");
}

BOOST_AUTO_TEST_CASE(an_unknown_code_gets_the_nearest_name) {
  BOOST_TEST(
      said_about("bad-value", tree_of(R"({"id": "a"})", R"("ignore": ["out-of-buget:a"])")) ==
      "there is no lint code \"out-of-buget\"\ndid you mean \"out-of-budget\"?");
  BOOST_CHECK_EXCEPTION(
      linted(tree_of(R"({"id": "a"})"), {.ignore = {"cylce"}}), Error,
      [](const Error& error) { return error.hint() == "did you mean \"cycle\"?"; });
}

BOOST_AUTO_TEST_CASE(conflicts_and_unreachable_entries_do_not_stop_a_simulation) {
  const std::string pool =
      R"({"id": "off", "weight": 0}, {"id": "a", "requires": "off"}, {"id": "b"},
    {"id": "c", "requires": "b", "excludes": "b"})";
  BOOST_TEST(faults_in(pool_of(pool)) == "unreachable:a exclusion-conflict:c");
  BOOST_TEST(!stops_simulation(linted(pool_of(pool)).findings));

  const Draft draft = read_bytes("d.json", pool_of(pool + R"(, {"id": "d", "requires": "d"})"));
  BOOST_TEST(faults_in({{}, stopping_errors(draft, resolve(draft))}) == "cycle:d");
  BOOST_TEST(stopping_errors(draft, resolve(draft), {.ignore = {"cycle:d"}}).empty());
}

BOOST_AUTO_TEST_CASE(each_code_has_its_own_name_an_example_and_a_row_in_the_manual) {
  const std::string manual = contents_of(project_file("docs/lint.md"));
  std::set<std::string> names;
  for (const Code* code : all_codes()) {
    const std::string name = code->name;
    BOOST_TEST(names.insert(name).second, name);
    BOOST_TEST(contains(code->explanation, "\n\n    "), name);
    BOOST_TEST(contains(manual, "| `" + name + "` | " + std::string(severity_name(code->severity))),
               name);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
