#include "sim/read/formats/json.hpp"

#include <boost/test/unit_test.hpp>

#include "tests/read/reading.hpp"

BOOST_AUTO_TEST_SUITE(reading_json)

using namespace perksim;

BOOST_AUTO_TEST_CASE(comments_and_trailing_commas_are_skipped_but_not_inside_text) {
  const JsonValue value =
      read_json("a.json", "// top\r{\"a//\": [1, 2.5, /* , */ ], \"b\\\"\": \"/*,]\\u00e9\",}");
  BOOST_TEST(to_json(value) == R"({"a//": [1, 2.5], "b\"": "/*,]é"})");
}

BOOST_AUTO_TEST_CASE(whole_numbers_keep_all_64_bits) {
  BOOST_TEST(*read_json("a.json", "9007199254740993").as<std::int64_t>() == 9007199254740993);
}

BOOST_AUTO_TEST_CASE(each_syntax_error_is_named_at_its_own_place) {
  const NamedTexts cases{
      {"{\"a\": 1\n \"b\": 2}", R"(2:2 error[syntax] a comma is missing before "b")"},
      {R"({"é" 1})", "1:6 error[syntax] a colon is missing after the key"},
      {R"({"a": [1})", "1:9 error[syntax] found } where a comma or ] belongs"},
      {R"({"a": [1)", "1:7 error[syntax] the file ends before this bracket is closed"},
      {R"({"a": })", "1:7 error[syntax] found } where a value belongs"},
      {"[1,,2]", "1:4 error[syntax] found , where a value belongs"},
      {"[,]", "1:2 error[syntax] found , where a value belongs"},
      {"{a: 1}", R"(1:2 error[syntax] "a" is not JSON)"},
      {"[True]", R"(1:2 error[syntax] "True" is not JSON)"},
      {"[12px]", R"(1:2 error[syntax] "12px" is not JSON)"},
      {"[007]", R"(1:2 error[syntax] "007" is not a number that JSON can hold)"},
      {"[1e999]", R"(1:2 error[syntax] "1e999" is not a number that JSON can hold)"},
      {"[\"a\n]", "1:2 error[syntax] this text has no closing quote on its line"},
      {"[] []", "1:4 error[syntax] there is more text after the end of the JSON"},
      {"[] /* ", "1:4 error[syntax] this comment never ends"},
      {" // nothing", "1:1 error[syntax] the file holds no JSON value"},
      {std::string("[1,2,3,4,5,6]\0", 14),
       "1:14 error[syntax] the file holds a zero byte, so it is not text"},
  };
  for (const auto& each : cases) BOOST_TEST(outcome_of("a.json", each.first) == each.second);
}

BOOST_AUTO_TEST_CASE(a_repeated_key_is_an_error_only_if_it_is_read) {
  BOOST_TEST(outcome_of("a.json", R"({"upgrades": [{"id": "a", "icon": 1, "icon": 2}]})") ==
             R"(1:38 warning[duplicate-key] "icon" is given twice)");
  for (const char* json :
       {R"({"upgrades": [{"id": "a", "max_rank": 1, "maxRank": 2}]})",
        R"({"upgrades": [{"id": "a", "tags": "x", "tags": "y"}]})",
        R"({"upgrades": [{"id": "a", "id": "b"}]})", R"({"upgrades": {"a": {}, "a": {}}})",
        R"({"levels": 1, "levels": 1, "skills": []})", R"({"skills": [], "skills": []})",
        R"({"rarities": {"a": 1, "a": 2}, "skills": []})",
        R"({"slots": {"a": 1, "A": 2}, "skills": []})",
        R"({"tricks": {"synergy": true, "synergy": false}, "skills": []})",
        R"({"variants": {"v": {"levels": 1, "levels": 2}}, "skills": []})"}) {
    const auto findings = resolution_of(json).findings;
    BOOST_TEST_REQUIRE(findings.size() == 1U, json);
    BOOST_TEST(findings[0].code->name == "duplicate-key");
    BOOST_TEST((findings[0].severity == Severity::error), json);
  }
}

BOOST_AUTO_TEST_SUITE_END()
