// Edits that the usual players never get to, or that the usual metrics do not count.
#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// A player who does not aim at it all but never takes `whip` eight times in so few levels.
std::string whip_design(const std::string& rules, const std::string& evo, int levels = 14) {
  std::string text = R"({"format": 2, "levels": )" + std::to_string(levels) + ", " + rules;
  text += R"("upgrades": [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "d"}, {"id": "e"},
                          {"id": "f"}, {"id": "g"}, {"id": "whip", "max_rank": 8})";
  if (!evo.empty())
    text += R"(, {"id": "evo", "max_rank": 1, "requires": "whip:max", )" + evo + "}";
  return text + "]}";
}

std::string three_cards(const std::string& rules, const std::string& first = R"("value": 0)") {
  return R"({"format": 2, "levels": 10, )" + rules + R"("upgrades": [{"id": "a", )" + first +
         R"(}, {"id": "b", "value": 0}, {"id": "c", "value": 0}]})";
}

}  // namespace

class StrictDiff : public Scratch {
 public:
  Ran diff(const std::string& before, const std::string& after,
           const std::string& options = "") const {
    write("old.json", before);
    write("new.json", after);
    return shell("perksim diff old.json new.json --strict " + options);
  }

  /// The scenarios and metrics that changed, a line for each.
  static std::string changes_in(const Ran& ran) {
    std::string text;
    for (const ParsedJson& change : ParsedJson(ran.out)["changed"].items())
      text.append(change["scenario"].text()).append(" ").append(change["metric"].text()) += '\n';
    return text;
  }

  const std::string quick = "--format json --runs 3000 --max-runs 12000";
};

BOOST_FIXTURE_TEST_SUITE(diff_reach, StrictDiff)

BOOST_AUTO_TEST_CASE(a_player_is_added_to_aim_at_an_entry_that_nobody_takes) {
  const std::string before = whip_design("", R"("changes": {"offer_size": "+2"})");
  for (const std::string evo :
       {R"("changes": {"offer_size": "-2"})", R"("changes": {"offer_size": "+2"}, "weight": 0.1)",
        R"("changes": {"offer_size": "+2"}, "until_level": 10)"}) {
    const std::string changes = changes_in(diff(before, whip_design("", evo), quick));
    BOOST_TEST(contains(changes, "designed, build:reach-evo "), evo << ": " << changes);
  }
  BOOST_TEST(contains(changes_in(diff(whip_design("", ""), before, quick)), "build:reach-evo "));
}

BOOST_AUTO_TEST_CASE(and_at_a_closed_source_and_a_late_rank) {
  const auto chest = [](const std::string& choices) {
    return whip_design(
        R"("sources": [{"id": "chest", "extra": true, "requires": "whip:max", "choices": )" +
            choices + "}], ",
        "");
  };
  BOOST_TEST(contains(changes_in(diff(chest("1"), chest("3"), quick)),
                      "build:reach-chest offers_per_run"));
  const auto late = [](const std::string& last) {
    return R"({"format": 2, "levels": 10, "upgrades": [{"id": "b"}, {"id": "c"}, {"id": "d"},
               {"id": "e"}, {"id": "a", "value": [0, 0, 0, 0, 0, 0, 0, 0, )" +
           last + "]}]}";
  };
  BOOST_TEST(
      contains(changes_in(diff(late("0"), late("9"), quick)), "build:reach-a-9 value_per_run"));
}

BOOST_AUTO_TEST_CASE(what_stays_out_of_reach_is_not_tested) {
  const Ran short_run =
      diff(whip_design("", R"("weight": 2)", 6), whip_design("", R"("weight": 3)", 6));
  BOOST_TEST(short_run.exit_code == 1);
  BOOST_TEST(lines_of(short_run.out).at(0) == "Not tested: hardly any simulated run takes evo");
  BOOST_TEST(contains(short_run.out, "levels=N"));

  const Ran named = diff(whip_design("", R"("weight": 2)"), whip_design("", R"("weight": 3)"),
                         "--policy random --format json");
  BOOST_TEST(ParsedJson(named.out)["verdict"].text() == "unsure");
  BOOST_TEST(ParsedJson(named.out)["untested"].dump() == R"([{"felt_by":[],"path":"evo.weight"}])");

  const auto magnet = [](const std::string& factor) {
    return R"({"format": 2, "levels": 3, "upgrades": [{"id": "late", "min_level": 9},
               {"id": "magnet", "changes": {"upgrades.late.weight": ")" +
           factor + "\"}}]}";
  };
  BOOST_TEST(diff(magnet("*2"), magnet("*9"))
                 .out.starts_with("Not tested: hardly any simulated run takes late"));
}

BOOST_AUTO_TEST_CASE(harmless_edits_stay_the_same) {
  const auto is_same = [&](const std::string& before, const std::string& after) {
    const Ran ran = diff(before, after);
    BOOST_TEST(ran.exit_code == 0, ran.out << ran.err);
    BOOST_TEST(ran.out.starts_with("No change in balance\n"));
  };
  is_same(whip_design("", R"("description": "Old")"), whip_design("", R"("description": "New")"));
  is_same(whip_design("", R"("until_level": 50)"), whip_design("", R"("until_level": 60)"));
  is_same(three_cards("", R"("max_rank": 50)"), three_cards("", R"("max_rank": 60)"));
}

BOOST_AUTO_TEST_CASE(picks_are_judged_where_only_one_side_reports_them) {
  const std::string one = three_cards("");
  const std::string two = three_cards(R"("picks": 2, )");
  BOOST_TEST(contains(changes_in(diff(one, two, quick)), "designed picks_per_run"));
  BOOST_TEST(contains(changes_in(diff(two, one, quick)), "designed picks_per_run"));
  shell("perksim run old.json --output a.json; perksim run new.json --output b.json");
  const ParsedJson change = ParsedJson(
      shell("perksim diff a.json b.json --metric picks_per_run --format json").out)["changed"][0];
  BOOST_TEST(change["old"].number() == 20);
  BOOST_TEST(change["new"].number() == 10);

  const std::string sweep = " --vary levels=5,6 --runs 50 --output ";
  shell("perksim sweep old.json" + sweep + "a.json; perksim sweep new.json" + sweep + "b.json");
  BOOST_TEST(
      shell("perksim diff a.json b.json").out.starts_with("Not tested: only one report has"));
}

BOOST_AUTO_TEST_CASE(a_wider_spread_of_choices_is_not_called_no_change) {
  const auto chest = [](const std::string& choices) {
    return three_cards(R"("sources": [{"id": "chest", "extra": true, "choices": )" + choices +
                       "}], ");
  };
  const Ran ran = diff(chest("2"), chest(R"({"0": 1, "4": 1})"), "--max-runs 20000");
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(ran.out.starts_with("Not tested: no metric counts how much sources.chest.choices"));
  BOOST_TEST(diff(chest(R"({"1": 1, "3": 1})"), chest(R"({"1": 50, "3": 50})")).exit_code == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
