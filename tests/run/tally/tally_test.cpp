#include <cmath>
#include <deque>
#include <map>
#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/players/strategy.hpp"
#include "sim/rules/offer_schedule.hpp"
#include "sim/run/trace.hpp"
#include "tests/support/setups.hpp"

namespace perksim {
namespace {

struct Fraction {
  double top = 0;
  double bottom = 0;
};

/// One run's part in each metric, counted from its trace straight by the definitions.
class Recount {
 public:
  Recount(const Setup& setup, const std::vector<Event>& events)
      : design_(*setup.design),
        policy_(setup.policy),
        holdings_(design_),
        schedule_(design_, Tricks()) {
    const Design& design = design_;
    if (policy_.kind != Policy::Kind::build)
      strategy_ = make_strategy(holdings_, setup.tricks, policy_, random_);
    for (const Source& source : design.sources)
      parts["source." + source.id + ".offers_per_run"].bottom = 1;
    for (const Event& event : events) follow(event);
    end_level();
    for (EntryIndex index{0}; index < design.entry_count(); ++index) {
      const Entry& entry = design.entries[index];
      const std::string prefix = (entry.is_skill ? "skill." : "upgrade.") + entry.id;
      add(prefix + ".taken_rate", holdings_.rank(index) > 0);
      add(prefix + ".seen_rate", seen_.contains(index));
    }
    const Build& build = design.builds[0];
    add("build.plan.done_rate", holdings_.holds(build.requirement));
    for (std::size_t part = 0; part < build.labels.size(); ++part) {
      parts["build.plan.missing." + build.labels[part]] = {
          holdings_.holds(build.requirement.parts[part]) ? 0.0 : 1.0, 1};
    }
    for (const StartingRank& given : design.start) {
      points_ += design.entries[given.entry].payout(RuleChange::Rule::points) * given.rank;
    }
    parts["unspent_points_per_run"].top =
        static_cast<double>(points_ + design.points_per_level * design.levels);
    for (const char* mean : {"rerolls_per_run", "banishes_per_run", "skips_per_run",
                             "value_per_run", "unspent_points_per_run", "rare_streak.mean",
                             "rare_gap.mean", "offers_per_run", "picks_per_run"}) {
      parts[mean].bottom = 1;
    }
  }

  std::map<std::string, Fraction> parts;

 private:
  void add(const std::string& name, bool counts) {
    parts[name].top += counts ? 1 : 0;
    parts[name].bottom += 1;
  }
  void add_in_each_scope(const std::string& name, bool counts) {
    add(name, counts);
    add(fmt::format("level.{}.{}", holdings_.level(), name), counts);
    add(source_ + name, counts);
  }

  void follow(const Event& event) {
    if (event.kind == Event::Kind::offer) end_choice();
    if (event.kind == Event::Kind::level) end_level();
    source_ = "source." + design_.sources[event.source].id + ".";
    for (const ShownCard& shown : event.hand) {
      seen_.insert(shown.card.upgrade);
      shown_in_choice_.insert(shown.card.upgrade);
      showed_rare_ = showed_rare_ || design_.is_rare(shown.card.rarity);
    }
    switch (event.kind) {
      case Event::Kind::level: return holdings_.reach_level(event.level);
      case Event::Kind::buy: return gain(event.card.card);
      case Event::Kind::offer: return count_offer(event);
      case Event::Kind::reroll: ++parts["rerolls_per_run"].top; return;
      case Event::Kind::banish: ++parts["banishes_per_run"].top; break;
      case Event::Kind::skip: ++parts["skips_per_run"].top; break;
      case Event::Kind::nothing_to_offer:
        add(source_ + "empty_rate", true);
        dropped_choice_ = true;
        return;
      case Event::Kind::pick:
        ++parts["picks_per_run"].top;
        picked_in_choice_.insert(event.card.card.upgrade);
        add("dead_pick_rate", event.card.dead != DeadCause::no);
        add("synergy_pick_rate", event.card.dead == DeadCause::no && event.card.has_owned_tag);
        if (event.card.dead == DeadCause::no) gain(event.card.card);
    }
    last_streak_ = event.drought;
  }

  void gain(Card card) {
    holdings_.gain(card.upgrade);
    const Entry& entry = design_.entries[card.upgrade];
    points_ += entry.payout(RuleChange::Rule::points);
    if (entry.is_skill) points_ -= entry.stated_cost_of(holdings_.rank(card.upgrade));
    parts["value_per_run"].top += entry.value_of(card.rarity, holdings_.rank(card.upgrade));
  }

