// Switches on each fault of the toy game, and holds the audit to naming it and little else.
#include <algorithm>
#include <cmath>
#include <set>

#include <boost/test/unit_test.hpp>

#include "sim/audit/codes.hpp"
#include "sim/base/text.hpp"
#include "tests/audit/toy_game_audit.hpp"

namespace perksim {
namespace {

using ToyFault = toy::Fault;

struct ToyFit {
  std::string path;
  double value = 0;
  double within = 0;
};

/// Findings are written `code:id`, where `*` is any id.
struct ToyDiagnosis {
  ToyFault fault;
  std::string finding;
  std::vector<std::string> also;  ///< what else may be found
  std::vector<ToyFit> fit;
  std::string says;  ///< a part of the message
};

const std::vector<ToyDiagnosis> certain_diagnoses{
    {ToyFault::unknown_card, "unknown-card:dagger"},
    {ToyFault::maxed_shown, "dead-card:lens"},
    {ToyFault::every_maxed_shown, "dead-card:glass", {"dead-card:*"}},
    {ToyFault::locked_shown, "dead-card:blaze"},
    {ToyFault::excluded_shown, "dead-card:plate"},
    {ToyFault::slot_ignored, "dead-card:bow"},
    {ToyFault::shown_early, "dead-card:veteran"},
    {ToyFault::duplicates, "duplicate-card:coin", {"duplicate-card:*"}},
    {ToyFault::banish_forgotten, "banished-card:coin", {"banished-card:*"}},
    {ToyFault::reroll_repeats, "reroll-repeat:coin", {"reroll-repeat:*"}},
    {ToyFault::hand_short, "hand-size:fight", {"hand-size:elite"}, {}, "had 2 cards"},
    {ToyFault::hand_long, "hand-size:fight", {"hand-size:elite"}, {}, "had 4 cards"},
    {ToyFault::wrong_source, "impossible-card:trophy"},
    {ToyFault::rarity_without_odds, "impossible-card:coin", {"impossible-card:*"}, {}, "no odds"},
    {ToyFault::no_guarantee, "missed-guarantee:rare"},
    {ToyFault::late_guarantee, "missed-guarantee:rare"},
    {ToyFault::pick_outside_hand, "illegal-action:apple"},
    {ToyFault::buy_without_points, "illegal-action:pyromancy"},
    {ToyFault::buy_locked, "illegal-action:focus"},
    {ToyFault::endless_rerolls, "illegal-action:reroll"},
    {ToyFault::endless_banishes, "illegal-action:banish"},
};

// Another start of pity is the same as other odds. A card at the wrong rarity moves the rarities'
// shares too, and if it is rare in the game, the counter and the guarantee.
const std::vector<ToyDiagnosis> statistical_diagnoses{
    {ToyFault::fight_odds, "rarity-odds:uncommon", {}, {}, R"(from "fight")"},
    {ToyFault::elite_odds, "rarity-odds:rare", {}, {}, R"(from "elite")"},
    {ToyFault::never_shown, "card-odds:magnet", {}, {}, "never"},
    {ToyFault::weight_doubled, "card-odds:clover"},
    {ToyFault::rarity_too_low, "card-odds:crown", {"rarity-odds:*"}, {}, "that is uncommon"},
    {ToyFault::rarity_too_high,
     "card-odds:map",
     {"rarity-odds:rare", "pity-odds:rare", "missed-guarantee:rare"},
     {},
     "that is rare"},
    {ToyFault::no_pity, "pity-odds:rare", {}, {{"pity.step", 0, 0.3}, {"pity.start", 0, 1}}},
    {ToyFault::pity_step, "pity-odds:rare", {}, {{"pity.step", 3, 0.3}}},
    {ToyFault::pity_not_reset, "pity-odds:rare", {}, {}, "not reset"},
    {ToyFault::pity_start, "pity-odds:rare", {"rarity-odds:rare"}, {{"pity.start", 0, 1}}},
    {ToyFault::no_synergy, "synergy-odds:synergy_multiplier", {}, {{"synergy_multiplier", 1, 0.1}}},
    {ToyFault::synergy_multiplier,
     "synergy-odds:synergy_multiplier",
     {},
     {{"synergy_multiplier", 3, 0.2}}},
};

std::string code_and_id(const AuditFinding& finding) {
  return std::string(finding.code->name) + ":" + finding.id;
}

void check_toy_fit(const AuditFinding& finding, const std::vector<ToyFit>& fit) {
  BOOST_TEST(finding.fit.size() == fit.size());
  for (const ToyFit& truth : fit) {
    const auto rule = std::ranges::find(finding.fit, truth.path, &FittedRule::path);
    BOOST_TEST_REQUIRE((rule != finding.fit.end()), "nothing was fitted for " << truth.path);
    BOOST_TEST(std::abs(rule->fitted - truth.value) <= truth.within,
               truth.path << " is " << rule->fitted);
  }
}

void check_toy_diagnosis(const ToyDiagnosis& expected, toy::Logging logging, int runs) {
  const auto name =
      std::ranges::find(toy::named_faults(), expected.fault, &toy::Named<ToyFault>::thing)->name;
  BOOST_TEST_CONTEXT("the fault " << name) {
    const AuditReport report =
        audit_toy_game({.fault = expected.fault, .logging = logging, .runs = runs});
    std::set<std::string> so_far;
    for (const AuditFinding& finding : report.findings) {
      const std::string found = code_and_id(finding);
      BOOST_TEST(so_far.insert(found).second, found << " was found twice");
      const auto allows = [&](const std::string& pattern) { return glob_matches(pattern, found); };
      BOOST_TEST((found == expected.finding || std::ranges::any_of(expected.also, allows)),
                 found << ": " << finding.message);
    }
    const auto named = std::ranges::find(report.findings, expected.finding, code_and_id);
    BOOST_TEST((named != report.findings.end()), expected.finding << " was not found");
    if (named == report.findings.end()) return;
    BOOST_TEST(named->message.find(expected.says) != std::string::npos, named->message);
    check_toy_fit(*named, expected.fit);
  }
}

double blind_spot_of(const std::vector<BlindSpot>& spots, const std::string& id,
                     const std::string& source = "") {
  const auto found = std::ranges::find_if(
      spots, [&](const BlindSpot& spot) { return spot.id == id && spot.source == source; });
  BOOST_TEST_REQUIRE((found != spots.end() && found->error), "no blind spot for " << id);
  return found->error.value();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(toy_game_faults)

BOOST_AUTO_TEST_CASE(every_fault_has_a_diagnosis) {
  std::set<ToyFault> faults{ToyFault::nothing};
  std::set<std::string> codes;
  for (const auto* diagnoses : {&certain_diagnoses, &statistical_diagnoses}) {
    for (const ToyDiagnosis& diagnosis : *diagnoses) {
      faults.insert(diagnosis.fault);
      codes.insert(split(diagnosis.finding, ':').front());
    }
  }
  BOOST_TEST(faults.size() == toy::named_faults().size());
  constexpr std::size_t by_statistics = 4;
  BOOST_TEST(codes.size() == audit_code::certain.size() + by_statistics);
}

BOOST_AUTO_TEST_CASE(each_fault_is_named_in_600_runs) {
  for (const ToyDiagnosis& diagnosis : certain_diagnoses) check_toy_diagnosis(diagnosis, {}, 600);
  for (const ToyDiagnosis& diagnosis : statistical_diagnoses)
    check_toy_diagnosis(diagnosis, {}, 600);
}

BOOST_AUTO_TEST_CASE(certain_faults_are_named_without_the_order_and_with_gaps) {
  const toy::Logging logging{
      .sorts_hands = true, .interleaves_runs = true, .gaps = toy::Logging::Gaps::with_gains};
  for (const ToyDiagnosis& diagnosis : certain_diagnoses)
    check_toy_diagnosis(diagnosis, logging, 100);
}

// A first hand with no common card may pass for an elite's, until its reroll shows that it was not.
BOOST_AUTO_TEST_CASE(a_missed_guarantee_blames_no_card_when_the_source_is_left_out) {
  check_toy_diagnosis({ToyFault::no_guarantee, "missed-guarantee:rare", {"impossible-card:fight"}},
                      {.omits_source = true}, 600);
}

BOOST_AUTO_TEST_CASE(the_sound_game_is_clean_however_it_is_logged) {
  for (const auto& logging : toy::named_loggings()) {
    const AuditReport report = audit_toy_game({.logging = logging.thing});
    BOOST_TEST(report.runs == 600U);
    for (const AuditFinding& finding : report.findings)
      BOOST_ERROR(logging.name << ": " << finding.message);
    if (logging.thing.gaps != toy::Logging::Gaps::no) continue;
    BOOST_TEST(report.offers == 12'000U);
    BOOST_TEST(report.hands_checked_in_part == 0U);
  }
}

// The two below are quick forms of what scripts/check-statistics measures.

BOOST_AUTO_TEST_CASE(short_sound_logs_seldom_raise_an_alarm) {
  const auto& loggings = toy::named_loggings();
  int alarms = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const toy::Session session{.logging = loggings[seed % loggings.size()].thing,
                               .runs = 1 + static_cast<int>(seed % 10),
                               .seed = seed};
    if (!audit_toy_game(session).findings.empty()) ++alarms;
  }
  BOOST_TEST(alarms <= 2);
}

// If 9 in 10 show, fewer than 16 of 24 do so once in 3,000 sets of seeds.
BOOST_AUTO_TEST_CASE(an_error_as_large_as_a_blind_spot_mostly_shows) {
  constexpr int runs = 100;
  const BlindSpots spots = audit_toy_game({.runs = runs}).blind_spots;
  std::vector<toy::Numbers> errors(4);
  errors[0].elite_rare *= 1 + blind_spot_of(spots.rarities, "rare", "elite");
  errors[1].clover_weight *= 1 + blind_spot_of(spots.cards, "clover");
  errors[2].pity_step += blind_spot_of(spots.rules, "pity.step");
  errors[3].synergy_multiplier += blind_spot_of(spots.rules, "synergy_multiplier");
  int shown = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    if (!audit_toy_game({.numbers = errors[seed % 4], .runs = runs, .seed = 10 + seed})
             .findings.empty())
      ++shown;
  }
  BOOST_TEST(shown >= 16);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
