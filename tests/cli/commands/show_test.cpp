#include <boost/test/unit_test.hpp>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

BOOST_AUTO_TEST_SUITE(show_command)

using namespace perksim;

BOOST_AUTO_TEST_CASE(lists_the_fields_that_were_read_and_notes_the_guesses_once) {
  const Scratch scratch;
  scratch.write("cards.csv", "key,grade,needs,icon\nrope,tin,,a.png\nhook,gold,rope,b.png\n");
  const Ran ran = scratch.run({"show", "cards.csv"});
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(contains(ran.out, "tin, gold (no odds yet: a run needs --set rarities=...)"));
  BOOST_TEST(contains(ran.out, "hook  gold    no limit  rope"));
  BOOST_TEST(lines_of(ran.err).size() == 3U);
  BOOST_TEST(contains(ran.err, "cards.csv: skipped the field \"icon\""));
}

BOOST_AUTO_TEST_CASE(its_json_needs_no_other_file_and_gives_the_same_report) {
  const Scratch scratch;
  const std::string design = project_file("tests/fixtures/format-1/design.json");
  BOOST_TEST(scratch.run({"show", design, "--output", "joined.json"}).exit_code == 0);
  const auto report_of = [&](const std::string& file) {
    return scratch.run(
        {"run", file, "--runs", "20", "--variant", "none,winter", "--format", "json"});
  };
  const Ran joined = report_of("joined.json");
  BOOST_TEST(joined.exit_code == 0);
  BOOST_TEST(joined.out == report_of(design).out);
}

BOOST_AUTO_TEST_CASE(spells_out_recipes_and_what_each_change_reaches) {
  const Ran ran = Scratch().run({"show", project_file("tests/fixtures/format-2/design.json")});
  BOOST_TEST(ran.exit_code == 0);
  for (const char* text :
       {"card 1: #tree, else owned", "card 2: odds of #water 1, new 3", "from card 3: any",
        "basket's choices: 1 at odds 3, 2 at odds 1", "basket's hand, every card: new"}) {
    BOOST_TEST(contains(ran.out, text), text);
  }
  const auto lines = lines_of(ran.out);
  BOOST_TEST(std::ranges::any_of(lines, [](const std::string& line) {
    return contains(line, "upgrades.#water.weight") && line.ends_with("*1.5  spring, pond");
  }));
}

BOOST_AUTO_TEST_CASE(applies_a_variant_and_then_the_changes) {
  const Ran ran =
      Scratch().run({"show", "-", "--variant", "hard", "--set", "offer_size=5", "--format", "json"},
                    R"({"variants": {"hard": {"levels": 9, "offer_size": 2}},
                                    "upgrades": [{"id": "a"}]})");
  const ParsedJson shown(ran.out);
  BOOST_TEST(shown["levels"].number() == 9);
  BOOST_TEST(shown["offer_size"].number() == 5);
  BOOST_TEST(!shown.has("variants"));
}

BOOST_AUTO_TEST_CASE(reads_a_table_from_standard_input) {
  const Ran ran = Scratch().run({"show", "-", "--format", "json"}, "id;cost\r\nvault;2\r\n");
  BOOST_TEST(ParsedJson(ran.out)["skills"].dump() == R"([{"cost":2,"id":"vault","max_rank":1}])");
}

BOOST_AUTO_TEST_CASE(follows_a_glob_from_the_folder_of_the_design) {
  const Scratch scratch;
  scratch.write("design/d.json", R"({"upgrades": {"from": "../cards/**/*.json"}})");
  scratch.write("cards/b.json", R"({"weight": 2})");
  scratch.write("cards/deep/c.json", R"({"id": "sea", "weight": 3})");
  scratch.write("cards/.hidden.json", "not read");
  const Ran ran = scratch.run({"show", "design/d.json", "--format", "json"});
  BOOST_TEST(
      ParsedJson(ran.out)["upgrades"].dump() ==
      R"([{"id":"b","rarity":"common","weight":2},{"id":"sea","rarity":"common","weight":3}])");
}

BOOST_AUTO_TEST_CASE(names_the_nearest_file_to_a_missing_one) {
  const Scratch scratch;
  scratch.write("cards.csv", "id\na\n");
  const Ran ran = scratch.run({"show", "card.csv"});
  BOOST_TEST(ran.exit_code == 2);
  BOOST_TEST(contains(ran.err, "did you mean \"cards.csv\"?"));
}

BOOST_AUTO_TEST_CASE(a_variant_keeps_only_what_is_expected_of_it) {
  const Scratch scratch;
  scratch.write("d.json", R"({"upgrades": [{"id": "a"}], "variants": {"x": {}, "y": {}}, "expect": [
    {"that": "dead_offer_rate == 0", "variant": "each"}, {"that": "empty_rate == 0", "variant": "x"},
    {"that": "dead_pick_rate > 0", "variant": "y"}]})");
  const Ran ran =
      scratch.shell("perksim show d.json --variant x --output x.json; perksim check x.json");
  BOOST_TEST(ran.out.starts_with("d: 2 pass\n"), ran.out + ran.err);
}

BOOST_AUTO_TEST_CASE(an_expectation_of_an_unknown_variant_does_not_stop_it) {
  const Ran ran = Scratch().run({"show", "-", "--variant", "x", "--format", "json"},
                                R"({"upgrades": [{"id": "a"}], "variants": {"x": {}}, "expect": [
    {"that": "empty_rate == 0", "variant": "typo,x"}, {"that": "dead_pick_rate > 0", "variant": "typo"}]})");
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(ParsedJson(ran.out)["expect"].size() == 1U);
}

BOOST_AUTO_TEST_CASE(json_is_printed_despite_errors_unless_a_file_cannot_be_parsed) {
  const Scratch scratch;
  scratch.write("t.json",
                R"({"skills": [{"id": "a", "requires": "ghost"}, {"id": "b", "cost": "x"}]})");
  const Ran ran = scratch.run({"show", "t.json", "--format", "json"});
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(contains(ran.out, R"("requires": ["ghost"])"));
  BOOST_TEST(contains(ran.err, "error[unknown-reference]"));
  BOOST_TEST(scratch.run({"show", "t.json", "--output", "saved.json"}).exit_code == 1);
  BOOST_TEST(scratch.files().size() == 1U);

  scratch.write("t.json", R"({"skills": [)");
  const Ran unparsed = scratch.run({"show", "t.json", "--format", "json"});
  BOOST_TEST(unparsed.exit_code == 1);
  BOOST_TEST(unparsed.out == "");
}

BOOST_AUTO_TEST_SUITE_END()
