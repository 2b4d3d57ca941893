#include "sim/read/schema/entries/changes.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "tests/read/reading.hpp"

namespace perksim {
namespace {

/// `changes` are the members of the field on `charm`, which starts line 2.
std::string with_charm(const std::string& changes) {
  return R"({"format": 2, "upgrades": [{"id": "charm", "changes": {)"
         "\n" +
         changes + R"(}},
      {"id": "ice.bolt", "tags": ["Cold"], "slot": "spell"}, {"id": "ice.wall", "weight": 0},
      {"id": "ice.tea", "fallback": true, "tags": ["cold"]}, {"id": "#odd"}],
    "skills": [{"id": "ice.skate", "tags": ["cold"]}],
    "rarities": {"common": 9, "v1.5": 2, "weight": 1},
    "sources": [{"id": "den.1", "weight": 1, "offer_size": 2},
      {"id": "den.2", "weight": 2, "rarities": {"v1.5": 1}},
      {"id": "crate", "extra": true, "chance": 0.5, "slot": "patron"}, {"id": "gift", "extra": true}]})";
}

RuleChange change_of(const std::string& path, const std::string& amount = "+1") {
  return design_from(with_charm(fmt::format(R"("{}": "{}")", path, amount)))
      .entries[0]
      .changes.at(0);
}

/// The column, the code and the first hint of the one finding.
std::string cure_for(const std::string& changes) {
  const Resolution read = resolution_of(with_charm(changes));
  if (read.findings.size() != 1) return listing_of(read.findings);
  const Finding& finding = read.findings[0];
  BOOST_TEST((finding.id == "charm" && finding.place.line() == 2), changes);
  BOOST_TEST(read.design.entries[0].damaged, changes);
  return fmt::format("{} {}: {}", finding.place.column(), finding.code->name, finding.hints.at(0));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_changes)

BOOST_AUTO_TEST_CASE(each_path_names_its_rule) {
  using enum RuleChange::Rule;
  const std::vector<std::pair<const char*, RuleChange::Rule>> paths{
      {"offer_size", offer_size},
      {"rarities.v1.5", rarity_odds},
      {"sources.den.1.offer_size", source_offer_size},
      {"sources.den.2.rarities.v1.5", source_rarity_odds},
      {"sources.den.2.rarities.weight", source_rarity_odds},
      {"sources.den.2.weight", source_weight},
      {"sources.crate.chance", source_chance},
      {"upgrades.ice.bolt.weight", upgrade_weight},
      {"slots.spell", slot_capacity},
      {"slots.patron", slot_capacity},
      {"rerolls", rerolls},
      {"banishes", banishes},
      {"points", points}};
  for (const auto& each : paths) {
    const RuleChange change = change_of(each.first);
    BOOST_TEST((change.rule == each.second && change.path == each.first), each.first);
  }
  BOOST_TEST(change_of("sources.den.2.rarities.weight").rarity == 2U);
  BOOST_TEST(change_of("Slots.PATRON").slot == 1U);
  BOOST_TEST(change_of("Offer Size").path == "offer_size");
}

BOOST_AUTO_TEST_CASE(an_amount_is_an_addition_or_a_factor) {
  const auto parts_of = [](const char* amount) {
    const RuleChange change = change_of("rarities.common", amount);
    return fmt::format("{} {} {}", change.addition, change.factor, amount_text(change));
  };
  BOOST_TEST(parts_of("+0.25") == "0.25 1 +0.25");
  BOOST_TEST(parts_of("-3") == "-3 1 -3");
  BOOST_TEST(parts_of("\u22123") == "-3 1 -3");
  BOOST_TEST(parts_of(" * 1.5 ") == "0 1.5 *1.5");
  BOOST_TEST(parts_of("*0") == "0 0 *0");
  BOOST_TEST(parts_of("-0") == "0 1 +0");
  BOOST_TEST(parts_of("+1e30") == "1e+30 1 +1e+30");
  BOOST_TEST(parts_of("+1e+30") == "1e+30 1 +1e+30");
}

BOOST_AUTO_TEST_CASE(a_glob_or_a_tag_takes_only_what_can_be_changed) {
  const std::vector both{SourceIndex{1}, SourceIndex{2}};
  BOOST_TEST(change_of("sources.*.weight").sources == both);
  BOOST_TEST(change_of("sources.den*.offer_size").sources == std::vector{SourceIndex{1}});
  BOOST_TEST(change_of("sources.*.chance").sources == std::vector{SourceIndex{3}});
  const std::vector drawn{EntryIndex{1}, EntryIndex{2}};
  BOOST_TEST(change_of("upgrades.ice.*.weight").upgrades == drawn);
  BOOST_TEST(change_of("upgrades.#COLD.weight").upgrades == std::vector{EntryIndex{1}});
  BOOST_TEST(change_of("upgrades.#odd.weight").upgrades == std::vector{EntryIndex{4}});
}

