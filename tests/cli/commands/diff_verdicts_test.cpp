// The edits that a gate must not miss, and what `diff` says of them.
#include <cmath>

#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// Twelve cards alike, of which a build needs three within four levels.
std::string trio_design() {
  std::vector<std::string> cards;
  for (int card = 1; card <= 12; ++card)
    cards.push_back(R"({"id": "c)" + std::to_string(card) + "\"}");
  return R"({"levels": 4, "starting_rerolls": 4, "starting_banishes": 0, "builds": {"trio": ["c1", "c2", "c3"]}, "upgrades": [)" +
         join(cards, ",") + "]}";
}

}  // namespace

class EditedDesign : public Scratch {
 public:
  /// Writes old.json, and new.json with the options of `edit`.
  void make_sides(const std::string& design, const std::string& edit) const {
    write("game.json", design);
    const Ran ran = shell(
        "perksim show game.json --output old.json && perksim show game.json --output new.json " +
        edit);
    BOOST_REQUIRE_MESSAGE(ran.exit_code == 0, ran.err);
  }
  void make_reports(const std::string& options) const {
    shell("perksim run old.json --output a.json " + options +
          "; perksim run new.json --output b.json " + options);
  }
  Ran diff(const std::string& options = "") const {
    return shell("perksim diff old.json new.json " + options);
  }

  static ParsedJson change_of(const Ran& ran, const std::string& scenario,
                              const std::string& metric) {
    for (const ParsedJson& change : ParsedJson(ran.out)["changed"].items()) {
      if (change["scenario"].text() == scenario && change["metric"].text() == metric) return change;
    }
    throw std::runtime_error(metric + " has not changed in " + ran.out + ran.err);
  }
};

BOOST_FIXTURE_TEST_SUITE(diff_verdicts, EditedDesign)

BOOST_AUTO_TEST_CASE(losing_all_rerolls_is_felt_by_the_builds_player_in_designs_and_in_reports) {
  make_sides(trio_design(), "--set starting_rerolls=0");
  make_reports("--runs 100");
  for (const std::string sides : {"old.json new.json", "a.json b.json"}) {
    const Ran ran = shell("perksim diff --format json --max-runs 20000 " + sides);
    BOOST_TEST(ran.exit_code == 1);
    const ParsedJson done = change_of(ran, "designed, build:trio", "build.trio.done_rate");
    BOOST_TEST(std::abs(done["old"].number() - 0.77) < 0.025);
    BOOST_TEST(std::abs(done["new"].number() - 0.19) < 0.025);
  }
  const std::string page = diff("--max-runs 20000").out;
  BOOST_TEST(contains(page, "The share of runs that finish trio fell from 7"));
  BOOST_TEST(contains(page, ".taken_rate (and 2 alike)"));
}

BOOST_AUTO_TEST_CASE(a_player_who_cannot_feel_the_edit_gives_no_green_light) {
  make_sides(trio_design(), "--set starting_rerolls=0");
  const Ran ran = diff("--policy random");
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(lines_of(ran.out).at(0) ==
             "Not tested: the random player cannot feel starting_rerolls");
  BOOST_TEST(contains(ran.out, "--policy build:trio"));
  const Ran strict = diff("--policy random --strict --format json");
  BOOST_TEST(strict.exit_code == 1);
  BOOST_TEST(ParsedJson(strict.out)["untested"].dump() ==
             R"([{"felt_by":["build:trio"],"path":"starting_rerolls"}])");
  BOOST_TEST(
      ParsedJson(diff("--policy random,build:each --max-runs 2000 --format json").out)["untested"]
          .size() == 0U);
  BOOST_TEST(diff("--set 'builds={}'").out.starts_with("Not tested: no simulated player can feel"));
}

BOOST_AUTO_TEST_CASE(a_guarantee_that_is_removed_shows_in_the_worst_runs) {
  make_sides(contents_of(project_file("data/demo.json")), R"(--set 'pity={"step": 1}')");
  const std::string options = "--fail-on rare_streak.max --policy random --max-runs 10000 ";
  const Ran ran = diff(options + "--format json");
  BOOST_TEST(ran.exit_code == 1);
  const ParsedJson worst = change_of(ran, "designed", "rare_streak.max");
  BOOST_TEST(worst["old"].number() == 11);
  BOOST_TEST(std::abs(worst["share_beyond"].number() - 0.017) < 0.005);
  BOOST_TEST(
      contains(diff(options).out, "% of runs now go more than 11 choices without a rare, up to "));
}

