#include <boost/test/unit_test.hpp>

#include "tests/reach/path_checks.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/random_builds.hpp"

namespace perksim {
namespace {

/// Compares what the search and what play would let a player take next. Returns how many entries
/// an exclusion or a slot keeps out.
int compare_next_steps(const Holdings& holdings, const PathRules& rules, PartialPath& path) {
  Situation situation;
  for (const EntryIndex entry : holdings.owned())
    situation.owned.push_back({entry, holdings.rank(entry)});
  path.load(situation, false);
  int conflicts = 0;
  for (EntryIndex entry{0}; entry < holdings.design().entry_count(); ++entry) {
    const Blocks blocks = holdings.blocks(entry);
    const bool is_kept_out = (blocks & (block::excluded | block::slot)) != 0;
    const bool agree =
        path.conflict_of(entry).has_value() == is_kept_out &&
        rules.meets_requirement(path.taken(), entry) == ((blocks & block::requirement) == 0) &&
        (rules.shortfall(path.taken(), entry) > 0) == ((blocks & block::gate) != 0);
    if (!agree) BOOST_FAIL("play and search differ on " << holdings.design().entries[entry].id);
    conflicts += is_kept_out ? 1 : 0;
  }
  return conflicts;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(play_and_search)

BOOST_AUTO_TEST_CASE(they_allow_the_same_entries_in_every_state) {
  int conflicts = 0;
  for (int seed = 1; seed <= cases_to_try(150); ++seed) {
    const std::string json = random_build_json(seed, seed % 4, 6 - seed % 4);
    BOOST_TEST_INFO_SCOPE(json);
    // Two starting entries may exclude each other.
    Design design = design_from(json);
    if (seed % 3 == 0) design.start = {{EntryIndex{0}}, {EntryIndex{1}}};
    const Searcher searcher(design);
    const PathRules rules(searcher.bounds);
    PartialPath path(rules);
    for_every_state(design, Pace::patient, [&](const Holdings& holdings) {
      conflicts += compare_next_steps(holdings, rules, path);
    });
  }
  BOOST_TEST(conflicts > 1000);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
