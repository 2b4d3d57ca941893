#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/read/describe.hpp"
#include "tests/read/reading.hpp"

BOOST_AUTO_TEST_SUITE(reading_tables)

using namespace perksim;

BOOST_AUTO_TEST_CASE(a_table_reads_the_same_however_it_was_saved) {
  const std::string clean =
      outcome_of("t.csv", "id,weight,tags,combo\na,2.5,\"x, y\",true\nb,1000,,false\n");
  BOOST_TEST(
      clean ==
      R"(a{"tags":["x","y"],"rarity":"common","weight":2.5,"combo":true} b{"rarity":"common","weight":1000})");
  for (const char* variant : {
           "\xEF\xBB\xBFID;Weight;Tags;Combo\r\na;2,5;x, y;TRUE\r\nb;1.000;none;FALSE\r\n",
           "id\tweight\ttags\tcombo\ra\t2.5\tx; y\tx\rb\t1 000\r",
           "sep=;\nid;weight;tags;combo\na;2,5%;\"x; y\";yes\nb;1000;-;no",
           "My game, draft 3\n\n,,\n,id,weight,tags,combo\n\n, a , 2.5 , \"x, y\" "
           ",1\n,b,\"1,000\",,0\n",
           "id,weight,tags,combo\nKennung,Gewicht,Arten,Kombi\na,2.5,\"['x', "
           "'y']\",y\nb,1e3,null\n",
           "```csv\nid,weight,tags,combo\na,2.5,x;y,1\nb,1000\n```\n",
           "id,weight,tags,combo\na,2.5,x;y,1\nb,1000\nTotal,1002.5\n",
           "id,weight,tag1,tag2,combo\n# first\na,2.5,x,y,y\nid,weight,tag1,tag2,combo\nb,1000\n",
       }) {
    BOOST_TEST(outcome_of("t.txt", variant) == clean, variant);
  }
}

BOOST_AUTO_TEST_CASE(a_separator_of_several_bytes_is_refused_and_not_cut_in_two) {
  BOOST_TEST(outcome_of("t.csv", "sep=§\nid§weight\na§2") ==
             "1:5 error[syntax] this character cannot separate cells");
}

BOOST_AUTO_TEST_CASE(a_number_that_could_mean_two_things_names_its_cell) {
  const auto findings =
      resolution_of("id,note,weight\na,\"two\nlines\",1\nb,,\"1,000\"\n", "t.csv").findings;
  BOOST_TEST(listing_of(findings) ==
             "4:3 error[bad-value] weight of \"b\" is 1,000, which could be 1000 or 1\n"
             " = write 1000 with no separator, or give the fraction a fourth decimal\n");
  BOOST_TEST(findings.at(0).place.row == 3U);
}

BOOST_AUTO_TEST_CASE(a_first_entry_with_a_mistake_is_not_taken_for_labels) {
  BOOST_TEST(outcome_of("t.csv", "id,cost,requires\na,one,\nb,2,a\n") ==
             R"(2:2 error[bad-value] cost of "a" cannot be "one")");
  BOOST_TEST(outcome_of("t.csv", "id,cost,max_rank\na,one,1\nb,2,1\n") ==
             R"(2:2 error[bad-value] cost of "a" cannot be "one")");
}

BOOST_AUTO_TEST_CASE(a_first_number_that_became_a_date_is_no_label) {
  BOOST_TEST(outcome_of("t.csv", "id,weight\na,05-Jan\nb,2\n") ==
             R"(2:2 error[bad-value] weight of "a" cannot be "05-Jan")");
}

BOOST_AUTO_TEST_CASE(an_error_cell_is_reported_in_a_guessed_or_a_filtered_field) {
  BOOST_TEST(outcome_of("t.csv", "id,drop_chance\na,#REF!\n").starts_with("2:2 error[bad-value]"));
  BOOST_TEST(outcome_of("t.csv", "id,act\na,#REF!\nb,1\n", {.where = {"act=1"}})
                 .starts_with("2:2 error[bad-value]"));
}

