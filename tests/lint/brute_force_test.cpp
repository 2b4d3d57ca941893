#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/optimistic_model.hpp"
#include "sim/read/values/codes.hpp"
#include "tests/support/every_state.hpp"
#include "tests/support/linted.hpp"
#include "tests/support/small_design.hpp"

namespace perksim {
namespace {

/// Set PERKSIM_LINT_DESIGNS for the long form.
int designs_to_try() {
  const char* asked = std::getenv("PERKSIM_LINT_DESIGNS");
  return asked == nullptr ? 400 : std::stoi(asked);
}

/// What is owned or met in at least one reachable state of a design or of one of its variants.
struct Reached {
  std::set<GoalIndex> goals;
  std::set<std::uint32_t> options;  ///< offsets of the parts of any-ofs that hold for their owner
  int most_picks = 0;               ///< in the design itself
};

void note_options(const Holdings& holdings, const Requirement& group, Reached& reached) {
  for (const Requirement& part : group.parts) {
    if (group.is_any_of() && holdings.holds(part)) reached.options.insert(part.place.offset);
    note_options(holdings, part, reached);
  }
}

void note_state(const Holdings& holdings, Reached& reached) {
  const Design& design = holdings.design();
  for (const EntryIndex entry : holdings.owned()) {
    reached.goals.insert(entry);
    note_options(holdings, design.entries[entry].requirement, reached);
  }
  for (BuildIndex build{0}; build < design.builds.size(); ++build) {
    if (!holdings.holds(design.builds[build].requirement)) continue;
    reached.goals.insert(design.entry_count() + std::uint32_t{build});
    note_options(holdings, design.builds[build].requirement, reached);
  }
}

Reached reached_in(const Draft& draft, const Design& design, Pace pace) {
  Reached reached;
  for_every_state(design, pace, [&](const Holdings& holdings) {
    note_state(holdings, reached);
    int picks = 0;
    for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
      picks += holdings.rank(upgrade) - holdings.starting_rank(upgrade);
    }
    reached.most_picks = std::max(reached.most_picks, picks);
  });
  for (const std::string& variant : design.variants) {
    for_every_state(resolve(draft, variant).design, pace,
                    [&](const Holdings& holdings) { note_state(holdings, reached); });
  }
  return reached;
}

bool is_playable(const Resolution& resolved) {
  return std::ranges::none_of(resolved.findings, [](const Finding& finding) {
    return finding.severity == Severity::error && finding.code != &codes::unknown_reference;
  });
}

/// The goals that, according to a finding, no player ever reaches.
std::vector<GoalIndex> ruled_out_by(const Finding& finding) {
  std::vector<GoalIndex> goals = finding.blocked;
  for (const Code* code : {&codes::cycle, &codes::exclusion_conflict, &codes::unreachable,
                           &codes::never_offered, &codes::out_of_budget, &codes::owed_choice}) {
    if (finding.code != code) continue;
    goals.insert(goals.end(), finding.culprits.begin(), finding.culprits.end());
  }
  return goals;
}

bool has_one_pick_a_level(const Design& design) {
  return has_one_choice_a_level(design) && most_picks(design) == design.levels && !design.once;
}

/// Adds what only lint follows: places for owned or new cards, and sources that share a slot.
std::string with_narrow_hands(SmallDesign design, Random& random) {
  if (!design.changes_rules) return design.json();
  constexpr std::array hands{R"(["new"])", R"(["owned"])", R"([["owned", "new"]])",
                             R"([{"owned": 1, "new": 1}])"};
  const auto hand = [&] {
    return fmt::format(R"("hand": {})", hands.at(random.below(hands.size())));
  };
  const std::string plain = design.json();
  if (random.unit() < 0.1 && plain.find(R"("hand": [)") == std::string::npos)
    design.rules.push_back(hand());
  const bool share_a_slot = random.unit() < 0.3;
  std::string json = design.json();
  for (const char* source : {R"({"id": "cave")", R"({"id": "peak")"}) {
    const std::size_t at = json.find(source);
    if (at == std::string::npos) continue;
    if (share_a_slot && json.find(R"("slot")", at) > json.find('\n', at))
      json.insert(at + 1, R"("slot": "patron", )");
    if (random.unit() < 0.15) json.insert(at + 1, hand() + ", ");
  }
  return json;
}

bool is_refuted(const Finding& finding, const Design& design, const Reached& prompt,
                const Reached& patient, const Reached& endless) {
  if (finding.code == &codes::dead_alternative)
    return endless.options.contains(finding.place.offset);
  // With other rules the claim is not about the most picks, and played_test.cpp checks it.
  if (finding.code == &codes::pool_runs_dry)
    return has_one_pick_a_level(design) && patient.most_picks >= design.levels;
  const Reached& in_a_run = finding.code == &codes::owed_choice ? prompt : patient;
  const bool is_about_a_run = finding.code == &codes::owed_choice ||
                              finding.code == &codes::out_of_budget ||
                              finding.code == &codes::unused_source;
  const Reached& reached = is_about_a_run ? in_a_run : endless;
  return std::ranges::any_of(ruled_out_by(finding),
                             [&](GoalIndex goal) { return reached.goals.contains(goal); });
}

/// Counts the goals that no state reaches, and how many of them a finding names.
struct DeadEndCount {
  int all = 0;
  int named = 0;

