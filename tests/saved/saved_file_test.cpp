#include "sim/saved/saved_file.hpp"

#include <algorithm>
#include <memory>

#include <boost/test/unit_test.hpp>

#include "sim/read/formats/json.hpp"
#include "tests/support/refusal.hpp"

namespace perksim {
namespace {

/// With all that could mislead a reader who only counts brackets.
constexpr std::string_view awkward_report =
    "\xEF\xBB\xBF"
    R"({"format": 1, "kind": "report", // "scenarios": [
  "design": {"scenarios": [1], "a]\"": "}\\"}, "scen\u0061rios": [ /* ] */
    {"id": "a\"]}", "list": [[], {"x": [1e3, -2,],}] /* } */}, 7,
    // {
    "text",], "seed": "1",})"
    "\r\n";

SavedFile opened(std::string text) {
  return open_saved(SavedBytes::of_text("r.json", std::move(text)), "report", 1);
}

/// The head, with the scenarios put back.
JsonValue put_together(const SavedFile& file) {
  JsonValue::Object whole = *file.head.as<JsonValue::Object>();
  for (auto& member : whole) {
    for (std::size_t i = 0; member.first == "scenarios" && i < file.scenarios.size(); ++i)
      member.second.push(file.scenarios.parse(file.scenarios.text(i)));
  }
  return whole;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(saved_files)

BOOST_AUTO_TEST_CASE(the_parts_of_a_file_are_what_the_parser_makes_of_the_whole) {
  const std::string text(awkward_report);
  const SavedFile file = opened(text);
  BOOST_TEST(file.scenarios.size() == 3U);
  BOOST_TEST((put_together(file) == read_json("r.json", text)));
}

BOOST_AUTO_TEST_CASE(a_file_that_ends_anywhere_before_its_last_brace_is_cut_off) {
  for (std::size_t size = 40; size <= awkward_report.rfind('}'); ++size) {
    BOOST_TEST(refusal_of([&] { opened(std::string(awkward_report.substr(0, size))); }) ==
                   "\"r.json\" is cut off or damaged | make it again",
               size);
  }
}

BOOST_AUTO_TEST_CASE(it_does_not_matter_where_a_block_of_the_file_ends) {
  const std::string text(awkward_report);
  const JsonValue whole = read_json("r.json", text);
  for (std::size_t first = 3; first < text.size(); ++first) {
    const auto read = [&](std::uint64_t offset, std::size_t count) {
      return text.substr(offset, offset == 0 && count > text.size() ? first : count);
    };
    BOOST_TEST((put_together(open_saved({"r.json", read}, "report", 1)) == whole), first);
  }
}

BOOST_AUTO_TEST_CASE(a_long_list_is_never_read_at_once) {
  const std::string item = R"({"id": ")" + std::string(10'000, 'x') + R"("},)";
  std::string text = R"({"format": 1, "kind": "report", "scenarios": [)";
  for (int i = 0; i < 500; ++i) text += item;
  text += "]}";
  std::size_t most_asked = 0;
  const auto read = [&](std::uint64_t offset, std::size_t count) {
    most_asked = std::max(most_asked, count);
    return text.substr(offset, count);
  };
  const SavedFile file = open_saved({"r.json", read}, "report", 1);
  BOOST_TEST(file.scenarios.size() == 500U);
  BOOST_TEST(file.scenarios.text(499) + "," == item);
  BOOST_TEST(most_asked < text.size() / 4);
  BOOST_TEST(to_json(file.head).size() < 100U);

  text[text.size() - 10] = 'y';
  BOOST_TEST(refusal_of([&] {
               file.scenarios.text(499);
             }).starts_with("\"r.json\" changed while it was being read"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
