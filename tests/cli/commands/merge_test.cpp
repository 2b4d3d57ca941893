#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {

class Sharded : public Scratch {
 public:
  Sharded() {
    write("game.json", R"({"levels": 5, "rarities": {"common": 80, "rare": 20}, "pity": {"step": 2},
      "upgrades": [{"id": "a", "tags": ["x"], "value": -1e9}, {"id": "b \"é\"", "max_rank": 1},
                   {"id": "c", "rarity": "rare", "requires": ["a"], "value": 0.1}],
      "skills": [{"id": "s", "cost": [1, 2]}], "builds": {"all": ["c", "s:2"]},
      "variants": {"wide": {"offer_size": 2, "levels": 7}}})");
  }

  /// Leaves part-1.json and so on.
  void play_shards(const std::string& command, int count) const {
    const std::string of = std::to_string(count);
    const Ran ran = shell("rm -f part-*; for i in $(seq " + of + "); do perksim " + command +
                          " --threads $((i % 3 + 1)) --shard $i/" + of +
                          " --output part-$i.json || exit; done");
    BOOST_REQUIRE_MESSAGE(ran.exit_code == 0, ran.err);
  }

  /// The merge runs in another folder, without the design, on the files in reverse.
  void expect_same_bytes(const std::string& command, int count) const {
    play_shards(command, count);
    for (const std::string format : {"table", "json", "csv", "markdown"}) {
      const Ran whole = shell(fmt::format("perksim {} --format {}", command, format));
      const Ran merged =
          shell("mkdir -p far; cd far; perksim merge $(ls -r ../part-*) --format " + format);
      BOOST_TEST((!whole.out.empty() && merged.out == whole.out), command << format << merged.err);
    }
  }

  std::string refusal(const std::string& script) const {
    const Ran ran = shell(script);
    BOOST_TEST(ran.exit_code == 2);
    BOOST_TEST(ran.out.empty());
    return ran.err;
  }
};

BOOST_FIXTURE_TEST_SUITE(merging, Sharded)

BOOST_AUTO_TEST_CASE(shards_of_a_run_merge_to_its_bytes) {
  expect_same_bytes("run :demo --runs 100 --seed 18446744073709551615 --all", 3);
  expect_same_bytes(
      "run game.json --runs 50 --variant none,wide --policy random,build:all "
      "--set pity.step=3",
      2);
  expect_same_bytes("run game.json --runs 2 --variant wide --metric 'rare_*'", 5);
}

BOOST_AUTO_TEST_CASE(odds_that_nobody_stated_are_the_same_after_a_merge) {
  write("usual.csv", "id,rarity\na,common\nb,uncommon\nc,rare\n");
  write("weighed.csv", "id,rarity,weight\na,grey,5\nb,gold,1\n");
  write("tree.csv", "id,cost,requires\na,1,\nb,2,a\n");
  for (const std::string file : {"usual.csv", "weighed.csv", "tree.csv"}) {
    expect_same_bytes("run " + file + " --runs 9", 2);
  }
}

BOOST_AUTO_TEST_CASE(shards_of_a_sweep_merge_to_its_bytes) {
  expect_same_bytes(
      "sweep game.json --vary levels=2,6 --vary pity=false,'{\"step\":9}' --runs 30 "
      "--scenario designed,plain",
      3);
  expect_same_bytes("sweep game.json --vary pity.step=1,2 --runs 1", 4);
  // Enough points to be dealt out whole.
  expect_same_bytes("sweep game.json --vary pity.step=0..3.4:0.1 --runs 3 --metric 'rar*'", 2);
}

BOOST_AUTO_TEST_CASE(sums_past_64_bits_are_decimal_strings) {
  std::size_t longest = 0;
  const ParsedJson shard(shell("perksim run game.json --runs 9 --shard 1/1").out);
  for (const auto& sum : shard["scenarios"][0]["sums"]["moments"]["value"].items()) {
    longest = std::max(longest, sum.text().size());
  }
  BOOST_TEST(longest > 20U);
}

