#include <array>
#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/json_value.hpp"
#include "sim/base/name_list.hpp"
#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

constexpr std::array awkward_names{"hard, no pity", R"(it's "$x" \ `y`)", "--help", "-h", "a=b",
                                   "tab\t火"};

/// The name is that of a variant, a build and a source, and is in the id of an upgrade that is
/// hardly seen. Only the variant has a level at which nothing can be offered.
std::string design_named(const std::string& name) {
  return fmt::format(
      R"({{"format": 2, "levels": 3, "offer_size": 2, "starting_rerolls": 1,
      "sources": [{{"id": {0}, "levels": [2], "extra": true}}],
      "upgrades": [{{"id": {0}, "weight": 0.001, "max_rank": 1, "sources": ["level-up"], "requires": "b"}},
                   {{"id": "a", "max_rank": 2}}, {{"id": "b", "max_rank": 2}}, {{"id": "c", "max_rank": 2}},
                   {{"id": {1}, "max_rank": 1, "sources": [{0}]}}],
      "builds": {{{0}: ["a:2"]}}, "variants": {{{0}: {{"levels": 9}}, "other": {{}}}},
      "expect": [{{"that": "empty_rate == 0", "variant": {0}, "policy": {2}}}]}})",
      to_json(name), to_json(name + "2"), to_json("build:" + name));
}

struct Suggestions : Scratch {
  /// The lines of a command's output that are commands themselves.
  std::vector<std::string> suggested_by(const std::vector<std::string>& words) const {
    const Ran ran = run(words);
    std::vector<std::string> commands;
    for (const std::string& line : lines_of(ran.out + ran.err)) {
      const std::string_view text = trim(line);
      if (text.starts_with("perksim ")) commands.emplace_back(text);
    }
    BOOST_TEST(!commands.empty(), join(words, " ") << " suggests nothing:\n" << ran.out << ran.err);
    return commands;
  }

