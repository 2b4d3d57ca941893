#include <boost/test/unit_test.hpp>

#include "tests/read/reading.hpp"

namespace perksim {

namespace {

/// The last skill has `fields`, on line 1 from column 24.
std::string tree_with(const std::string& fields) {
  return R"({"skills": [{"id": "z", )" + fields + R"(},
    {"id": "a", "max_rank": 3, "tags": "Fire Arts", "provides": "shield"}, {"id": "mod:b"},
    {"id": "a|c"}, {"id": "x, y"}, {"id": 7}], "external": ["quest"]})";
}

std::string requirement_from(const std::string& fields) {
  return describe(design_from(tree_with(fields)).entries[0].requirement);
}

std::string only_message(const std::string& fields) {
  const auto findings = resolution_of(tree_with(fields)).findings;
  return findings.size() == 1 ? findings[0].message : listing_of(findings);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_entries)

BOOST_AUTO_TEST_CASE(every_form_of_requirement_is_understood) {
  const NamedTexts cases{
      {R"("a:2, 7; quest")", "a:2 and 7 and quest"},
      {R"(["a:max", "#fire_arts:2", 7.0])", "a:max and #fire_arts:2 and 7"},
      {R"("shield:2 | mod:b")", "shield:2 or mod:b"},
      {R"(["a|c", "mod:b:1"])", "a|c and mod:b"},
      {R"("x, y")", "x, y"},
      {R"("a:2|quest")", "a:2 or quest"},
      {R"("a:2,7")", "a:2 and 7"},
      {R"({"any": ["a", {"all": [7, "quest"]}, {"tag": "fire arts"}], "count": 2})",
       "2 of (a, (7 and quest), #fire arts)"},
      {R"({"id": "a", "rank": "max"})", "a:max"},
      {R"({"a": 2, "7": 1})", "a:2 and 7"},
      {R"("a", "requires_any": [7, "quest"])", "a and (7 or quest)"},
      {R"("none", "requires_any": [])", ""},
  };
  for (const auto& each : cases)
    BOOST_TEST(requirement_from("\"requires\": " + each.first) == each.second);
}

BOOST_AUTO_TEST_CASE(an_unknown_reference_is_broken_and_points_at_its_own_word) {
  const Resolution resolution = resolution_of(tree_with(R"("requires": "a|sheild:2")"));
  BOOST_TEST(listing_of(resolution.findings) ==
             "1:40 error[unknown-reference] \"z\" requires \"sheild\", which does not exist\n"
             " = did you mean \"shield\"?\n"
             " = if it lives elsewhere in the game, add \"external\": [\"sheild\"]\n");
  BOOST_TEST(resolution.findings[0].id == "z");
  const Entry& entry = resolution.design.entries[0];
  BOOST_TEST((entry.requirement.parts[0].parts[1].kind == Requirement::Kind::broken));
  BOOST_TEST(!entry.damaged);
}

BOOST_AUTO_TEST_CASE(a_bad_field_is_one_finding) {
  const NamedTexts cases{
      {R"("requires": "A")", R"("z" requires "A", which does not exist)"},
      {R"("requires": "#ice")", R"("z" requires the tag "ice", which no entry has)"},
      {R"("requires": "a:0")", R"(a required rank of "z" cannot be 0)"},
      {R"("requires": {"any": ["a"], "count": 2})", "2 of 1 option can never hold"},
      {R"("requires": {"id": "a", "count": 2})", R"("count" means nothing in this requirement)"},
      {R"("requires": true)", R"(requires of "z" cannot be true)"},
      {R"("excludes": "q")", R"("z" excludes "q", which does not exist)"},
      {R"("max_rank": 0)", R"(max_rank of "z" cannot be 0)"},
      {R"("cost": [1, null, 3])", R"(cost of "z" cannot be nothing)"},
      {R"("cost": 1.5)", R"(cost of "z" cannot be 1.5)"},
      {R"("cost": [1, 2], "max_rank": 3)", R"("z" has 3 ranks but lists 2 costs)"},
      {R"("cost": 0, "max_rank": -1)",
       R"("z" has a free rank, so its max_rank must be at most 10,000)"},
      {R"("cost": "100,200")", R"(cost of "z" is 100,200, which could be one number or a list)"},
      {R"("cots": 2)", R"("cots" is not a field, so it was not read)"},
  };
  for (const auto& each : cases) BOOST_TEST(only_message(each.first) == each.second);
  BOOST_TEST(resolution_of(tree_with(R"("max_rank": 0)")).design.entries[0].damaged);
}

BOOST_AUTO_TEST_CASE(costs_give_the_number_of_ranks) {
  BOOST_TEST(outcome_of("t.csv", "id;cost;max_rank\na;1,2,4;\nb;1,000;\nc;3, 5, 8;2\nd;2;-1\n") ==
             R"(a{"max_rank":3,"cost":[1,2,4]} b{"max_rank":1,"cost":1000} )"
             R"(c{"max_rank":2,"cost":[3,5]} d{"max_rank":-1,"cost":2})");
}

BOOST_AUTO_TEST_CASE(names_tags_and_slots_get_their_holders_once) {
  const Design design = design_from(R"({"skills": [{"id": "s", "tags": ["Fire"], "provides": "u"}],
    "upgrades": [{"id": "u", "tags": ["fire", "FIRE"], "provides": ["u", "n", "n"], "excludes": ["s", "s", "q"]}],
    "external": "q"})");
  const std::vector<EntryIndex> both{EntryIndex{0}, EntryIndex{1}};
  BOOST_TEST(design.upgrade_count == 1U);
  BOOST_TEST(design.tags.at(0).holders == both);
  BOOST_TEST(design.names.at(0).holders == both);
  BOOST_TEST(design.entries[0].provides == std::vector{NameIndex{2}});
  BOOST_TEST(design.entries[0].excludes.size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_duplicate_id_names_both_places) {
  BOOST_TEST(
      outcome_of("a.json", "{\"upgrades\": [{\"id\": 1}],\n\"skills\": [{\"id\": \"1\"}]}") ==
      R"(2:19 error[duplicate-id] the id "1" is already used at a.json:1)");
}

BOOST_AUTO_TEST_CASE(a_games_own_fields_give_no_finding) {
  BOOST_TEST(
      findings_of(R"({"upgrades": [{"id": 1, "height": 2, "cast": "x", "game": 1, "_wieght": 3,
    "cost": "2R", "damage": {"min": 1, "max": 5}, "name": {"en": "One"}}, {"id": 2, "armour": 1}]})") ==
      "");
}

