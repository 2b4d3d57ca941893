#include "sim/read/describe.hpp"

#include <filesystem>
#include <set>

#include <boost/test/unit_test.hpp>

#include "sim/read/formats/json.hpp"
#include "sim/read/import/import.hpp"
#include "sim/run/simulate.hpp"
#include "tests/read/reading.hpp"
#include "tests/support/random_design.hpp"

namespace perksim {

namespace {

Sums sums_of(const Design& design) {
  const Setup setup{std::make_shared<Design>(design), design.tricks, design.policy};
  return simulate({&setup, 1}, {.count = 5}, {}).front();
}

/// Compares the designs directly as well, since a key that is never written would pass otherwise.
void check_reads_back(const std::string& json) {
  const Design design = design_from(json);
  const std::string shown = to_json(design_file(design));
  const Design again = design_from(shown);
  BOOST_TEST(to_json(design_file(again)) == shown);
  BOOST_TEST(design_digest(again) == design_digest(design));
  BOOST_TEST((again.odds_origin == design.odds_origin &&
              again.levels_stated == design.levels_stated && again.rare_tier == design.rare_tier),
             shown);
  if (design.odds_origin != OddsOrigin::missing)
    BOOST_TEST((sums_of(again) == sums_of(design)), shown);
  BOOST_TEST_REQUIRE(entry_ids(again) == entry_ids(design));
  for (EntryIndex i{0}; i < design.entry_count(); ++i) {
    const Entry& a = design.entries[i];
    const Entry& b = again.entries[i];
    BOOST_TEST(
        (a.max_rank == b.max_rank && a.rarities == b.rarities && a.weight == b.weight &&
         a.costs == b.costs && a.tags == b.tags && a.sources == b.sources && a.values == b.values &&
         a.rarity_values == b.rarity_values && a.replaces == b.replaces),
        shown);
    BOOST_TEST(describe(a.requirement) == describe(b.requirement));
  }
  for (std::size_t i = 0; i < design.builds.size(); ++i) {
    BOOST_TEST(again.builds.at(i).labels == design.builds[i].labels);
  }
}

void collect_keys(const Shape& shape, std::set<std::string>& names) {
  for (const KeyInfo& key : shape.keys) {
    names.insert(key.name);
    collect_keys(key.shape, names);
  }
  for (const Shape& item : shape.item) collect_keys(item, names);
}

std::set<std::string> every_key() {
  std::set<std::string> names;
  for (const Shape* shape : {&rules_shape(), &entry_shape(), &import_shape()})
    collect_keys(*shape, names);
  return names;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_describe)

BOOST_AUTO_TEST_CASE(random_designs_read_back_equal) {
  Random random(11);
  for (int i = 0; i < 60; ++i) check_reads_back(random_design_text(random, 1 + i % 12, i % 5));
}

BOOST_AUTO_TEST_CASE(every_origin_of_odds_reads_back) {
  for (
      const char* json : {
          R"([{"id": 1, "weight": 1, "rarity": "epic"}, {"id": 2, "weight": 3}])",
          R"([{"id": 1, "weight": 2}, {"id": 2}])",
          R"([{"id": 1, "weight": 2, "rarity": "rare"}, {"id": 2, "rarity": "any"}])",
          R"({"pity": false, "upgrades": [{"id": 1, "rarity": "common"}]})",
          R"({"draw": "tiers", "upgrades": [{"id": 1, "rarity": "x", "weight": 2}, {"id": 2, "rarity": "y", "weight": 2}]})",
          R"([{"id": 1, "rarity": "gold"}, {"id": 2, "rarity": "tin"}])",
          R"({"rarities": [{"id": "rare", "weight": 1}, {"id": "common", "weight": 2}], "upgrades": [{"id": 1}]})",
          R"({"skills": [{"id": 1, "max_rank": -1}]})",
      }) {
    check_reads_back(json);
  }
}

BOOST_AUTO_TEST_CASE(ids_that_look_like_other_things_read_back) {
  check_reads_back(R"({"rarities": [{"id": "_a, b", "weight": 1}, {"id": "none", "weight": 1}],
    "upgrades": [{"id": "a", "tags": ["t", "t:2"], "rarity": ["none"]}, {"id": "a:2"}, {"id": "#t"}, {"id": "none"},
      {"id": " x|y,\n\"🔥"}, {"id": "1.0"}, {"id": "1"}, {"id": "z", "excludes": "none",
      "requires": [{"id": "a", "rank": 2}, "a:2", {"tag": "t"}, "#t", {"tag": "t", "count": 2}, "none", " x|y,\n\"🔥", "1.0"]}],
    "start": [{"id": "a", "rank": 2}], "builds": {"b": [{"id": "a"}, "1", "a:2|#t", ["a", "z"]]}})");
}

BOOST_AUTO_TEST_CASE(so_do_such_ids_in_changes_values_and_guarantees) {
  check_reads_back(
      R"({"format": 2, "rarities": [{"id": "a", "weight": 1}, {"id": "_b.c", "weight": 1}],
    "pity": {"guarantee": {"_b.c": 3}}, "hand": ["#t:2", {"#_u": 1, "new": 1}],
    "upgrades": [{"id": "x*", "tags": ["t:2", "_u"], "rarity": "any", "value": {"a": 0.1, "_b.c": 2}},
      {"id": "none"}, {"id": "p, q", "provides": "none"}, {"id": "xy", "replaces": ["none", "p, q"],
       "changes": {"upgrades.x*.weight": "*1e-7", "rarities._b.c": "+0.30000000000000004"}}]})");
}

