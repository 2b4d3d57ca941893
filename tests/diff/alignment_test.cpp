#include "sim/diff/alignment.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/study/affected_players.hpp"
#include "tests/support/pity_chain.hpp"

namespace perksim {
namespace {

/// A design in which a replacement, a source and a change with the path `target` name one upgrade.
Setup setup_naming(const std::string& id, const std::string& target, bool is_first = true) {
  const std::string named = fmt::format(R"({{"id": "{}", "max_rank": 2}})", id);
  const std::string others = fmt::format(
      R"({{"id": "axe-2", "replaces": "{0}"}}, {{"id": "copy", "provides": "axe-2"}},
         {{"id": "axe-3", "replaces": "axe-2", "changes": {{"upgrades.{1}.weight": "*9"}}}})",
      id, target);
  return scenario_of(fmt::format(R"({{"format": 2, "upgrades": [{}, {}], "builds": {{"b": "{}"}},
                                     "sources": [{{"id": "s", "extra": true, "requires": "{}"}}]}})",
                                 is_first ? named : others, is_first ? others : named, id, id))
      .setup;
}

std::array<Setup, 2> aligned_pair(const Setup& before, const Setup& after) {
  Setup reordered = in_order_of(*before.design, after);
  Setup renamed = with_ids_of(*reordered.design, before);
  return {std::move(renamed), std::move(reordered)};
}

/// The labels of builds are the names of metrics, and so no renaming of an entry keeps them.
bool alike_but_for_builds(const Setup& before, const Setup& after) {
  std::array<Setup, 2> pair = aligned_pair(before, after);
  for (Setup& setup : pair) {
    Design design = *setup.design;
    design.builds.clear();
    setup.design = std::make_shared<const Design>(std::move(design));
  }
  return play_alike(pair[0], pair[1]);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(alignment)

BOOST_AUTO_TEST_CASE(a_renamed_and_moved_entry_is_followed_through_every_key) {
  BOOST_TEST(
      alike_but_for_builds(setup_naming("axe-1", "axe-1"), setup_naming("club", "club", false)));
  BOOST_TEST(
      alike_but_for_builds(setup_naming("axe-1", "axe-*"), setup_naming("axe-0", "axe-*", false)));
  BOOST_TEST(!alike_but_for_builds(setup_naming("axe-1", "axe-1"), setup_naming("club", "copy")));
}

BOOST_AUTO_TEST_CASE(a_renaming_that_takes_an_upgrade_out_of_a_glob_is_an_edit) {
  const Setup before = setup_naming("axe-1", "axe-*");
  const Setup after = setup_naming("club", "axe-*");
  BOOST_TEST(!alike_but_for_builds(before, after));
  const std::array<Setup, 2> pair = aligned_pair(before, after);
  BOOST_TEST((affected_players(pair[0], pair[1]).others.at(0).stake == Stake::path));
}

BOOST_AUTO_TEST_CASE(the_order_of_an_entrys_changes_is_no_edit) {
  const auto setup_with = [](const char* changes) {
    return scenario_of(R"({"upgrades": [{"id": "a"}, {"id": "b"}]})",
                       {{"upgrades.a.changes", changes}})
        .setup;
  };
  BOOST_TEST(play_alike(setup_with("upgrades.b.weight:*2, offer_size:+1"),
                        setup_with("offer_size:+1, upgrades.b.weight:*2")));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
