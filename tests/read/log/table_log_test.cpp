#include <boost/test/unit_test.hpp>

#include "tests/read/log/read_back.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/workbook.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(table_logs)

BOOST_AUTO_TEST_CASE(a_hand_may_be_in_one_cell) {
  for (const char* cell :
       {"a|b|7", "a; b; 7.0", R"("a, b, 7")", R"("[""a"", ""b"", 7]")", R"("['a', 'b', 7]")",
        R"("{a,b,7}")", "a|b|7|", R"("[{""id"": ""a""}, {""id"": ""b""}, {""id"": 7}]")"}) {
    BOOST_TEST(clean_rows(std::string("level,hand,pick\n1.0,") + cell + ",7.0\n") ==
               "level=1 hand=a|b|7 pick=7");
  }
  BOOST_TEST(clean_rows("hand;pick\nFire, Greater|b;Fire, Greater\n") ==
             "hand=Fire, Greater|b pick=Fire, Greater");
}

BOOST_AUTO_TEST_CASE(a_hand_may_have_a_column_for_each_card) {
  const std::string rows = "\na,b,c,rare,,epic\na,,c,rare,,\n";
  const std::string wanted = "hand=a|b|c rarities=rare||epic / hand=a|c rarities=rare|";
  BOOST_TEST(clean_rows("Hand 1,Hand 2,Hand 3,Rarity 1,Rarity 2,Rarity 3" + rows) == wanted);
  BOOST_TEST(clean_rows("hand[0],hand[1],hand[2],rarities.0,rarities.1,rarities.2" + rows) ==
             wanted);
  BOOST_TEST(clean_rows("c1,c2,c3,c1_tier,c2_tier,c3_tier" + rows,
                        {{"hand", "c*"}, {"rarities", "c*_tier"}}) == wanted);
  BOOST_TEST(clean_rows("left,mid,right,x,y,z" + rows,
                        {{"hand", "left,mid,right"}, {"rarities", "x,y"}, {"rarities", "z"}}) ==
             wanted);
  BOOST_TEST(clean_rows("hand,hand,hand\na,b,c\n") == "hand=a|b|c");
}

BOOST_AUTO_TEST_CASE(blank_cells_state_nothing) {
  BOOST_TEST(
      clean_rows(
          "run,hand,pick,gain,gap,action\n1,a,NA,,no,-\n1,a,none,[],yes,none\n1,NULL,,x;y,,\n") ==
      "run=1 hand=a / run=1 gap gain= hand=a / run=1 gain=x|y");
}

BOOST_AUTO_TEST_CASE(a_word_for_a_blank_is_a_name_where_the_design_has_it) {
  const Design design = design_from(R"({"rarities": {"na": 3, "rare": 1}, "variants": {"nil": {}},
      "upgrades": [{"id": "a", "rarity": "rare"}, {"id": "None"}]})");
  const auto rows_of = [&](std::string_view log) {
    std::vector<std::string> rows;
    const auto on_row = [&](const LogRow& row) { rows.push_back(summary_of(row)); };
    read_log_bytes("log", log, {}, on_row, log_block_bytes, &design);
    return join(rows, " / ");
  };
  BOOST_TEST(rows_of("hand,pick\na|None|NA,None\n") == "hand=a|None pick=None");
  BOOST_TEST(rows_of("hand1,hand2,hand3,banish\nNone,a,nil,None\n") == "hand=None|a banish=None");
  BOOST_TEST(rows_of(R"({"hand": "a, None", "gain": "None"})") == "gain=None hand=a|None");
  BOOST_TEST(rows_of("hand,rarities,variant\nNone|a,NA|None,nil\n") ==
             "variant=nil hand=None|a rarities=NA|");
  // In other fields, and for a pick that the hand does not show, it is still a blank.
  BOOST_TEST(rows_of("level,source,hand,pick,action\nNone,None,a,None,None\n") == "hand=a");
  BOOST_TEST(clean_rows("hand,pick\na|None,None\n") == "hand=a");
}

BOOST_AUTO_TEST_CASE(titles_and_headers_may_come_again) {
  const ReadBack result = read_back(
      "Playtest log\n\nrun,level,source,hand,pick,action\n1,1,level,a|b,a,pick\n# lunch\n"
      "\xEF\xBB\xBFPlaytest log\n\"pick\",hand,level,run,gap\nb,a|b,1,2,1\n");
  BOOST_TEST(result.said + result.rows ==
             "run=1 level=1 source=level hand=a|b pick=a / run=2 level=1 gap hand=a|b pick=b");
  BOOST_TEST(result.lines == "4 8");
  check_says("Started at 9:00\nlevel,hand\n1,a\nStarted at 9:30\nlevel,hand\n1,b\n",
             "note: log:4: skipped 1 row");
}

