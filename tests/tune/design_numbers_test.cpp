#include "sim/tune/design_numbers.hpp"

#include <algorithm>
#include <set>

#include <boost/test/unit_test.hpp>

#include "sim/read/schema/overrides.hpp"
#include "sim/read/values/shape.hpp"
#include "sim/tune/candidate_rules.hpp"
#include "sim/tune/single_edits.hpp"
#include "sim/tune/tune.hpp"
#include "tests/support/designs.hpp"

namespace perksim {
namespace {

constexpr std::string_view many_numbers = R"({"format": 2, "levels": 12,
  "rarities": [{"id": "common", "weight": 80, "per_level": -2}, {"id": "rare", "weight": 5, "max": 9},
               {"id": "epic", "weight": 0}],
  "pity": {"step": 2, "start": -3, "guarantee": {"rare": 6}}, "slots": {"hand": 2},
  "sources": [{"id": "old.shop", "every": 3, "rarities": {"common": 1, "rare": 1}},
              {"id": "chest", "extra": true, "choices": {"1": 9, "2": 1}}],
  "upgrades": [{"id": "a", "tags": ["fire"], "slot": "hand", "max_rank": 3, "value": 4},
               {"id": "b", "tags": ["fire"], "rarity": "rare", "changes": {"rarities.rare": "*1.5"}},
               {"id": "c", "requires": ["a"]}, {"id": "d"}],
  "skills": [{"id": "s", "cost": 2}], "builds": {"it": ["c", "s"]}})";

std::set<std::string> paths_of(const std::vector<TunableRule>& rules) {
  std::set<std::string> paths;
  for (const TunableRule& rule : rules) paths.insert(rule.path);
  return paths;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(numbers_to_tune)

BOOST_AUTO_TEST_CASE(every_numeric_rule_is_listed_and_those_inside_others) {
  const auto paths = paths_of(numbers_of_rules(design_from(many_numbers)));
  for (const KeyInfo& key : rules_shape().keys) {
    if (key.shape.is_numeric())
      BOOST_TEST(paths.contains(key.name) == key.decides_results, key.name);
  }
  for (const char* path :
       {"rarities.epic", "rarities.rare.per_level", "rarities.rare.max", "pity.after",
        "pity.guarantee.rare", "slots.hand", "sources.old.shop.rarities.rare",
        "sources.old.shop.offer_size", "sources.chest.chance", "sources.chest.choices.2"}) {
    BOOST_TEST(paths.contains(path), path);
  }
}

BOOST_AUTO_TEST_CASE(each_path_leads_to_its_number_and_no_weight_goes_down_to_zero) {
  const Design design = design_from(many_numbers);
  std::vector<TunableRule> rules = numbers_of_rules(design);
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry)
    std::ranges::copy(numbers_of_entry(design, entry), std::back_inserter(rules));
  for (const TunableRule& rule : rules) {
    BOOST_TEST(rule.is_whole == is_whole_setting(rule.path), rule.path);
    BOOST_TEST((rule.low <= rule.present && rule.present <= rule.high), rule.path);
    BOOST_TEST((rule.low > 0 || rule.present == 0 || !is_weight_setting(rule.path)), rule.path);
    const double other = rule.value_at(rule.high > rule.present ? 0.5 : -0.5);
    const Design edited = design_from(many_numbers, {{rule.path, setting_text(other)}});
    const auto found = edited_number(design, design, rule.present, edited, other);
    BOOST_TEST((found && found->path == rule.path), rule.path);
  }
}

BOOST_AUTO_TEST_CASE(a_build_brings_in_its_parts_and_what_they_require) {
  const auto paths = paths_of(candidate_rules(
      design_from(many_numbers), std::vector<MetricId>{{metrics::build_done_rate, "it"}}, {}));
  BOOST_TEST((paths.contains("upgrades.c.weight") && paths.contains("upgrades.a.weight") &&
              paths.contains("skills.s.cost")));
  BOOST_TEST(!paths.contains("upgrades.d.weight"));
}

BOOST_AUTO_TEST_CASE(a_larger_pool_brings_no_more_numbers) {
  const auto count_for = [](int cards) {
    std::string json = R"({"builds": {"it": ["#all:2"]}, "upgrades": [)";
    for (int card = 0; card < cards; ++card)
      json += R"({"tags": ["all"], "id": "c)" + std::to_string(card) + "\"},";
    json.back() = ']';
    return candidate_rules(design_from(json + "}"),
                           std::vector<MetricId>{{metrics::build_done_rate, "it"}}, {})
        .size();
  };
  BOOST_TEST(count_for(2000) == count_for(20));
}

BOOST_AUTO_TEST_CASE(a_search_reports_progress_that_only_grows) {
  const TuneRequest request{{read_bytes("design.json", std::string(many_numbers))},
                            {parse_target("rare_offer_rate=60%")},
                            1,
                            50};
  std::vector<std::uint64_t> reported;
  find_single_edits(request, {2, [&](std::uint64_t done) { reported.push_back(done); }});
  BOOST_TEST_REQUIRE(!reported.empty());
  BOOST_TEST(std::ranges::is_sorted(reported));
  BOOST_TEST(reported.back() <= search_progress_steps);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
