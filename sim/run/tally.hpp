#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "sim/base/bounded_list.hpp"
#include "sim/base/wide.hpp"
#include "sim/rules/perk_machine.hpp"
#include "sim/stats/layout.hpp"
#include "sim/stats/sums.hpp"

namespace perksim {

/// The observer that counts. During a run it only notes what it sees; the squares and products that
/// the intervals need are taken once a run, in loops without branches.
class Tally : public SilentObserver {
 public:
  explicit Tally(const Holdings& holdings);

  void on_level() {}
  void on_offer(const Deal& deal);
  void on_nothing_to_offer(const Occasion& occasion) {
    note(occasion.level, LevelFact::empty, Quantity::empty_levels, true);
  }
  void on_reroll(const Deal& deal) { note_new_cards(Quantity::rerolls, deal.hand); }
  void on_banish(Card /*banished*/, const Deal& deal) {
    note_new_cards(Quantity::banishes, deal.hand);
  }
  void on_pick(Card card);
  void on_skip() { ++count(Quantity::skips); }
  void on_choice_end(const Deal& deal) {
    std::int64_t& longest = count(Quantity::longest_streak);
    longest = std::max<std::int64_t>(longest, deal.rare_streak);
  }
  void on_buy(EntryIndex skill) { count(Quantity::value) += value_of({skill, none}); }
  /// `run` counts from 1.
  void end_run(std::uint64_t run, Points unspent);

  /// All runs so far.
  const Sums& sums();

 private:
  /// Narrow sums are quicker, and move to the wide ones before they can overflow: a level's grow
  /// by at most 10^4 a run in 32 bits, and an upgrade's by 10^12 in 64.
  static constexpr std::uint64_t runs_between_flushes = 1 << 18;
  /// Added to an upgrade's cards, so that one only seen in a reroll is not at 0.
  static constexpr std::uint32_t seen_mark = std::uint32_t{1} << 31;

  struct Sightings {
    std::uint64_t last_offer = 0;
    std::uint32_t cards = 0;  ///< in this run's offers
    bool was_repeat = false;  ///< in its last offer
  };
  struct UpgradeSums {
    Moments<std::uint64_t> cards;
    std::uint64_t seen = 0;
  };
  /// One number a level in each, so that the compiler can add several levels at once.
  struct LevelMoments {
    std::vector<std::uint32_t> x, xx, xy;
  };

  std::int64_t& count(Quantity quantity) { return counts_[index_of(quantity)]; }
  void note(Level level, LevelFact fact, Quantity quantity, bool is_so) {
    level_facts_[level - 1][static_cast<std::size_t>(fact)] += is_so ? 1 : 0;
    count(quantity) += is_so ? 1 : 0;
  }
  std::int64_t value_of(Card card) const {
    const EntryValue& value = values_[card.upgrade];
    return value.base + value.per_rarity * static_cast<std::int32_t>(card.rarity);
  }
  void note_dead_cards(const Deal& deal);
  void note_new_cards(Quantity action, const Hand& hand);
  void add_levels();
  void add_entries();
  void add_builds();
  void add_quantities(std::uint64_t run);
  void flush();

  /// In millionths. A rolled rarity's default value rises with the card's rarity.
  struct EntryValue {
    std::int64_t base;
    std::int64_t per_rarity;
  };

  const Holdings& holdings_;
  const Design& design_;
  std::size_t level_count_;
  std::vector<EntryValue> values_;

  // This run.
  std::array<std::int64_t, quantities.size()> counts_{};
  std::uint64_t offer_number_ = 1;
  std::vector<Sightings> sightings_;
  BoundedList<EntryIndex> seen_;
  /// Cards in each level's offer: a row for the fallbacks, then one a rarity.
  std::vector<std::uint16_t> cards_by_level_;
  std::vector<std::uint16_t> drawn_by_level_;

  // The runs since the last flush.
  std::array<Moments<Wide>, quantities.size()> totals_{};
  std::vector<Moments<std::uint64_t>> rarity_sums_;
  std::vector<UpgradeSums> upgrade_sums_;
  std::vector<std::uint32_t> taken_;
  std::vector<std::array<std::uint32_t, level_fact_count>> level_facts_;
  std::vector<LevelMoments> level_sums_;  ///< for all drawn cards, then for each rarity

  Layout layout_;
  Sums sums_;
};

inline void Tally::on_offer(const Deal& deal) {
  const Level level = deal.occasion->level;
  const std::uint64_t offer = ++offer_number_;
  Blocks blocks = 0;
  int synergies = 0;
  int repeats = 0;
  bool has_duplicate = false;
  for (const Card& card : deal.hand) {
    Sightings& sightings = sightings_[card.upgrade];
    seen_.push_if(sightings.cards++ == 0, card.upgrade);
    if (sightings.last_offer == offer) [[unlikely]] {
      has_duplicate = true;
    } else {
      sightings.was_repeat = sightings.last_offer == offer - 1;
      sightings.last_offer = offer;
    }
    repeats += sightings.was_repeat ? 1 : 0;
    synergies += holdings_.has_owned_tag(card.upgrade) ? 1 : 0;
    blocks |= holdings_.blocks(card.upgrade);
    ++cards_by_level_[RarityIndex{card.rarity + 1} * level_count_ + level - 1];
  }
  count(Quantity::cards) += std::ssize(deal.hand);
  count(Quantity::synergy_cards) += synergies;
  count(Quantity::repeat_cards) += repeats;
  count(Quantity::duplicate_offers) += has_duplicate ? 1 : 0;
  count(Quantity::guaranteed_rares) += deal.guaranteed ? 1 : 0;
  note(level, LevelFact::rare_offer, Quantity::rare_offers, deal.showed_rare);
  if (deal.is_short) note(level, LevelFact::short_offer, Quantity::short_offers, true);
  if ((blocks & block::dead) != 0) note_dead_cards(deal);
}

inline void Tally::on_pick(Card card) {
  if (!holdings_.is_live(card.upgrade)) {
    ++count(Quantity::dead_picks);
    return;
  }
  count(Quantity::synergy_picks) += holdings_.has_owned_tag(card.upgrade) ? 1 : 0;
  count(Quantity::value) += value_of(card);
}

}  // namespace perksim
