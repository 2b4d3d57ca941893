#include "sim/read/formats/yaml.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/read/formats/parse_error.hpp"

BOOST_AUTO_TEST_SUITE(reading_yaml)

using namespace perksim;

namespace {

using YamlCases = std::vector<std::pair<std::string, std::string>>;

Document yaml_document(const std::string& text) {
  return parse_yaml({std::make_shared<SourceFile>("a.yaml", text), {}, {}}).tree.value();
}

/// The tree as JSON, or the place and the message of its refusal.
std::string yaml_outcome(const std::string& text) {
  try {
    return to_json(to_value(Node(yaml_document(text))));
  } catch (const ParseError& error) {
    BOOST_TEST(!error.hint().empty());
    return fmt::format("{}:{} {}", error.place().line(), error.place().column(), error.message());
  }
}

void check_yaml(const YamlCases& cases) {
  for (const auto& each : cases) BOOST_TEST(yaml_outcome(each.first) == each.second);
}

}  // namespace

BOOST_AUTO_TEST_CASE(plain_scalars_have_the_core_types) {
  check_yaml({
      {"[no, on, 007, 1:30, 1_000, .inf, nan, 1e999, 0x, -, 2026-01-05]",
       R"(["no", "on", "007", "1:30", "1_000", ".inf", "nan", "1e999", "0x", "-", "2026-01-05"])"},
      {"[True, FALSE, ~, null, '', '5', \"true\"]",
       R"([true, false, null, null, "", "5", "true"])"},
      {"[+1, -.5, 0x1F, 0o17, 9007199254740993]", "[1, -0.5, 31, 15, 9007199254740993]"},
      {"[!!str 5, !!int '5', !card 5, !card {a: 1}]", R"(["5", 5, 5, {"a": 1}])"},
      {"a:\n1: x\nnull: |\n  y\n  z\n", R"({"a": null, "1": "x", "null": "y\nz\n"})"},
      {"a: 1\na: 2", R"({"a": 1, "a": 2})"},
  });
  BOOST_TEST(yaml_decimal("2.e3").value_or("") == "2.0e3");
  BOOST_TEST(!yaml_decimal("--1").has_value());
}

BOOST_AUTO_TEST_CASE(several_documents_are_a_list) {
  check_yaml({{"---\na: 1\n---\n---\na: 2\n...\n", R"([{"a": 1}, {"a": 2}])"},
              {"%YAML 1.2\n---\na: 1\n---\n", R"({"a": 1})"}});
}

BOOST_AUTO_TEST_CASE(own_keys_win_a_merge_and_then_earlier_sources) {
  check_yaml({
      {"- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- {<<: [*a, *b], x: 3}",
       R"([{"x": 1, "y": 1}, {"y": 2, "z": 2}, {"y": 1, "z": 2, "x": 3}])"},
      {"- &a {x: 1}\n- &b {<<: *a}\n- {<<: *b, '<<': 2}",
       R"([{"x": 1}, {"x": 1}, {"x": 1, "<<": 2}])"},
      {"- &n 5\n- {*n : *n}", R"([5, {"5": 5}])"},
  });
}

BOOST_AUTO_TEST_CASE(spans_are_bytes) {
  const std::string text = "\uFEFFé: \"ü😀\"\r\nb:\r\n  - k: 12\r\n";
  std::vector<std::string> written;
  for (const Token& token : yaml_document(text).tokens) {
    written.push_back(text.substr(token.offset, token.length));
  }
  BOOST_TEST(join(written, " ") == "é é \"ü😀\" b - k k 12");
}

BOOST_AUTO_TEST_CASE(each_error_is_named_at_its_own_place) {
  check_yaml({
      {"a:\n\tb: 1", "2:1 YAML does not allow a tab here"},
      {"a:\n\u00A0\u00A0b: 1", "2:1 this is a no-break space, which YAML takes for a letter"},
      {"- a: 1\n\u00A0 b: 1", "2:1 this is a no-break space, which YAML takes for a letter"},
      {"a: 1\nb:\u00A02\nc: 3", "2:3 this is a no-break space, which YAML takes for a letter"},
      {"a: 5\u00A0kg: x", "1:8 this colon is inside a value"},
      {"é: Fire: hot", "1:8 this colon is inside a value"},
      {"a: 'x\nb: 1", "1:4 this text has no closing quote"},
      {"a: [1, 2\nb: 1", "1:4 this bracket is not closed, or a comma is missing inside it"},
      {R"(a: "c:\game")", "1:7 YAML does not know this use of a backslash"},
      {"a: 1\nb:2\nc: 3", "2:1 this line has no key"},
      {"a:\n    b: 1\n  c: 2", "3:3 this does not fit with what comes before it"},
      {"a: @x", "1:4 a value cannot start with this character"},
      {"é: x\x01", "1:5 YAML does not allow this invisible character"},
      {"a: *b", R"(1:4 nothing above is marked "&b")"},
      {"a: &a [*a]", "1:8 this value holds itself"},
      {"a: &a {<<: *a}", "1:12 this value holds itself"},
      {"<<: 1", "1:1 << can only merge objects"},
      {"a: {{x}}", "1:5 this key is a list or an object"},
      {"# nothing", "1:1 the file holds no YAML value"},
      {std::string(100'000, '['), "1:101 nesting is past the limit of 100 deep"},
      {"!" + std::string(2000, 'x') + " a", "1:1 the file's tags are too many or too long"},
  });
}

BOOST_AUTO_TEST_CASE(what_aliases_and_merges_repeat_counts_toward_the_limits) {
  std::string aliases = "- &a0 " + std::string(10'000, 'x') + "\n";
  for (int i = 1; i < 60; ++i) aliases += fmt::format("- &a{} [*a{}, *a{}]\n", i, i - 1, i - 1);
  std::string merges = "- &a\n  ? " + std::string(100'000, 'x') + "\n  : 1\n- <<: [";
  for (int i = 0; i < 1000; ++i) merges += "*a, ";
  for (const std::string& text : {aliases, merges + "]"}) {
    BOOST_TEST(yaml_outcome(text).ends_with("repeats written out, is past the limit of 64 MiB"));
  }
}

BOOST_AUTO_TEST_CASE(only_nested_keys_look_like_yaml) {
  for (const char* text :
       {"# rules\r\nresearch:\r\n  - name: A\r\n    cost: 1\r\n", "---\na:\n  b: 1",
        "- id: a\n  cost: 1", "a:\n- id: b", "- {id: a}", "a: {cost: 1}", "a: # rows\n  - [1, 2]",
        "a:\n  b: [\n    1, 2\n  ]\n"}) {
    BOOST_TEST(looks_like_yaml(text), text);
  }
  for (const char* text : {"", "Note: v2\nid,weight\na,1", "# comment\nid\na", "Note: v2\nBy: me",
                           "Upgrades:\n- a\n- b", "---\nid\n---", "Upgrades:\n  id,weight\n  a,1",
                           "Meta:\n  by: me\nid,weight\na,1", "id,text:\n a,b: c",
                           "Title:\n\tid: a\tb", "Title:\nFire: hot\nIce: cold"}) {
    BOOST_TEST(!looks_like_yaml(text), text);
  }
}

BOOST_AUTO_TEST_SUITE_END()
