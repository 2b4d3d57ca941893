#include <boost/test/unit_test.hpp>

#include "sim/read/files/size_limits.hpp"
#include "tests/read/log/read_back.hpp"
#include "tests/support/log_bytes.hpp"
#include "tests/support/refusal.hpp"

namespace perksim {
namespace {

const std::string good_line = R"({"run": 1, "level": 1, "hand": ["a", "b"], "pick": "a"})"
                              "\n";

}  // namespace

BOOST_AUTO_TEST_SUITE(json_logs)

BOOST_AUTO_TEST_CASE(rows_read_as_engines_write_them) {
  // Godot, whose numbers may all be floats.
  BOOST_TEST(clean_rows(R"({"hand":[7.0,8.0],"level":3.0,"pick":7.0,"run":12.0})") ==
             "run=12 level=3 hand=7|8 pick=7");
  // Unity's JsonUtility, which writes every field.
  BOOST_TEST(
      clean_rows(
          R"({"Run":"a","Level":"3","Hand":["x"],"Rarities":[],"Pick":"","Banish":"","Action":"Skip","offerSize":0,"gap":false})") ==
      "run=a level=3 hand=x skip");
  // Lua, whose empty list is an object and whose false is nothing.
  BOOST_TEST(clean_rows(R"({"hand":["x"],"pick":false,"buy":{},"gain":{},"gap":1})") ==
             "gap gain= hand=x");
  BOOST_TEST(
      clean_rows(
          R"({"hand":[{"id":"a","rarity":"rare"},{"ID":2}],"pick":{"id":"a"},"gain":null})") ==
      "hand=a|2 rarities=rare| pick=a");
  BOOST_TEST(
      clean_rows(
          R"({"hand_10":"c","hand_2":"b","hand_1":"a","hand_11":null,"banish":["b"],"action":"banish"})") ==
      "hand=a|b|c banish=b");
  BOOST_TEST(
      clean_rows(
          R"({"hand":"a, b, c","pick":"a, b"} {"hand":"[\"a\"]","pick":"SKIP"} {"hand":[],"buy":"Fire, Greater"})") ==
      "hand=a|b|c pick=a|b / hand=a skip / buy=Fire, Greater");
  BOOST_TEST(clean_rows("{\"hand\":[\"\xE9p\xE9\x65\"]}\n{\"hand\":[\"épée\"]}") ==
             "hand=épée / hand=épée");
}

BOOST_AUTO_TEST_CASE(objects_may_span_lines_and_have_comments) {
  const ReadBack result = read_back(
      "// version 2 {\n{\n  \"hand\": [\"a\",], /* it's \" } */\n  \"x\": {\"y\": "
      "\"}\"},\n}\n\n{\"hand\": [\"b\"]},{\"hand\": [\"c\"]}\n");
  BOOST_TEST(result.said + result.rows == "hand=a / hand=b / hand=c");
  BOOST_TEST(result.lines == "2 7 7");
}

BOOST_AUTO_TEST_CASE(a_list_of_rows_may_stand_in_an_object) {
  BOOST_TEST(clean_rows(R"({"level": 9, "source": "s", "rows": [{"level": 1, "hand": ["a"]}]})") ==
             "level=1 source=s hand=a");
  check_says(R"({"pick": "a", "rows": [{"hand": ["a"]}]})",
             R"("pick" stands beside a list of hands)");
  const ReadBack result = read_back(
      "\n{\"run\": 4, \"offers\": [\n {\"level\": 1, \"hand\": [\"a\"]},\n {\"level\": 2, "
      "\"hand\": [\"b\"]}]}");
  BOOST_TEST(result.said + result.rows == "run=4 level=1 hand=a / run=4 level=2 hand=b");
  BOOST_TEST(result.lines == "3 4");
  check_says(R"({"elites": [{"hand": ["a"]}], "chests": [{"hand": ["b"]}]})",
             "log:1: this object has two lists of hands");
}

BOOST_AUTO_TEST_CASE(log_field_names_other_keys) {
  const std::string row =
      R"({"level": "forest", "Player Level": 2, "data": {"cards": [{"key": "a", "tier": 1}, {"key": "b", "tier": 2}]}, "skipped": true, "l": "x", "r": "y"})";
  const LogField level{"level", "player_level"};
  BOOST_TEST(clean_rows(row, {level,
                              {"Hand", "data.cards.key"},
                              {"rarities", "data.cards.tier"},
                              {"action", "skipped"}}) == "level=2 hand=a|b rarities=1|2 skip");
  BOOST_TEST(clean_rows(row, {{"level", ""}, {"hand", "r, l"}, {"action", ""}}) == "hand=y|x");
  check_says(row, "--log-field hand=data.cards.key", {level, {"hand", "data.cards"}});
  check_says(row, R"(error: --log-field hand: the log "log" has no column "data.card")",
             {level, {"hand", "data.card"}});
  check_says(row, R"(a log has no field "hnad" | did you mean "hand"?)", {{"hnad", "l"}});
  check_says(row, "the field comes first: --log-field hand=offered", {{"offered", "hand"}});
  check_says(row, R"(reads both hand and pick from "l")", {{"hand", "l"}, {"pick", "l"}});
}

BOOST_AUTO_TEST_CASE(a_misnamed_field_is_not_dropped_silently) {
  check_says(
      R"({"hands": ["a"], "level": 1})",
      R"(error: the log "log" has no hands | if "hands" is the hand, add --log-field hand=hands)");
  check_says(R"({"level": 1, "card1": "a", "card2": "b", "buy": "x"})",
             "add --log-field 'hand=card*'\n");
  check_says(R"({"event": "offer", "data": {"hand": ["a"]}})", "--log-field hand=data.hand");
  check_says(R"({"level": 1, "stuff": ["a"]})",
             R"(it has "level" and "stuff"; say which holds the cards shown)");
  check_says(
      R"({"hand": ["a"], "picked": "a", "lvl": 1})",
      R"(note: log: "picked" is no field of a log, and was not read in 1 row | if "picked" is the pick, add --log-field pick=picked)");
  check_says(R"({"hand": ["a"], "picked": "a", "lvl": 1})", "--log-field level=lvl");
  check_says(good_line + R"({"run": 1, "hand": ["a"], "pcik": "a"})", "--log-field pick=pcik");
  BOOST_TEST(
      clean_rows(
          R"({"run": 1, "level": 1, "floor": 3, "seed": 5, "tick": 9, "rerolls": 2, "hand": ["a"]})") ==
      "run=1 level=1 hand=a");
}

BOOST_AUTO_TEST_CASE(an_error_of_the_caller_gains_its_likely_cause) {
  const auto refuse = [](const LogRow& /*row*/) { throw Error("the level goes back", "fix it"); };
  BOOST_TEST(
      refusal_of([&] { read_log_bytes("log", R"({"run_id": 2, "hand": ["a"]})", {}, refuse); }) ==
      "the level goes back | fix it\nif \"run_id\" is the run, add --log-field run=run_id");
}

BOOST_AUTO_TEST_CASE(other_telemetry_is_counted_in_one_note) {
  const ReadBack result =
      read_back(good_line + "{\"fps\": 60}\n{\"level\": 3, \"source\": \"goblin\"}\n" + good_line);
  BOOST_TEST(result.lines == "1 4");
  BOOST_TEST(result.said ==
             "note: log:2: skipped 2 rows with nothing to audit, from this one on | \n");
}

BOOST_AUTO_TEST_CASE(a_log_need_not_have_hands) {
  BOOST_TEST(clean_rows(R"({"run": 1, "level": 3})") == "run=1 level=3");
  BOOST_TEST(clean_rows(R"({"run": 1, "buy": ["a", "b"], "time": 5})") == "run=1 buy=a|b");
}

BOOST_AUTO_TEST_CASE(a_bad_row_names_its_line_and_the_cure) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"level": 2.5})", "level must be a whole number from 1 to 10,000, but is 2.5"},
      {R"({"level": 10001})", "level must be a whole number from 1 to 10,000, but is 10001"},
      {R"({"level": "forest"})",
       R"(level must be a whole number, but is "forest" | fix the row; if "level" means something else in this log, add --log-field level=COLUMN)"},
      {R"({"level": 0, "hand": ["a"]})", "this hand is at level 0 | levels count from 1"},
      {R"({"offer_size": [3]})", "offer_size must be a whole number, but is a list"},
      {R"({"action": "jump"})", R"(action must be reroll or skip, but is "jump")"},
      {R"({"action": "pick"})", R"(the action is "pick", but the row does not say of what)"},
      {R"({"run": null, "buy": "a"})", "this row has no run, though other rows have one"},
      {R"({"gap": "maybe"})", "gap must be true or false"},
      {R"({"pick": true})", "pick must be an id or a name, but is true"},
      {R"({"banish": ["a", "b"]})", "banish must be one id or name, but is a list"},
      {R"({"hand": [["a"], ["b"]]})", "hand must be a list of ids"},
      {R"({"hand": "table: 0x55d1"})",
       "hand must be ids, but is \"table: 0x55d1\" | the game printed the list itself"},
      {R"({"hand": ["a"], "Hand": ["b"]})", R"(both "Hand" and "hand" give this row's hand)"},
      {R"({"run": 1, "run": 2})", R"(the row has "run" twice)"},
      {R"({"hand": ["a", "b"], "rarities": ["rare"]})",
       "the row has 1 rarity for a hand of 2 cards"},
      {R"({"action": "reroll", "pick": "a"})",
       "the row has both a reroll and a pick | log the hand before the reroll"},
      {R"({"banish": "b", "pick": "a"})", "the row has both a banish and a pick"},
      {R"({"banish": "b", "action": "reroll"})", "the row has both a banish and a reroll"},
      {R"({"hand": ["a" "b"]})", "a comma is missing before"},
      {R"({'hand': ['a']})", R"("'hand'" is not JSON)"},
      {R"({"run": 1, "ha)", "this row is not closed, or is cut off | the game may have stopped"},
      {R"({"run": 1, "hand": [)", "this row is not closed, or is cut off"},
      {"WARNING: low memory", R"("WARNING: low memory" is not a row of JSON)"},
      {std::string(3, '\0'), "this line holds a zero byte"}};
  for (const auto& [line, words] : cases) {
    const ReadBack result = read_back(join(std::vector{good_line, line, good_line}, "\n"));
    BOOST_TEST(result.said.starts_with("error: log:3: " + words), result.said);
    BOOST_TEST(result.lines == "1");
  }
  check_says("{\"buy\": \"a\"}\n" + good_line, "error: log:1: this row has no run");
  check_says("Godot Engine v4.2\n" + good_line,
             R"(error: log:1: "Godot Engine v4.2" is not a row of JSON)");
  check_says("[12:00:01] " + good_line, R"(error: log:1: "12:00:01] {)");
  check_says(good_line + R"({"run": 1, "ha)" + good_line, "error: log:2: ");
}