BOOST_AUTO_TEST_CASE(a_lost_or_cut_off_shard_is_named_with_the_command_that_makes_it) {
  play_shards("sweep game.json --vary pity.step=1,2 --runs 8", 4);
  BOOST_TEST(
      refusal("rm part-3.json; perksim merge part-*") ==
      "error: shard 3 of 4 is missing\n"
      "  the others are good; make only this one again:\n"
      "  perksim sweep game.json --vary pity.step=1,2 --runs 8 --shard 3/4 --output part-3.json\n");
  const std::string both = refusal("truncate -s 900 part-2.json; perksim merge part-*");
  BOOST_TEST(lines_of(both).at(0) ==
             "error: \"part-2.json\" is cut off or damaged, and shards 2-3 of 4 are missing");
  BOOST_TEST(shell("grep '^  perksim' | sh && perksim merge part-*", both).exit_code == 0);
}

BOOST_AUTO_TEST_CASE(a_repeated_edited_foreign_or_newer_shard_is_refused_by_name) {
  play_shards("run game.json --runs 8", 2);
  const auto with = [&](const std::string& make) {
    return lines_of(refusal(make + " > odd.json; perksim merge part-* odd.json")).at(0);
  };
  BOOST_TEST(with("cat part-2.json") ==
             "error: shard 2 of 2 is given twice: as \"part-2.json\" and as \"odd.json\"");
  for (const std::string edit : {R"(s/"value": \["/&1/)", R"(s/"shard": 2/"shard": 1/)"}) {
    BOOST_TEST(with("sed '" + edit + "' part-2.json") ==
               "error: \"odd.json\" was edited or damaged: it does not match its checksum");
  }
  BOOST_TEST(with("cat game.json") == "error: \"odd.json\" is not a perksim shard");
  BOOST_TEST(with("perksim run game.json --runs 8 --format json") ==
             "error: \"odd.json\" is a report, not a shard");
  BOOST_TEST(contains(with(R"(sed 's/"format": 2/"format": 7/' part-2.json)"),
                      "\"odd.json\" is a shard of format 7, newer than"));
}

BOOST_AUTO_TEST_CASE(a_shard_of_another_job_is_refused_with_what_differs) {
  const std::string command = "run game.json --variant none,wide ";
  play_shards(command + "--runs 8", 2);
  const auto against = [&](const std::string& options) {
    return lines_of(refusal("perksim " + command + options +
                            " > odd.json; perksim merge part-1.json odd.json"))
        .at(0);
  };
  BOOST_TEST(against("--runs 8 --shard 2/2 --seed 2") ==
             "error: \"part-1.json\" and \"odd.json\" are shards of different jobs: "
             "seed is \"1\" in the first and \"2\" in the second");
  BOOST_TEST(contains(against("--runs 9 --shard 2/2"), ": runs is "));
  BOOST_TEST(contains(against("--runs 8 --shard 2/3"), ": shards is "));
  BOOST_TEST(contains(against("--runs 8 --shard 2/2 --set pity.step=3"), ": design.pity.step is "));
  BOOST_TEST(contains(against("--runs 8 --shard 2/2 --policy greedy"), ": scenarios is "));
  shell(R"(sed -i 's/"offer_size": 2/"offer_size": 1/' game.json)");
  BOOST_TEST(contains(against("--runs 8 --shard 2/2"), ": a variant of the design differs"));
}

BOOST_AUTO_TEST_CASE(another_folder_or_other_line_ends_do_no_harm) {
  play_shards("run game.json --runs 8", 2);
  const Ran merged =
      shell(R"(perksim run "$PWD/game.json" --runs 8 --shard 2/2 | sed 's/$/\r/' > part-2.json
                              perksim merge part-2.json part-1.json)");
  BOOST_TEST(merged.out == shell("perksim run game.json --runs 8").out);
}

BOOST_AUTO_TEST_CASE(a_faulty_shard_option_is_refused) {
  for (const std::string options : {"0/2", "3/2", "1", "1/2/3", "a/b", "1/0", "1/100001",
                                    "1/2 --format csv", "1/2 --output x.csv"}) {
    BOOST_TEST(contains(refusal("perksim run game.json --shard " + options), "shard"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