  void end_level() {
    end_choice();
    if (holdings_.level() == 0) return;
    add(fmt::format("level.{}.build.plan.done_rate", holdings_.level()),
        holdings_.holds(design_.builds[0].requirement));
    const std::string level = fmt::format("level.{}.", holdings_.level());
    for (const std::string& scope : {level, std::string()})
      add(scope + "empty_rate", dropped_choice_ && !had_offer_);
    parts[level + "value.mean"] = {parts["value_per_run"].top, 1};
    dropped_choice_ = had_offer_ = false;
  }

  void end_choice() {
    if (!std::exchange(is_choosing_, false)) return;
    for (const EntryIndex upgrade : std::exchange(shown_in_choice_, {})) {
      add("upgrade." + design_.entries[upgrade].id + ".pick_rate",
          picked_in_choice_.contains(upgrade));
    }
    picked_in_choice_.clear();
    BOOST_REQUIRE(showed_rare_ ? last_streak_ == 0
                               : last_streak_ == streak_ || last_streak_ == streak_ + 1);
    streak_ = last_streak_;
    gap_ = showed_rare_ ? 0 : gap_ + 1;
    parts["rare_gap.mean"].top = std::max<double>(parts["rare_gap.mean"].top, gap_);
    showed_rare_ = false;
    parts["rare_streak.mean"].top = std::max<double>(parts["rare_streak.mean"].top, streak_);
  }

  void count_offer(const Event& offer) {
    std::set<EntryIndex> different;
    std::set<EntryIndex> options;
    int drawn = 0;
    bool has_dead = false;
    for (const ShownCard& shown : offer.hand) {
      count_card(shown);
      different.insert(shown.card.upgrade);
      if (shown.dead == DeadCause::no && !design_.entries[shown.card.upgrade].fallback)
        options.insert(shown.card.upgrade);
      drawn += shown.card.rarity != none ? 1 : 0;
      has_dead = has_dead || shown.dead != DeadCause::no;
    }
    add("duplicate_offer_rate", different.size() < offer.hand.size());
    is_choosing_ = had_offer_ = true;
    ++parts["offers_per_run"].top;
    const OfferRules& rules =
        schedule_.rules_in_force(schedule_.stated_rules(offer.source, offer.level), holdings_);
    add_in_each_scope("dead_offer_rate", has_dead);
    add_in_each_scope("short_offer_rate", drawn < rules.offer_size);
    add_in_each_scope("rare_offer_rate", showed_rare_);
    last_offer_ = different;
    ++parts[source_ + "offers_per_run"].top;
    add(source_ + "empty_rate", false);
    if (rules.offer_size >= 2) add("no_choice_rate", options.size() < 2);
    if (!strategy_) return;
    add("wanted_offer_rate", std::ranges::any_of(offer.hand, [&](const ShownCard& shown) {
          return options.contains(shown.card.upgrade) && strategy_->wants(shown.card);
        }));
  }

  void count_card(const ShownCard& shown) {
    add("dead_card_rate", shown.dead != DeadCause::no);
    add("synergy_card_rate", shown.dead == DeadCause::no && shown.has_owned_tag);
    add("repeat_card_rate", last_offer_.contains(shown.card.upgrade));
    for (std::size_t cause = 1; cause < dead_cause_names.size(); ++cause) {
      add(fmt::format("dead_cause.{}", dead_cause_names[cause]),
          shown.dead == static_cast<DeadCause>(cause));
    }
    for (EntryIndex upgrade{0}; upgrade < design_.upgrade_count; ++upgrade) {
      add("upgrade." + design_.entries[upgrade].id + ".share", upgrade == shown.card.upgrade);
    }
    if (shown.card.rarity == none) return;
    for (RarityIndex rarity{0}; rarity < design_.rarities.size(); ++rarity) {
      add_in_each_scope("rarity." + design_.rarities[rarity].id + ".share",
                        rarity == shown.card.rarity);
    }
  }