BOOST_AUTO_TEST_CASE(a_last_line_with_no_line_end_is_used_unless_it_looks_cut) {
  const std::string by_pick = "level,hand,pick\n1,ember|echo|discs,echo\n2,ember|echo|discs,ember";
  const std::string by_hand = "level,pick,hand\n1,echo,ember|echo|discs\n2,echo,echo|ember|discs";
  const std::string by_action = "level,hand,action\n1,ember|echo,skip\n2,\"ember,echo\",reroll";
  for (const std::string& text : {by_pick, by_hand, by_action}) {
    BOOST_TEST(clean_rows(text) == clean_rows(text + "\n"));
    for (std::size_t size = text.rfind('\n') + 2; size < text.size(); ++size) {
      // A blank last cell cannot be told from a whole one.
      if (size == text.rfind(',') + 1) continue;
      const ReadBack result = read_back(text.substr(0, size));
      BOOST_TEST(result.lines == "2", text.substr(0, size));
      BOOST_TEST(result.said.starts_with("note: log:3: the last row is cut off, and was not used"));
    }
  }
  BOOST_TEST(clean_rows("hand,pick,action\na|b,a\na|b,b") == "hand=a|b pick=a / hand=a|b pick=b");
}

BOOST_AUTO_TEST_CASE(a_bad_row_names_its_line_and_the_cure) {
  const std::string start = "run,level,hand,pick\n1,1,a|b,a\n";
  check_says(
      start + "1,2,a,b,a\n",
      "error: log:3: this row has 5 cells, and the header only 4 | put a list in double quotes");
  check_says(start + "1,2,#REF!,a\n", R"(error: log:3: hand is the spreadsheet error "#REF!")");
  check_says(start + "1.23457E+12,2,a,a\n",
             R"(error: log:3: run is the rounded number "1.23457E+12")");
  check_says(start + "1,2,System.String[],a\n", "the game printed the list itself");
  check_says(start + "1,2,\"a|b,a\n1,3,a,a\n",
             "error: log:3: the quote that opens this cell does not close it");
  check_says(start + "1,2," + '\0' + "\n1,3,a,a\n", "error: log:3: this line holds a zero byte");
  check_says("run;lvl;Card 1;Card 2;chosen\n1;1;a;b;a\n",
             "if \"Card 1\" is the hand, add --log-field 'hand=Card *'\nif \"chosen\" is the pick");
  check_says("id,weight\nember,3\n", R"(has no hands | it has "id" and "weight")");
  check_says("run,level,hand\n", "has no rows");
  check_says("ID,Max Rank\nember,3\n", "is a design, not a log");
  check_says("scenario,metric,value,run\nplain,picks,3,\n",
             "is a result that perksim wrote, not a log");
  check_says(start, R"(has no column "pik" | did you mean "pick"?)", {{"pick", "pik"}});
}

BOOST_AUTO_TEST_CASE(every_sheet_with_hands_is_read) {
  const ReadBack result = read_back(workbook_of(
      {{"Cards", sheet_rows({"id,source", "a,elite"})},
       {"Ann", sheet_rows({"Playtest", "run,hand,gap", R"(1,a|b,<c t="b"><v>1</v></c>)"})},
       {"Empty", ""},
       {"Bo", sheet_rows({"hand,level,run", "c,<c><v>2</v></c>,b"})}}));
  BOOST_TEST(result.rows == "run=1 gap hand=a|b / run=b level=2 hand=c");
  BOOST_TEST(result.lines == "Ann:3 Bo:2");
  BOOST_TEST(result.said ==
             "note: log: skipped the sheet \"Cards\", with no column for hands | \n");
}

BOOST_AUTO_TEST_CASE(merged_cells_count_for_all_that_they_cover) {
  const std::string sheet =
      sheet_rows({"run,hand,,pick", "1,a,b,a", ",c,d,d"}) + merges_of("A2:A3 B1:C1");
  BOOST_TEST(clean_rows(workbook_of({{"S", sheet}})) ==
             "run=1 hand=a|b pick=a / run=1 hand=c|d pick=d");
}

BOOST_AUTO_TEST_CASE(a_date_may_only_name_a_run) {
  const auto book = [](const std::string& row) {
    return workbook_of({{"S", sheet_rows({"run,hand", row})}}, "", styles_of({"=0", "=14"}));
  };
  const std::string date = R"(<c s="1"><v>46027</v></c>)";
  BOOST_TEST(clean_rows(book(date + ",a")) == "run=2026-01-05 hand=a");
  check_says(book("1," + date),
             R"(error: log[S]:2: hand is the date "2026-01-05" | a spreadsheet has changed)");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
