#include <boost/test/unit_test.hpp>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

std::string game_with(const std::string& rare_odds, const std::string& more_upgrades = "",
                      const std::string& hard_size = "1") {
  return R"({"levels": 8, "offer_size": 1, "rarities": {"common": 90, "rare": )" + rare_odds +
         R"(}, "variants": {"hard": {"offer_size": )" + hard_size + R"(}},
         "upgrades": [{"id": "a"}, {"id": "b", "rarity": "rare"})" +
         more_upgrades + "]}";
}

}  // namespace

class TwoDesigns : public Scratch {
 public:
  TwoDesigns() {
    write("old.json", game_with("10"));
    write("new.json", game_with("30"));
  }

  void report_on(const std::string& design, const std::string& options) const {
    BOOST_REQUIRE(shell("perksim run " + design + " --runs 1000 " + options).exit_code == 0);
  }
};

BOOST_FIXTURE_TEST_SUITE(comparing, TwoDesigns)

BOOST_AUTO_TEST_CASE(it_leads_with_the_rule_that_caused_the_change) {
  const Ran ran = shell("perksim diff old.json new.json --runs 1000");
  BOOST_TEST(ran.exit_code == 1);
  const auto lines = lines_of(ran.out);
  BOOST_TEST(lines.at(0).starts_with("The edit to rarities.rare changed "), lines.at(0));
  BOOST_TEST(lines.at(2) == "  rarities.rare  10   30");
  BOOST_TEST(contains(shell("perksim diff old.json new.json --runs 1000 --format markdown").out,
                      "| `rarities.rare` | 10 | 30 |\n"));
}

BOOST_AUTO_TEST_CASE(changes_that_move_to_another_entry_are_no_renamed_entry) {
  for (const char* step :
       {"a.changes.offer_size=+1 --output from.json", "b.changes.offer_size=+1 --output to.json"})
    BOOST_REQUIRE(shell(std::string("perksim show old.json --set upgrades.") + step).exit_code ==
                  0);
  const Ran ran = shell("perksim diff from.json to.json --runs 1000 --format markdown");
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(contains(ran.out, "| `a.changes` |"), ran.out);
  BOOST_TEST(!contains(ran.out, "renamed"));
}

BOOST_AUTO_TEST_CASE(equal_designs_have_exactly_no_change_even_from_a_pipe) {
  const Ran ran =
      shell("perksim diff - old.json --runs 50 --min-change 0 --format csv", game_with("10"));
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(shell("awk -F, 'NR > 1 && $4 != $5'", ran.out).out.empty());
  BOOST_TEST(lines_of(ran.out).size() > 50U);
}

BOOST_AUTO_TEST_CASE(reports_give_each_change_with_both_values) {
  report_on("old.json", "--output a.json");
  report_on("old.json", "--set rarities.rare=30 --seed 2 --output b.json");
  const ParsedJson diff(shell("perksim diff a.json b.json --format json").out);
  const auto change = diff["changed"][0];
  BOOST_TEST(change["scenario"].text() + " " + change["metric"].text() ==
             "designed rare_offer_rate");
  BOOST_TEST(
      change["new"].number() ==
      ParsedJson(read("b.json"))["scenarios"][0]["metrics"]["rare_offer_rate"]["value"].number());
  BOOST_TEST(diff["edits"][0]["path"].text() == "rarities.rare");
}

BOOST_AUTO_TEST_CASE(fail_on_and_min_change_decide_the_exit) {
  const std::string line = "perksim diff old.json new.json --runs 1000 ";
  BOOST_TEST(shell(line + "--fail-on 'dead_*'").exit_code == 0);
  BOOST_TEST(shell(line + "--fail-on 'dead_*' --fail-on 'rare_*'").exit_code == 1);
  BOOST_TEST(shell(line + "--fail-on 'dead_*,rare_*'").exit_code == 1);
  BOOST_TEST(shell(line + "--min-change 95%").exit_code == 0);
  BOOST_TEST(shell(line + "--fail-on rare_ofer_rate").exit_code == 2);
}