BOOST_AUTO_TEST_CASE(a_list_that_never_ends_is_a_note) {
  const ReadBack result = read_back("[\n" + good_line + ",");
  BOOST_TEST(result.lines == "2");
  BOOST_TEST(result.said.starts_with("note: log: the list has no closing ]"));
}

BOOST_AUTO_TEST_CASE(what_is_no_log_is_named) {
  for (const char* empty : {"", "\n \n", "[]", "\xEF\xBB\xBF", R"({"hand": ["a)"})
    check_says(empty, R"(error: the log "log" has no rows)");
  check_says(R"({"offer_size": 3, "upgrades": [{"id": "a"}]})",
             R"(error: "log" is a design, not a log)");
  check_says(R"({"format": 1, "kind": "replay", "run": 1, "events": [{"hand": ["a"]}]})",
             R"(is a result that perksim wrote (of the kind "replay"), not a log)");
  check_says("<!DOCTYPE html>\n<html>", "is a page for people to read, not a log");
  check_says("\x1F\x8B\x08", "is packed with gzip");
  check_says("version https://git-lfs.github.com/spec/v1\n", "only a Git LFS pointer");
  BOOST_TEST(read_in_blocks("upgrades: []", {}, 64, "game.yaml")
                 .said.starts_with(R"(error: "game.yaml" is by its name a design)"));
  for (const char* name : {"a.json", "a.ndjson", "a.txt", "a.log", "a.csv", "a.xlsx", "-"})
    BOOST_TEST(read_in_blocks(good_line, {}, 64, name).rows == "run=1 level=1 hand=a|b pick=a");
}

BOOST_AUTO_TEST_CASE(a_row_has_limits) {
  check_says(R"({"hand": [)" + join(std::vector<std::string>(101, "1"), ",") + "]}",
             "101 cards, which is past the limit of 100");
  const std::string endless = good_line + R"({"hand": ")" + std::string(limits::log_row_bytes, 'a');
  BOOST_TEST(read_in_blocks(endless, {}, log_block_bytes)
                 .said.starts_with("error: log:2: this row is past the limit of 16 MiB"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
