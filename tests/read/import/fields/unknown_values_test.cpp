#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tests/read/reading.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

Draft script_draft(const std::string& entries, const ReadOptions& options = {}) {
  return draft_of({{"perks.js", "export const PERKS = [" + entries + "];"}}, options);
}

std::string resource_of(const std::string& fields, const std::string& uses = "") {
  return "[gd_resource type=\"Resource\" format=3]\n"
         "[ext_resource type=\"Script\" path=\"res://perk.gd\" id=\"s\"]\n" +
         uses + "[resource]\nscript = ExtResource(\"s\")\n" + fields + "\n";
}

std::string use_of(const std::string& path) {
  return R"([ext_resource type="Resource" path="res://)" + path + "\" id=\"r\"]\n";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_unknown_values)

BOOST_AUTO_TEST_CASE(code_in_a_field_that_is_not_read_is_skipped) {
  BOOST_TEST(outcome_of(script_draft(
                 "{id: 'a', name: t('a'), apply: p => p.hp++, icon: BASE + 'a'}")) == "a{}");
}

BOOST_AUTO_TEST_CASE(code_in_a_field_that_is_read_gets_one_warning) {
  for (const std::string field :
       {"weight: roll()", "weight: Tuning.LOW", "maxLevel: 2 * n", "requires: p => p.has('a')",
        "prerequisites: ['a', last()]", "rarity: pick()"}) {
    const Draft draft =
        script_draft(fmt::format("{{id: 'a'}}, {{id: 'b', {0}}}, {{id: 'c', {0}}}", field));
    BOOST_TEST(links_of(draft) == "[unread-field] a b c", field);
    BOOST_TEST(contains(outcome_of(draft), "of \"b\" and \"c\" was not read"), field);
  }
  const Draft mixed =
      script_draft("{id: 'a', weight: 2}, {id: 'b', weight: 3}, {id: 'c', weight: f()}");
  BOOST_TEST(links_of(mixed) == "[unread-field] a b c");
  BOOST_TEST(resolve(mixed).design.entries[EntryIndex{1}].weight == 3);
  BOOST_TEST(links_of(script_draft("{id: 'a', weight: f()}", {.fields = {"weight=null"}})) == "a");
}

BOOST_AUTO_TEST_CASE(a_name_from_another_file_serves_as_text) {
  BOOST_TEST(links_of(script_draft("{id: Id.Dig}, {id: Id.Mine, requires: [Id.Dig]}")) ==
             "Dig Mine<Dig");
}

BOOST_AUTO_TEST_CASE(entries_and_fields_that_come_from_code_get_a_warning) {
  for (const std::string entries : {"{id: 'a'}, ...MORE", "{id: 'a'}, make(1, 2)",
                                    "{id: 'a', ...shared}", "{id: 'a'}, {id: next()}"}) {
    BOOST_TEST(links_of(script_draft(entries)) == "[unread-field] a", entries);
  }
}

BOOST_AUTO_TEST_CASE(a_default_that_is_not_at_hand_gets_a_warning) {
  NamedTexts files{{"perks/a.tres", resource_of("id = \"a\"\nmax_level = 3")},
                   {"perks/b.tres", resource_of("id = \"b\"")},
                   {"project.godot", ""}};
  BOOST_TEST(links_of(draft_of(files, {}, 2)) == "[missing-value] a b");
  files.emplace_back("perk.gd",
                     "extends Resource\n@export var id := \"\"\n@export var max_level := 5\n");
  BOOST_TEST(outcome_of(draft_of(files, {}, 2)) == R"(a{"max_rank":3} b{"max_rank":5})");
}

BOOST_AUTO_TEST_CASE(a_reference_finds_its_file_whatever_the_ids_are) {
  const auto read_with = [](const std::string& parent) {
    return links_of(
        draft_of({{"perks/first.tres", resource_of("id = \"dash\"")},
                  {"perks/second.tres",
                   resource_of("id = \"leap\"\nrequires = [ExtResource(\"r\")]", use_of(parent))},
                  {"project.godot", ""}},
                 {}, 2));
  };
  BOOST_TEST(read_with("perks/first.tres") == "dash leap<dash");
  BOOST_TEST(read_with("weapons/dash.tres").starts_with("[unknown-reference]"));
}

BOOST_AUTO_TEST_CASE(a_constant_of_another_file_finds_its_id_or_gets_a_warning) {
  BOOST_TEST(links_of(script_draft("{id: 'fire_bolt'}, {id: 'b', requires: [Id.FIRE_BOLT]}")) ==
             "fire_bolt b<fire_bolt");
  BOOST_TEST(links_of(script_draft("{id: 'a'}, {id: 'b', requires: [Id.FIRST]}")) ==
             "[unread-field] a b");
  BOOST_TEST(links_of(script_draft("{id: Id.A}, {id: Id.B, requires: [Id.C]}"))
                 .starts_with("[unknown-reference]"));
}

BOOST_AUTO_TEST_CASE(a_link_to_a_part_that_left_the_list_is_an_error) {
  const std::string parts =
      "[gd_resource type=\"Resource\" format=3]\n"
      "[sub_resource type=\"Resource\" id=\"1\"]\nid = \"a\"\nparents = []\n"
      "[sub_resource type=\"Resource\" id=\"2\"]\nid = \"b\"\nparents = [SubResource(\"1\")]\n"
      "[sub_resource type=\"Resource\" id=\"3\"]\nid = \"c\"\nparents = [SubResource(\"2\")]\n"
      "[resource]\nskills = [SubResource(\"1\"), SubResource(\"3\")";
  BOOST_TEST(links_of(draft_of({{"t.tres", parts + ", SubResource(\"2\")]\n"}})) == "a c<b b<a");
  BOOST_TEST(links_of(draft_of({{"t.tres", parts + "]\n"}})) == "[unknown-reference] a c");
}

BOOST_AUTO_TEST_CASE(a_resource_that_only_lists_files_is_no_entry) {
  const std::string list =
      resource_of(R"(perks = [ExtResource("r"), ExtResource("r")])", use_of("a.tres"));
  BOOST_TEST(contains(outcome_of("all.tres", list), "only lists other files"));
}

BOOST_AUTO_TEST_CASE(rows_of_weights_go_by_the_files_that_they_name) {
  const std::string pool = resource_of(
      R"(pool = [{"upgrade": ExtResource("r"), "weight": 2}, {"upgrade": "res://ice.tres", "weight": 3}])",
      use_of("fire.tres"));
  BOOST_TEST(outcome_of("all.tres", pool) ==
             R"(fire{"rarity":"common","weight":2} ice{"rarity":"common","weight":3})");
}

BOOST_AUTO_TEST_CASE(an_amount_of_money_is_no_level) {
  BOOST_TEST(outcome_of(script_draft("{id: 'a', unlockAt: 5000}, {id: 'b', unlockAt: 2e9}")) ==
             "a{} b{}");
  BOOST_TEST(outcome_of(script_draft("{id: 'a', unlockAt: 5}, {id: 'b', unlockAt: 20}")) ==
             R"(a{"min_level":5} b{"min_level":20})");
}

BOOST_AUTO_TEST_CASE(a_list_of_costs_gives_the_ranks_of_an_upgrade) {
  BOOST_TEST(outcome_of("upgrades.json", R"([{"id": "a", "costs": [5, 9, 14]}])") ==
             R"(a{"max_rank":3})");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
