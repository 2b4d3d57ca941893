#include <boost/test/unit_test.hpp>

#include "cli/formats/csv.hpp"
#include "cli/formats/markdown.hpp"
#include "cli/formats/terminal.hpp"
#include "sim/base/random.hpp"
#include "sim/base/text.hpp"
#include "tests/support/program.hpp"

namespace perksim::cli {
namespace {

std::string random_words(Random& random) {
  const std::vector<std::string> pieces{"a",    "word", " ",    " ",
                                        "火炎", "é",    "\x1b", "averylongunbrokenname"};
  std::string text;
  for (auto count = random.below(12); count > 0; --count) {
    text += pieces[random.below(pieces.size())];
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(text_formats)

BOOST_AUTO_TEST_CASE(a_table_aligns_wide_characters) {
  const Table table{{{"name"}, {"share", Align::right}}, {{"火炎", "5%"}, {"ember", "12.5%"}}};
  BOOST_TEST(to_terminal(Page{{Heading{"Cards"}, table}}, {}) ==
             "Cards\n"
             "  name   share\n"
             "  火炎      5%\n"
             "  ember  12.5%\n");
}

BOOST_AUTO_TEST_CASE(a_table_too_wide_continues_below_with_its_first_column) {
  const Table table{
      {{"id"}, {"first", Align::right}, {"second", Align::right}, {"third", Align::right}},
      {{"x", "1", "2", "3"}}};
  BOOST_TEST(to_terminal(Page{{table}}, {.width = 20}) ==
             "id  first  second\nx       1       2\n\nid  third\nx       3\n");
}

BOOST_AUTO_TEST_CASE(any_table_fits_the_page_and_keeps_its_text) {
  Random random(7);
  for (int trial = 0; trial < 60; ++trial) {
    Table table{.rows = std::vector<std::vector<Cell>>(3)};
    std::ptrdiff_t letters = 0;
    for (auto x = random.below(12) + 1; x > 0; --x) {
      table.columns.push_back({random_words(random), x % 2 == 0 ? Align::left : Align::right});
      for (auto& row : table.rows) {
        row.emplace_back(random_words(random));
        letters += std::ranges::count(row.back().text.unstyled(), 'w');
      }
    }
    const std::string printed = to_terminal(Page{{Heading{"T"}, table}}, {});
    for (const auto& line : lines_of(printed)) BOOST_TEST(display_width(line) <= 100);
    BOOST_TEST(std::ranges::count(printed, 'w') >= letters);
    BOOST_TEST(!contains(printed, "\x1b"));
  }
}

BOOST_AUTO_TEST_CASE(a_paragraph_wraps_but_what_is_to_be_typed_does_not) {
  const Page page{{Paragraph{"one two three " + code("--set a=1") + " four"},
                   CommandLine{"perksim run a-long-name.json"}}};
  BOOST_TEST(to_terminal(page, {.width = 20}) ==
             "one two three\n--set a=1 four\n  perksim run a-long-name.json\n");
}

BOOST_AUTO_TEST_CASE(only_styles_become_escape_sequences) {
  const Text text = strong("a\x1b[2Jb") + "\n";
  BOOST_TEST(to_terminal(text, {.colour = true}) == "\x1b[1ma\\u001b[2Jb\x1b[0m\\n");
  BOOST_TEST(to_terminal(text, {}) == "a\\u001b[2Jb\\n");
}

BOOST_AUTO_TEST_CASE(a_bar_shows_any_share_above_nothing) {
  const Table table{{{}}, {{bar(0, "none")}, {bar(1e-9)}, {bar(0.0625)}}};
  BOOST_TEST(to_terminal(Page{{table}}, {}) == "none\n▏\n█▌\n");
}

BOOST_AUTO_TEST_CASE(text_cannot_become_markdown) {
  const Table table{{{"a|b"}, {"n", Align::right}},
                    {{"<img src=x> [y](https://z) *b* _i_ a_b"}, {code("`|`")}}};
  BOOST_TEST(to_markdown({{Heading{"# x\ny"}, Paragraph{"1. one"}, Paragraph{"- two"}, table,
                           Preformatted{{"```"}}}}) ==
             "## \\# x\\\\ny\n\n"
             "1\\. one\n\n"
             "\\- two\n\n"
             "| a\\|b | n |\n"
             "| --- | ---: |\n"
             "| \\<img src=x\\> \\[y\\](https\\://z) \\*b\\* \\_i\\_ a_b |  |\n"
             "| `` `\\|` `` |  |\n\n"
             "````\n```\n````\n");
}

BOOST_AUTO_TEST_CASE(text_cannot_become_a_formula_but_numbers_stay_numbers) {
  BOOST_TEST(
      to_csv({{"=1+1", " @x", "-2", -2, 0.1, JsonValue(), true}, {"a,\"b\"", "c;=d", "e\r\nf"}}) ==
      "'=1+1,' @x,'-2,-2,0.1,,true\n\"a,\"\"b\"\"\",\"c;=d\",e\\u000d\\nf\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
