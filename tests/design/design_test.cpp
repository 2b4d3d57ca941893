#include <boost/test/unit_test.hpp>

#include "sim/base/error.hpp"
#include "sim/design/schedule.hpp"
#include "tests/support/designs.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(design_model)

template <class List, class Index>
concept Subscripts = requires(const List& list, Index index) {
  list[index];
};

BOOST_AUTO_TEST_CASE(one_kind_of_index_does_not_pass_for_another) {
  static_assert(!std::is_convertible_v<TagIndex, EntryIndex>);
  static_assert(!std::is_convertible_v<std::uint32_t, EntryIndex>);
  static_assert(Subscripts<decltype(Design::entries), EntryIndex>);
  static_assert(!Subscripts<decltype(Design::entries), NameIndex>);

  const Design design = design_from(R"({"skills": [{"id": "a"}, {"id": "b", "provides": "c"}]})");
  const EntryIndex entry = find_entry(design, "b");
  BOOST_TEST(design.names[name_of(entry)].text == "b");
  BOOST_TEST(entry_of(name_of(entry)) == entry);
  BOOST_TEST((find_entry(design, "c") == none));
}

BOOST_AUTO_TEST_CASE(a_requirement_is_described_in_words) {
  const Design design = design_from(R"({"skills": [{"id": "a", "max_rank": 3, "tags": "x"},
    {"id": "b", "tags": "x"},
    {"id": "c", "requires": ["a:max", "b|#x:2", {"any": ["a:2", "b", "#x"], "count": 2}]}]})");
  BOOST_TEST(describe(design.entries[2].requirement) ==
             "a:max and (b or #x:2) and (2 of (a:2, b, #x))");
}

BOOST_AUTO_TEST_CASE(the_last_source_that_covers_a_level_wins) {
  const Design design = design_from(R"({"levels": 12, "upgrades": [{"id": "a"}], "sources": [
    {"id": "elite", "every": 3, "from": 4}, {"id": "boss", "levels": [2, 12]},
    {"id": "late", "from": 9, "to": 10}]})");
  std::string winners;
  for (Level level = 1; level <= 12; ++level)
    winners += std::to_string(sources_at(design, level)[0].source);
  BOOST_TEST(winners == "020001003302");
}

BOOST_AUTO_TEST_CASE(a_mistyped_policy_gets_the_nearest_name) {
  const Design design = design_from(R"({"upgrades": [{"id": "a"}], "builds": {"pyro": ["a"]}})");
  BOOST_TEST(policy_name(design, policy_named(design, "Greedy")) == "greedy");
  BOOST_CHECK_EXCEPTION(policy_named(design, "build:pyor"), Error, [](const Error& error) {
    return error.hint() == "did you mean \"build:pyro\"?";
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
