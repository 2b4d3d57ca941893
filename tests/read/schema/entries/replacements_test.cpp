#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/design/names.hpp"
#include "sim/read/describe.hpp"
#include "tests/read/reading.hpp"

namespace perksim {
namespace {

std::string second_format(const std::string& upgrades, const std::string& rules = "") {
  return R"({"format": 2, )" + rules + R"("upgrades": [)" + upgrades + "]}";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_replacements)

BOOST_AUTO_TEST_CASE(it_requires_what_it_replaces_once) {
  const auto needs_of = [](const std::string& fields) {
    const Design design =
        design_from(second_format(R"({"id": "a"}, {"id": "b"}, {"id": "c", )" + fields + "}"));
    const Requirement& all = design.entries[2].requirement;
    BOOST_TEST(all.count == std::ssize(all.parts));
    return fmt::format("{}; {}", describe(all), to_json(*describe_entries(design).find("c")));
  };
  BOOST_TEST(needs_of(R"("replaces": "b, a, b")") == R"(a and b; {"replaces": ["a", "b"]})");
  BOOST_TEST(needs_of(R"("replaces": "a", "requires": "a:2")") ==
             R"(a:2; {"requires": ["a:2"], "replaces": ["a"]})");
  BOOST_TEST(needs_of(R"("replaces": "a", "requires_any": ["a", "b"])") ==
             R"((a or b) and a; {"requires": [{"any": ["a", "b"]}], "replaces": ["a"]})");
}

BOOST_AUTO_TEST_CASE(another_provider_of_the_id_does_not_do) {
  const Design design = design_from(second_format(R"({"id": "sling"},
      {"id": "copy", "provides": "sling"}, {"id": "x", "replaces": "sling", "requires": "sling"},
      {"id": "y", "replaces": "sling"})"));
  BOOST_TEST_REQUIRE(design.names.size() == 5U);
  for (const std::size_t replacer : {2, 3}) {
    const Requirement& leaf = design.entries[replacer].requirement.parts.back();
    BOOST_TEST((leaf.is_implied && design.names[leaf.name()].is_implied));
    BOOST_TEST(holders_of(design, leaf) == std::vector{EntryIndex{0}});
    BOOST_TEST(design.entries[0].provides == std::vector{leaf.name()});
  }
  BOOST_TEST(to_json(*describe_entries(design).find("sling")) == "{}");
}

BOOST_AUTO_TEST_CASE(in_a_web_it_counts_as_a_link) {
  BOOST_TEST(links_of(second_format(R"({"id": "root", "links": ["a", "b"]}, {"id": "a"},
      {"id": "b", "replaces": "a"}, {"id": "c"}, {"id": "d", "replaces": "c"}, {"id": "e"})")) ==
             "root a<root b<root and a c d<c e<never");
  BOOST_TEST(links_of(second_format(R"({"id": "a", "unlocks_any": "c"}, {"id": "b"},
      {"id": "c", "requires_any": "b", "replaces": "gone"})")) ==
             "[unknown-reference] a b c<gone and (b or a)");
}

BOOST_AUTO_TEST_CASE(what_cannot_be_replaced_is_one_finding) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {R"({"id": "a", "replaces": "a"})", R"(error[bad-value] "a" replaces itself)"},
      {R"({"id": "a", "replaces": "b"}, {"id": "b", "replaces": "a"})",
       R"(error[bad-value] "b" replaces "a", which also replaces it)"},
      {R"({"id": 1, "replaces": 2}, {"id": 2, "replaces": 3}, {"id": 3, "replaces": 1})",
       R"(error[bad-value] "3" replaces "1", which through others replaces it)"},
      {R"({"id": "sling"}, {"id": "a", "replaces": "slign"})", R"(did you mean "sling"?)"},
      {R"({"id": "b"}, {"id": "a", "replaces": "b:2"})", "write the plain id"},
      {R"({"id": "b", "provides": "p"}, {"id": "a", "replaces": "p"})", "write the plain id"},
      {R"({"id": "b", "tags": "t"}, {"id": "a", "replaces": "#t"})", "write the plain id"}};
  for (const auto& each : cases) {
    const auto findings = resolution_of(second_format(each.first)).findings;
    BOOST_TEST(
        (findings.size() == 1 && listing_of(findings).find(each.second) != std::string::npos),
        listing_of(findings));
  }
  BOOST_TEST(findings_of(second_format(R"({"id": "a"}, {"id": "b", "replaces": "a"},
      {"id": "c", "replaces": "a"}, {"id": "d", "replaces": ["b", "c", "a"]})")) == "");
}

BOOST_AUTO_TEST_CASE(start_counts_freed_places_and_added_room_in_any_order) {
  const auto start_with = [](const std::string& start) {
    return findings_of(second_format(R"({"id": "a", "slot": "s"}, {"id": "b", "slot": "s"},
        {"id": "c", "slot": "s"}, {"id": "A", "slot": "s", "replaces": "a"},
        {"id": "bag", "changes": {"slots.s": "+1"}})",
                                     R"("start": ")" + start + R"(", )"));
  };
  for (const char* start : {"a, A", "A, a", "a, b, bag", "bag:2, a, b, c, A"})
    BOOST_TEST(start_with(start) == "", start);
  BOOST_TEST(start_with("a, b, A").find(R"(no room for "A")") != std::string::npos);
  BOOST_TEST(start_with("a, b, c, bag").find(R"("c": the slot "s" holds 2)") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
