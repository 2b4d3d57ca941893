#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>

#include <boost/test/unit_test.hpp>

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

/// What happened in one run of a player who takes every pick and buys at random.
struct PlayedRun : SilentObserver {
  std::vector<Card> cards;  ///< all that were shown, in order
  std::set<std::string> sources;
  std::set<std::uint32_t> owned;
  bool ran_dry = false;

  PlayedRun(const Design& design, std::uint64_t seed) {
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

}  // namespace

BOOST_AUTO_TEST_SUITE(played_designs)

BOOST_AUTO_TEST_CASE(no_run_contradicts_a_finding) {
  const char* asked = std::getenv("PERKSIM_LINT_DESIGNS");
  const int designs = asked == nullptr ? 400 : std::stoi(asked);
  std::map<std::string, int> found;
  for (int seed = 0; seed < designs; ++seed) {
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

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