BOOST_AUTO_TEST_CASE(what_two_reports_leave_open_is_played) {
  make_sides(trio_design(), "--set upgrades.c9.weight=1.1 --set 'builds={}'");
  make_reports("--runs 2000");
  const Ran ran = shell("perksim diff a.json b.json --format json --metric upgrade.c9.share");
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(change_of(ran, "designed", "upgrade.c9.share")["new"].number() > 0.088);
}

BOOST_AUTO_TEST_CASE(a_report_whose_keys_were_sorted_raises_no_alarm) {
  make_sides(R"({"levels": 3, "rarities": {"tin": 9, "gold": 1},
                 "upgrades": [{"id": "a", "rarity": "tin"}, {"id": "b", "rarity": "gold"}]})",
             "");
  make_reports("--runs 99");
  const std::string report = read("b.json");
  const std::string tin = "\"tin\": 9";
  const std::string gold = "\"gold\": 1";
  const std::size_t start = report.find(tin);
  write("b.json", report.substr(0, start) + gold + "," + tin +
                      report.substr(report.find(gold) + gold.size()));
  const Ran ran = shell("perksim diff a.json b.json --strict");
  BOOST_TEST(ran.exit_code == 0, ran.out << ran.err);
}

BOOST_AUTO_TEST_CASE(two_sweeps_are_played_only_with_a_budget) {
  make_sides(trio_design(), "--set upgrades.c9.weight=1.3");
  const std::string sweep = " --vary offer_size=1,2 --runs 50 --metric upgrade.c9.share --output ";
  shell("perksim sweep old.json" + sweep + "a.json; perksim sweep new.json" + sweep + "b.json");
  const Ran unplayed = shell("perksim diff a.json b.json");
  BOOST_TEST(unplayed.exit_code == 0);
  BOOST_TEST(unplayed.out.starts_with("Unsure: "));
  BOOST_TEST(contains(unplayed.out, "--max-runs 1e6"));
  const Ran played = shell("perksim diff a.json b.json --max-runs 16000 --format json");
  BOOST_TEST(
      std::abs(change_of(played, "designed, offer_size=1", "upgrade.c9.share")["new"].number() -
               1.3 / 12.3) < 0.01);
}

BOOST_AUTO_TEST_CASE(a_gate_on_metrics_that_vanish_or_appear_fails) {
  write("old.json", R"({"levels": 3, "skills": [{"id": "s"}], "rarities": {"common": 9, "rare": 1},
                        "upgrades": [{"id": "a"}, {"id": "b", "rarity": "rare"}]})");
  write("new.json", R"({"levels": 3, "skills": [{"id": "s"}]})");
  const Ran ran = diff("--fail-on 'rare_*' --format json");
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(contains(ParsedJson(ran.out)["removed"].dump(),
                      R"({"fails":true,"metric":"rare_offer_rate")"));
  BOOST_TEST(diff("--fail-on 'rare_*' --metric 'rare_*'").exit_code == 1);
  BOOST_TEST(shell("perksim diff new.json old.json --fail-on 'rare_*'").exit_code == 1);
  BOOST_TEST(diff("--fail-on 'skill.*'").exit_code == 0);
}

BOOST_AUTO_TEST_CASE(unsure_says_what_could_be_missed_and_fails_only_with_strict) {
  make_sides(trio_design(), "--set upgrades.c9.weight=1.01");
  const Ran ran = diff("--max-runs 400");
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(ran.out.starts_with("Unsure: a change of up to "));
  BOOST_TEST(!contains(ran.out, "No change"));
  const Ran strict = diff("--max-runs 400 --strict --format json");
  BOOST_TEST(strict.exit_code == 1);
  const ParsedJson json(strict.out);
  BOOST_TEST(json["verdict"].text() == "unsure");
  BOOST_TEST(json["runs"].number() <= 400);
  BOOST_TEST(json["unsure"][0]["could_be"].number() > 0);
  BOOST_TEST(contains(diff("--max-runs 400 --format csv").out, ",noise,0,0,"));
}

