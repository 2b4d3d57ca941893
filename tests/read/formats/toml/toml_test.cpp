#include "sim/read/formats/toml.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/read/formats/parse_error.hpp"

BOOST_AUTO_TEST_SUITE(reading_toml)

using namespace perksim;

namespace {

using TomlCases = std::vector<std::pair<std::string, std::string>>;

Document toml_document(const std::string& text) {
  return parse_toml({std::make_shared<SourceFile>("a.toml", text), {}, {}}).tree.value();
}

/// The tree as JSON, or the place and the message of the refusal.
std::string toml_outcome(const std::string& text) {
  try {
    return to_json(to_value(Node(toml_document(text))));
  } catch (const ParseError& error) {
    return fmt::format("{}:{} {}", error.place().line(), error.place().column(), error.message());
  }
}

std::string toml_times(const std::string& piece, std::size_t count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(members_keep_the_order_of_the_file) {
  BOOST_TEST(toml_outcome("z = 1\n[[u]]\nid = 'b'\nfx.y = 1\nfx.x = {q = 1, p = [2]}\n"
                          "[m.b]\n[[u]]\nid = 'a'\n[m.a]") ==
             R"({"z": 1, "u": [{"id": "b", "fx": {"y": 1, "x": {"q": 1, "p": [2]}}}, )"
             R"({"id": "a"}], "m": {"b": {}, "a": {}}})");
  BOOST_TEST(toml_outcome("") == "{}");
  BOOST_TEST(toml_outcome("a = {\n  b = 1, # one\n}") == R"({"a": {"b": 1}})");
}

BOOST_AUTO_TEST_CASE(scalars_keep_their_values) {
  BOOST_TEST(
      toml_outcome("a = [1_000, +7, 0xff, 0o17, 0b11, 9007199254740993, -2.5, 1e-1, true]") ==
      R"({"a": [1000, 7, 255, 15, 3, 9007199254740993, -2.5, 0.1, true]})");
  BOOST_TEST(toml_outcome("a = [inf, +inf, -inf, nan, 2026-01-05, 2026-01-05 07:30:00Z]") ==
             R"({"a": ["infinite", "infinite", "-inf", "nan", "2026-01-05", )"
             R"("2026-01-05 07:30:00Z"]})");
}

BOOST_AUTO_TEST_CASE(letters_of_any_script_are_not_white_space) {
  BOOST_TEST(toml_outcome("\"é я\" = \"\"\"\né\\\n  яの！\"\"\"") == R"({"é я": "éяの！"})");
}

BOOST_AUTO_TEST_CASE(marks_in_text_and_comments_count_for_nothing) {
  const std::string marks = toml_times("[{.", 200);
  BOOST_TEST(toml_outcome("# \"" + marks + "\na = '''\n" + marks + "''''\nb = '\\'") ==
             R"({"a": ")" + marks + R"('", "b": "\\"})");
}

BOOST_AUTO_TEST_CASE(spans_are_in_bytes) {
  const std::string text =
      "# 日本語の長い長い長い説明\r\n[[\"é\"]]\r\n'火'.b = [\"🎲\\n\", 1_0]\r\nc = 2.50";
  const Document document = toml_document(text);
  std::string spans;
  for (const Token& token : document.tokens) spans += text.substr(token.offset, token.length) + " ";
  BOOST_TEST(spans == R"(# "é" [ [ '火' ' b [ "🎲\n" 1_0 c 2.50 )");
}

BOOST_AUTO_TEST_CASE(each_syntax_error_is_named_at_its_own_place) {
  const TomlCases cases{
      {"a = 1\n  a = 2", "2:3 this key is given twice"},
      {"[u]\n[u]", "2:1 this table has a name that is already taken"},
      {"a = \"é\nb = 1", "1:5 this text has no closing quote"},
      {"a = [1,\n2", "1:5 the file ends before this bracket is closed"},
      {"a = [1 2]", "1:8 a comma or a closing bracket is missing before this"},
      {"a = [1,,2]", "1:8 found , where a value belongs"},
      {"a = [}]", "1:6 this is not a value that TOML can hold"},
      {"a = fire", "1:5 this is not a value that TOML can hold"},
      {"a = True", "1:5 this is not a value that TOML can hold"},
      {"a = 007", "1:5 this is not a value that TOML can hold"},
      {"a = 0x1p99999999999", "1:5 this is not a value that TOML can hold"},
      {"a = 99999999999999999999", "1:5 this number is too large for TOML"},
      {"a = 2026-13-01", "1:5 this is not a date that TOML can hold"},
      {"a = 1 b = 2", "1:7 there is more text after the value"},
      {"a =\n", "1:4 a value is missing after the ="},
      {"a", "1:2 the file ends before this key has a value"},
      {"max rank = 1", "1:5 an = is missing after the key"},
      {R"(a = "c:\data")", "1:9 this text holds a backslash or a character that TOML forbids"},
      {"[my table]", "1:5 this is not a table's header"},
      {"[=]", "1:2 a key belongs here"},
      {"// note", "1:1 a key or a [table] belongs here"},
      {"a = 1\rb = 2", "1:6 this line ends in a way that TOML forbids"},
      {std::string("a = 1\0", 6), "1:6 the file holds a zero byte, so it is not text"},
  };
  for (const auto& each : cases) BOOST_TEST(toml_outcome(each.first) == each.second);
}

BOOST_AUTO_TEST_CASE(what_would_cost_too_much_is_refused_first) {
  const std::string too_deep = " nesting is past the limit of 100 deep";
  BOOST_TEST(toml_outcome(toml_times("a.", 99) + "a = 1").starts_with("{"));
  BOOST_TEST(toml_outcome(toml_times("a.", 100'000) + "a = 1") == "1:200" + too_deep);
  BOOST_TEST(toml_outcome("[" + toml_times("a.", 100'000) + "a]") == "1:199" + too_deep);
  BOOST_TEST(toml_outcome("a = " + toml_times("[", 100'000)) == "1:104" + too_deep);
  BOOST_TEST(toml_outcome("a = [" + toml_times("1,", 2'000'000) + "]")
                 .ends_with("more than the limit of 2,000,000 keys and values for TOML"));
  BOOST_TEST(toml_outcome(toml_times("[[u]]\na.b = 1\n", 100'000))
                 .ends_with("too many dotted keys and nested tables to read in good time"));
}

BOOST_AUTO_TEST_CASE(json_and_tables_do_not_look_like_toml) {
  for (const char* text : {"a = 1", "# c\r\n\r\n[[u]]\r\nid = \"a\" # c\r\n",
                           "[a.'b c']\n[d]\ne.f=[\n", "a = true\n", "a = '''\n"}) {
    BOOST_TEST(looks_like_toml(text), text);
  }
  for (const char* text : {"", "[1]", "[[1]]\n", "[\"a\"]", "[\n\"a = 1\"\n]", "\"a = 1\"",
                           "id,name", "a = 1,b = 2", "a=1;b", "a=1\tb", "[id],[name]\na = 1",
                           "a = \"x\",b", "#,id\n1,a", "[section]\nname = plain words"}) {
    BOOST_TEST(!looks_like_toml(text), text);
  }
}

BOOST_AUTO_TEST_SUITE_END()