BOOST_AUTO_TEST_CASE(what_only_one_side_has_is_listed) {
  write("new.json", game_with("10", R"(, {"id": "c", "weight": 0})"));
  report_on("old.json", "--output a.json");
  report_on("new.json", "--scenario designed --output b.json");
  const Ran ran = shell("perksim diff a.json b.json --format json");
  BOOST_TEST(ran.exit_code == 0);
  const ParsedJson diff(ran.out);
  BOOST_TEST(diff["added"][0].dump() == R"({"metric":"upgrade.c.share","scenario":"designed"})");
  BOOST_TEST(diff["removed"].dump() == R"([{"metric":null,"scenario":"plain"}])");
}

BOOST_AUTO_TEST_CASE(an_edit_inside_a_variant_is_named) {
  write("new.json", game_with("10", "", "2"));
  BOOST_TEST(shell("perksim diff old.json new.json --variant none,hard --runs 300")
                 .out.starts_with("The edit to offer_size (designed, hard) changed "));
  report_on("old.json", "--variant none,hard --scenario designed --output a.json");
  report_on("new.json", "--variant none,hard --scenario designed --output b.json");
  BOOST_TEST(shell("perksim diff a.json b.json")
                 .out.starts_with("The edit to offer_size (designed, hard) changed "));
}

BOOST_AUTO_TEST_CASE(a_cut_off_foreign_damaged_or_newer_report_is_refused_by_name) {
  report_on("old.json", "--output a.json");
  const auto refusal = [&](const std::string& make) {
    const Ran ran = shell(make + " > b.json; perksim diff a.json b.json");
    BOOST_TEST(ran.exit_code == 2);
    return lines_of(ran.err).at(0);
  };
  for (const char* bytes : {"5", "60", "5000"}) {
    BOOST_TEST(refusal("head -c " + std::string(bytes) + " a.json") ==
               "error: \"b.json\" is cut off or damaged");
  }
  BOOST_TEST(refusal("true") == "error: \"b.json\" is empty");
  BOOST_TEST(refusal("echo '[1, 2]'") == "error: \"b.json\" is not a perksim report");
  BOOST_TEST(refusal("cat new.json") == "error: \"b.json\" is not a perksim report");
  BOOST_TEST(refusal("perksim run old.json --runs 2 --shard 1/2") ==
             "error: \"b.json\" is a shard, not a report");
  BOOST_TEST(
      refusal(R"(sed 's/"format": 1/"format": 2/' a.json)") ==
      "error: \"b.json\" is a report of format 2, newer than the format 1 that this perksim reads");
  BOOST_TEST(refusal(R"(sed 's/"se": /"sd": /' a.json)") ==
             "error: \"b.json\" is damaged: scenarios[0].metrics.dead_offer_rate.se is missing");
  BOOST_TEST(shell("perksim diff a.json a.json --set levels=2").exit_code == 2);
}

BOOST_AUTO_TEST_CASE(an_edited_variant_is_played_unless_others_are_chosen) {
  write("new.json", game_with("10", "", "2"));
  const std::string line = "perksim diff old.json new.json ";
  const std::string warning = "The variant \"hard\" was edited but not played.";
  const Ran played = shell(line);
  BOOST_TEST(played.exit_code == 1);
  BOOST_TEST(!contains(played.out, warning));
  const Ran passed_over = shell(line + "--variant none --strict");
  BOOST_TEST(passed_over.exit_code == 1);
  BOOST_TEST(passed_over.out.starts_with("Not tested: "));
  BOOST_TEST(contains(passed_over.out, warning));
  BOOST_TEST(contains(shell(line + "--variant none --format json").err, warning));
}

BOOST_AUTO_TEST_CASE(an_option_that_fits_only_one_side_or_variant_names_the_other) {
  write("new.json",
        R"({"upgrades": [{"id": "a"}], "variants": {"x": {"builds.z": ["a"]}, "y": {}}})");
  BOOST_TEST(shell("perksim diff old.json new.json --variant hard")
                 .err.starts_with("error: new.json: there is no variant \"hard\""));
  BOOST_TEST(shell("perksim run new.json --variant each --policy build:z")
                 .err.starts_with("error: in the variant \"y\": there is no policy"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
