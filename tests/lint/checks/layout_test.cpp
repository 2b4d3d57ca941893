#include <functional>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "tests/support/linted.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// Lints a design after `change` has given each entry what only a game's own file can.
Resolution linted_after(const std::string& json, const std::function<void(Entry&)>& change) {
  const Draft draft = read_bytes("d.json", json);
  Resolution resolved = resolve(draft);
  for (Entry& entry : resolved.design.entries) change(entry);
  resolved.findings = run_checks(draft, resolved, {}, CheckDepth::full);
  std::erase_if(resolved.findings,
                [](const Finding& each) { return each.code == &codes::tree_budget; });
  return resolved;
}

/// The messages about skills whose descriptions are their coordinates.
std::string about_positions(const std::string& skills) {
  const Resolution result =
      linted_after(tree_of(skills), [](Entry& skill) { skill.coordinates = skill.description; });
  std::vector<std::string> messages;
  for (const Finding& finding : result.findings) {
    if (finding.code == &codes::same_position) messages.push_back(finding.message);
  }
  return join(messages, "\n");
}

/// A ring of skills that need either neighbour, each with a leaf. With a root, the first is one.
std::string ring_of(const std::string& stem, int size, bool has_root) {
  std::vector<std::string> skills;
  for (int i = 0; i < size; ++i) {
    const std::string needs = fmt::format(R"("{0}{1}", "{0}{2}", "{0}leaf{3}")", stem,
                                          (i + 1) % size, (i + size - 1) % size, i);
    skills.push_back(fmt::format(R"({{"id": "{}{}", "requires_any": [{}]}})", stem, i,
                                 has_root && i == 0 ? "" : needs));
    skills.push_back(fmt::format(R"({{"id": "{0}leaf{1}", "requires_any": ["{0}{1}"]}})", stem, i));
  }
  return join(skills, ",\n");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(layout_checks)

BOOST_AUTO_TEST_CASE(a_large_sound_web_has_no_finding) {
  const std::string web = tree_of(ring_of("n", 1500, true), R"("levels": 800)");
  BOOST_TEST(linted_after(web, [](Entry&) {}).findings.empty());
}

BOOST_AUTO_TEST_CASE(each_island_of_a_web_is_one_unreachable_finding) {
  const std::string web =
      tree_of(ring_of("n", 5, true) + "," + ring_of("far", 40, false) +
              R"(, {"id": "x", "requires_any": "y"}, {"id": "y", "requires_any": "x"})");
  BOOST_TEST(problems_in(web) == "unreachable:far0 unreachable:x");
  BOOST_TEST(contains(messages_of("unreachable", web), "the 79 entries linked with it"));
  BOOST_TEST(problems_in(web, {.ignore = {"unreachable:far0", "cycle:x"}}) == "");
}

BOOST_AUTO_TEST_CASE(entries_with_no_link_are_one_warning_and_get_no_other_finding) {
  const Resolution result =
      linted_after(tree_of(R"({"id": "root"}, {"id": "lost", "excludes": ["root", "lost"]},
        {"id": "lost_too", "cost": 99, "min_level": 3, "until_level": 2})",
                           R"("levels": 5, "builds": {"b": ["lost"]})"),
                   [](Entry& entry) {
                     entry.is_unlinked = entry.id != "root";
                     if (entry.is_unlinked)
                       entry.requirement = {
                           .count = 1, .parts = {{.kind = Requirement::Kind::broken, .count = 1}}};
                   });
  BOOST_TEST_REQUIRE(result.findings.size() == 1U);
  const Finding& finding = result.findings.front();
  BOOST_TEST(problems_in(result) == "unreachable:lost");
  BOOST_TEST((finding.severity == Severity::warning));
  BOOST_TEST(
      finding.message ==
      R"(2 entries have no link and are no roots, so they can never be owned: "lost", "lost_too")");
  BOOST_TEST(finding.hints.front() == R"(this also blocks 1 build: build "b")");
}

BOOST_AUTO_TEST_CASE(skills_share_a_position_only_within_a_branch_and_unless_they_are_one_choice) {
  BOOST_TEST(
      about_positions(R"({"id": "a", "description": "x 1"}, {"id": "b", "description": "x 1"},
    {"id": "c", "description": "x 1", "branch": "other"}, {"id": "d"}, {"id": "e"},
    {"id": "f", "description": "x 2", "excludes": "g"}, {"id": "g", "description": "x 2"})") ==
      R"("b" shares x 1 with "a")");
}

BOOST_AUTO_TEST_CASE(placeholder_positions_get_no_note_and_many_spots_only_ten) {
  BOOST_TEST(
      about_positions(R"({"id": "a", "description": "x 1"}, {"id": "b", "description": "x 1"},
    {"id": "c", "description": "x 1"}, {"id": "d", "description": "x 2"})") == "");
  std::vector<std::string> skills;
  skills.reserve(120);
  for (int i = 0; i < 120; ++i)
    skills.push_back(fmt::format(R"({{"id": "s{}", "description": "x {}"}})", i, 1 + i % 100));
  BOOST_TEST(split(about_positions(join(skills, ",")), '\n').size() == 10U);
}

BOOST_AUTO_TEST_CASE(skills_may_share_a_spot_if_one_replaces_the_other_or_their_slot_stays_at_one) {
  const auto about = [](const char* second, const char* third) {
    const std::string skills =
        fmt::format(R"({{"id": "cub", "description": "row 1", "slot": "pet"}},
      {{"id": "bear", "description": "row 1"{}}}, {{"id": "den", "description": "row 2"{}}})",
                    second, third);
    return std::ranges::count(
        linted_after(tree_of(skills, R"("format": 2, "slots": {"pet": 1})"),
                     [](Entry& skill) { skill.coordinates = skill.description; })
            .findings,
        &codes::same_position, &Finding::code);
  };
  BOOST_TEST(about("", "") == 1);
  BOOST_TEST(about(R"(, "replaces": "cub")", "") == 0);
  BOOST_TEST(about(R"(, "slot": "pet")", "") == 0);
  BOOST_TEST(about(R"(, "slot": "pet")", R"(, "changes": {"slots.pet": "+1"})") == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