BOOST_AUTO_TEST_CASE(order_and_ids_are_harmless_but_the_order_of_fallbacks_is_not) {
  const auto pool = [](const std::string& cards, const std::string& fallbacks) {
    return R"({"levels": 3, "offer_size": 2, "upgrades": [)" + cards + "," + fallbacks + "]}";
  };
  const std::string sword = R"({"id": "sword", "max_rank": 1})";
  const std::string bow = R"({"id": "bow", "weight": 2})";
  const std::string gold = R"({"id": "gold", "fallback": true})";
  const std::string heal = R"({"id": "heal", "fallback": true})";
  write("old.json", pool(sword + "," + bow, gold + "," + heal));
  write("new.json", pool(bow + "," + sword, gold + "," + heal));
  BOOST_TEST(diff("--strict").out.starts_with("No change in balance\n"));
  write("new.json", pool(gold + "," + bow, heal + R"(, {"id": "blade", "max_rank": 1})"));
  const Ran renamed = diff("--strict");
  BOOST_TEST(renamed.exit_code == 0);
  BOOST_TEST(renamed.out.starts_with("No change in balance\n"));
  BOOST_TEST(ParsedJson(diff("--format json").out)["runs"].number() <= 20000);
  BOOST_TEST(contains(renamed.out, "sword (renamed)  sword  blade"));
  write("new.json", pool(sword + "," + bow, heal + "," + gold));
  BOOST_TEST(diff().out.starts_with("The edit to fallbacks (order) changed "));
}

BOOST_AUTO_TEST_CASE(
    a_nerf_that_only_a_builds_player_feels_survives_a_new_name_and_a_named_player) {
  const auto climb = [](const std::string& build, const std::string& level) {
    return R"({"levels": 12, "builds": {")" + build + R"(": ["peak"]}, "skills": [
      {"id": "path", "max_rank": 9}, {"id": "peak", "requires": ["path:9"], "min_level": )" +
           level +
           R"(}, {"id": "a", "max_rank": 99}, {"id": "b", "max_rank": 99}, {"id": "c", "max_rank": 99}, {"id": "d", "max_rank": 99}]})";
  };
  write("old.json", climb("climb", "1"));
  write("new.json", climb("ascent", "1"));
  BOOST_TEST(diff("--strict").out.starts_with("No change in balance\n"));
  write("new.json", climb("ascent", "12"));
  const Ran renamed = diff("--format json --max-runs 3000");
  BOOST_TEST(change_of(renamed, "designed, build:ascent", "level.10.build.ascent.done_rate")["new"]
                 .number() == 0);
  const Ran named = diff("--policy random --strict");
  BOOST_TEST(named.exit_code == 1);
  BOOST_TEST(named.out.starts_with(
      "Not tested: the random player may not feel what lies on the path to ascent"));
}

BOOST_AUTO_TEST_CASE(before_a_green_light_every_variant_and_player_is_tried) {
  make_sides(R"({"levels": 3, "offer_size": 1, "variants": {"mage": {"start": ["staff"]}},
      "upgrades": [{"id": "a"}, {"id": "staff", "weight": 0}, {"id": "bolt", "requires": ["staff"]}]})",
             "--set upgrades.bolt.weight=0.1");
  BOOST_TEST(change_of(diff("--format json --max-runs 3000"), "designed, mage",
                       "upgrade.bolt.share")["new"]
                 .number() < 0.11);

  // The random player all but never takes one card of six ten times in twelve levels.
  make_sides(
      R"({"levels": 12, "upgrades": [{"id": "best", "value": 9}, {"id": "b"}, {"id": "c"}, {"id": "d"}, {"id": "e"}, {"id": "f"}]})",
      "--set upgrades.best.max_rank=8");
  const Ran greedy = diff("--format json --max-runs 8000");
  BOOST_TEST(change_of(greedy, "designed, greedy", "upgrade.best.share")["new"].number() > 0);
}

