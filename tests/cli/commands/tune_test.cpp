#include <cmath>

#include <boost/test/unit_test.hpp>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {

class Tunable : public Scratch {
 public:
  Tunable() {
    write("chain.json", R"({"levels": 500, "offer_size": 1, "rarities": {"common": 97, "rare": 3},
      "pity": {"step": 1}, "upgrades": [{"id": "a"}, {"id": "b", "rarity": "rare"}]})");
    write("pair.json", R"({"levels": 20, "offer_size": 1, "upgrades": [{"id": "a"}, {"id": "b"}],
      "builds": {"both": ["a:8", "b:8"]}})");
  }

  void write_shop() const {
    write("shop.json", R"({"levels": 12, "offer_size": 1, "rarities": {"common": 80, "rare": 20},
      "sources": [{"id": "stall", "weight": 1},
                  {"id": "old.shop", "weight": 1, "rarities": {"common": 1, "rare": 1}}],
      "upgrades": [{"id": "a"}, {"id": "b"}, {"id": "gem", "rarity": "rare"}]})");
  }

  ParsedJson tuned(const std::string& options, int exit_code) const {
    const Ran ran = shell("perksim tune " + options + " --format json");
    BOOST_TEST(ran.exit_code == exit_code, ran.err);
    return ParsedJson(ran.out);
  }
};

BOOST_FIXTURE_TEST_SUITE(tuning, Tunable)

// 50,000 offers give an error of about 0.1 points; starting with no pity costs 0.1 more.
BOOST_AUTO_TEST_CASE(odds_confirms_the_value_that_it_finds) {
  const auto answer =
      tuned("chain.json --vary pity.step=0..5 --target rare_offer_rate=12% --runs 100", 0);
  BOOST_TEST(answer["kind"].text() == "tune");
  BOOST_TEST(answer["reached"].truth());
  BOOST_TEST(answer["trend"].text() == "rising");
  const ParsedJson exact(
      shell("perksim odds chain.json --format json --set pity.step=" + answer["value"].dump()).out);
  BOOST_TEST(std::abs(exact["long_run"]["rare_offer_rate"].number() - 0.12) < 0.006);
}

BOOST_AUTO_TEST_CASE(a_whole_number_rule_gets_the_nearer_whole_value) {
  const Ran ran =
      shell("perksim tune pair.json --vary levels=1..99 --target value_per_run=41.7 --runs 5");
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(
      ran.out.starts_with("levels=42 gives value_per_run 42\n"
                          "  No whole value gives exactly 41.7: 41 gives 41 and 42 gives 42."));
  BOOST_TEST(contains(ran.out, "    perksim run pair.json --set levels=42\n"));
}

BOOST_AUTO_TEST_CASE(a_target_out_of_reach_exits_1_with_the_nearest) {
  const std::string options = "pair.json --vary levels=1..9 --target value_per_run=12 --runs 5";
  const auto answer = tuned(options, 1);
  BOOST_TEST(!answer["reached"].truth());
  BOOST_TEST(answer["metric"]["value"].number() == 9);
  BOOST_TEST(shell("perksim tune " + options)
                 .out.starts_with("value_per_run 12 is out of reach with levels from 1 to 9\n"
                                  "  The nearest is levels=9. On 5 fresh runs it gives 9"));
}

// Between 8 and 12 of 20 picks must be a: at best 74%, at equal weights, and 50% at 0.637 and 1.57.
BOOST_AUTO_TEST_CASE(a_metric_that_rises_and_falls_is_said_to) {
  const std::string options =
      "pair.json --vary upgrades.a.weight=0..4 --runs 500 --target build.both.done_rate=";
  const auto answer = tuned(options + "50%", 0);
  BOOST_TEST(answer["trend"].text() == "mixed");
  BOOST_TEST(std::abs(answer["value"].number() - 0.6) < 0.15);
  const std::string page = shell("perksim tune " + options + "50%").out;
  BOOST_TEST((contains(page, "is not monotonic") && contains(page, "crosses")));
  BOOST_TEST(std::abs(tuned(options + "95%", 1)["value"].number() - 1) < 0.35);
}

