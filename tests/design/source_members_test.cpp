#include "sim/design/source_members.hpp"

#include <string>
#include <vector>

#include <boost/test/unit_test.hpp>

#include "sim/design/schedule.hpp"
#include "tests/support/designs.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(source_members)

BOOST_AUTO_TEST_CASE(a_source_has_its_own_upgrades_and_the_shared_ones_in_file_order) {
  const Design design = design_from(R"({"sources": [{"id": "x"}, {"id": "y"}, {"id": "z"}],
    "upgrades": [{"id": "a", "sources": ["x"]}, {"id": "b"}, {"id": "c"},
                 {"id": "d", "sources": ["y", "x", "y"]}, {"id": "e"}, {"id": "f", "sources": ["y"]}],
    "skills": [{"id": "s"}]})");
  const SourceMembers members(design);
  std::vector<std::string> listed(design.sources.size());
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    members.for_each(source, [&](EntryIndex each) { listed[source] += design.entries[each].id; });
    for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
      BOOST_TEST(members.any_of(source, [&](EntryIndex each) { return each == upgrade; }) ==
                 belongs_to(design.entries[upgrade], source));
    }
  }
  const std::vector<std::string> expected{"bce", "abcde", "bcdef", "bce"};
  BOOST_TEST(listed == expected, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