  const Design& design_;
  Policy policy_;
  Holdings holdings_;
  OfferSchedule schedule_;
  Random random_{0};
  std::unique_ptr<Strategy>
      strategy_;        ///< null for a build's player, whose wants depend on its plan
  std::string source_;  ///< how the names of the latest event's source begin
  std::set<EntryIndex> shown_in_choice_;
  std::set<EntryIndex> picked_in_choice_;
  std::set<EntryIndex> seen_;
  std::set<EntryIndex> last_offer_;
  bool showed_rare_ = false;
  bool is_choosing_ = false;
  bool had_offer_ = false;       ///< at this level
  bool dropped_choice_ = false;  ///< likewise
  int last_streak_ = 0;          ///< as the latest action left it
  int streak_ = 0;
  int gap_ = 0;
  Points points_ = 0;  ///< paid out less spent
};

void check_against_recount(const Metric& metric, std::deque<Recount>& runs) {
  BOOST_TEST_INFO_SCOPE(metric.name());
  Fraction total;
  std::optional<std::uint64_t> first_run;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    total.top += runs[run].parts[metric.name()].top;
    total.bottom += runs[run].parts[metric.name()].bottom;
    if (total.top > 0 && !first_run) first_run = run + 1;
  }
  const double value = total.top / total.bottom;
  double squares = 0;
  for (Recount& run : runs) {
    const double residual = run.parts[metric.name()].top - value * run.parts[metric.name()].bottom;
    squares += residual * residual;
  }
  const auto count = static_cast<double>(runs.size());
  BOOST_REQUIRE_SMALL(metric.value - value, 1e-9);
  BOOST_REQUIRE_SMALL(metric.se - std::sqrt(squares * count / (count - 1)) / total.bottom, 1e-9);
  BOOST_REQUIRE(metric.low <= metric.value && metric.value <= metric.high);
  BOOST_REQUIRE(!metric.run || metric.run == first_run);
}

/// What a percentile of value or of a build's level is taken of, in one run. A build that is never
/// done counts as done one level after the last.
double figure_of_run(const MetricId& id, Level levels, Recount& run) {
  if (id.definition().unit == MetricUnit::value) {
    return run.parts[fmt::format("level.{}.value.mean", id.level() > 0 ? id.level() : levels)].top;
  }
  Level level = 1;
  while (level <= levels && run.parts[fmt::format("level.{}.build.plan.done_rate", level)].top == 0)
    ++level;
  return level;
}

void check_percentile(const Metric& metric, Level levels, std::deque<Recount>& runs) {
  BOOST_TEST_INFO_SCOPE(metric.name());
  std::vector<double> figures;
  figures.reserve(runs.size());
  for (Recount& run : runs) figures.push_back(figure_of_run(metric.id, levels, run));
  if (metric.run) BOOST_REQUIRE_SMALL(figures[*metric.run - 1] - metric.value, 1e-9);
  std::ranges::sort(figures);
  const std::size_t rank = (figures.size() * metric.id.definition().percentile + 99) / 100;
  const double exact = figures[std::max<std::size_t>(rank, 1) - 1];
  const bool is_small_and_whole = std::abs(exact) <= 1000 && exact == std::round(exact);
  BOOST_REQUIRE_SMALL(metric.value - exact,
                      is_small_and_whole ? 1e-9 : 1e-9 + 0.005 * std::abs(exact));
  BOOST_REQUIRE(metric.low <= exact + 1e-9 && exact - 1e-9 <= metric.high);
}

/// Over all pairs of runs, the upgrades that both own, of those that the first owns.
void check_overlap(const Metric& metric, const Design& design, std::deque<Recount>& runs) {
  Fraction shared;
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    const std::string name = taken_rate_of(design.entries[upgrade]).name();
    for (Recount& one : runs) {
      for (Recount& other : runs) {
        shared.top += one.parts[name].top * other.parts[name].top;
        shared.bottom += one.parts[name].top;
      }
    }
  }
  BOOST_REQUIRE_SMALL(metric.value - shared.top / shared.bottom, 1e-9);
}

void check_all_against_recount(const Setup& setup) {
  constexpr std::uint64_t run_count = 8;
  std::deque<Recount> runs;
  for (std::uint64_t run = 1; run <= run_count; ++run)
    runs.emplace_back(setup, trace_run(setup, 1, run));
  const Measurements measured = measure_runs(setup, run_count);
  for (const Metric& metric : measured.unreached)
    check_percentile(metric, setup.design->levels, runs);
  for (const Metric& metric : measured.metrics) {
    const bool is_of_plan =
        metric.id.is(metrics::wanted_offer_rate) && setup.policy.kind == Policy::Kind::build;
    if (metric.id.definition().unit == MetricUnit::drought || is_of_plan) continue;
    if (metric.kind() == MetricKind::observed) {
      check_percentile(metric, setup.design->levels, runs);
    } else if (metric.id.is(metrics::run_overlap)) {
      check_overlap(metric, *setup.design, runs);
    } else {
      check_against_recount(metric, runs);
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tally)

BOOST_AUTO_TEST_CASE(every_metric_and_its_error_equal_a_recount_of_the_replayed_runs) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Random random(seed, 6);
    check_all_against_recount(random_setup(random, 9, 3));
  }
}