BOOST_AUTO_TEST_CASE(the_targets_are_marked) {
  const auto marks_of = [](const char* changes) {
    const Design design = design_from(with_charm(changes));
    return fmt::format("{:d}{:d}{:d}", design.entries[2].is_drawn(), design.sources[1].is_changed,
                       design.sources[3].is_changed);
  };
  BOOST_TEST(marks_of(R"("upgrades.ice.wall.weight": "+1")") == "100");
  BOOST_TEST(marks_of(R"("upgrades.ice.wall.weight": "*5", "sources.*.offer_size": "+1")") ==
             "000");
  BOOST_TEST(marks_of(R"("upgrades.ice.wall.weight": "-1", "sources.*.weight": "*2")") == "010");
  BOOST_TEST(marks_of(R"("sources.*.chance": "-0.1")") == "001");
}

BOOST_AUTO_TEST_CASE(a_path_that_names_nothing_gets_its_cure) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"ofer_size", R"(bad-value: did you mean "offer_size"?)"},
      {"starting_rerolls", R"(bad-value: did you mean "rerolls"?)"},
      {"rarity.common", R"(bad-value: did you mean "rarities.common"?)"},
      {"common", R"(bad-value: did you mean "rarities.common"?)"},
      {"crate.chance", R"(bad-value: did you mean "sources.crate.chance"?)"},
      {"levels", "bad-value: a change can reach offer_size, "},
      {"", "bad-value: a change can reach offer_size, "},
      {"rarities.comon", R"(unknown-rarity: did you mean "common"?)"},
      {"rarities.common.max", R"(bad-value: end the path with "common")"},
      {"sources.crat.chance", R"(unknown-reference: did you mean "crate"?)"},
      {"sources.crate.chanse", R"(bad-value: did you mean "sources.crate.chance"?)"},
      {"sources.crate.picks", "bad-value: after the source's id write offer_size, "},
      {"sources.gift.chance", R"(bad-value: give the source the "chance" that it starts from)"},
      {"sources.den*.chance", R"(bad-value: only a source with "extra": true has a chance)"},
      {"sources.crate.weight", "bad-value: an extra source has no weight"},
      {"sources.level-up.offer_size", "bad-value: write offer_size, which reaches"},
      {"sources.den.1.rarities.common", R"(bad-value: give the source its own "rarities")"},
      {"upgrades.ice.bolt", R"(bad-value: write "upgrades.ice.bolt.weight")"},
      {"upgrades.ice.bolt.max_rank", R"(bad-value: write "upgrades.ice.bolt.weight")"},
      {"upgrades.ice.blot.weight", R"(unknown-reference: did you mean "ice.bolt"?)"},
      {"upgrades.cold.weight", R"(unknown-reference: did you mean "#cold"?)"},
      {"upgrades.#codl.weight", R"(unknown-reference: did you mean "Cold"?)"},
      {"upgrades.ICE*.weight", "unknown-reference: correct the glob"},
      {"upgrades.ice.tea.weight", "bad-value: name an upgrade that is drawn"},
      {"upgrades.ice.s*.weight", "bad-value: name an upgrade that is drawn"},
      {"slots.spel", R"(unknown-reference: did you mean "spell"?)"}};
  for (const auto& each : cases) {
    const std::string cure = cure_for(fmt::format(R"("{}": "+1")", each.first));
    BOOST_TEST(cure.starts_with(fmt::format("1 {}", each.second)), each.first << ": " << cure);
  }
}

BOOST_AUTO_TEST_CASE(a_malformed_amount_gets_its_cure) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"1.2", R"(write "+1.2" to add or "*1.2" to multiply)"},
      {R"("2")", R"(write "+2" to add or "*2" to multiply)"},
      {R"("x2")", R"(write "*2")"},
      {R"("1.5X")", R"(write "*1.5")"},
      {R"("/4")", R"(write "*0.25")"},
      {R"("*150%")", R"(write "*1.5")"},
      {R"("-25%")", R"(write "*0.75" for 75% of what it was, or "-25" to add)"},
      {R"("=3")", "a change cannot set a rule"},
      {R"("*-1")", "write a factor of 0 or more"},
      {R"("+1,250")", "it could be 1250 or 1.25"},
      {R"("*1e101")", "write at most 1e+100"},
      {R"("+1e-200")", "write 0, or at least 1e-100"},
      {R"("+-1")", R"(write "+N" to add)"},
      {R"("+")", R"(write "+N" to add)"},
      {R"("")", R"(write "+N" to add)"},
      {R"("+inf")", R"(write "+N" to add)"},
      {"true", R"(write "+N" to add)"},
      {R"(["+1"])", R"(write "+N" to add)"}};
  for (const auto& each : cases) {
    const std::string cure = cure_for(fmt::format(R"("rarities.common": {})", each.first));
    BOOST_TEST(cure.starts_with(fmt::format("20 bad-value: {}", each.second)),
               each.first << ": " << cure);
  }
  BOOST_TEST(cure_for(R"("sources": {"crate": {"chance": "+1"}})") ==
             R"(1 bad-value: write the whole path as one key, in quotes: "sources.crate.chance")");
  BOOST_TEST(cure_for(R"("offer_size": "+1", "offerSize": "*2")").starts_with("21 duplicate-key"));
}

