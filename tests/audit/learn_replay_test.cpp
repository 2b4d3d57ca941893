// Learns a player from the log of its own simulated runs.
#include <cmath>

#include <boost/test/unit_test.hpp>

#include "sim/audit/follow/auditor.hpp"
#include "sim/audit/learn.hpp"
#include "sim/design/appeal.hpp"
#include "sim/run/run_log.hpp"
#include "tests/support/setups.hpp"
#include "tests/toy_game/toy_game.hpp"

namespace perksim {
namespace {

/// The toy game's design, played by the first player of a `{"players": ...}`.
Setup toy_design_played_by(const std::string& players) {
  const std::string design(toy::design_json());
  Setup setup = setup_as_designed(
      design_from(players.substr(0, players.rfind('}')) + "," + design.substr(1)));
  setup.policy = {.kind = Policy::Kind::taste, .player = PlayerIndex{0}};
  return setup;
}

LearnedPlayer learned_from_replay(const Setup& setup, std::uint64_t runs) {
  PickCounts counts;
  Auditor auditor(
      [&](const std::string& /*variant*/) {
        return AuditedDesign{setup.design, setup.tricks};
      },
      {.on_pick = [&](const LoggedPick& pick) { counts.add(pick); }});
  trace_runs(setup, {1, 0, runs}, [&](std::uint64_t run, std::vector<Event>& events) {
    for (const LogRow& row : log_of_run(*setup.design, events, run, {})) auditor.add(row);
  });
  BOOST_TEST(auditor.finish().findings.empty());
  return learn_player(counts);
}

const std::string toy_firebug =
    R"({"players": {"firebug": {"#fire": 6, "#ice": 0.25, "crown": 12, "coin": 0.1, "skip": 0.5}}})";

}  // namespace

BOOST_AUTO_TEST_SUITE(learning_from_replays)

// Only the ratios of appeals can be learnt. The rarest cards are taken about 200 times, which is an
// error of some 10% in their appeal.
BOOST_AUTO_TEST_CASE(a_players_log_gives_its_appeals_back) {
  const Setup setup = toy_design_played_by(toy_firebug);
  const Design& design = *setup.design;
  const LearnedPlayer player = learned_from_replay(setup, 1000);
  BOOST_TEST_REQUIRE(player.cards.size() == 30U);
  const auto log_ratio = [&](const LearnedAppeal& card) {
    return std::log(card.appeal / appeal_of(design, design.players.front(), card.entry));
  };
  double log_scale = 0;
  for (const LearnedAppeal& card : player.cards) log_scale += log_ratio(card) / 30;
  BOOST_TEST(std::abs(log_scale) < 0.3);
  for (const LearnedAppeal& card : player.cards) {
    BOOST_TEST(std::abs(log_ratio(card) - log_scale) < 0.3, design.entries[card.entry].id);
  }
  BOOST_TEST(std::abs(std::log(player.skip / 0.5) - log_scale) < 0.1);
  BOOST_TEST(player.picks == 20'000U);
  BOOST_TEST(player.prediction->beats_chance);
}

BOOST_AUTO_TEST_CASE(the_random_players_log_gives_no_taste) {
  const LearnedPlayer player =
      learned_from_replay(setup_as_designed(design_from(toy::design_json())), 500);
  for (const LearnedAppeal& card : player.cards) BOOST_TEST(std::abs(std::log(card.appeal)) < 0.3);
  BOOST_TEST(player.skip == 0);
  BOOST_TEST(!player.prediction->beats_chance);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
