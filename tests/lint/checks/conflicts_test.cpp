#include <boost/test/unit_test.hpp>

#include "tests/support/linted.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(conflict_checks)

BOOST_AUTO_TEST_CASE(an_entry_cannot_exclude_what_it_needs_however_indirectly) {
  BOOST_TEST(
      messages_of("exclusion-conflict", tree_of(R"({"id": "vow"}, {"id": "monk", "requires": "vow"},
    {"id": "duel", "requires": "monk", "excludes": "vow"}, {"id": "fame", "requires": "duel"})")) ==
      R"("duel" needs "vow", which it excludes
this also blocks 1 skill: "fame"
remove the exclusion (d.json:2), or one of the requirements involved)");
}

BOOST_AUTO_TEST_CASE(a_conflict_of_its_own_is_found_behind_another_error) {
  BOOST_TEST(problems_in(tree_of(R"({"id": "loop", "requires": "loop"}, {"id": "a"},
    {"id": "x", "requires": ["loop", "a"], "excludes": "a"})")) ==
             "cycle:loop exclusion-conflict:x");
}

BOOST_AUTO_TEST_CASE(a_starting_entry_blocks_what_it_excludes) {
  const char* skills = R"({"id": "orc", "excludes": "elf"}, {"id": "elf"})";
  BOOST_TEST(messages_of("exclusion-conflict", tree_of(skills, R"("start": ["orc"])")) ==
             R"("elf" cannot be owned with "orc", and every run starts with "orc"
remove the exclusion (d.json:1), or take "orc" out of "start")");
  BOOST_TEST(problems_in(tree_of(
                 skills, R"("start": ["orc"], "variants": {"v": {"start": ["elf"]}})")) == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
