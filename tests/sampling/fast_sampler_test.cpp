#include <cmath>
#include <map>

#include <boost/test/unit_test.hpp>

#include "sim/sampling/sampler_choice.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/random_design.hpp"

namespace perksim {
namespace {

/// Pearson's statistic for two samples of one size, added up over many states.
struct Disagreement {
  double statistic = 0;
  double freedom = 0;
  double worst_card = 0;
  int with_changed_weights = 0;  ///< states
  int with_filter = 0;

  void add(const std::map<std::pair<EntryIndex, RarityIndex>, std::array<double, 2>>& counts) {
    for (const auto& card : counts) {
      const double gap = card.second[0] - card.second[1];
      const double term = gap * gap / (card.second[0] + card.second[1]);
      statistic += term;
      worst_card = std::max(worst_card, term);
    }
    freedom += static_cast<double>(counts.size()) - 1;
  }
};

/// Both samplers on one player's holdings.
template <Sampler CardSampler>
class SamplerPair {
 public:
  SamplerPair(const Design& design, Tricks tricks, Random& random)
      : random_(random),
        tricks_(tricks),
        holdings_(design),
        schedule_(design, tricks_),
        fast_(holdings_, tricks_),
        plain_(holdings_, tricks_) {}

  /// Plays up to a level, taking several cards at each so that even a large pool drains.
  void play_run(Level levels, int gains_a_level, Disagreement& disagreement) {
    fast_.restart(Random(random_.bits()));
    plain_.restart(Random(random_.bits()));
    holdings_.restart();
    for (Level level = 1; level <= levels; ++level) {
      holdings_.reach_level(level);
      for (int gain = 0; gain < gains_a_level; ++gain) {
        const EntryIndex entry{random_.below(holdings_.design().entry_count())};
        if (holdings_.is_live(entry)) holdings_.gain(entry);
        if (random_.below(20) == 0) holdings_.banish(entry);
        if (random_.below(20) == 0)
          holdings_.take_place(SourceIndex{random_.below(holdings_.design().sources.size())});
      }
      const auto possible_offers = schedule_.at(level);
      const OfferRules& offer_rules = schedule_.rules_in_force(
          possible_offers[random_.below(possible_offers.size())], holdings_);
      BOOST_REQUIRE(fast_.has_candidate(offer_rules) == plain_.has_candidate(offer_rules));
      const CardFilter filter = some_filter(offer_rules);
      fast_.begin(offer_rules);
      plain_.begin(offer_rules);
      is_narrowed_ = offer_rules.recipe != nullptr;
      if (is_narrowed_) narrow_both(filter);
      for (auto held = random_.below(3); held > 0 && fast_.available() != 0; --held) {
        const Card card = fast_.draw_narrowed(0);
        fast_.take_out(card);
        fast_.keep_out(card.upgrade);
        plain_.take_out(card);
      }
      BOOST_REQUIRE(fast_.available() == plain_.available());
      if (level < levels) continue;
      compare_draws(disagreement);
      disagreement.with_changed_weights += offer_rules.weights != nullptr ? 1 : 0;
      disagreement.with_filter += filter != CardFilter() ? 1 : 0;
    }
  }

 private:
  CardFilter some_filter(const OfferRules& offer_rules) {
    if (offer_rules.recipe == nullptr) return {};
    const auto& filters = place_of(*offer_rules.recipe, random_.below(3)).filters;
    return filters[random_.below(filters.size())];
  }

  void narrow_both(CardFilter filter) {
    const std::size_t least = fast_.least_candidates(filter);
    const std::size_t exact = plain_.least_candidates(filter);
    BOOST_REQUIRE(least <= exact && (least > 0) == (exact > 0));
    fast_.narrow(filter);
    plain_.narrow(filter);
  }

