#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "sim/base/int128.hpp"
#include "sim/rules/perk_machine.hpp"
#include "sim/run/tally/level_rarity_tally.hpp"
#include "sim/run/tally/source_tally.hpp"
#include "sim/run/tally/upgrade_tally.hpp"
#include "sim/run/tally/usual_hand_tally.hpp"
#include "sim/run/tally/value_tally.hpp"
#include "sim/stats/series.hpp"
#include "sim/stats/sums.hpp"

// sim/run/tally turns the events of runs into Sums. The Tally is the observer, and each of its
// parts keeps one family of series in the narrowest numbers that will do. All of it is exact, and
// tests/run/tally counts the same runs again from their events.

namespace perksim {

/// Watches runs as the observer of a RunLoop, and adds them up into Sums. It is on the hot path, so
/// during a run it only counts what it sees; the squares and products that the intervals need are
/// taken once a run, in loops without branches.
class Tally : public SilentObserver {
 public:
  explicit Tally(const Holdings& holdings);

  void on_level() { value_.end_level(holdings_.level() - 1, count(Quantity::value)); }
  void on_offer(const Deal& deal);
  void on_offer_weighed(bool holds_wanted_card) {
    ++count(Quantity::weighed_offers);
    count(Quantity::wanted_offers) += holds_wanted_card ? 1 : 0;
  }
  void on_nothing_to_offer(const OfferRules& offer_rules) {
    sources_.on_nothing_to_offer(offer_rules.source);
  }
  void on_empty_level(Level level) {
    ++at_level(level).empty_runs;
    ++count(Quantity::empty_levels);
  }
  void on_reroll(const Deal& deal) { count_new_cards(Quantity::rerolls, deal.hand); }
  void on_banish(Card /*banished*/, const Deal& deal) {
    count_new_cards(Quantity::banishes, deal.hand);
  }
  void on_pick(const Card& card);
  void on_skip() { ++count(Quantity::skips); }
  void on_choice_end(const Deal& deal) {
    streaks_.longest = std::max(streaks_.longest, deal.rare_streak);
    gaps_.longest = std::max(gaps_.longest, deal.rare_gap);
  }
  void on_buy(EntryIndex skill) {
    count(Quantity::value) += value_of({skill, none}, holdings_.rank(skill));
  }
  /// At most once a run.
  void on_search_cut_short() { ++cut_short_runs_; }
  /// Adds the run that has just ended, whose number counts from 1.
  void end_run(std::uint64_t run, Points unspent);

  /// The sums of all runs so far.
  const Sums& sums();
  /// The same, after which it counts from no runs again.
  Sums take_sums();

 private:
  struct LevelCounts {
    std::uint32_t empty_runs = 0;
    std::uint32_t dead_offers = 0;
    std::uint32_t short_offers = 0;
    std::uint32_t rare_offers = 0;
    std::uint32_t offers = 0;
  };
  /// Where a level can have several offers or none, its rates need the moments of each count.
  struct LevelMoments {
    Moments<std::uint64_t> offers;
    Moments<std::uint64_t> dead_offers;
    Moments<std::uint64_t> short_offers;
    Moments<std::uint64_t> rare_offers;
  };

  /// A histogram of the runs' longest droughts, and the worst of them.
  struct Droughts {
    std::vector<std::uint32_t> lengths;  ///< since the last flush
    Peak worst;
    int longest = 0;  ///< in this run

    /// Returns the run's longest.
    int end_run(std::uint64_t run);
    void make_room();
  };

  /// This run's count so far.
  std::int64_t& count(Quantity quantity) { return counts_[index_of(quantity)]; }
  LevelCounts& at_level(Level level) { return level_counts_[level - 1]; }
  /// The worth of gaining a rank from a card, in millionths.
  std::int64_t value_of(const Card& card, Rank rank) const {
    const EntryValue& value = values_[card.upgrade];
    if (value.per_rarity == EntryValue::listed) [[unlikely]]
      return listed_value_of(card, rank);
    return value.base + value.per_rarity * static_cast<std::int32_t>(card.rarity);
  }
  std::int64_t listed_value_of(const Card& card, Rank rank) const;
  /// For a hand that the UsualHandTally does not take.
  void count_other_hand(const Deal& deal);
  template <bool MayHaveFaults>
  void count_cards(const Deal& deal);
  void add_dead_causes();
  void add_levels();
  /// For a hand that is short, or holds a dead card or a duplicate.
  void count_faults(const Deal& deal, std::uint32_t duplicates);
  void count_new_cards(Quantity action, const Hand& hand) {
    ++count(action);
    upgrades_.on_new_cards(hand);
  }
  void add_rarities();
  void add_builds();
  template <std::size_t... Indices>
  void add_quantities(std::uint64_t run, std::index_sequence<Indices...> /*all*/);
  /// Moves the narrow sums into `sums_`.
  void flush();

