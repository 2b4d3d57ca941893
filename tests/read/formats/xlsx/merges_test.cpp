#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "sim/read/formats/formats.hpp"
#include "tests/read/reading.hpp"

namespace perksim {
namespace {

/// The table with commas between its cells and a bar between its rows.
std::string filled_in(const std::vector<std::string>& lines, const std::string& ranges) {
  const ParsedFile file =
      parse_file("b.xlsx", workbook_of({{"S", sheet_rows(lines) + merges_of(ranges)}}));
  const Document& table = file.tables.at(0).document;
  std::vector<std::string> rows;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    std::vector<std::string> cells;
    for (const Node cell : cells_of(table, row)) {
      cells.resize(cell.column());
      cells.back() = cell.text();
    }
    rows.push_back(join(cells, ","));
  }
  return join(rows, "|");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_merges)

BOOST_AUTO_TEST_CASE(a_block_gets_the_value_of_its_first_cell) {
  BOOST_TEST(filled_in({"A,B,C", "1,x", "2", "3"}, "B2:C3") == "A,B,C|1,x,x|2,x,x|3");
  BOOST_TEST(filled_in({"A,B", "1,x", "2,hidden"}, "B2:B3") == "A,B|1,x|2,x");
  BOOST_TEST(filled_in({"A,B", "1", "2"}, "B2:B3") == "A,B|1|2");
}

BOOST_AUTO_TEST_CASE(a_range_makes_no_rows_or_columns_of_its_own) {
  BOOST_TEST(filled_in({"A,B,C", "1,x", "", "2"}, "B2:XFD1048576") == "A,B,C|1,x,x|2,x,x");
}

BOOST_AUTO_TEST_CASE(of_ranges_that_overlap_the_first_counts) {
  BOOST_TEST(filled_in({"A,B,C", "1,,x", "2,y", "3"}, "B3:C4 C2:C4 C2:C3") ==
             "A,B,C|1,,x|2,y,x|3,,x");
}

BOOST_AUTO_TEST_CASE(a_range_that_means_nothing_is_skipped) {
  BOOST_TEST(filled_in({"A,B", "1,x", "2"}, "B2 B3:B2 : B:B B2:B99999999999") == "A,B|1,x|2");
}

BOOST_AUTO_TEST_CASE(copies_count_toward_the_size_limit) {
  std::vector<std::string> lines(70, "1");
  lines[0] = "A,B";
  lines[1] = "1," + std::string(1 << 20, 'x');
  BOOST_TEST(refusal_of([&] {
               filled_in(lines, "B2:B70");
             }).starts_with("b.xlsx:1: the text of the workbook's cells is past the limit"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
