#include <boost/test/unit_test.hpp>

#include "cli/formats/html/html.hpp"
#include "cli/formats/markdown.hpp"
#include "cli/formats/terminal.hpp"
#include "tests/support/program.hpp"

namespace perksim::cli {
namespace {

/// Seven rows, with a column of each kind.
Page numbers_page(Verbosity verbosity) {
  Page page{.verbosity = verbosity};
  TableBuilder table(verbosity, 7, page.choose(RowLimit{.most = 4, .first = 2, .last = 1}, {}));
  table.add_column({"shared"}, [](std::size_t row) { return std::to_string(row); });
  table.add_detail_column({"detail"}, [](std::size_t /*row*/) { return "d"; });
  table.add_stand_in_column({"stand-in"}, [](std::size_t /*row*/) { return "s"; });
  page.add(table.build({std::to_string(table.omitted_rows()) + " more"}));
  return page;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(page_model)

BOOST_AUTO_TEST_CASE(a_brief_table_keeps_its_ends_and_its_stand_ins) {
  BOOST_TEST(to_terminal(numbers_page(Verbosity::brief), {}) ==
             "shared  stand-in\n0       s\n1       s\n4 more\n6       s\n");
}

BOOST_AUTO_TEST_CASE(a_full_table_keeps_every_row_and_its_details) {
  const std::string html = to_html(numbers_page(Verbosity::full));
  BOOST_TEST(contains(html, ">shared</th><th scope=\"col\">detail</th></tr>"));
  BOOST_TEST(contains(html, "<tr><td>3</td><td>d</td></tr>"));
}

BOOST_AUTO_TEST_CASE(a_brief_page_never_computes_its_details) {
  Page page;
  page.add_detail([]() -> Block { throw std::logic_error("computed"); });
  BOOST_TEST(page.blocks.empty());
}

BOOST_AUTO_TEST_CASE(text_formats_skip_what_they_cannot_draw) {
  const Table table{.columns = {{"a", Align::left, "long"}},
                    .rows = {{rich_cell("b", Badge{"rich"})}},
                    .title = "title"};
  const Page page{
      {Section{"name", "section"}, Gallery{{Chart(), Gauges(), table}}, Comparison(), SvgImage()}};
  BOOST_TEST(to_terminal(page, {}) == "a\nb\n");
  BOOST_TEST(to_markdown(page) == "| a |\n| --- |\n| b |\n");
}

BOOST_AUTO_TEST_CASE(
    html_sorts_sections_by_placement_joins_those_of_one_name_and_drops_empty_ones) {
  const Section late{"Late", "Late", {}, Section::Placement::late};
  const std::string html =
      to_html({{late, Paragraph{"one"}, Section{"Empty", "Empty"}, Heading{"unseen"},
                Section{"Early", "Early"}, Paragraph{"two"}, late, Paragraph{"three"}}});
  BOOST_TEST(
      contains(html, R"(<a href="#section-1">Early</a><a href="#section-2">Late</a></div>)"));
  BOOST_TEST(contains(html, R"(<h2>Late</h2><div class="panel"><p>one</p><p>three</p></div>)"));
  BOOST_TEST(!contains(html, "unseen"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