  /// What a rank of an entry is worth, in millionths. A rolled rarity's default value rises with
  /// the card's rarity.
  struct EntryValue {
    /// As `per_rarity`, it says that the entry lists its values by rank or by rarity.
    static constexpr std::int64_t listed = -1;

    std::int64_t base;
    std::int64_t per_rarity;
  };

  const Holdings& holdings_;
  const Design& design_;
  std::vector<EntryValue> values_;
  bool has_tags_;
  std::uint64_t runs_between_flushes_;

  // This run.
  std::array<std::int64_t, quantities.size()> counts_{};
  std::array<std::uint32_t, dead_cause_names.size()> cards_by_cause_{};  ///< item 0 means nothing
  std::int64_t single_offers_ = 0;  ///< those that are meant to hold one card
  std::vector<std::uint32_t> rarity_cards_;

  // The runs since the last flush.
  std::array<Moments<std::uint64_t>, quantities.size()> totals_{};
  std::array<Moments<Int128>, quantities.size()> wide_totals_{};  ///< for those that can be large
  std::vector<Moments<std::uint64_t>> rarity_sums_;
  std::vector<LevelCounts> level_counts_;  ///< only of this run where there are `level_moments_`
  std::vector<LevelMoments> level_moments_;
  std::vector<std::uint32_t> build_done_;
  std::vector<std::uint32_t> part_missing_;
  std::uint32_t cut_short_runs_ = 0;
  UsualHandTally usual_hands_;
  LevelRarityTally level_cards_;
  UpgradeTally upgrades_;
  ValueTally value_;
  SourceTally sources_;

  // All runs so far.
  std::array<Peak, quantities.size()> first_runs_{};  ///< of the quantities that are faults
  Droughts streaks_;
  Droughts gaps_;
  Sums sums_;
};

inline void Tally::on_offer(const Deal& deal) {
  if (!usual_hands_.try_add(deal)) count_other_hand(deal);
  count(Quantity::rare_offers) += static_cast<int>(deal.showed_rare);
  if (deal.guaranteed) [[unlikely]]
    ++count(Quantity::guaranteed_rares);
  sources_.on_offer(deal);
  if (deal.may_have_faults) {
    count_cards<true>(deal);
  } else {
    count_cards<false>(deal);
  }
}

inline void Tally::count_other_hand(const Deal& deal) {
  const Level level = deal.offer_rules->level;
  std::uint16_t* const level_counters = level_cards_.counters_at(level);
  deal.hand.for_each(
      [&](Card card) { ++level_counters[LevelRarityTally::offset_of(card.rarity)]; });
  count(Quantity::cards) += std::ssize(deal.hand);
  ++at_level(level).offers;
  at_level(level).rare_offers += static_cast<std::uint32_t>(deal.showed_rare);
  if (deal.offer_rules->offer_size < 2) ++single_offers_;
}

template <bool MayHaveFaults>
void Tally::count_cards(const Deal& deal) {
  const UpgradeTally::Recurrences recurrences = upgrades_.on_offer<MayHaveFaults>(deal.hand);
  count(Quantity::repeat_cards) += recurrences.repeats;
  if (!MayHaveFaults && !has_tags_) return;
  const Holdings::View holdings = holdings_.view();
  Blocks blocks = 0;
  std::uint32_t synergies = 0;
  deal.hand.for_each([&](Card card) {
    synergies += holdings.has_owned_tag(card.upgrade) ? 1 : 0;
    blocks |= holdings.blocks(card.upgrade);
  });
  count(Quantity::synergy_cards) += synergies;
  if (MayHaveFaults && (deal.is_short || ((blocks & block::dead) | recurrences.duplicates) != 0)) {
    count_faults(deal, recurrences.duplicates);
  }
}

inline void Tally::on_pick(const Card& card) {
  ++count(Quantity::picks);
  upgrades_.on_pick(card.upgrade);
  if (!holdings_.is_live(card.upgrade)) {
    ++count(Quantity::dead_picks);
    return;
  }
  count(Quantity::synergy_picks) += holdings_.has_owned_tag(card.upgrade) ? 1 : 0;
  count(Quantity::value) += value_of(card, holdings_.rank(card.upgrade) + 1);
}

}  // namespace perksim
