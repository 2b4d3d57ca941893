#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/json_value.hpp"
#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// Each hand has two of the three cards, until "once" is taken.
constexpr const char* audited_design = R"({"name": "three", "levels": 5, "offer_size": 2,
  "upgrades": [{"id": "once", "max_rank": 1}, {"id": "b"}, {"id": "c"}],
  "variants": {"narrow": {"offer_size": 1}}})";

constexpr const char* sound_rows = R"({"run": 1, "level": 1, "hand": ["once", "b"], "pick": "once"}
{"run": 1, "level": 2, "hand": ["c", "b"], "pick": "b"}
)";
constexpr const char* maxed_row = R"({"run": 1, "level": 3, "hand": ["once", "c"], "pick": "c"}
)";

struct SmallAudit : Scratch {
  SmallAudit() {
    write("game.json", audited_design);
    write("a.jsonl", sound_rows);
    write("bad.jsonl", std::string(sound_rows) + maxed_row);
  }

  Ran audit(const std::string& rest) const { return shell("perksim audit game.json " + rest); }
  ParsedJson json(const std::string& rest) const {
    const Ran ran = audit("--format json " + rest);
    BOOST_TEST_REQUIRE(ran.exit_code <= 1, rest << "\n" << ran.err);
    return ParsedJson(ran.out);
  }
  /// Standard error, for a command line that must fail and write nothing else.
  std::string refusal(const std::string& line) const {
    const Ran ran = shell(line);
    BOOST_TEST(ran.exit_code == 2, line);
    BOOST_TEST(ran.out == "", line);
    return ran.err;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(audit_command, SmallAudit)

BOOST_AUTO_TEST_CASE(json_has_the_counts_of_the_log_and_the_chances_of_the_design) {
  const ParsedJson result = json("--log a.jsonl");
  BOOST_TEST(result["format"].number() == 1);
  BOOST_TEST(result["kind"].text() == "audit");
  BOOST_TEST(result["runs"].number() == 1);
  BOOST_TEST(result["offers"].number() == 2);
  BOOST_TEST(result["findings"].size() == 0U);
  BOOST_TEST(result["upgrades"]["b"]["shown"].number() == 2);
  BOOST_TEST(result["upgrades"]["b"]["picked"].number() == 1);
  BOOST_TEST(result["upgrades"]["c"]["picked"].number() == 0);
  double expected = 0;
  for (const auto& id : result["upgrades"].keys())
    expected += result["upgrades"][id]["expected"].number();
  BOOST_TEST(expected == 4, boost::test_tools::tolerance(0.001));
  BOOST_TEST(audit("--log a.jsonl").exit_code == 0);
}

BOOST_AUTO_TEST_CASE(a_finding_has_its_place_in_every_format_and_exits_1) {
  const ParsedJson finding = json("--log bad.jsonl")["findings"][0];
  BOOST_TEST(finding["code"].text() == "dead-card");
  BOOST_TEST(finding["id"].text() == "once");
  BOOST_TEST(finding["count"].number() == 1);
  BOOST_TEST(finding["file"].text() == "bad.jsonl");
  BOOST_TEST(finding["line"].number() == 3);
  for (const std::string format : {"table", "markdown", "html", "github"}) {
    const Ran ran = audit("--log bad.jsonl --format " + format);
    BOOST_TEST(ran.exit_code == 1, format);
    BOOST_TEST(contains(ran.out, "dead-card"), format);
    BOOST_TEST(contains(ran.out, "bad.jsonl:3"), format);
  }
  BOOST_TEST(audit("--log ./bad.jsonl --format github")
                 .out.starts_with("::error file=bad.jsonl,line=3,col=1,title=dead-card::"));
  BOOST_TEST(shell("perksim audit game.json --log - --format github < bad.jsonl")
                 .out.starts_with("::error title=dead-card::"));
}

BOOST_AUTO_TEST_CASE(logs_come_as_files_a_glob_a_folder_or_a_pipe_and_none_counts_twice) {
  for (int run = 1; run <= 3; ++run) {
    write(fmt::format("logs/{}.jsonl", run),
          fmt::format(R"({{"run": {}, "hand": ["b", "c"], "pick": "b"}})", run));
  }
  shell("ln logs/1.jsonl hard.jsonl; ln -s logs/2.jsonl soft.jsonl");
  for (const std::string logs :
       {"--log logs/*.jsonl", "--log 'logs/*.jsonl'", "--log logs", "--log=logs/1.jsonl logs/[23]*",
        "--log logs/1.jsonl --all --log logs/2.jsonl logs/3.jsonl",
        "--log - logs/[23]* < logs/1.jsonl", "--log logs ./logs/../logs/3.jsonl",
        "--log logs hard.jsonl soft.jsonl", "--log - logs - < logs/1.jsonl",
        "--log logs - < logs/1.jsonl"}) {
    BOOST_TEST(json(logs)["offers"].number() == 3, logs);
  }
  BOOST_TEST(contains(audit("--log logs soft.jsonl").out, R"("soft.jsonl")"));
}

BOOST_AUTO_TEST_CASE(a_folder_may_hold_other_files_and_the_notes_name_those_left_out) {
  write("logs/a.jsonl", sound_rows);
  write("logs/empty.jsonl", "");
  write("logs/old.jsonl.bak", sound_rows);
  shell("mv game.json logs; perksim audit logs/game.json --log logs --output logs/audit.json");
  const Ran ran = shell("perksim audit logs/game.json --log logs --output logs/audit.json");
  BOOST_TEST(ran.exit_code == 0, ran.err);
  const ParsedJson result(read("logs/audit.json"));
  BOOST_TEST(result["offers"].number() == 2);
  BOOST_TEST(contains(result["notes"].dump(), "empty.jsonl"));
  BOOST_TEST(contains(result["notes"].dump(), "old.jsonl.bak"));
  BOOST_TEST(contains(refusal("mkdir none; perksim audit :demo --log none"), "holds no log"));
  BOOST_TEST(contains(refusal("perksim audit :demo --log 'none/*'"), "no file matches"));
}

BOOST_AUTO_TEST_CASE(a_design_or_a_log_in_the_wrong_place_gets_the_line_to_type) {
  write("a.csv", "run,hand,pick\n1,once;b,b\n");
  write("logs/a.csv", read("a.csv"));
  for (const std::string log : {"a.jsonl", "a.csv", "logs"}) {
    for (const char* form :
         {"game.json {}", "{} game.json", "{} --log game.json", "--log {} game.json"}) {
      const std::string typed = fmt::format(fmt::runtime(form), log);
      BOOST_TEST(lines_of(refusal("perksim audit " + typed + " --unordered")).back() ==
                     "  perksim audit game.json --log " + log + " --unordered",
                 typed);
    }
  }
  BOOST_TEST(contains(refusal("perksim audit game.json -"), "perksim audit game.json --log -\n"));
  BOOST_TEST(contains(refusal("perksim audit game.json"), "perksim audit game.json --log LOG..."));
  BOOST_TEST(
      contains(refusal("perksim audit --log a.jsonl"), "perksim audit DESIGN --log a.jsonl"));
  BOOST_TEST(contains(refusal("perksim audit game.json --log *.json*"), "a file of the design"));
  write("rules.json", R"({"levels": 9})");
  BOOST_TEST(contains(refusal("perksim audit game.json --log a.jsonl rules.json"),
                      "name it before --log"));
  BOOST_TEST(contains(refusal("perksim audit - --log - < game.json"), "standard input"));
}

BOOST_AUTO_TEST_CASE(a_design_with_a_hand_of_its_own_is_not_taken_for_a_log) {
  write("rules.json", R"({"format": 2, "hand": ["any", "any"]})");
  const Ran ran = shell("perksim audit game.json rules.json --log a.jsonl");
  BOOST_TEST(ran.exit_code == 0, ran.err);
}

BOOST_AUTO_TEST_CASE(the_output_never_takes_the_place_of_a_log_or_the_design) {
  for (const std::string target : {"a.jsonl", "game.json"}) {
    for (const std::string learn : {"", "--learn me "}) {
      refusal(fmt::format("perksim audit game.json --log 'a*' --format table {}--output {}", learn,
                          target));
    }
  }
  refusal("perksim audit game.json --log - --format json --output a.jsonl < a.jsonl");
  BOOST_TEST(read("a.jsonl") == sound_rows);
  BOOST_TEST(read("game.json") == audited_design);
}

BOOST_AUTO_TEST_CASE(a_log_with_nothing_to_check_is_an_error) {
  for (const char* rows : {"", R"({"run": 1, "level": 1})", R"({"run": 1, "gain": "b"})"}) {
    write("thin.jsonl", rows);
    BOOST_TEST(contains(refusal("perksim audit game.json --log thin.jsonl"), "has no"), rows);
  }
}

BOOST_AUTO_TEST_CASE(a_row_names_its_variant_and_the_option_stands_for_rows_that_do_not) {
  write("named.jsonl", R"({"variant": "narrow", "hand": ["b"], "pick": "b"})");
  write("bare.jsonl", R"({"hand": ["b"], "pick": "b"})");
  BOOST_TEST(audit("--log named.jsonl").exit_code == 0);
  BOOST_TEST(audit("--log named.jsonl --set offer_size=3").exit_code == 1);
  BOOST_TEST(audit("--log bare.jsonl").exit_code == 1);
  BOOST_TEST(audit("--log bare.jsonl --variant narrow").exit_code == 0);
  write("slip.jsonl", R"({"variant": "narow", "hand": ["b"], "pick": "b"})");
  const std::string error = refusal("perksim audit game.json --log slip.jsonl");
  BOOST_TEST(contains(error, "slip.jsonl:1"));
  BOOST_TEST(contains(error, R"(did you mean "narrow"?)"));
  refusal("perksim audit game.json --log a.jsonl --variant none,narrow");
}

BOOST_AUTO_TEST_CASE(the_scenario_says_which_tricks_the_game_has) {
  shell("perksim replay :demo --run 1..30 --scenario plain --format jsonl > plain.jsonl");
  BOOST_TEST(shell("perksim audit :demo --log plain.jsonl").exit_code == 1);
  BOOST_TEST(shell("perksim audit :demo --log plain.jsonl --scenario plain").exit_code == 0);
}

BOOST_AUTO_TEST_CASE(the_setting_that_a_finding_suggests_makes_the_audit_clean) {
  shell("perksim replay :demo --run 1..300 --set synergy_multiplier=4 --format jsonl > log.jsonl");
  const Ran ran = shell("perksim audit :demo --log log.jsonl");
  BOOST_TEST(ran.exit_code == 1);
  const std::size_t start = ran.out.find("--set synergy_multiplier=");
  BOOST_TEST_REQUIRE(start != std::string::npos, ran.out);
  const std::string setting =
      ran.out.substr(start, ran.out.find_first_of(" \n", start + 6) - start);
  const Ran again = shell("perksim audit :demo --log log.jsonl " + setting);
  BOOST_TEST(again.exit_code == 0, again.out << again.err);
  BOOST_TEST(contains(again.out, "No fault found."));
}

BOOST_AUTO_TEST_CASE(strict_fails_a_log_that_could_be_checked_only_in_part) {
  write("blind.jsonl", "{\"hand\": [\"once\", \"b\"]}\n{\"hand\": [\"b\", \"c\"]}\n");
  BOOST_TEST(json("--log blind.jsonl")["verdict"].text() == "checked-in-part");
  BOOST_TEST(audit("--log blind.jsonl").exit_code == 0);
  BOOST_TEST(audit("--log blind.jsonl --strict").exit_code == 1);
  BOOST_TEST(contains(unwrapped(audit("--log blind.jsonl --set rarities=common:9,rare:1").out),
                      "a difference there was not tested"));
  BOOST_TEST(audit("--log a.jsonl --strict").exit_code == 0);
}

BOOST_AUTO_TEST_CASE(columns_of_other_names_are_mapped_and_the_readers_notes_are_shown) {
  write("own.jsonl", "{\"shown\": [\"once\", \"b\"], \"took\": \"b\"}\n{\"shown\": [\"on");
  const std::string options = "--log own.jsonl --log-field hand=shown --log-field pick=took";
  BOOST_TEST(json(options)["upgrades"]["b"]["picked"].number() == 1);
  BOOST_TEST(contains(unwrapped(audit(options).out), "own.jsonl:2: the last row is cut off"));
}

BOOST_AUTO_TEST_CASE(other_commands_know_the_json_for_a_result) {
  audit("--log a.jsonl --output audit.json");
  BOOST_TEST(contains(refusal("perksim lint audit.json"), "a result of perksim (kind \"audit\")"));
  BOOST_TEST(shell("mkdir d; cp game.json audit.json d; perksim lint d").exit_code == 0);
}

BOOST_AUTO_TEST_CASE(a_page_shows_no_folder_and_names_stay_text) {
  const std::string id = "<b>[x](y)\n::error::\x1b[2J";
  write("secret/<i>.jsonl",
        std::string(sound_rows) + R"({"run": 1, "hand": ["b", )" + to_json(id) + "]}");
  const std::string logs = "--log \"$PWD\"/secret --format ";
  const std::string html = audit(logs + "html --learn me --output \"$PWD\"/secret/me.json").out;
  BOOST_TEST(contains(html, "&lt;i&gt;.jsonl:3"));
  BOOST_TEST(!contains(html, "secret"));
  BOOST_TEST(!contains(html, "<b>["));
  shell("rm secret/me.json");
  BOOST_TEST(contains(audit(logs + "markdown").out, R"(\<b\>\[x\](y))"));
  for (const std::string format : {"table", "markdown", "github"}) {
    const std::string text = audit(logs + format).out;
    BOOST_TEST(!contains(text, "\x1b"), format);
    BOOST_TEST(!contains(text, "\n::error::"), format);
  }
  BOOST_TEST(json("--log secret")["findings"][0]["id"].text() == id);
}

BOOST_AUTO_TEST_CASE(copies_of_a_sound_log_raise_no_alarm_and_count_once) {
  shell(
      "mkdir logs; perksim replay :demo --run 1..40 --output logs/game.jsonl; for n in 1 2 3 4 5 6 "
      "7 8; do cp logs/game.jsonl logs/old$n.jsonl; done; head -n 500 logs/game.jsonl > "
      "logs/backup.jsonl");
  const Ran ran = shell("perksim audit :demo --log logs");
  BOOST_TEST(ran.exit_code == 0, ran.out);
  BOOST_TEST(contains(ran.out, " in 40 runs, from logs/game.jsonl"), ran.out);
  BOOST_TEST(contains(unwrapped(ran.out),
                      "Left out 9 copies of other logs, so that no run counts twice: "
                      R"("logs/backup.jsonl" repeats "logs/game.jsonl")"),
             ran.out);
}

BOOST_AUTO_TEST_CASE(logs_that_only_start_alike_are_no_copies) {
  shell(
      "perksim replay :demo --run 1..10 --output one.jsonl; cp one.jsonl two.jsonl; perksim replay "
      ":demo --run 11..11 --format jsonl >> one.jsonl; perksim replay :demo --run 12..12 --format "
      "jsonl >> two.jsonl");
  const Ran ran = shell("perksim audit :demo --log one.jsonl two.jsonl");
  BOOST_TEST(contains(ran.out, "from 2 logs"), ran.out);
  BOOST_TEST(!contains(ran.out, "Left out"), ran.out);
}

BOOST_AUTO_TEST_CASE(short_logs_that_are_alike_all_count_and_get_a_note) {
  write("b.jsonl", sound_rows);
  const std::string out = unwrapped(audit("--log a.jsonl b.jsonl bad.jsonl").out);
  BOOST_TEST(contains(out, "7 hands in 3 runs"), out);
  BOOST_TEST(contains(out,
                      "1 short log is the same as another, which may be luck, so all were "
                      R"(counted: "b.jsonl" repeats "a.jsonl". Take out any copy)"),
             out);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
