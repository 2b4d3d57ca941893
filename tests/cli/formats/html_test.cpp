#include "cli/formats/html/html.hpp"

#include <boost/test/unit_test.hpp>

#include "cli/formats/html/html_chart.hpp"
#include "cli/formats/html/scale.hpp"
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

}  // namespace

BOOST_AUTO_TEST_SUITE(html_format)

BOOST_AUTO_TEST_CASE(text_is_escaped_wherever_it_stands_and_never_fills_a_placeholder) {
  const std::string bad = "<x y=\"&\">{{style}}";
  const Figure figure{bad, 1, bad, bad};
  const Chart chart{Chart::Kind::dots,
                    bad,
                    bad,
                    bad,
                    {bad},
                    {},
                    false,
                    true,
                    {{bad, {}, bad, {Chart::Point{1, 0, 2, bad}}}}};
  const Comparison::Side side{
      {bad}, {{bad, {{bad, {bad}, bad, bad, {{bad}}}}}}, {{bad, figure}}, bad};
  Cell cell = rich_cell(bad, Text(bad));
  cell.small_print = bad;
  const Table table{{{bad}, {bad, Align::left, bad}, {}, {}},
                    {{bad, cell, rich_cell(bad, Badge{bad}), rich_cell(bad, figure)}},
                    bad,
                    bad,
                    bad};
  const std::string html =
      to_html({{Section{bad, bad, bad}, Gallery{{chart, Gauges{bad, bad, side.gauges}}},
                Comparison{bad, bad, bad, {side}}, table, List{{{bad, bad, {bad}, bad, {bad}}}},
                Paragraph{bad}, CommandLine{bad}, Preformatted{{bad}}},
               Verbosity::full,
               {bad, bad, bad, {bad}, {{bad, figure, bad, figure}}, bad}});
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

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
