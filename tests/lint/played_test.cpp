#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/lint/codes.hpp"
#include "sim/rules/perk_machine.hpp"
#include "sim/rules/plain_sampler.hpp"
#include "sim/rules/tree_machine.hpp"
#include "tests/support/linted.hpp"
#include "tests/support/random_design.hpp"

// Holds lint's findings to runs of the real machines. Unlike the search of every state, these deal
// real hands, with their sizes, places, guarantees and `once`.

namespace perksim {
namespace {

/// Set PERKSIM_LINT_DESIGNS for the long form.
int designs_to_play() {
  const char* asked = std::getenv("PERKSIM_LINT_DESIGNS");
  return asked == nullptr ? 400 : std::stoi(asked);
}

/// What happened in one run of a player who takes every pick and buys at random. With `redraws` it
/// also rerolls and banishes at random.
struct PlayedRun : SilentObserver {
  std::vector<Card> cards;  ///< all that were shown, in order
  std::set<std::string> sources;
  std::set<std::uint32_t> owned;
  bool ran_dry = false;

  PlayedRun(const Design& design, std::uint64_t seed, bool redraws = false) {
    Random random(seed, 1);
    Holdings holdings(design);
    PerkMachine<PlainSampler, PlayedRun> perks(
        holdings, design.tricks, PlainSampler(holdings, design.tricks, RollSource(Random(seed))),
        *this);
    TreeMachine tree(holdings);
    while (!perks.level_up()) {
      tree.level_up();
      for (std::uint32_t tries = design.skill_count(); tries > 0; --tries)
        tree.buy(EntryIndex{design.upgrade_count +
                            static_cast<std::uint32_t>(random.below(design.skill_count()))});
      perks.open_if_idle();
      while (perks.owes_choice()) {
        if (perks.hand().empty()) perks.open();
        if (perks.hand().empty()) continue;
        if (redraws && random.unit() < 0.5) {
          random.unit() < 0.5 ? perks.reroll() : perks.banish(random.below(perks.hand().size()));
          continue;
        }
        cards.insert(cards.end(), perks.hand().begin(), perks.hand().end());
        sources.insert(design.sources[perks.deal().offer_rules->source].id);
        perks.pick(random.below(perks.hand().size()));
      }
    }
    owned.insert(holdings.owned().begin(), holdings.owned().end());
  }

