// The keys that make a source a whole reward, recipes, guarantees by rarity, and values by rank or
// by rarity; in a file and through --set.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/design/schedule.hpp"
#include "sim/read/describe.hpp"
#include "sim/read/schema/overrides.hpp"
#include "tests/read/reading.hpp"

namespace perksim {
namespace {

std::string with_gems(const std::string& rules) {
  return "{" + rules + R"(, "format": 2, "rarities": {"common": 6, "rare": 3, "epic": 1},
    "upgrades": [{"id": "opal", "tags": "#Gem|old", "rarity": ["common", "epic"]},
      {"id": "jade.2", "tags": ["gem"], "changes": {"rarities.rare": "*2", "rerolls": "+1"}},
      {"id": "coal"}],
    "skills": [{"id": "dig", "tags": "tool"}]})";
}

/// The message and the first hint of the one finding.
std::string complaint_about(const std::string& rules) {
  const auto findings = resolution_of(with_gems(rules)).findings;
  return findings.size() == 1 ? findings[0].message + " | " + findings[0].hints.at(0)
                              : listing_of(findings);
}

constexpr const char* two_vaults = R"("pity": {"guarantee": 9}, "sources": [
    {"id": "vault.1", "extra": true, "choices": {"1": 4, "2": 1}}, {"id": "vault.2", "extra": true}])";

Design gems_after(const std::vector<Override>& overrides) {
  return design_from(with_gems(two_vaults), overrides);
}

std::string field_after(const std::vector<Override>& overrides, const char* id, const char* key) {
  const JsonValue entries = describe_entries(gems_after(overrides));
  const JsonValue* field = entries.find(id)->find(key);
  return field == nullptr ? "" : to_json(*field);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_rewards)

BOOST_AUTO_TEST_CASE(a_source_has_its_own_rules_or_the_designs) {
  const Design design = design_from(with_gems(R"("picks": 2, "once": true, "free_rerolls": 3,
    "hand": "owned, new", "slots": {"ally": 2}, "sources": [{"id": "plain"},
    {"id": "own", "extra": true, "chance": "25%", "requires": ["opal:2", "#gem"], "slot": "Ally",
     "choices": {"5": 1, "0": 3}, "picks": 1, "once": false, "free_rerolls": 0,
     "hand": [["#gem", "owned"], {"new": 1, "any": 3}]}])"));
  const auto rules_of = [&](SourceIndex source) {
    return fmt::format("{} {} {} {}", picks_of(design, source), shows_once(design, source),
                       free_rerolls_of(design, source),
                       recipe_of(design, source)[0].filters.size());
  };
  BOOST_TEST(rules_of(SourceIndex{1}) == "2 true 3 1");
  BOOST_TEST(rules_of(SourceIndex{2}) == "1 false 0 2");
  const Source& own = design.sources[2];
  BOOST_TEST((own.extra && own.chance == 0.25 && own.slot == 0));
  BOOST_TEST(describe(own.requirement) == "opal:2 and #gem");
  BOOST_TEST((own.choices.at(0).count == 0 && own.choices.at(0).odds == 3));
  BOOST_TEST((own.recipe[0].filters[0] == CardFilter{CardFilter::Kind::tag, TagIndex{0}}));
  BOOST_TEST((own.recipe[1].filters[0].kind == CardFilter::Kind::unowned));
  BOOST_TEST(own.recipe[1].odds == (std::vector<double>{1, 3}));
  BOOST_TEST(rule_of(design, "hand") == R"(["owned","new"])");
}

BOOST_AUTO_TEST_CASE(stating_a_default_keeps_the_digest_and_the_format) {
  const Design stated = design_from(R"({"picks": 1, "once": false, "free_rerolls": 0, "hand": [],
    "sources": [{"id": "s", "extra": false, "choices": 1}], "upgrades": [{"id": 1, "value": [2]}]})");
  const Design bare =
      design_from(R"({"sources": [{"id": "s"}], "upgrades": [{"id": 1, "value": 2}]})");
  BOOST_TEST(design_digest(stated) == design_digest(bare));
  BOOST_TEST(to_json(design_file(stated)) == to_json(design_file(bare)));
  BOOST_TEST(rule_of(bare, "picks") == "");
}

BOOST_AUTO_TEST_CASE(a_level_whose_rivals_weigh_nothing_is_an_ordinary_one) {
  const Design design = design_from(with_gems(R"("sources": [{"id": "s", "weight": 0}])"));
  BOOST_TEST(sources_at(design, 1).at(0).source == level_up_source);
}