BOOST_AUTO_TEST_CASE(the_digest_follows_only_what_decides_results) {
  const std::string digest = design_digest(design_from(R"({"upgrades": [{"id": 1}]})"));
  BOOST_TEST(design_digest(design_from(R"({"name": "x", "levels": 30, "ignore": "cycle",
    "upgrades": [{"id": 1, "name": "One", "description": "y"}]})")) == digest);
  BOOST_TEST(design_digest(design_from(R"({"upgrades": [{"id": 1, "max_rank": 9}]})")) != digest);
  BOOST_TEST(design_digest(design_from(R"({"levels": 9, "upgrades": [{"id": 1}]})")) != digest);
}

BOOST_AUTO_TEST_CASE(show_writes_the_lowest_format_that_holds_the_design) {
  const auto format_of = [](const char* fields) {
    const std::string json = std::string(R"({"format": 2, "skills": [{"id": "a", )") + fields +
                             R"(}, {"id": "b"}, {"id": "c"}]})";
    check_reads_back(json);
    return to_json(*design_file(design_from(json)).find("format"));
  };
  BOOST_TEST(format_of(R"("unlocks": "b")") == "1");
  BOOST_TEST(format_of(R"("root": true, "links": ["b", "c"])") == "1");
  BOOST_TEST(format_of(R"("root": true, "links": "b")") == "2");
  BOOST_TEST(format_of(R"("until_level": 4)") == "2");
  BOOST_TEST(format_of(R"("replaces": "b")") == "2");
  BOOST_TEST(format_of(R"("changes": {"points": "+1"})") == "2");
  BOOST_TEST(format_of(R"("value": [2, 1])") == "2");
  BOOST_TEST(format_of(R"("value": [2], "cost": -1)") == "1");
}

void check_means_what_it_did(const std::string& path, const std::string& understood_path,
                             std::size_t warnings) {
  const Draft draft = read_files({&path, 1});
  const Resolution resolution = resolve(draft);
  BOOST_TEST(std::ranges::count(resolution.findings, Severity::error, &Finding::severity) == 0);
  BOOST_TEST(resolution.findings.size() == warnings);
  const JsonValue now = design_file(resolution.design, draft);
  const std::string then = read_file_bytes(understood_path);
  const JsonValue rules_then = read_json("", then);
  for (const auto& rule : *rules_then.as<JsonValue::Object>()) {
    BOOST_REQUIRE_MESSAGE(now.find(rule.first) != nullptr, rule.first);
    BOOST_TEST(to_json(*now.find(rule.first)) == to_json(rule.second));
  }
  // A rule that was added since must have its default.
  const Draft understood = read_bytes("understood.json", then);
  BOOST_TEST(to_json(now) == to_json(design_file(resolve(understood).design, understood)));
}

BOOST_AUTO_TEST_CASE(each_format_still_means_what_it_did) {
  const std::string folder = "tests/fixtures/format-";
  check_means_what_it_did(folder + "1/design.json", folder + "1/understood.json", 0);
  check_means_what_it_did(folder + "2/design.json", folder + "2/understood.json", 0);
}

BOOST_AUTO_TEST_CASE(in_format_1_fields_with_the_names_of_later_keys_stay_unread) {
  const std::string folder = "tests/fixtures/format-1/";
  check_means_what_it_did(folder + "own-fields.json", folder + "own-fields-understood.json", 8);
}

BOOST_AUTO_TEST_CASE(the_frozen_designs_and_the_manual_have_every_key) {
  std::string fixture = read_file_bytes("tests/fixtures/format-1/skills.json");
  for (const auto& folder : std::filesystem::directory_iterator("tests/fixtures")) {
    const std::filesystem::path design = folder.path() / "design.json";
    if (exists(design)) fixture += read_file_bytes(design.string());
  }
  const std::string manual = read_file_bytes("docs/design.md") + read_file_bytes("docs/files.md");
  for (const std::string& key : every_key()) {
    BOOST_TEST(fixture.find('"' + key + "\":") != std::string::npos, key);
    BOOST_TEST(manual.find('`' + key + '`') != std::string::npos, key);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
