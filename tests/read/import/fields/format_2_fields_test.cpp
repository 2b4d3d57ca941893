#include "sim/read/import/fields/format_2_fields.hpp"

#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "sim/read/describe.hpp"
#include "tests/read/reading.hpp"

namespace perksim {
namespace {

/// The codes of the errors and warnings, then the fields that were read for `lance`. `top` holds
/// the members before `upgrades`.
std::string lance_with(const std::string& fields, const std::string& top = "") {
  const Resolution read = resolution_of(
      "{" + top + R"("upgrades": [{"id": "spear"}, {"id": "lance", )" + fields + "}]}");
  std::string text;
  for (const Finding& finding : read.findings) {
    if (finding.severity != Severity::note) text.append(finding.code->name).append(" ");
  }
  return text + to_json(*describe_entries(read.design).find("lance"));
}

constexpr const char* in_format_1 = R"("format": 1, )";
constexpr const char* in_format_2 = R"("format": 2, )";
constexpr const char* beside_a_rule = R"("levels": 9, )";

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_later_fields)

BOOST_AUTO_TEST_CASE(values_that_fit_are_read_except_in_format_1) {
  for (const std::string fields :
       {R"("changes": {"offer_size": "+1"})", R"("replaces": ["spear"])"}) {
    for (const char* top : {"", beside_a_rule, in_format_2})
      BOOST_TEST(lance_with(fields, top) == "{" + fields + "}");
    BOOST_TEST(lance_with(fields, in_format_1) == "unread-field {}");
    BOOST_TEST(
        findings_of(R"({"format": 1, "upgrades": [{"id": "spear"}, {"id": "b", )" + fields + "}]}")
            .find(R"(write "format": 2)") != std::string::npos);
  }
}

BOOST_AUTO_TEST_CASE(a_games_own_values_are_skipped_except_in_format_2) {
  for (const char* fields :
       {R"("changes": {"damage": "+5", "speed": 2})", R"("changes": "Points are doubled")",
        R"("changes": [{"version": 2, "text": "nerfed"}])", R"("changes": 3)",
        R"("replaces": "starter_kit")", R"("replaces": true)"}) {
    for (const char* top : {"", beside_a_rule, in_format_1})
      BOOST_TEST(lance_with(fields, top) == "{}", fields << " " << top);
    const std::string strict = lance_with(fields, in_format_2);
    BOOST_TEST((strict.starts_with("bad-value") || strict.starts_with("unknown-reference")),
               fields);
  }
}

BOOST_AUTO_TEST_CASE(with_no_format_a_near_miss_is_one_warning) {
  for (const char* fields :
       {R"("changes": {"ofer_size": "+1"})", R"("changes": {"offer_size": 1})",
        R"("changes": {"rarities": {"rare": "*2"}})", R"("changes": "offer_size +1")",
        R"("changes": [{"rerolls": "+1"}])", R"("changes": {"rerolls": "+1", "damage": "+1"})",
        R"("changes": {"starting_rerolls": "+1"})", R"("changes": {"pity.step": "*2"})",
        R"("change": {"rerolls": "+1"})", R"("replaces": "spaer")", R"("replaces": "lance")"}) {
    BOOST_TEST(lance_with(fields) == "unread-field {}", fields);
  }
  BOOST_TEST(links_of(R"([{"id": "a", "replaces": "b"}, {"id": "b", "replaces": "a"}])") ==
             "[unread-field] a b");
}

BOOST_AUTO_TEST_CASE(a_change_without_changes_around_it_is_a_warning) {
  BOOST_TEST(lance_with(R"("offer_size": "+1")", in_format_2) == "unread-field {}");
  BOOST_TEST(lance_with(R"("offer_size": "+1")", in_format_1) == "{}");
}

BOOST_AUTO_TEST_CASE(a_few_wrong_values_in_a_field_that_is_read_are_errors) {
  BOOST_TEST(lance_with(R"("changes": {"rerolls": "+1", "ofer_size": "+1"})") ==
             R"(bad-value {"changes": {"rerolls": "+1"}})");
  BOOST_TEST(lance_with(R"("changes": {"rerolls": "+1", "luck": "+1"})", beside_a_rule) ==
             R"(bad-value {"changes": {"rerolls": "+1"}})");
}

BOOST_AUTO_TEST_CASE(games_have_their_own_ways_to_replace_nothing) {
  BOOST_TEST(links_of(R"([{"id": "a", "replaces": false}, {"id": "b", "replaces": "a"},
      {"id": "c", "replaces": "none"}, {"id": "d", "replaces": ""}])") == "a b<a c d");
  BOOST_TEST(links_of(R"([{"id": 1, "replaces": 0}, {"id": 2, "replaces": -1},
      {"id": 3, "replaces": 2}])") == "1 2 3<2");
  BOOST_TEST(links_of(R"([{"id": 1, "replaces": 0}, {"id": 2, "replaces": 1},
      {"id": 3, "replaces": 1}])") == "1 2 3");
}

BOOST_AUTO_TEST_CASE(several_values_are_read_where_they_cannot_be_a_games_own) {
  const std::string by_rank = R"("value": [4, 2])";
  for (const char* top : {"", beside_a_rule, in_format_2})
    BOOST_TEST(lance_with(by_rank, top) == "{" + by_rank + "}");
  BOOST_TEST(lance_with(by_rank, in_format_1) == "bad-value {}");
  BOOST_TEST(lance_with(R"("value": {"min": 1, "max": 4})") == "{}");
  BOOST_TEST(lance_with(R"("value": {"rare": 7}, "rarity": "rare")") ==
             R"({"value": {"rare": 7}, "rarity": "rare"})");

  const std::string cards = R"([{"id": "a", "value": [4, 2]}])";
  BOOST_TEST(outcome_of("cards.json", cards) == "a{}");
  const auto imported = [&](const std::string& top) {
    return outcome_of(draft_of(
        {{"d.json", "{" + top + R"("upgrades": {"from": "cards.json"}})"}, {"cards.json", cards}}));
  };
  BOOST_TEST(imported(in_format_1) == "a{}");
  BOOST_TEST(imported(in_format_2) == R"(a{"value":[4,2]})");
}

BOOST_AUTO_TEST_CASE(a_game_may_have_its_own_hand_and_picks) {
  BOOST_TEST(lance_with(R"("x": 1)",
                        R"("hand": ["spear"], "picks": [1], "once": {"a": 1}, "hard": 2, )") ==
             "{}");
  BOOST_TEST(outcome_of("g.json", R"({"picks": [{"id": "a", "max_rank": 2}]})") ==
             R"(a{"max_rank":2})");
  BOOST_TEST(outcome_of("g.json", R"({"hand": {"max_rank": 2}, "foot": {"max_rank": 3}})") ==
             R"(hand{"max_rank":2} foot{"max_rank":3})");
  BOOST_TEST(design_from(R"({"picks": 2, "upgrades": [{"id": 1}]})").picks == 2);
  BOOST_TEST(lance_with(R"("x": 1)", R"("hand": ["ownd"], )") == "bad-value {}");
  BOOST_TEST(lance_with(R"("x": 1)", R"("levels": 3, "picks": 0, )") == "bad-value {}");
  BOOST_TEST(lance_with(R"("x": 1)", R"("levels": 3, "pick": 2, )") == "unknown-field {}");
}

BOOST_AUTO_TEST_CASE(a_cost_below_0_in_a_games_own_file_gets_a_note) {
  const Draft draft =
      draft_of({{"tree.json", R"([{"id": "a", "cost": -1}, {"id": "b", "cost": 1}])"}});
  BOOST_TEST(join(draft.guesses, "\n").find(R"(the cost below 0 of "a")") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