  void on_nothing_to_offer(const OfferRules& /*offer_rules*/) { ran_dry = true; }
};

/// The design without the changes that lint says do nothing.
Design without_idle_changes(const Resolution& result) {
  Design design = result.design;
  for (const Finding& finding : result.findings) {
    if (finding.code != &codes::no_effect || finding.culprits.empty()) continue;
    std::erase_if(design.entries[finding.culprits.front()].changes, [&](const RuleChange& change) {
      return change.place.offset == finding.place.offset;
    });
  }
  return design;
}

bool is_refuted_by(const PlayedRun& run, const Finding& finding, const Design& design) {
  const auto is_owned = [&](std::uint32_t goal) { return run.owned.contains(goal); };
  if (std::ranges::any_of(finding.blocked, is_owned)) return true;
  if (finding.code == &codes::unused_source) return run.sources.contains(finding.id);
  if (finding.code == &codes::pool_runs_dry) return design.tricks.no_dead_picks && !run.ran_dry;
  const std::array rule_out{&codes::never_offered, &codes::unreachable, &codes::exclusion_conflict,
                            &codes::out_of_budget, &codes::owed_choice};
  return std::ranges::count(rule_out, finding.code) > 0 &&
         std::ranges::any_of(finding.culprits, is_owned);
}

/// A few upgrades, thick with lists of filters, rival sources and changes that take a weight to 0.
std::string design_with_switches(Random& random) {
  const auto one_of = [&](std::initializer_list<const char*> texts) {
    return std::string(std::data(texts)[random.below(texts.size())]);
  };
  const auto now_and_then = [&](const std::string& text) {
    return random.unit() < 0.3 ? text : "";
  };
  const auto list = [&] {
    const std::string first = one_of({"#sun", "#sun", "#moon", "owned"});
    return fmt::format(R"(["{}", "{}"])", first, one_of({"#star", "#star", "new", "any"}));
  };
  std::vector<std::string> upgrades;
  for (const char* tag : {"sun", "moon", "sun", "star", "sun", "star"}) {
    const std::size_t index = upgrades.size();
    std::string upgrade = fmt::format(R"({{"id": "u{}", "tags": "{}")", index, tag);
    upgrade += now_and_then(R"(, "max_rank": 3)");
    if (index > 0) {
      const auto needed = random.below(index);
      upgrade += now_and_then(
          fmt::format(R"(, "requires": "u{}:{}")", needed, one_of({"1", "1", "2", "3"})));
    }
    const std::string path =
        one_of({"upgrades.u1", "upgrades.#star", "upgrades.#sun", "upgrades.u5", "sources.den"});
    upgrade += now_and_then(fmt::format(R"(, "changes": {{"{}.weight": "{}"}})", path,
                                        one_of({"*0", "*0", "-0.5", "+1"})));
    upgrades.push_back(upgrade + "}");
  }
  std::string rules = now_and_then(R"("picks": 2, )");
  rules += now_and_then(R"("start": ["u0"], )");
  rules += now_and_then(
      fmt::format(R"("tricks": {{"{}": false}}, )", one_of({"pick-three", "no-dead-picks"})));
  for (const char* key : {"starting_rerolls", "starting_banishes"})
    rules += fmt::format(R"("{}": {}, )", key, one_of({"0", "0", "1"}));
  rules += fmt::format(R"("offer_size": {}, )", one_of({"1", "1", "2"}));
  const std::string camp = list();
  const std::string den = list();
  return fmt::format(R"({{"format": 2, "levels": 12, "skip_rerolls": 0, {}
    "sources": [{{"id": "camp", "hand": [{}]}}, {{"id": "den", "weight": 1, "requires": "{}", "hand": [{}]}}],
    "upgrades": [{}]}})",
                     rules, camp, one_of({"u0", "u1:2", "u3"}), den, join(upgrades, ",\n"));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(played_designs)

BOOST_AUTO_TEST_CASE(no_run_contradicts_a_finding) {
  std::map<std::string, int> found;
  for (int seed = 0; seed < designs_to_play(); ++seed) {
    Random random(seed, 3);
    const std::string json = random_design_text(random, 3 + seed % 10, seed % 4);
    const Resolution result = linted(json);
    const Design stripped = without_idle_changes(result);
    for (const Finding& finding : result.findings) ++found[finding.code->name];
    for (std::uint64_t run_seed = 0; run_seed < 20; ++run_seed) {
      const PlayedRun run(result.design, run_seed);
      for (const Finding& finding : result.findings) {
        BOOST_REQUIRE_MESSAGE(!is_refuted_by(run, finding, result.design),
                              "a false alarm: " << finding.message << " in\n"
                                                << json);
      }
      BOOST_REQUIRE_MESSAGE(PlayedRun(stripped, run_seed).cards == run.cards,
                            "a change that lint calls idle has an effect in\n"
                                << json);
    }
  }
  for (const char* code : {"unused-source", "no-effect", "pool-runs-dry", "never-offered"}) {
    BOOST_TEST(found[code] > 5, code << " was found " << found[code] << " times");
  }
}

BOOST_AUTO_TEST_CASE(no_reroll_or_banish_gets_past_a_list_or_a_weight_of_0) {
  std::map<std::string, int> found{
      {"never run out", 0}, {"its own change takes", 0}, {"its weight by 0", 0}};
  for (int seed = 0; seed < designs_to_play(); ++seed) {
    Random random(seed, 4);
    const std::string json = design_with_switches(random);
    const Resolution result = linted(json);
    for (const Finding& finding : result.findings) {
      for (auto& each : found)
        each.second += finding.message.find(each.first) == std::string::npos ? 0 : 1;
    }
    for (std::uint64_t run_seed = 0; run_seed < 40; ++run_seed) {
      const PlayedRun run(result.design, run_seed, true);
      for (const Finding& finding : result.findings) {
        BOOST_REQUIRE_MESSAGE(!is_refuted_by(run, finding, result.design),
                              "a false alarm: " << finding.message << " in\n"
                                                << json);
      }
    }
  }
  for (const auto& each : found)
    BOOST_TEST(each.second > 5, each.first << " was found " << each.second << " times");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