  void compare_draws(Disagreement& disagreement) {
    if (plain_.available() == 0) return;
    const auto misses = static_cast<int>(random_.below(8));
    const bool owned = random_.below(4) == 0;
    const bool is_raised = tricks_.rarity_weights && random_.below(4) == 0;
    const RarityIndex least = plain_.draw(0).rarity;
    const auto draw_with = [&](auto& sampler) {
      if (is_narrowed_) return sampler.draw_narrowed(misses);
      if (is_raised) return sampler.draw_at_least(least, misses);
      return owned ? sampler.draw_owned(misses) : sampler.draw(misses);
    };
    std::map<std::pair<EntryIndex, RarityIndex>, std::array<double, 2>> counts;
    for (int draw = 0; draw < 1500; ++draw) {
      const Card ours = draw_with(fast_);
      const Card theirs = draw_with(plain_);
      ++counts[{ours.upgrade, ours.rarity}][0];
      ++counts[{theirs.upgrade, theirs.rarity}][1];
    }
    disagreement.add(counts);
  }

  Random& random_;
  Tricks tricks_;
  Holdings holdings_;
  OfferSchedule schedule_;
  CardSampler fast_;
  PlainSampler plain_;
  bool is_narrowed_ = false;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(fast_sampler)

// Tolerances: the pooled statistic within 4 standard deviations of its mean, and no card of any
// state past 5.5.
BOOST_AUTO_TEST_CASE(it_draws_as_the_plain_one_does_in_random_states_of_random_designs) {
  Disagreement disagreement;
  for (std::uint64_t seed = 0; seed < 250; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Random random(seed, 2);
    const int upgrades = std::array{6, 14, 40, 40, 300}[seed % 5];
    const Design design = design_from(random_design_text(random, upgrades, 2));
    const Tricks tricks = random_tricks(random);
    with_sampler(design, tricks, [&]<Sampler CardSampler>() {
      if constexpr (std::is_same_v<CardSampler, PlainSampler>) {
        BOOST_FAIL("the design does not suit the fast sampler");
      } else {
        SamplerPair<CardSampler> pair(design, tricks, random);
        for (int run = 0; run < 3; ++run) {
          const auto levels = static_cast<Level>(1 + random.below(design.levels));
          pair.play_run(levels, static_cast<int>(1 + random.below(upgrades / 2)), disagreement);
        }
      }
    });
  }
  BOOST_TEST(disagreement.freedom > 4000);
  BOOST_TEST(disagreement.with_changed_weights > 100);
  BOOST_TEST(disagreement.with_filter > 60);
  BOOST_TEST(disagreement.statistic <
             disagreement.freedom + 4 * std::sqrt(2 * disagreement.freedom));
  BOOST_TEST(disagreement.worst_card < 5.5 * 5.5);
}

// Tolerance: five standard deviations of the count.
BOOST_AUTO_TEST_CASE(changes_may_take_weights_past_fixed_point_and_the_next_run_starts_afresh) {
  const Design design =
      design_from(R"({"format": 2, "upgrades": [{"id": "a"}, {"id": "b", "weight": 3}],
    "skills": [{"id": "far", "changes": {"upgrades.a.weight": "*3e-40", "upgrades.b.weight": "*1e-40"}}]})");
  Holdings holdings(design);
  OfferSchedule schedule(design, Tricks());
  FastSampler<AliasTable, Scope::everything> sampler(holdings, Tricks());
  for (const bool gains : {true, false, true}) {
    sampler.restart(Random(7));
    holdings.restart();
    if (gains) holdings.gain(find_entry(design, "far"));
    sampler.begin(schedule.rules_in_force(schedule.at(1)[0], holdings));
    int first = 0;
    for (int draw = 0; draw < 10'000; ++draw) first += sampler.draw(0).upgrade == 0 ? 1 : 0;
    BOOST_TEST(std::abs(first - (gains ? 5000 : 2500)) < 250);
  }
}

BOOST_AUTO_TEST_CASE(weights_too_far_apart_for_fixed_point_are_left_to_the_plain_one) {
  constexpr std::string_view json =
      R"({"upgrades": [{"id": "a", "weight": 1}, {"id": "b", "weight": 1e9}]})";
  BOOST_TEST(PoolLayout(design_from(json), Tricks()).suits_fast_sampler);
  BOOST_TEST(
      !PoolLayout(design_from(json, {{"upgrades.b.weight", "1e20"}}), Tricks()).suits_fast_sampler);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