BOOST_AUTO_TEST_CASE(a_duplicate_is_reported_where_it_is_written_second) {
  BOOST_TEST(outcome_of("d.json", "{\"skills\": [{\"id\": 1}],\n\"upgrades\": [{\"id\": 1}]}") ==
             R"(2:21 error[duplicate-id] the id "1" is already used at d.json:1)");
  const NamedTexts files{{"tree.json", R"({"skills": [{"id": 1}]})"},
                         {"pool.json", R"({"upgrades": [{"id": 1}]})"}};
  BOOST_TEST(outcome_of(draft_of(files, {}, 2)) ==
             R"(1:22 error[duplicate-id] the id "1" is already used at tree.json:1)");
}

BOOST_AUTO_TEST_CASE(a_reference_in_the_wrong_form_is_not_taken_for_an_external_one) {
  const auto hints_for = [](const std::string& field) {
    const std::string json =
        R"({"skills": [{"id": "a", "tags": "f"}, {"id": "b"}, {"id": "c", )" + field + "}]}";
    return resolution_of(json, "d.json").findings.at(0).hints;
  };
  for (const char* field : {R"("excludes": "#f")", R"("excludes": "a:2")"}) {
    BOOST_TEST(hints_for(field).back().starts_with(R"("excludes" takes no tag or rank)"));
  }
  BOOST_TEST(hints_for(R"("excludes": "a|b")").back() == "put commas between the ids");
  for (const char* field : {R"("requires": "a OR b")", R"("requires": "a & b")"}) {
    BOOST_TEST(hints_for(field).back().starts_with(R"(write "a|b" for either)"));
  }
  BOOST_TEST(hints_for(R"("requires": "sword and a")").back().starts_with("if it lives elsewhere"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
