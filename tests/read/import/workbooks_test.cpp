#include <boost/test/unit_test.hpp>

#include "tests/read/reading.hpp"

namespace perksim {
namespace {

using SheetLines = std::vector<std::string>;

/// Style 1 is a date, 2 a time, and 3 has three digits.
std::string book_of(const SheetLines& lines, const std::string& ranges = {}) {
  return workbook_of({{"S", sheet_rows(lines) + merges_of(ranges)}}, "",
                     styles_of({"=0", "=16", "=20", "000"}));
}

std::string merged_outcome(const SheetLines& lines, const std::string& ranges) {
  return outcome_of("b.xlsx", book_of(lines, ranges));
}

std::string sheet_outcome(const SheetLines& lines) { return merged_outcome(lines, ""); }

const std::string date_cell = "<c s='1'><v>46027</v></c>";
const std::string time_cell = "<c s='2'><v>0.04375</v></c>";
const std::string error_cell = "<c t='e'><v>#REF!</v></c>";
const std::string formula_cell = "<c><f>2*3</f></c>";

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_workbooks)

BOOST_AUTO_TEST_CASE(a_tree_reads_the_same_however_its_cells_are_merged) {
  const std::string plain = outcome_of("t.csv", "id,cost,requires\na,1\nb,2,a\nc,2,a\n");
  BOOST_TEST(
      plain ==
      R"(a{"max_rank":1,"cost":1} b{"max_rank":1,"requires":["a"],"cost":2} c{"max_rank":1,"requires":["a"],"cost":2})");
  const std::vector<std::pair<SheetLines, std::string>> sheets{
      // Shared values.
      {{"id,cost,requires", "a,1", "b,2,a", "c"}, "B3:B4 C3:C4"},
      // Titles, one of them the name of a field.
      {{"Cost", "My tree", "", "id,cost,requires", "a,1", "b,2,a", "c"},
       "A1:XFD1 A2:C3 B6:B7 C6:C7"},
      // Headings of sections: first, beside a remark, and beside a shared value.
      {{"id,cost,requires,notes", "Tier 1", "a,1", "Tier 2,,,new", "b,2,a", "c,2,a"},
       "A2:D2 A4:C4"},
      {{"requires,id,cost", ",a,1", "a,Tier 2", ",b,2", ",Tier 3", ",c,2"}, "A3:A6 B3:C3 B5:C5"},
      // Wide columns, with a stray cell above one of them.
      {{",,,v2", "id,,cost,,requires", "a,,1", "b,,2,,a", "c,,2,,a"},
       "A2:B2 C2:D2 A3:B3 C3:D3 A4:B4 C4:D4 A5:B5 C5:D5"},
      // Tall entries, and a remark beside no entry.
      {{"id,cost,requires,damage", "a,1,,5", ",,,6", "b,2,a,7", ",,,8", "c", ",,,9"},
       "A2:A3 B2:B3 A4:A5 B4:B7 C4:C7"},
      // Headers of two rows.
      {{"id,Rules", ",cost,requires", "a,1", "b,2,a", "c,2,a"}, "A1:A2 B1:C1"},
      {{"id,cost,requires,Damage", ",,,min,max", "a,1,,3,9", "b,2,a,3,9", "c,2,a,3,9"},
       "A1:A2 B1:B2 C1:C2 D1:E1"},
      {{"id,cost,,requires", ",gold,wood", "a,1,7", "b,2,7,a", "c,2,7,a"}, "A1:A2 B1:C1 D1:D2"},
      {{"id,cost,,requires", ",gold,wood", "a,1,7", "b,2,7,a", "c,2,7,a"}, "B1:C1"},
      // The header again.
      {{"id,Rules", ",cost,requires", "a,1", "id,Rules", ",cost,requires", "b,2,a", "c,2,a"},
       "A1:A2 B1:C1 A4:A5 B4:C4"},
      {{"id,cost,requires", "a,1", "id,cost,requires", "b,2,a", "c,2,,a"}, "C1:D1 C3:D3"},
      // A heading for one value over two columns, and a row of totals.
      {{"id,effect,,cost,requires", "a,fire,3,1", "b,ice,4,2,a", "c,ice,5,2,a", "Total,,,5"},
       "B1:C1 A5:B5"},
  };
  for (const auto& [lines, ranges] : sheets) {
    BOOST_TEST(merged_outcome(lines, ranges) == plain,
               ranges << ": " << merged_outcome(lines, ranges));
  }
}

BOOST_AUTO_TEST_CASE(a_heading_over_several_columns_makes_them_a_list) {
  const std::string listed = R"(a{"max_rank":2,"cost":[1,3]} b{"max_rank":2,"cost":[2,4]})";
  BOOST_TEST(merged_outcome({"id,cost", "a,1,3", "b,2,4"}, "B1:C1") == listed);
  BOOST_TEST(merged_outcome({"id,cost", ",rank 1,rank 2", "a,1,3", "b,2,4"}, "A1:A2 B1:C1") ==
             listed);
}

BOOST_AUTO_TEST_CASE(a_header_in_other_words_has_its_merges_too) {
  const std::string book =
      book_of({"Kennung,Stufe,Arten", "a,rare,x", "b", "c,common,x,y"}, "C1:D1 B2:B3");
  BOOST_TEST(
      outcome_of("b.xlsx", book, {.fields = {"id=Kennung", "rarity=Stufe", "tags=Arten"}}) ==
      R"(a{"tags":["x"],"rarity":"rare"} b{"rarity":"rare"} c{"tags":["x","y"],"rarity":"common"})");
}

BOOST_AUTO_TEST_CASE(no_entry_or_value_is_lost_to_a_merge) {
  BOOST_TEST(merged_outcome({"id,name,requires", "a", "b,B,a"}, "A2:B2") ==
             R"(a{"max_rank":1,"cost":1} b{"max_rank":1,"requires":["a"],"cost":1})");
  BOOST_TEST(merged_outcome({"id,requires", "a", "b", "c,a", ",b"}, "A4:A5") ==
             "5:2 error[bad-value] this entry has no id");
}

BOOST_AUTO_TEST_CASE(a_bad_value_in_merged_cells_is_reported_once_where_it_stands) {
  BOOST_TEST(merged_outcome({"id,weight", "a,1", "b," + date_cell, "c"}, "B3:B4") ==
             R"(3:2 error[bad-value] weight of "b" is the date "2026-01-05")");
}

BOOST_AUTO_TEST_CASE(a_flaw_in_a_field_that_decides_results_is_an_error_with_its_cure) {
  BOOST_TEST(
      listing_of(resolution_of(book_of({"id,cost,requires,tags", "a," + date_cell,
                                        "b,1," + time_cell + "," + error_cell}),
                               "b.xlsx")
                     .findings) ==
      "2:2 error[bad-value] cost of \"a\" is the date \"2026-01-05\"\n"
      " = a spreadsheet turns 1/5 or 1-2 into a date; format the cell as text and type the value "
      "again\n"
      "3:3 error[bad-value] requires of \"b\" is the time \"01:03\"\n"
      " = a spreadsheet turns 1:3 into a time; format the cell as text and type the value again\n"
      "3:4 error[bad-value] tags of \"b\" is the spreadsheet error \"#REF!\"\n"
      " = fix the formula that gives it, or type the value in its place\n");
  BOOST_TEST(sheet_outcome({"id", date_cell}) ==
             R"(2:1 error[bad-value] the id is the date "2026-01-05")");
}

BOOST_AUTO_TEST_CASE(an_error_value_is_one_in_csv_too) {
  BOOST_TEST(outcome_of("t.csv", "id,tags,icon\na,#N/A\nb,#fire,#N/A\n") ==
             R"(2:2 error[bad-value] tags of "a" is the spreadsheet error "#N/A")");
}

BOOST_AUTO_TEST_CASE(a_flaw_in_a_name_or_in_what_is_not_read_is_harmless) {
  const Resolution read =
      resolution_of(book_of({"id,name,description,added",
                             "a," + date_cell + "," + error_cell + "," + formula_cell}),
                    "b.xlsx");
  BOOST_TEST(read.findings.empty());
  BOOST_TEST(read.design.entries.at(0).name == "2026-01-05");
  BOOST_TEST(outcome_of("b.xlsx", book_of({"id,act,tags", "a,1", "b,2," + error_cell}),
                        {.where = {"act=1"}}) == "a{}");
}

BOOST_AUTO_TEST_CASE(formulas_without_results_are_one_error_and_no_labels) {
  const std::string book =
      book_of({"id,weight", "a," + formula_cell, "b,1", "c,2", "d,<c><f>B2</f></c>"});
  BOOST_TEST(
      listing_of(resolution_of(book, "b.xlsx").findings) ==
      "2:2 error[bad-value] weight of \"a\" is the formula \"=2*3\", which was never worked out\n"
      " = the same goes for other formulas of this sheet\n"
      " = open the workbook in a spreadsheet program, recalculate it (in LibreOffice, "
      "Ctrl+Shift+F9) and save it\n");
}

BOOST_AUTO_TEST_CASE(a_total_that_was_never_worked_out_is_still_a_total) {
  BOOST_TEST(sheet_outcome({"id,max_rank", "a,2", "b,3", "Total," + formula_cell}) ==
             R"(a{"max_rank":2} b{"max_rank":3})");
}

BOOST_AUTO_TEST_CASE(numbers_are_read_as_the_sheet_shows_them) {
  BOOST_TEST(
      sheet_outcome({"id,cost,requires", "<c s='3'><v>7</v></c>,<c><v>110.00000000000001</v></c>",
                     "b,<c s='3'><v>2</v></c>,007"}) ==
      R"(007{"max_rank":1,"cost":110} b{"max_rank":1,"requires":["007"],"cost":2})");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
