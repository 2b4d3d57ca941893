#include <boost/test/unit_test.hpp>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {

/// Only the chest at level 5 has a rare, and always shows it: no streak, and a wait of 7 after it.
class Chests : public Scratch {
 public:
  Chests() {
    write("chest.json", R"({"name": "chest", "levels": 12, "offer_size": 1,
      "rarities": {"common": 1, "rare": 1}, "pity": {"step": 0, "guarantee": 3},
      "sources": [{"id": "road", "rarities": {"common": 1}},
                  {"id": "chest", "levels": [5], "rarities": {"rare": 1}}],
      "upgrades": [{"id": "bread"}, {"id": "crown", "rarity": "rare"}],
      "variants": {"open": {"sources": null}, "shut": {"upgrades.crown.weight": 0}}})");
  }

  std::string said(const std::string& command) const {
    return unwrapped(shell("perksim " + command + " --runs 40").out);
  }
};

BOOST_FIXTURE_TEST_SUITE(droughts, Chests)

BOOST_AUTO_TEST_CASE(run_shows_the_gap_says_why_and_advises_by_it) {
  const std::string table = said("run chest.json --scenario designed");
  for (const char* phrase :
       {"average 0 rare_streak.mean", "worst run 7 rare_gap.max", "such as those from \"road\"",
        "A run's longest wait: choices in a row with no rare card choices runs 7 40",
        "The worst wait was 7 choices with no rare card: the guarantee cannot help"}) {
    BOOST_TEST(contains(table, phrase), phrase << " is not in " << table);
  }
  const std::string page = said("run chest.json --format html");
  BOOST_TEST(contains(page, "7 choices</b> in the unluckiest"));
  BOOST_TEST(contains(page, "runs by longest wait"));
  BOOST_TEST(contains(said("run chest.json --metric rare_streak.p99"), "rare_gap.p99 7"));
}

BOOST_AUTO_TEST_CASE(the_reason_names_a_level_without_odds_or_else_the_cards) {
  const std::string open = "run chest.json --scenario designed --variant open --set ";
  BOOST_TEST(contains(said(open + "rarities.rare.from=6"), "such as those at level 1."));
  BOOST_TEST(contains(said(open + "upgrades.crown.max_rank=1"), "locked, used up or banished"));
}

BOOST_AUTO_TEST_CASE(where_the_two_are_equal_no_page_mentions_the_gap) {
  for (const std::string command :
       {"run", "run --format html", "run --metric 'rare_streak.*'", "sweep --vary levels=4,12",
        "sweep --vary levels=4,12 --metric 'rare_streak.*' --format html",
        "check --expect 'rare_streak.max < 3'"}) {
    const std::string page = said(command + " chest.json --variant open");
    BOOST_TEST((contains(page, "rare_streak") && !contains(page, "rare_gap")), command);
  }
}

BOOST_AUTO_TEST_CASE(a_sweep_and_its_merge_show_the_gap) {
  const std::string sweep = "sweep chest.json --vary levels=12,20";
  BOOST_TEST(contains(said(sweep), "rare_gap.mean is 7 to 15 and rare_streak.mean 0."));
  BOOST_TEST(contains(said(sweep + " --format html"), "longest wait for a rare rises"));
  const std::string both = said(sweep + " --variant none,open --metric rare_streak.max");
  BOOST_TEST(both.rfind("rare_gap") < both.find(" open levels rare_streak.max"), both);
  const std::string chosen = sweep + " --metric rare_streak.max";
  BOOST_TEST(said(chosen).ends_with("● 15"), said(chosen));
  said(chosen + " --shard 1/1 --output shard.json");
  BOOST_TEST(unwrapped(shell("perksim merge shard.json").out) == said(chosen));
  BOOST_TEST(!contains(said(chosen + " --format csv"), "rare_gap"));
}

BOOST_AUTO_TEST_CASE(check_passes_a_streak_with_a_warning_in_every_format) {
  const std::string line =
      "perksim check chest.json --runs 40 --expect 'rare_s*.p9? <= 1' --format ";
  for (const std::string format : {"table", "markdown", "json", "csv"}) {
    const Ran ran = shell(line + format);
    const std::string warned = format == "json" || format == "csv" ? ran.err : ran.out;
    BOOST_TEST(ran.exit_code == 0);
    BOOST_TEST(contains(unwrapped(warned), "is 7 (100% of runs wait that long)"), warned);
  }
  const auto result = ParsedJson(shell(line + "json").out)["results"][1];
  BOOST_TEST(result["verdict"].text() == "pass");
  BOOST_TEST(result["rare_gap"].number() == 7);
  BOOST_TEST(result["reason"].dump() == "null");
}

BOOST_AUTO_TEST_CASE(tune_warns_when_it_meets_a_streak_and_the_gap_is_longer) {
  const std::string tune = "tune chest.json --vary levels=12..13 --target rare_streak.max=0";
  BOOST_TEST(contains(said(tune), "At levels=12, rare_gap.max is 7."), said(tune));
  BOOST_TEST(ParsedJson(said(tune + " --format json"))["rare_gap"].number() == 7);
  BOOST_TEST(!contains(said(tune + " --variant open --format json"), "rare_gap"));
}

BOOST_AUTO_TEST_CASE(a_streak_fails_where_no_choice_could_show_a_rare) {
  const std::string line =
      "perksim check chest.json --runs 40 --variant none,shut --expect 'rare_streak.mean <= 5'";
  const Ran ran = shell(line);
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(contains(unwrapped(ran.out), "1 of 2 fail; worst no rare to show (shut)"), ran.out);
  const auto results = ParsedJson(shell(line + " --format json").out)["results"];
  BOOST_TEST(results[0]["verdict"].text() == "pass");
  BOOST_TEST(results[1]["reason"].text() == "no choice in 40 runs could have shown any rare card");
}

BOOST_AUTO_TEST_CASE(a_rare_in_every_hand_is_no_lack_of_rares) {
  BOOST_TEST(said("check chest.json --variant open --set upgrades.bread.weight=0 "
                  "--expect 'rare_streak.max == 0'")
                 .starts_with("chest: 1 pass verdict"));
}

BOOST_AUTO_TEST_CASE(a_variant_without_the_metric_fails_and_a_design_without_it_is_refused) {
  write("grey.json", R"({"levels": 3, "upgrades": [{"id": "a"}, {"id": "b"}],
    "variants": {"gilded": {"upgrades.b.rarity": "rare"}}})");
  for (const std::string metric : {"rare_streak.max", "rare_gap.*"}) {
    const std::string line = "perksim check grey.json --runs 40 --expect '" + metric + " <= 9'";
    BOOST_TEST(shell(line + " --variant gilded").exit_code == 0);
    BOOST_TEST(shell(line).exit_code == 2);
    const Ran both = shell(line + " --variant none,gilded");
    BOOST_TEST(both.exit_code == 1);
    BOOST_TEST(contains(unwrapped(both.out), "the design has only one rarity"), both.out);
  }
}

BOOST_AUTO_TEST_CASE(check_suggests_the_gap_where_it_differs) {
  const std::string line = "perksim check chest.json --runs 40";
  BOOST_TEST(contains(shell(line).err, "\"rare_gap.p99 <= 9\""));
  BOOST_TEST(!contains(shell(line).err, "rare_streak"));
  BOOST_TEST(contains(shell(line + " --variant open").err, "\"rare_streak.p99 <= 4\""));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