BOOST_AUTO_TEST_CASE(slots_and_payouts_only_grow_by_whole_numbers) {
  for (const char* path : {"slots.spell", "rerolls", "banishes", "points"}) {
    for (const char* amount : {"-1", "+0", "+1.5", "*2"}) {
      const std::string cure = cure_for(fmt::format(R"("{}": "{}")", path, amount));
      BOOST_TEST(cure.ends_with(R"(write a whole number to add, like "+1")"), cure);
    }
  }
  BOOST_TEST(cure_for(R"("rerolls": 2)") == R"(12 bad-value: write "+2")");
  BOOST_TEST(cure_for(R"("rerolls": "+1000001")") == "12 bad-value: write at most 1000000");
}

BOOST_AUTO_TEST_CASE(payouts_cannot_be_without_end) {
  const auto with_skill = [](const std::string& fields) {
    return findings_of(R"({"format": 2, "levels": 10000, "skills": [{"id": "s", )" + fields +
                       "}]}");
  };
  BOOST_TEST(with_skill(R"("max_rank": -1, "cost": 2, "changes": {"points": "+1"})") == "");
  BOOST_TEST(with_skill(R"("max_rank": 10000, "cost": -3)") == "");
  BOOST_TEST(with_skill(R"("max_rank": -1, "cost": 2, "changes": {"points": "+2"})")
                 .find("pays back its cost, so its max_rank must be at most 10,000") !=
             std::string::npos);
  BOOST_TEST(with_skill(R"("max_rank": 10001, "cost": -1)").find("has a free rank") !=
             std::string::npos);
  BOOST_TEST(with_skill(R"("max_rank": 1000, "changes": {"rerolls": "+1000000"})") == "");
  BOOST_TEST(with_skill(R"("max_rank": 1001, "changes": {"rerolls": "+1000000"})")
                 .find("more than 1,000,000,000 rerolls") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(very_many_targets_are_refused_once) {
  std::vector<std::string> upgrades;
  upgrades.reserve(1500);
  for (int id = 0; id < 1500; ++id) {
    upgrades.push_back(
        fmt::format(R"({{"id": {}, "changes": {{"upgrades.*.weight": "*2"}}}})", id));
  }
  const auto findings =
      resolution_of(R"({"format": 2, "upgrades": [)" + join(upgrades, ",") + "]}").findings;
  BOOST_TEST_REQUIRE(findings.size() == 1U);
  BOOST_TEST(findings[0].id == "1333");  // the first for which 1500 × (id + 1) is above 2,000,000
}

BOOST_AUTO_TEST_CASE(every_format_keeps_the_sign) {
  const std::string read = R"(a{"changes":{"offer_size":"+1","rarities.common":"-0.5"}})";
  const NamedTexts files{
      {"d.yaml",
       "format: 2\nupgrades:\n- id: a\n  changes:\n    offer_size: +1\n    rarities.common: "
       "-0.5\n"},
      {"d.toml",
       "format = 2\n[[upgrades]]\nid = 'a'\nchanges = {offer_size = +1, 'rarities.common' = "
       "-0.5}\n"},
      {"d.csv", "id,changes\na,\"offer_size: +1, rarities.common: -0.5\"\n"},
      {"d.csv", "id;changes\na;offer_size:+1, rarities.common:-0,5\n"},
      {"d.csv", "id\tchanges\na\t{\"offer_size\": \"+1\", \"rarities.common\": \"-0.5\"}\n"},
      {"d.csv", "id,changes.offer_size,changes.rerolls,changes.rarities.common\na,+1,,-0.5\n"}};
  for (const auto& file : files)
    BOOST_TEST(outcome_of(file.first, file.second) == read, file.second);
  BOOST_TEST(outcome_of("d.yaml", "format: 2\nupgrades:\n- id: a\n  changes: {offer_size: 1}\n")
                 .ends_with(R"("a" cannot change "offer_size" by 1)"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
