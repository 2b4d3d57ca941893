#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "sim/base/bounded_list.hpp"
#include "sim/base/random.hpp"
#include "sim/rules/deck.hpp"
#include "sim/rules/odds_memo.hpp"

namespace perksim {

/// The Sampler whose cost does not grow with the pool. An urn proposes a card by its plain weight;
/// one that is closed or in the hand is rejected, and synergy is a test of acceptance, so gaining a
/// tag rewrites nothing. After a few rejections an exact scan takes over, with the same chances.
class FastSampler {
 public:
  /// False where weights lie too far apart for fixed point, or the decks would not fit in memory.
  static bool suits(const Design& design);

  FastSampler(const Holdings& holdings, Tricks tricks);

  void restart(Random random);
  double roll() { return random_.unit(); }
  bool has_candidate(const Occasion& occasion) {
    return (current_deck(occasion).stocked() & occasion.rarities) != 0;
  }

  void begin(const Occasion& occasion) {
    occasion_ = &occasion;
    deck_ = &current_deck(occasion);
    deck_->begin_hand();
    available_ = deck_->stocked() & occasion.rarities;
    // While no tag is owned all cards are alike, and none need be rejected.
    acceptance_[0] = holdings_.owns_any_tag() ? untagged_acceptance_ : always;
  }
  void keep_out(EntryIndex upgrade) {
    if (deck_->is_candidate(upgrade)) take_out({upgrade, first_rarity(upgrade)});
  }
  void take_out(Card card) { available_ &= ~deck_->take_out(card); }
  RaritySet available() const { return available_; }

  Card draw(int misses) {
    if (method_ == Method::tiers) [[likely]] {
      return draw_from(memo_.choose(*occasion_, misses, available_, random_.bits()));
    }
    return method_ == Method::flat ? at_any_rarity(draw_in(deck_->urn(0))) : draw_by_weight(misses);
  }
  Card draw_from(RarityIndex rarity) { return {draw_in(deck_->urn(rarity)), rarity}; }
  Card draw_owned(int misses);

 private:
  enum class Method : std::uint8_t { tiers, weights, flat };
  static constexpr std::uint64_t always = std::uint64_t{1} << 32;

  Deck& current_deck(const Occasion& occasion) {
    Deck& deck = *source_decks_[occasion.source];
    deck.catch_up(holdings_);
    return deck;
  }

  /// One proposal; false if it is rejected.
  bool try_in(const Urn& urn, EntryIndex& upgrade) {
    const std::uint64_t bits = random_.bits();
    upgrade = urn.propose(static_cast<Mass>((UnsignedWide{bits} * urn.total()) >> 64), random_);
    const bool accepted =
        static_cast<std::uint32_t>(bits) < acceptance_[holdings_.has_owned_tag(upgrade) ? 1 : 0];
    return (int{accepted} & int{deck_->is_candidate(upgrade)}) != 0;  // one branch, not two
  }
  EntryIndex draw_in(const Urn& urn) {
    EntryIndex upgrade = none;
    return try_in(urn, upgrade) ? upgrade : draw_again_in(urn);
  }
  Card at_any_rarity(EntryIndex upgrade) {
    RaritySet rarities = deck_->rarities(upgrade);
    if (deck_->rolls_rarities()) {
      for (auto skipped = random_.below(std::popcount(rarities)); skipped > 0; --skipped) {
        rarities &= rarities - 1;
      }
    }
    return {upgrade, static_cast<RarityIndex>(std::countr_zero(rarities))};
  }
  RarityIndex first_rarity(EntryIndex upgrade) const {
    return std::countr_zero(deck_->rarities(upgrade));
  }

  EntryIndex draw_again_in(const Urn& urn);
  Card draw_by_weight(int misses);

  // The exact scan: a shortlist of candidates with running totals of their weights.
  double weight_of(EntryIndex upgrade) const;
  void clear_shortlist();
  void shortlist(Card card, double weight);
  Card draw_from_shortlist();

  const Holdings& holdings_;
  Random random_;
  Method method_;
  const Occasion* occasion_ = nullptr;
  Deck* deck_ = nullptr;
  RaritySet available_ = 0;
  std::array<std::uint64_t, 2> acceptance_{};  ///< without and with an owned tag, as shares of 2^32
  std::uint64_t untagged_acceptance_ = always;
  std::array<double, 2> synergy_factors_;  ///< without and with an owned tag
  OddsMemo memo_;
  std::vector<Deck> decks_;
  std::vector<Deck*> source_decks_;

  struct Shortlisted {
    Card card;
    double running_total;
  };
  BoundedList<Shortlisted> shortlist_;
  double shortlist_total_ = 0;
};

}  // namespace perksim