  /// Runs each, and returns the names of their commands. A failed `check` exits 1, and has worked.
  std::set<std::string> paste_all(const std::vector<std::string>& words) const {
    std::set<std::string> names;
    for (const std::string& command : suggested_by(words)) {
      const Ran pasted = shell(command);
      const std::string name = split(command, ' ').at(1);
      BOOST_TEST(pasted.exit_code <= (name == "check" ? 1 : 0), command << "\n" << pasted.err);
      BOOST_TEST(!contains(pasted.out, "Usage:"), command);
      names.insert(name);
    }
    return names;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(suggested_commands, Suggestions)

BOOST_AUTO_TEST_CASE(each_one_works_whatever_the_names) {
  for (const std::string name : awkward_names) {
    BOOST_TEST_INFO_SCOPE(name);
    const std::string file = "./" + name + ".json";
    write(file, design_named(name));
    std::set<std::string> pasted;
    for (std::vector<std::string> words : std::vector<std::vector<std::string>>{
             {"run", "--runs", "100", "--variant=" + name, "--set", "levels=5"},
             {"run", "--runs", "100", "--variant", "each", "--policy", "random,build:" + name},
             {"check", "--runs", "20"},
             {"odds", "--variant=" + name, "--level", "2"},
             {"odds", "--level", "2", "--why=" + name + "2"},
             {"sweep", "--runs", "20", "--vary", "offer_size=2", "--variant=" + name},
             {"sweep", "--runs", "20", "--vary", "starting_rerolls=0,2", "--variant", "none,each",
              "--format", "csv"}}) {
      words.insert(words.end(), {"--", name + ".json"});
      pasted.merge(paste_all(words));
    }
    for (const char* command : {"run", "replay", "lint", "odds", "sweep"}) {
      BOOST_TEST(pasted.contains(command), command);
    }
  }
}

BOOST_AUTO_TEST_CASE(it_keeps_the_options_that_are_in_force) {
  write("cards, old.csv", "title,set,rarity,top\na,base,common,2\nb,base,rare,2\nc,extra,rare,9\n");
  const std::vector<std::string> words{
      "run",      "cards, old.csv", "--as",         "upgrades", "--field",
      "id=title", "--field",        "max_rank=top", "--where",  "set=base",
      "--set",    "levels=6",       "--seed",       "77",       "--runs",
      "120"};
  const auto rules_of = [](const Ran& ran) { return ran.out.substr(0, ran.out.find("\n\n")); };
  int runs = 0;
  int replays = 0;
  for (const std::string& command : suggested_by(words)) {
    if (command.starts_with("perksim run ")) {
      const ParsedJson again(shell(command + " --format json").out);
      BOOST_TEST(again["seed"].text() == "77");
      BOOST_TEST(again["runs"].number() == 120);
      BOOST_TEST(again["design"]["entries"].size() == 2U);
      BOOST_TEST(again["design"]["rules"]["levels"].number() == 6);
      ++runs;
    } else if (command.starts_with("perksim replay ")) {
      BOOST_TEST(contains(rules_of(shell(command)), "seed 77"), command);
      ++replays;
    }
  }
  BOOST_TEST(runs > 0);
  BOOST_TEST(replays > 0);
}

BOOST_AUTO_TEST_CASE(the_command_for_a_lost_shard_makes_it) {
  const std::string name = "-a, b";
  write("game.json", design_named(name));
  run({"sweep", "game.json", "--vary", "levels=2,3", "--runs", "20", "--variant=" + name,
       "--expect", "empty_rate == 0", "--shard", "1/2", "--output=--1.json"});
  paste_all({"merge", "--", "--1.json"});
  BOOST_TEST(run({"merge", "--", "--1.json", "--2.json"}).exit_code == 0);
}

BOOST_AUTO_TEST_CASE(those_about_files_work_for_a_name_with_a_dash) {
  write("new-design.json", "taken");
  paste_all({"init", "--", "-x y.json"});
  const std::string refusal = run({"init", "--", "-x y.json"}).err;
  BOOST_TEST(shell(refusal.substr(refusal.find("perksim init"))).exit_code == 0, refusal);
  const std::string choices =
      shell("mkdir two && cd two && cp ../-x*json . && cp ./-x*json ./-z.json && perksim lint .")
          .out;
  const std::string first = lines_of(choices.substr(choices.find("perksim lint"))).at(0);
  BOOST_TEST(shell("cd two && " + first).exit_code == 0, first);
}

BOOST_AUTO_TEST_CASE(an_id_may_hold_a_comma_in_a_metric_and_an_equals_sign_in_a_setting) {
  write("game.json", R"({"levels": 1, "offer_size": 1, "upgrades": [{"id": "a, b=c"}]})");
  const Ran ran = run({"run", "game.json", "--runs", "1", "--scenario", "designed", "--format",
                       "json", "--set", "upgrades.a, b=c.value=7", "--metric",
                       "upgrade.a, b=c.share", "--metric", "value_per_run,empty_rate"});
  const auto metrics = ParsedJson(ran.out)["scenarios"][0]["metrics"];
  BOOST_TEST(metrics.size() == 3U);
  BOOST_TEST(metrics["value_per_run"]["value"].number() == 7);
}

BOOST_AUTO_TEST_CASE(a_list_is_split_at_the_commas_that_are_in_no_name) {
  const std::vector<std::string> known{"a", "a, b", "a, b,c", " pad ", "x,"};
  const auto items = [&](const std::string& list) {
    return join(split_names({&list, 1}, known), "|");
  };
  BOOST_TEST(items("a,b") == "a|b");
  BOOST_TEST(items("none, a, b ,a, b,c") == "none|a, b|a, b,c");
  BOOST_TEST(items("a, bb") == "a|bb");
  BOOST_TEST(items(" pad ") == " pad ");
  BOOST_TEST(items("x,") == "x,");
  BOOST_CHECK_THROW(items("a,"), Error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