BOOST_AUTO_TEST_CASE(a_rule_without_effect_is_said_to_have_none) {
  const Ran ran = shell(
      "perksim tune pair.json --vary synergy_multiplier=1..9 --runs 20 "
      "--target upgrade.a.share=90%");
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(contains(ran.out, "synergy_multiplier has no clear effect on upgrade.a.share"));
}

BOOST_AUTO_TEST_CASE(a_faulty_target_is_refused_with_its_fix) {
  const std::string line = "perksim tune chain.json --vary pity.step=0..5 --runs 2 --target ";
  BOOST_TEST(shell(line + "rare_offer_rate=20").err ==
             "error: \"rare_offer_rate=20\": rare_offer_rate is a rate, from 0 to 100%\n"
             "  did you mean 20%?\n");
  BOOST_TEST(contains(shell(line + "rare_ofer_rate=20%").err, "did you mean \"rare_offer_rate\"?"));
  BOOST_TEST(shell(line + "rare_offer_rate=20% --scenario designed,plain").exit_code == 2);
}

BOOST_AUTO_TEST_CASE(a_wider_range_is_advised_only_while_the_metric_still_moves) {
  write("tree.json", R"({"skills": [{"id": "a", "max_rank": 6}]})");
  const std::string line =
      "perksim tune tree.json --target value_per_run=10 --runs 100 --vary levels=";
  BOOST_TEST(contains(shell(line + "1..5").out, "A higher levels comes nearer"));
  BOOST_TEST(contains(shell(line + "1..20").out, "value_per_run levels off short of the target"));
}

BOOST_AUTO_TEST_CASE(a_weight_of_zero_is_never_offered_however_it_is_spelled) {
  write_shop();
  const std::string plain = "shop.json --runs 40 --set sources=null --vary ";
  for (const std::string& options :
       {plain + "rarities.rare=0..9 --target rare_offer_rate=0%",
        plain + "Rarities.RARE.Weight=0..9 --target rare_streak.max=0",
        plain + "upgrades.gem.weight=0..9 --target rare_offer_rate=0%",
        plain + "'upgrades.b*.weight=0..9' --target upgrade.b.share=0%"}) {
    const auto answer = tuned(options, 1);
    BOOST_TEST(answer["value"].number() > 0, options);
    BOOST_TEST(answer["scan"][0]["value"].number() > 0, options);
  }
  for (const std::string path : {"sources.old.shop.weight", "sources.old.shop.rarities.rare"}) {
    const Ran ran = shell("perksim tune shop.json --runs 40 --target rare_offer_rate=1% --vary " +
                          path + "=0..9");
    BOOST_TEST(ran.exit_code == 1);
    BOOST_TEST(contains(ran.out, path + "=0 was left out"), ran.out);
    BOOST_TEST(!contains(ran.out, "widen the range"));
  }
}

BOOST_AUTO_TEST_CASE(zero_is_an_ordinary_value_of_any_other_rule) {
  write_shop();
  const std::string options = "shop.json --runs 40 --set sources=null --target rare_offer_rate=1% ";
  BOOST_TEST(tuned(options + "--vary rarities.rare.per_level=0..9", 1)["value"].number() == 0);
  BOOST_TEST(
      !contains(shell("perksim tune " + options + "--vary rarities.common=0..9").out, "left out"));
}

// A rare's weight w gives it w / (80 + w) of the offers, so 0.5% needs 0.402.
BOOST_AUTO_TEST_CASE(a_target_between_zero_and_the_first_step_is_found) {
  write_shop();
  const auto answer = tuned(
      "shop.json --runs 2000 --set sources=null --vary rarities.rare=0..1000 "
      "--target rare_offer_rate=0.5%",
      0);
  BOOST_TEST(std::abs(answer["value"].number() - 0.4) < 0.12);
}

BOOST_AUTO_TEST_CASE(a_range_from_zero_works_where_zero_has_no_metric_or_no_valid_design) {
  write("one.json", R"({"levels": 4, "upgrades": [{"id": "a"}], "builds": {"it": ["a"]}})");
  const auto answer =
      tuned("one.json --runs 5 --vary upgrades.a.weight=0..2 --target upgrade.a.share=100%", 0);
  BOOST_TEST(answer["value"].number() > 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
