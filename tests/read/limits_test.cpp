#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/design/types.hpp"
#include "tests/read/reading.hpp"

namespace perksim {

namespace {

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

std::string refusal_in(const std::string& name, const std::string& bytes) {
  const auto findings = resolution_of(bytes, name).findings;
  return findings.size() == 1 ? findings[0].message : "not one finding";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_limits)

BOOST_AUTO_TEST_CASE(size_and_nesting_are_refused_by_name) {
  BOOST_TEST(refusal_in("a.csv", std::string(limits::file_bytes + 1, 'a')) ==
             "the file is past the limit of 64 MiB");
  const auto nested = [](std::size_t depth) {
    return R"({"skills": [], "_": )" + repeated("[", depth - 1) + repeated("]", depth - 1) + "}";
  };
  BOOST_TEST(findings_of(nested(100)) == "");
  BOOST_TEST(refusal_in("a.json", nested(101)) == "nesting is past the limit of 100 deep");
}

BOOST_AUTO_TEST_CASE(too_many_entries_are_refused_by_name) {
  const std::string message = "there are more entries than the limit of 200,000";
  BOOST_TEST(refusal_in("a.json", R"({"skills": [)" + repeated("{},", limits::entries + 1) +
                                      "]}") == message);
  BOOST_TEST(refusal_in("a.csv", "id\n" + repeated("a\n", limits::entries + 100)) == message);
}

BOOST_AUTO_TEST_CASE(too_many_rarities_are_one_finding_whether_stated_or_used) {
  std::string table = "id,rarity\n";
  std::string odds;
  for (std::size_t i = 0; i < limits::rarities; ++i) {
    table += std::to_string(i) + "," + std::to_string(i) + "\n";
    odds += "\"" + std::to_string(i) + "\": 1,";
  }
  BOOST_TEST(resolution_of(table, "a.csv").design.rarities.size() == limits::rarities);
  const std::string message = "there are more rarities than the limit of 64";
  BOOST_TEST(refusal_in("a.csv", table + "x,x\ny,y\nz,z\n") == message);
  BOOST_TEST(refusal_in("a.json", R"({"upgrades": [], "rarities": {"x": 1, )" + odds + "}}") ==
             message);
}

BOOST_AUTO_TEST_CASE(one_shared_string_in_every_cell_counts_each_time) {
  const std::string book =
      workbook_of({{"S", repeated(R"(<row><c t="s"><v>0</v></c></row>)", 700)}},
                  "<si><t>" + std::string(100'000, 'a') + "</t></si>");
  BOOST_TEST(refusal_in("a.xlsx", book) ==
             "the text of the workbook's cells is past the limit of 64 MiB");
}

BOOST_AUTO_TEST_CASE(every_unknown_reference_is_reported_but_suggestions_have_a_budget) {
  std::string table = "id,requires\n";
  const std::string stem(200, 'x');
  for (int i = 0; i < 300; ++i) {
    table += fmt::format("{0}{1},{0}{1}!\n", stem, i);
  }
  const auto findings = resolution_of(table, "a.csv").findings;
  BOOST_TEST_REQUIRE(findings.size() == 300U);
  BOOST_TEST(findings.front().hints[0].starts_with("did you mean"));
  BOOST_TEST(findings.back().hints[0] == "correct the id, or add the file that holds it");
}

BOOST_AUTO_TEST_CASE(tags_and_ranks_have_no_small_limit) {
  std::string tags;
  for (int i = 0; i < 300; ++i) tags += std::to_string(i) + ",";
  const Design design = design_from(R"([{"id": 1, "max_rank": 70000, "tags": [)" + tags + "]}]");
  BOOST_TEST(design.entries[0].tags.size() == 300U);
  BOOST_TEST(design.entries[0].max_rank == 70000);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