BOOST_AUTO_TEST_CASE(a_rule_that_cannot_work_gets_its_cure) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {R"("sources": [{"id": "s", "extra": true, "weight": 1}])", R"(| take "weight" out)"},
      {R"("sources": [{"id": "s", "chance": 1}])", R"(| add "extra": true)"},
      {R"("sources": [{"id": "s", "extra": true, "chance": 25}])", "a number from 0 to 1"},
      {R"("sources": [{"id": "s", "requires": "opl"}])", R"(| did you mean "opal"?)"},
      {R"("slots": {"patron": 2}, "sources": [{"id": "s", "slot": "patrn"}])", R"(mean "patron"?)"},
      {R"("sources": [{"id": "s", "choices": 501}])", "a whole number from 0 to 500"},
      {R"("sources": [{"id": "s", "choices": {"1.5": 1}}])", "a whole number from 0 to 500"},
      {R"("sources": [{"id": "s", "choices": {"1": -1}}])", R"(the odds of "1" cannot be -1)"},
      {R"("sources": [{"id": "s", "choices": {"1": 0, "2": 0}}])", "add up to 0"},
      {R"("sources": [{"id": "s", "choices": {}}])", "add up to 0"},
      {R"("sources": [{"id": "s", "choices": {"1": 1, "1.0": 2}}])", "is given twice"},
      {R"("sources": [{"id": "s", "choices": [1, 3]}])", "or odds for each number"},
      {R"("sources": [{"id": "s", "extra": true, "from": 3, "choices": 500}])",
       "level 3 can earn 501 choices, and the most is 500"},
      {R"("picks": 0)", "a whole number from 1 to 100"},
      {R"("hand": ["ownd"])", R"(| did you mean "owned"?)"},
      {R"("hand": ["gem"])", R"(| did you mean "#gem"?)"},
      {R"("hand": ["#gme"])", R"(| did you mean "Gem"?)"},
      {R"("hand": ["#tool"])", "which no upgrade has"},
      {R"("hand": ["opal"])", "| a place takes no id"},
      {R"("hand": ["#gem|owned"])", "write a list"},
      {R"("hand": ["any", []])", "lists no filter"},
      {R"("hand": [null, "any"])", "in YAML a tag needs its quotes"},
      {R"("hand": [[["any"]]])", "cannot be a list"},
      {R"("hand": [{"any": 0, "new": 0}])", "add up to 0"},
      {R"("hand": [{"#gem": 1, "#GEM": 2}])", "is given twice"},
      {R"("pity": {"guarantee": {"common": 3}})", "the commonest rarity"},
      {R"("pity": {"guarantee": {"epik": 3}})", R"(| did you mean "epic"?)"},
      {R"("pity": {"guarantee": {"epic": 0}})", "a whole number from 1 to"}};
  for (const auto& each : cases) {
    const std::string complaint = complaint_about(each.first);
    BOOST_TEST((complaint.find(each.second) != std::string::npos &&
                complaint.find(" | ") != std::string::npos),
               each.first << ": " << complaint);
  }
}

BOOST_AUTO_TEST_CASE(guarantees_are_in_the_order_of_the_rarities) {
  const Design design = design_from(with_gems(R"("pity": {"guarantee": {"epic": 30, "Rare": 8}})"));
  BOOST_TEST(rule_of(design, "pity").ends_with(R"("guarantee":{"rare":8,"epic":30}})"));
  BOOST_TEST(!design.pity.value_or(Pity{}).guarantee);
}

BOOST_AUTO_TEST_CASE(falling_odds_stop_at_their_min) {
  const std::vector<Override> falling{{"rarities.common.per_level", "-1"},
                                      {"rarities.common.min", "2.5"}};
  const Design design = design_from(to_json(design_file(gems_after(falling))));
  BOOST_TEST(stated_odds(design, level_up_source, 4)[0] == 3);
  BOOST_TEST(stated_odds(design, level_up_source, 5)[0] == 2.5);
  BOOST_TEST(findings_of(R"({"rarities": [{"id": "a", "weight": 1, "min": 3, "max": 2}],
      "upgrades": [{"id": 1}]})")
                 .find("has a min of 3 and a max of 2") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_value_goes_by_rank_or_by_rarity) {
  const Design by_rank =
      gems_after({{"upgrades.opal.value", "[5, 3]"}, {"skills.dig.value", "4;2"}});
  BOOST_TEST(by_rank.entries[0].value_of(RarityIndex{0}, 1) == 5);
  BOOST_TEST(by_rank.entries[0].value_of(RarityIndex{0}, 7) == 3);
  BOOST_TEST(by_rank.entries[3].values == (std::vector<double>{4, 2}));
  const Resolution read = resolve(draft_of({{"d.json", with_gems(two_vaults)}}), {},
                                  std::vector<Override>{{"upgrades.opal.value.epic", "10"}});
  BOOST_TEST(read.design.entries[0].rarity_values == (std::vector<double>{1, 2, 10}));
  BOOST_TEST(
      listing_of(read.findings)
          .find(R"(warning[bad-value] the value of "opal" leaves out its rarity "common")") !=
      std::string::npos);
  for (const Override& bad : std::vector<Override>{{"skills.dig.value", R"({"rare": 1})"},
                                                   {"upgrades.opal.value", "[1, null, 2]"},
                                                   {"upgrades.opal.value", "[1, 1e10]"},
                                                   {"upgrades.opal.value.mythic", "1"}}) {
    BOOST_TEST(refusal_of([&] { gems_after({bad}); }).starts_with("--set "), bad.value);
  }
}

BOOST_AUTO_TEST_CASE(set_reaches_entries_by_tag_and_sources_by_glob) {
  const Design design = gems_after({{"upgrades.#gem.weight", "3"},
                                    {"skills.#TOOL.cost", "-2"},
                                    {"upgrades.coal.tags", "fuel"},
                                    {"upgrades.#fuel.weight", "5"},
                                    {"sources.vault.*.chance", "0.1"},
                                    {"sources.*.rarities.epic", "1"}});
  BOOST_TEST((design.entries[0].weight == 3 && design.entries[1].weight == 3));
  BOOST_TEST((design.entries[2].weight == 5 && design.entries[3].points_paid_by(1) == 2));
  BOOST_TEST((design.sources[1].chance == 0.1 && design.sources[2].chance == 0.1));
  BOOST_TEST(design.sources[2].odds == (std::vector<double>{0, 0, 1}));
  BOOST_TEST(refusal_of([] {
               gems_after({{"upgrades.#gme.weight", "1"}});
             }).find("did you mean") != std::string::npos);
  BOOST_TEST(refusal_of([] {
               gems_after({{"sources.den*.picks", "1"}});
             }).find("no setting") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(set_reaches_one_change_and_a_bare_number_keeps_its_kind) {
  const auto changes_after = [](const std::string& path, const char* value) {
    return field_after({{"upgrades.jade.2.changes" + path, value}}, "jade.2", "changes");
  };
  BOOST_TEST(changes_after(".rarities.Rare", "1.5") ==
             R"({"rarities.rare": "*1.5", "rerolls": "+1"})");
  BOOST_TEST(changes_after(".rarities.rare", "+3") ==
             R"({"rarities.rare": "+3", "rerolls": "+1"})");
  BOOST_TEST(changes_after(".rarities.rare", "null") == R"({"rerolls": "+1"})");
  BOOST_TEST(changes_after(".rerolls", "4") == R"({"rarities.rare": "*2", "rerolls": "+4"})");
  BOOST_TEST(changes_after(".rerolls", "0") == R"({"rarities.rare": "*2"})");
  BOOST_TEST(changes_after("", "offer_size:-1,points:+2") ==
             R"({"offer_size": "-1", "points": "+2"})");
  BOOST_TEST(changes_after("", "null") == "");
  BOOST_TEST(field_after({{"upgrades.#old.changes.upgrades.jade.2.weight", "*0"}}, "opal",
                         "changes") == R"({"upgrades.jade.2.weight": "*0"})");
  BOOST_TEST(refusal_of([&] {
               changes_after(".offer_size", "2");
             }).find(R"(write "+2" to add or "*2")") != std::string::npos);
  BOOST_TEST(refusal_of([&] {
               changes_after(".reroll", "null");
             }).ends_with(R"(did you mean "rerolls"?)"));
}

BOOST_AUTO_TEST_CASE(set_reaches_one_guarantee_and_one_number_of_choices) {
  const auto pity_after = [](const Override& change) {
    return rule_of(gems_after({change}), "pity");
  };
  BOOST_TEST(pity_after({"pity.guarantee.epic", "40"}).ends_with(R"({"rare":9,"epic":40}})"));
  BOOST_TEST(pity_after({"pity.guarantee.rare", "4"}).ends_with(R"("guarantee":{"rare":4}})"));
  BOOST_TEST(pity_after({"pity.guarantee", "epic:7"}).ends_with(R"("guarantee":{"epic":7}})"));
  BOOST_TEST(rule_of(gems_after({{"sources.vault.1.choices.3", "0.5"}}), "sources")
                 .find(R"("choices":{"1":4,"2":1,"3":0.5})") != std::string::npos);
  BOOST_TEST(refusal_of([] {
               gems_after({{"sources.vault.2.choices.3", "1"}});
             }).find("states none") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(the_counts_among_them_are_whole_settings) {
  for (const char* path : {"picks", "free_rerolls", "pity.guarantee.epic", "sources.a.choices",
                           "sources.*.picks", "upgrades.a.b.changes.slots.x",
                           "skills.#t.changes.points", "upgrades.a.changes.sources.b.offer_size"}) {
    BOOST_TEST(is_whole_setting(path), path);
  }
  for (const char* path : {"rarities.rare.min", "sources.a.chance", "sources.a.choices.3",
                           "upgrades.a.value.rare", "upgrades.a.changes.upgrades.b.weight"}) {
    BOOST_TEST((!is_whole_setting(path) && !is_weight_setting(path)), path);
  }
  BOOST_TEST(is_weight_setting("upgrades.#t.weight"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