BOOST_AUTO_TEST_CASE(errors_in_a_table_name_their_cause) {
  const NamedTexts cases{
      {"id,name\na,\"open\nb,\"x\"\n",
       "2:2 error[syntax] the quote that opens this cell does not close it"},
      {"id,cost\na,1\n,2\n", "3:2 error[bad-value] this entry has no id"},
      {"id,weight,weight\na,1,2\n", R"(2:3 error[duplicate-key] "weight" is given twice)"},
      {"a,1\nb,2\n", "1:1 error[bad-value] no upgrades or skills were found in this file"},
      {"", "1:1 error[bad-value] no upgrades or skills were found in this file"},
  };
  for (const auto& each : cases) BOOST_TEST(outcome_of("t.csv", each.first) == each.second);
}

BOOST_AUTO_TEST_CASE(a_workbook_written_by_libreoffice_equals_its_csv) {
  const Design book = design_from_file("tests/fixtures/orchard.xlsx");
  BOOST_TEST(to_json(design_file(book)) ==
             to_json(design_file(design_from_file("tests/fixtures/orchard.csv"))));
  BOOST_TEST(book.entries.at(3).name == "Cidre bouché\n(two lines)");
  BOOST_TEST(book.entries[3].place.line() == 7U);
}

BOOST_AUTO_TEST_CASE(cells_may_be_sparse_shared_formatted_or_calculated) {
  const std::string book = workbook_of(
      {{"Sheet1", R"(
      <x:row r="3"><x:c r="B3" t="s"><x:v>0</x:v></x:c><x:c r="AA3" t="s"><x:v>1</x:v></x:c></x:row>
      <row r="900"><c r="B900" t="str"><f>A1</f><v>a_x0026_b</v></c><c r="AA900"><v>1.1000000000000001</v></c></row>
      <row><c r="B901"><v>7</v></c><c r="AA901"><f>B1*2</f></c></row>)"}},
      "<si><t>id</t><rPh><t>x</t></rPh></si><si><r><t>wei</t></r><r><t>ght</t></r></si>");
  BOOST_TEST(
      outcome_of("b.xlsx", book) ==
      R"(901:27 error[bad-value] weight of "7" is the formula "=B1*2", which was never worked out)");
  BOOST_TEST(outcome_of("b.xlsx", book, {.where = {"id=a&b"}}) ==
             R"(a&b{"rarity":"common","weight":1.1})");
}

BOOST_AUTO_TEST_CASE(sheets_are_chosen_by_their_names_or_by_at) {
  const std::string book = workbook_of({{"Notes", sheet_rows({"name,text", "todo,more cards"})},
                                        {"Cards", sheet_rows({"id", "a"})},
                                        {"Talents", sheet_rows({"id,needs", "b,a"})}});
  const Draft draft = draft_of({{"b.xlsx", book}});
  BOOST_TEST(outcome_of(draft) == R"(a{} b{"max_rank":1,"requires":["a"],"cost":1})");
  BOOST_TEST(draft.guesses.back() == R"(b.xlsx: skipped the sheets "Notes"; --at chooses)");
  BOOST_TEST(outcome_of("b.xlsx", book, {.at = "notes"}) == "todo{}");
  BOOST_TEST(refusal_of([&] { outcome_of("b.xlsx", book, {.at = "Card"}); }) ==
             R"(--at Card: b.xlsx has no sheet "Card" | did you mean "Cards"?)");
}

BOOST_AUTO_TEST_CASE(a_broken_or_foreign_workbook_is_named_as_such) {
  std::string book = workbook_of({{"S", sheet_rows({"id", "ember"})}});
  const std::string damaged = "1:1 error[syntax] the workbook is damaged or was cut short";
  BOOST_TEST(outcome_of("b.xlsx", book.substr(0, 200)) == damaged);
  book[book.find("ember")] = 'u';
  BOOST_TEST(outcome_of("b.xlsx", book) == damaged);
  BOOST_TEST(outcome_of("b.xls", "\xD0\xCF\x11\xE0") ==
             "1:1 error[syntax] this is an old .xls workbook, or one with a password");
}

BOOST_AUTO_TEST_CASE(a_percent_cell_is_read_as_the_sheet_shows_it) {
  std::string rows = sheet_rows({"id,weight"});
  for (const int style : {0, 1, 2, 3}) {
    rows += fmt::format(R"(<row><c><v>{0}</v></c><c s="{0}"><v>0.07</v></c></row>)", style);
  }
  const std::string book = zip_of(
      {{"xl/workbook.xml", R"(<sheet name="S" r:id="a"/>)"},
       {"xl/_rels/workbook.xml.rels", R"(<Relationship Id="a" Type="worksheet" Target="a.xml"/>
                                         <Relationship Id="b" Type="styles" Target="b.xml"/>)"},
       {"xl/a.xml", rows},
       {"xl/b.xml", R"(<numFmt numFmtId="164" formatCode="0.0\ %"/>
                       <numFmt numFmtId="165" formatCode="0&quot;%&quot;\%"/>
                       <cellStyleXfs><xf numFmtId="9"/></cellStyleXfs>
                       <cellXfs><xf numFmtId="0"/><xf numFmtId="9"><alignment/></xf>
                                <xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>)"}});
  BOOST_TEST(
      outcome_of("b.xlsx", book) ==
      R"(0{"rarity":"common","weight":0.07} 1{"rarity":"common","weight":7} 2{"rarity":"common","weight":7} 3{"rarity":"common","weight":0.07})");
}

BOOST_AUTO_TEST_CASE(a_last_entry_called_sum_is_not_a_row_of_totals) {
  BOOST_TEST(
      outcome_of("t.csv", "id,weight,tags\nadd,2,x\nsum,2,y\n") ==
      R"(add{"tags":["x"],"rarity":"common","weight":2} sum{"tags":["y"],"rarity":"common","weight":2})");
}

BOOST_AUTO_TEST_CASE(bars_separate_tags) {
  BOOST_TEST(outcome_of("t.csv", "id,tags\na,x|y\n") == R"(a{"tags":["x","y"]})");
}

BOOST_AUTO_TEST_CASE(a_row_that_may_be_a_heading_is_named_but_a_trees_root_is_not) {
  BOOST_TEST(draft_of({{"t.csv", "id,weight\nWEAPONS\na,1\nb,2\n"}}).guesses.back() ==
             R"(t.csv: read 1 row with nothing but an id, "WEAPONS"; start a heading with "# ")");
  BOOST_TEST(draft_of({{"t.csv", "id,weight\n# WEAPONS\na,1\nb,2\n"}})
                 .guesses.back()
                 .ends_with("the header again"));
  BOOST_TEST(draft_of({{"t.csv", "id,requires\nroot\na,root\nb,a\n"}}).guesses.size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_gap_among_numbered_costs_is_an_error) {
  BOOST_TEST(outcome_of("t.csv", "id,cost1,cost2,cost3\na,1,2,\nc,1,,3\n") ==
             R"(3:4 error[bad-value] "c" has "cost3", but an earlier cost is empty)");
}

BOOST_AUTO_TEST_CASE(a_filter_on_a_flag_keeps_every_spelling_of_it) {
  const std::string table = "id,on\na,TRUE\nb,FALSE\nc,yes\nd,x\ne,n\n";
  BOOST_TEST(outcome_of("t.csv", table, {.where = {"on=true"}}) == "a{} c{} d{}");
  BOOST_TEST(outcome_of("t.csv", table, {.where = {"on=no"}}) == "b{} e{}");
  BOOST_TEST(outcome_of("t.csv", table, {.where = {"on=x"}}) == "d{}");
}

BOOST_AUTO_TEST_SUITE_END()