  /// Leaves out upgrades of weight 0 that no change adds to, since naming those is trivial.
  void add(const Design& design, const std::vector<Finding>& findings, const Reached& reached) {
    std::set<GoalIndex> named_goals;
    for (const Finding& finding : findings) {
      for (const GoalIndex goal : ruled_out_by(finding)) named_goals.insert(goal);
      if (finding.severity == Severity::error)
        named_goals.insert(finding.culprits.begin(), finding.culprits.end());
    }
    for (GoalIndex goal = 0; goal < design.entry_count() + design.builds.size(); ++goal) {
      const bool is_off = goal < design.upgrade_count && design.entries[goal].weight == 0 &&
                          !design.entries[goal].gains_weight;
      if (is_off || reached.goals.contains(goal)) continue;
      ++all;
      named += named_goals.contains(goal) ? 1 : 0;
    }
  }
  double percent() const { return 100.0 * named / all; }
};

struct PlantedMistake {
  const char* expected;
  const char* skills;  ///< HOST stands for an entry of the valid design
  const char* upgrade = nullptr;
};

const std::vector<PlantedMistake>& planted_mistakes() {
  static const std::vector<PlantedMistake> problems{
      {"unknown-reference:x", R"({"id": "x", "requires": ["HOST", "ghost"]})"},
      {"impossible-rank:x",
       R"({"id": "p", "max_rank": 2}, {"id": "x", "requires": ["HOST", "p:3"]})"},
      {"impossible-rank:x",
       R"({"id": "p", "tags": "t"}, {"id": "x", "tags": "t", "requires": ["HOST", "#t:2"]})"},
      {"cycle:x", R"({"id": "x", "requires": ["HOST", "x"]})"},
      {"cycle:x",
       R"({"id": "x", "requires": ["HOST", "p|q"]}, {"id": "p", "requires": "x"}, {"id": "q", "requires": "p"})"},
      {"cycle:x",
       R"({"id": "x", "requires": "n"}, {"id": "p", "provides": "n", "requires": ["HOST", "x"]})"},
      {"exclusion-conflict:x",
       R"({"id": "p", "cost": 0, "requires": "HOST"}, {"id": "x", "requires": "p", "excludes": "HOST"})"},
      {"exclusion-conflict:x",
       R"({"id": "p", "slot": "s"}, {"id": "q", "slot": "s"}, {"id": "r", "slot": "s"},
         {"id": "x", "requires": ["HOST", {"any": ["p", "q", "r"], "count": 2}]})"},
      {"unreachable:x",
       R"({"id": "p", "branch": "b"}, {"id": "x", "branch": "b", "min_spent": 2, "requires": "HOST"})"},
      {"unreachable:x", R"({"id": "x", "requires": ["HOST", "u"]})", R"({"id": "u", "weight": 0})"},
      {"dead-alternative:x", R"({"id": "x", "cost": 0, "requires_any": ["HOST", "u"]})",
       R"({"id": "u", "weight": 0})"},
      {"out-of-budget:x", R"({"id": "x", "requires": "HOST", "min_level": 8})"},
      {"out-of-budget:x",
       R"({"id": "p", "max_rank": 20}, {"id": "x", "requires": ["HOST", "p:15"]})"},
      {"out-of-budget:x", R"({"id": "x", "cost": 3, "until_level": 1})"},
      {"out-of-budget:x",
       R"({"id": "p", "min_level": 2}, {"id": "x", "requires": "p", "until_level": 1})"},
  };
  return problems;
}

std::string with_mistake(SmallDesign design, const PlantedMistake& mistake,
                         const std::string& host) {
  std::string skills = mistake.skills;
  for (auto at = skills.find("HOST"); at != std::string::npos; at = skills.find("HOST")) {
    skills.replace(at, 4, host);
  }
  design.skills.push_back(skills);
  design.skills.emplace_back(R"({"id": "behind", "cost": 0, "requires": "x"})");
  if (mistake.upgrade != nullptr) design.upgrades.emplace_back(mistake.upgrade);
  return design.json();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(brute_force)

BOOST_AUTO_TEST_CASE(what_lint_rules_out_is_never_reached) {
  DeadEndCount prompt_ends;
  DeadEndCount endless_ends;
  std::map<std::string, int> found;
  int played = 0;
  for (int seed = 0; played < designs_to_try(); ++seed) {
    Random random(seed);
    const std::string json =
        with_narrow_hands(small_design(random, seed % 2 == 0 ? 1 : 0.5), random);
    const Draft draft = read_bytes("d.json", json);
    const Resolution resolved = resolve(draft);
    if (!is_playable(resolved)) continue;
    ++played;
    const std::vector<Finding> findings = lint(draft).findings;
    const Reached prompt = reached_in(draft, resolved.design, Pace::prompt);
    const Reached patient = reached_in(draft, resolved.design, Pace::patient);
    const Reached endless = reached_in(draft, resolved.design, Pace::endless);
    for (const Finding& finding : findings) {
      ++found[finding.code->name];
      BOOST_REQUIRE_MESSAGE(!is_refuted(finding, resolved.design, prompt, patient, endless),
                            "a false alarm: " << finding.message << " in\n"
                                              << json);
    }
    prompt_ends.add(resolved.design, findings, prompt);
    endless_ends.add(resolved.design, findings, endless);
    const bool stops = stops_simulation(findings);
    // Only the full checks see that an option with an impossible rank has a conflict in a variant.
    const bool may_differ = stops && !resolved.design.variants.empty();
    BOOST_CHECK_MESSAGE(may_differ || stopping_errors(draft, resolved).empty() != stops, json);
  }
  for (const char* code :
       {"impossible-rank", "cycle", "exclusion-conflict", "unreachable", "dead-alternative",
        "out-of-budget", "never-offered", "pool-runs-dry", "unused-source"}) {
    BOOST_TEST(found[code] > 10, code << " was found " << found[code] << " times");
  }
  BOOST_TEST(found["search-cut-short"] == 0);
  BOOST_TEST(prompt_ends.percent() > 95);
  BOOST_TEST_MESSAGE(fmt::format(
      "{} designs: lint names {} of {} dead ends ({:.1f}%), and {} of the {} that no run of any "
      "length reaches ({:.1f}%)",
      played, prompt_ends.named, prompt_ends.all, prompt_ends.percent(), endless_ends.named,
      endless_ends.all, endless_ends.percent()));
}

BOOST_AUTO_TEST_CASE(a_mistake_planted_in_a_valid_design_is_its_only_finding) {
  for (int seed = 0, planted = 0; planted < designs_to_try(); ++seed) {
    Random random(seed, 1);
    const SmallDesign valid = small_design(random, 0.3);
    const Resolution before = linted(valid.json());
    const bool has_switched_off_entries = valid.json().find(R"("weight": 0)") != std::string::npos;
    if (!problems_in(before).empty() || has_switched_off_entries) continue;
    // The planted prices are too high only if nothing pays points.
    if (!before.design.variants.empty() || !Enablers(before.design).payers().empty()) continue;
    for (int round = 0; round < 4; ++round) {
      const PlantedMistake& mistake = planted_mistakes()[planted++ % planted_mistakes().size()];
      const std::string host = valid.ids[random.below(valid.ids.size())];
      const std::string json = with_mistake(valid, mistake, host);
      std::string found = problems_in(
          json, {.ignore = {"pool-runs-dry", "empty-rarity", "owed-choice", "unused-source"}});
      BOOST_REQUIRE_MESSAGE(found == mistake.expected, found << " != " << mistake.expected
                                                             << " in\n"
                                                             << json);
    }
  }
}

BOOST_AUTO_TEST_CASE(redundant_requirements_are_the_edges_that_a_transitive_reduction_removes) {
  constexpr int size = 12;
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed, 2);
    std::vector<std::uint32_t> ancestors(size);  // a bit each
    std::vector<std::string> skills;
    int redundant = 0;
    for (int skill = 0; skill < size; ++skill) {
      std::vector<std::string> needs;
      for (int need = skill - 1; need >= 0; --need) {
        if (random.unit() > 0.3) continue;
        redundant += static_cast<int>(ancestors[skill] >> need & 1);
        ancestors[skill] |= ancestors[need] | 1U << need;
        needs.insert(needs.begin() + random.below(needs.size() + 1), fmt::format(R"("s{}")", need));
      }
      skills.insert(skills.begin() + random.below(skills.size() + 1),
                    fmt::format(R"({{"id": "s{}", "requires": [{}]}})", skill, join(needs, ", ")));
    }
    const Resolution result = linted(tree_of(join(skills, ", ")));
    BOOST_TEST(std::ranges::count(result.findings, &codes::redundant_requirement, &Finding::code) ==
               redundant);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