BOOST_AUTO_TEST_CASE(what_was_not_compared_limits_the_verdict) {
  const auto with_variants = [](const std::string& variants) {
    return R"({"levels": 3, "upgrades": [{"id": "a"}, {"id": "b"}], "variants": {)" + variants +
           "}}";
  };
  write("old.json", with_variants(R"("mage": {"levels": 4})"));
  write("new.json", with_variants(R"("wizard": {"levels": 4})"));
  BOOST_TEST(diff("--strict").exit_code == 0);
  write("new.json", with_variants(R"("wizard": {"levels": 9})"));
  const Ran replaced = diff("--strict");
  BOOST_TEST(replaced.exit_code == 1);
  BOOST_TEST(contains(replaced.out, "Scenarios only in the old: designed, mage."));
  BOOST_TEST(diff("--fail-on value_per_run").exit_code == 1);

  make_sides(with_variants(""), "--set upgrades.a.weight=9");
  make_reports("--runs 99 --metric dead_offer_rate");
  BOOST_TEST(shell("perksim diff a.json b.json")
                 .out.starts_with("No change in the few metrics that both reports hold"));
}

BOOST_AUTO_TEST_CASE(a_later_build_is_told_in_levels_and_entries_by_their_names) {
  make_sides(R"({"levels": 8, "builds": {"climb": ["peak"]},
                 "skills": [{"id": "peak", "name": "The Summit", "cost": 2}, {"id": "rest", "max_rank": 9}]})",
             "--set skills.peak.cost=5");
  const std::string page = diff("--max-runs 4000").out;
  BOOST_TEST(contains(page, "peak.cost (The Summit)"));
  BOOST_TEST(contains(page, "The build climb comes together 3 levels later"));
  BOOST_TEST(contains(page, "(and 2 more levels)"));
}

BOOST_AUTO_TEST_CASE(each_difference_is_that_of_the_figures_beside_it) {
  make_sides(contents_of(project_file("data/demo.json")), "--set pity.step=3");
  const std::string table = diff("--all --policy random --max-runs 3000 --format markdown").out;
  std::size_t rows = 0;
  for (const std::string& line : lines_of(table)) {
    const auto cells = split(line, '|');
    const std::size_t sign = cells.size() == 6 ? cells[4].find_first_of("+-") : std::string::npos;
    if (sign == std::string::npos || cells[2].find_first_of("0123456789") != 0) continue;
    const double shown = std::stod(cells[4].substr(sign));
    BOOST_TEST(std::abs(std::stod(cells[3]) - std::stod(cells[2]) - shown) < 1e-9, line);
    ++rows;
  }
  BOOST_TEST(rows > 50U);
}

BOOST_AUTO_TEST_CASE(a_value_is_tested_in_part_by_a_player_who_does_not_choose_by_it) {
  make_sides(trio_design(), "--set upgrades.c1.value=9");
  const std::string page = unwrapped(diff("--policy random --runs 1000 --max-runs 2000").out);
  BOOST_TEST(contains(page, "metrics, but the random player cannot feel value when it chooses"),
             page);
  BOOST_TEST(contains(page,
                      "tested only in part: the random player does not choose by value, so the "
                      "edit can move only the metrics of value"),
             page);
  BOOST_TEST(!contains(page, "not tested"));
}

BOOST_AUTO_TEST_CASE(among_many_builds_an_added_player_is_compared_on_its_own_alone) {
  std::string builds;
  for (int card = 2; card <= 12; ++card)
    builds += " --set builds.b" + std::to_string(card) + "=c" + std::to_string(card);
  write("trio.json", trio_design());
  make_sides(shell("perksim show trio.json --format json" + builds).out,
             "--set upgrades.c2.weight=0.1");
  const Ran ran = diff("--runs 300 --max-runs 5000 --metric 'build.*.done_rate' --format csv");
  BOOST_TEST(contains(ran.out, "\ndesigned,build.b2.done_rate,changed,"));
  BOOST_TEST(contains(ran.out, "\ndesigned,build.b12.done_rate,"));
  BOOST_TEST(contains(ran.out, "\n\"designed, build:b2\",build.b2.done_rate,changed,"));
  BOOST_TEST(!contains(ran.out, "\n\"designed, build:b2\",build.b12.done_rate,"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