BOOST_AUTO_TEST_CASE(so_do_those_of_levels_with_hundreds_of_cards) {
  check_all_against_recount(setup_as_designed(design_from(R"({"levels": 10, "offer_size": 40,
    "tricks": {"pick-three": false}, "rarities": {"common": 9, "rare": 1},
    "sources": [{"id": "hoard", "extra": true, "every": 3, "choices": {"1": 1, "2": 1, "9": 1}}],
    "upgrades": [{"id": "a"}, {"id": "b", "rarity": "rare"}], "builds": {"plan": ["b:9"]}})")));
}

BOOST_AUTO_TEST_CASE(so_do_those_of_several_picks_among_duplicates_with_values_of_any_size) {
  check_all_against_recount(
      setup_as_designed(design_from(R"({"format": 2, "levels": 15, "offer_size": 4,
    "picks": 3, "policy": "greedy", "starting_rerolls": 9, "tricks": {"pick-three": false, "no-dead-picks": false},
    "upgrades": [{"id": "a", "value": -1234.5}, {"id": "b", "value": 0.0625}, {"id": "c", "value": -7.77},
                 {"id": "d", "value": 411.3, "max_rank": 4, "weight": 0.2}], "builds": {"plan": ["d:3"]}})")));
}

BOOST_AUTO_TEST_CASE(so_do_those_of_levels_whose_hand_has_three_cards_in_only_some_runs) {
  for (const std::string policy : {"random", "synergy"}) {
    check_all_against_recount(
        setup_as_designed(design_from(R"({"levels": 12, "policy": ")" + policy + R"(",
      "starting_rerolls": 2, "rarities": {"common": 4, "uncommon": 3, "rare": 2, "epic": 1},
      "sources": [{"id": "small", "weight": 1, "offer_size": 2}, {"id": "usual", "weight": 3}],
      "upgrades": [{"id": "a", "max_rank": 3, "tags": ["t"]}, {"id": "b", "max_rank": 2, "rarity": "uncommon"},
                   {"id": "c", "max_rank": 3, "rarity": "rare", "tags": ["t"]}, {"id": "d", "max_rank": 2, "rarity": "epic"},
                   {"id": "e", "max_rank": 1}, {"id": "gold", "fallback": true}], "builds": {"plan": ["d"]}})")));
  }
}

BOOST_AUTO_TEST_CASE(percentiles_and_the_worst_run_follow_from_the_replayed_streaks) {
  const Setup setup = setup_as_designed(design_from(R"({"rarities": {"common": 9, "rare": 1},
    "offer_size": 1, "upgrades": [{"id": "a"}, {"id": "b", "rarity": "rare"}]})"));
  std::vector<int> longest;
  for (std::uint64_t run = 1; run <= 200; ++run) {
    int streak = 0;
    longest.push_back(0);
    for (const Event& event : trace_run(setup, 1, run)) {
      if (event.kind == Event::Kind::offer)
        streak = event.hand[0].card.rarity == 1 ? 0 : streak + 1;
      longest.back() = std::max(longest.back(), streak);
    }
  }
  const Measurements measured = measure_runs(setup, 200);
  const auto worst = std::max_element(longest.begin(), longest.end());
  BOOST_TEST(measured.find("rare_streak.max")->run.value_or(0) == worst - longest.begin() + 1);
  std::sort(longest.begin(), longest.end());
  BOOST_TEST(measured.find("rare_streak.p50")->value == longest[99]);
  BOOST_TEST(measured.find("rare_streak.p95")->value == longest[189]);
  BOOST_TEST(measured.find("rare_streak.max")->value == longest[199]);
}

BOOST_AUTO_TEST_CASE(
    a_choice_that_could_not_show_a_rare_is_skipped_in_a_streak_and_counts_in_a_gap) {
  const Measurements measured = measure_runs(setup_as_designed(design_from(R"({"levels": 10,
    "offer_size": 1, "rarities": {"common": 1e9, "rare": 1},
    "sources": [{"id": "shop", "every": 3, "rarities": {"common": 1}}],
    "upgrades": [{"id": "a"}, {"id": "b", "rarity": "rare"}]})")),
                                             10);
  BOOST_TEST(measured.find("rare_streak.max")->value == 7);
  BOOST_TEST(measured.find("rare_gap.max")->value == 10);
}

BOOST_AUTO_TEST_CASE(a_metric_without_meaning_is_left_out) {
  const Measurements tree =
      measure_runs(setup_as_designed(design_from(R"({"skills": [{"id": "a"}]})")), 3);
  std::vector<std::string> names;
  for (const Metric& metric : tree.metrics) {
    if (metric.id.definition().unit != MetricUnit::value) names.push_back(metric.name());
  }
  const std::vector<std::string> expected{"unspent_points_per_run", "skill.a.taken_rate"};
  BOOST_TEST(names == expected);

  const Measurements pool =
      measure_runs(setup_as_designed(design_from(R"({"upgrades": [{"id": "a"}]})")), 3);
  BOOST_TEST(pool.find("rare_offer_rate") == nullptr);
  BOOST_TEST(pool.find("wanted_offer_rate") == nullptr);
  BOOST_TEST(pool.find("source.level-up.offers_per_run") == nullptr);
  BOOST_TEST(pool.find("unspent_points_per_run") == nullptr);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
