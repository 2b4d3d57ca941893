#include "cli/formats/html/html.hpp"

#include <boost/test/unit_test.hpp>

#include "cli/formats/html/html_chart.hpp"
#include "cli/formats/html/private_paths.hpp"
#include "cli/formats/html/scale.hpp"
#include "cli/formats/html/table_labels.hpp"
#include "sim/base/text.hpp"
#include "tests/support/program.hpp"

// These tests read the HTML as text. scripts/check-pictures tests what a browser makes of it.

namespace perksim::cli {
namespace {

std::string ticks_of(const Scale& scale) {
  std::vector<std::string> texts;
  texts.reserve(scale.ticks.size());
  for (const double tick : scale.ticks) texts.push_back(tick_text(tick));
  return join(texts, " ");
}

Cell cell_that_means(std::string_view meaning) {
  return rich_cell("1", Figure{.text = "1", .value = 1, .measure = {meaning}});
}

/// The text as a page shows it after `hide_paths`.
std::string without_paths(const std::string& text, const PrivatePaths& paths) {
  Page page{{CommandLine{text}}};
  hide_paths(page, paths);
  return std::get<CommandLine>(page.blocks[0]).line;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(html_format)

BOOST_AUTO_TEST_CASE(text_is_escaped_wherever_it_stands_and_never_fills_a_placeholder) {
  const std::string bad = "<x y=\"&\">{{style}}";
  const Figure figure{bad, 1, bad, bad, {bad, bad}};
  const Chart chart{Chart::Kind::dots,
                    bad,
                    bad,
                    bad,
                    {bad},
                    {},
                    false,
                    true,
                    {{bad, {}, bad, {Chart::Point{1, 0, 2, bad, {bad}}}}}};
  const Comparison::Side side{
      {bad}, {{bad, {{bad, {bad}, bad, bad, {{bad}}}}}}, {{bad, figure}}, bad, bad};
  Cell cell = rich_cell(bad, Text(bad));
  cell.small_print = cell.keywords = bad;
  const Table table{{{bad}, {bad, Align::left, bad, bad}, {}, {}},
                    {{bad, cell, rich_cell(bad, Badge{bad}), rich_cell(bad, figure)}},
                    bad,
                    bad,
                    bad};
  const std::string html = to_html(
      {{Section{bad, bad, bad}, Gallery{{chart, Gauges{bad, bad, side.gauges}}},
        Comparison{bad, bad, {{bad, {side}, bad}}}, table, List{{{bad, bad, {bad}, bad, {bad}}}},
        Paragraph{bad}, CommandLine{bad}, Preformatted{{bad}}},
       Verbosity::full,
       {bad, bad, bad, {bad}, {{bad, figure, bad, figure}}, bad, {{bad, bad}}}});
  BOOST_TEST(contains(html, "<h1>&lt;x y=&quot;&amp;&quot;&gt;{{style}}</h1>"));
  BOOST_TEST(!contains(html, "<x"));
  BOOST_TEST(!contains(html, "y=\"&"));
}

BOOST_AUTO_TEST_CASE(axes_have_round_ticks_even_for_one_value) {
  BOOST_TEST(ticks_of(round_scale(0, 0.83)) == "0 0.2 0.4 0.6 0.8 1");
  BOOST_TEST(ticks_of(round_scale(0, 0.3)) == "0 0.1 0.2 0.3");
  BOOST_TEST(ticks_of(round_scale(-12'000, 31'000)) == "-20k -10k 0 10k 20k 30k 40k");
  BOOST_TEST(ticks_of(round_scale(0, 0)) == "0 0.2 0.4 0.6 0.8 1");
  BOOST_TEST(ticks_of(round_scale(50, 50)) == "44 46 48 50 52 54 56");
  BOOST_TEST(ticks_of(tight_scale(1, 30, true)) == "5 10 15 20 25 30");
  BOOST_TEST(ticks_of(tight_scale(1, 3, true)) == "1 2 3");
}

BOOST_AUTO_TEST_CASE(the_interval_of_what_hardly_happened_does_not_fill_its_chart) {
  const auto top_tick_is_5_percent = [](double value) {
    const Chart chart{.x_names = {"1"},
                      .xs = {1},
                      .is_percent = true,
                      .series = {{.points = {Chart::Point{value, 0, 0.005}}}}};
    return contains(html_of(chart).source(), ">5%</text>");
  };
  BOOST_TEST(top_tick_is_5_percent(0.001));
  BOOST_TEST(!top_tick_is_5_percent(0.004));
}

BOOST_AUTO_TEST_CASE(the_naming_columns_are_the_fewest_that_tell_the_rows_apart) {
  const auto naming = [](std::vector<std::vector<Cell>> rows) {
    return count_naming_columns({{{}, {}, {}, {}}, std::move(rows)});
  };
  const Cell figure = cell_that_means("");
  BOOST_TEST(naming({{"a", "x", figure}, {"b", "x", figure}}) == 1U);
  BOOST_TEST(naming({{"a", "x", figure}, {"a", "y", figure}}) == 2U);
  BOOST_TEST(naming({{"a", "x", figure}, {"", "y", figure}}) == 2U);
  BOOST_TEST(naming({{"a", "x", "1", figure}, {"a", "x", "2", figure}}) == 3U);
  BOOST_TEST(naming({{"a", "x", figure}, {"a", "x", figure}}) == 1U);
}

BOOST_AUTO_TEST_CASE(a_meaning_stands_with_the_column_the_row_or_the_table_that_has_it) {
  const Cell speed = cell_that_means("how fast");
  const Cell mass = cell_that_means("how heavy");
  const Glossary glossary{{"old", "before the edit"}};
  const auto labels = [&](std::vector<std::vector<Cell>> rows) {
    return explain_labels({{{"name"}, {"old"}, {"second"}}, std::move(rows)}, glossary);
  };
  BOOST_TEST(contains(labels({{"a", speed, mass}, {"b", speed, mass}}).key.html().source(),
                      "<dt>second</dt><dd>how heavy</dd>"));
  const TableLabels by_row = labels({{"a", speed, speed}, {"b", mass, mass}, {"c", mass, mass}});
  BOOST_TEST(join(by_row.of_rows, "|") == "how fast||");
  BOOST_TEST(contains(by_row.key.html().source(), "<dt>old</dt><dd>before the edit</dd>"));
  BOOST_TEST(contains(by_row.key.html().source(), "<dt>b, and the like</dt><dd>how heavy</dd>"));
  BOOST_TEST(labels({{"a", mass, mass}, {"b", mass, mass}}).of_table == "how heavy");
}

BOOST_AUTO_TEST_CASE(paths_lose_their_folders_and_other_slashes_stay) {
  const PrivatePaths home{{"/home/ann/it's mine/game.json", "/home/ann/pack/"},
                          {"/home/ann/pack/cards/a.csv", R"(C:\Users\ann\b.csv)"},
                          {"/home/ann/work"}};
  BOOST_TEST(without_paths(R"(perksim run '/home/ann/it'\''s mine/game.json' /home/ann/pack/)",
                           home) == "perksim run game.json pack/");
  BOOST_TEST(without_paths(R"(see (/home/ann/pack/cards/a.csv:3), C:\Users\ann\b.csv:4)", home) ==
             "see (a.csv:3), b.csv:4");
  BOOST_TEST(without_paths(R"(no file "/home/bob/x/y.json" at HEAD:/home/ann/work/z)", home) ==
             R"(no file "y.json" at HEAD:z)");
  BOOST_TEST(without_paths("odds 50/40/10, fire/ice, /dance and a/home/b", home) ==
             "odds 50/40/10, fire/ice, /dance and a/home/b");
  const std::vector<std::string> two{"secret/rules.json", "secret/data/cards.csv"};
  BOOST_TEST(without_paths(join(two, " "), {two, two}) == "rules.json data/cards.csv");
  BOOST_TEST(without_paths("a.json ../ann/b.json", {{"a.json", "../ann/b.json"}}) ==
             "a.json b.json");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
