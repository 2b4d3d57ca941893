#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "sim/base/random.hpp"
#include "sim/rules/deck.hpp"
#include "sim/rules/odds_memo.hpp"
#include "sim/rules/shortlist.hpp"

namespace perksim {

/// Which rules a fast sampler is compiled to check for. The basics are tiers of up to four
/// rarities, none of them rolled, and no `owned_chance`; a design that keeps to them pays for
/// nothing else.
enum class Scope : std::uint8_t { basics, everything };

template <class Urn, Scope Covered>
class FastSampler;

/// The Draws of a fast sampler. An urn proposes a card by its plain weight; one that is closed or
/// in the hand is rejected, and synergy is a test of acceptance, so gaining a tag rewrites nothing.
/// After a few rejections an exact scan takes over, with the same chances.
///
/// It copies what a draw needs, and nothing out of line gets its address, so that it can live in
/// registers.
template <class Urn, Scope Covered>
class FastDraws {
  using Owner = FastSampler<Urn, Covered>;
  using Method = typename Owner::Method;
  static constexpr bool basics = Covered == Scope::basics;

 public:
  explicit FastDraws(Owner& sampler)
      : sampler_(sampler),
        random_(sampler.random_),
        holdings_(sampler.holdings_.view()),
        urns_(sampler.deck_->urns()),
        out_until_(sampler.deck_->out_until()),
        hand_(sampler.hand_) {
    set_available(sampler.deck_->stocked() & sampler.occasion_->rarities);
  }
  FastDraws(const FastDraws&) = delete;
  FastDraws& operator=(const FastDraws&) = delete;
  ~FastDraws() { sampler_.random_ = random_; }

  RaritySet available() const { return available_; }
  double roll() { return random_.unit(); }

  void keep_out(EntryIndex upgrade) {
    if (!is_candidate(upgrade)) return;
    take_out({upgrade, static_cast<RarityIndex>(std::countr_zero(rarities(upgrade)))});
  }
  [[gnu::always_inline]] void take_out(Card card) {
    out_until_[card.upgrade] = hand_;
    if (basics || !sampler_.rolls_rarities_) return count_out(card.rarity);
    for (RaritySet set = rarities(card.upgrade); set != 0; set &= set - 1)
      count_out(std::countr_zero(set));
  }

  [[gnu::always_inline]] Card draw(int misses) {
    if (basics || sampler_.method_ == Method::tiers) {
      return draw_from(sampler_.memo_.template choose<basics>(*sampler_.occasion_, available_,
                                                              page_, misses, random_.bits()));
    }
    if (sampler_.method_ == Method::flat) return at_any_rarity(draw_in(urns_[0]));
    return draw_by_weight(misses);
  }
  [[gnu::always_inline]] Card draw_from(RarityIndex rarity) {
    return {draw_in(urns_[rarity]), rarity};
  }
  Card draw_owned(int misses);

 private:
  /// Before a scan is cheaper: it costs a few cycles a card, and a try as much as eight cards.
  static std::size_t tries_for(std::size_t cards) { return 4 + cards / 8; }

  bool is_candidate(EntryIndex upgrade) const { return out_until_[upgrade] < hand_; }
  RaritySet rarities(EntryIndex upgrade) const { return sampler_.deck_->rarities(upgrade); }

  void set_available(RaritySet available) {
    available_ = available;
    page_ = OddsMemo::page_of(*sampler_.occasion_, available);
  }
  void count_out(RarityIndex rarity) {
    if (--sampler_.left_[rarity] == 0) [[unlikely]]
      set_available(available_ & ~only(rarity));
  }

  /// One proposal; false if it is rejected.
  [[gnu::always_inline]] bool try_in(const Urn& urn, EntryIndex& upgrade) {
    const std::uint64_t bits = random_.bits();
    upgrade = urn.propose(bits, random_);
    const std::uint64_t acceptance = sampler_.acceptance_[holdings_.has_owned_tag(upgrade) ? 1 : 0];
    return static_cast<std::uint32_t>(bits) < acceptance && is_candidate(upgrade);
  }
  [[gnu::always_inline]] EntryIndex draw_in(const Urn& urn) {
    EntryIndex upgrade = none;
    for (std::size_t tries = 1; !try_in(urn, upgrade); ++tries) [[unlikely]] {
        if (tries == tries_for(urn.size())) return scan(sampler_, urn, roll());
      }
    return upgrade;
  }
  Card at_any_rarity(EntryIndex upgrade) {
    RaritySet set = rarities(upgrade);
    if (sampler_.rolls_rarities_) {
      for (auto skipped = random_.below(std::popcount(set)); skipped > 0; --skipped) set &= set - 1;
    }
    return {upgrade, static_cast<RarityIndex>(std::countr_zero(set))};
  }
  Card draw_by_weight(int misses);

  /// With synergy; 0 for what is no candidate.
  static double weight_of(const Owner& sampler, EntryIndex upgrade) {
    const Mass is_in = sampler.deck_->out_until()[upgrade] < sampler.hand_ ? 1 : 0;
    return static_cast<double>(static_cast<std::int64_t>(sampler.deck_->mass(upgrade) & -is_in)) *
           sampler.synergy_factors_[sampler.holdings_.has_owned_tag(upgrade) ? 1 : 0];
  }
  [[gnu::noinline]] static EntryIndex scan(Owner& sampler, const Urn& urn, double number) {
    Shortlist shortlist(sampler.shortlist_lines_);
    urn.for_each(
        [&](EntryIndex upgrade) { shortlist.add({upgrade}, weight_of(sampler, upgrade)); });
    return shortlist.choose(number).upgrade;
  }

  Owner& sampler_;
  Random random_;
  Holdings::View holdings_;
  const Urn* urns_;
  HandNumber* out_until_;
  HandNumber hand_;
  RaritySet available_ = 0;
  std::uint64_t page_ = 0;  ///< of the odds memo
};

/// A rejection starts over from the rarity, whose chance rests on the weight of what is accepted.
template <class Urn, Scope Covered>
Card FastDraws<Urn, Covered>::draw_by_weight(int misses) {
  const std::span<const double> odds = sampler_.memo_.odds(*sampler_.occasion_, available_, misses);
  std::array<double, limits::rarities> running_totals;
  double total = 0;
  std::size_t cards = 0;
  for (RarityIndex rarity = 0; rarity < odds.size(); ++rarity) {
    total += odds[rarity] * static_cast<double>(static_cast<std::int64_t>(urns_[rarity].total()));
    running_totals[rarity] = total;
    cards += urns_[rarity].size();
  }
  for (std::size_t tries = tries_for(cards); tries > 0; --tries) {
    const double mark = roll() * total;
    Card card{none, 0};
    for (std::size_t cut = 0; cut + 1 < odds.size(); ++cut) {
      card.rarity += running_totals[cut] <= mark ? 1 : 0;
    }
    if (try_in(urns_[card.rarity], card.upgrade)) return card;
  }
  Shortlist shortlist(sampler_.shortlist_lines_);
  for_each_rarity(available_, [&](RarityIndex rarity) {
    urns_[rarity].for_each([&](EntryIndex upgrade) {
      shortlist.add({upgrade, rarity}, odds[rarity] * weight_of(sampler_, upgrade));
    });
  });
  return shortlist.choose(roll());
}

/// What is owned is bounded by the levels and not by the pool, so a scan serves.
template <class Urn, Scope Covered>
Card FastDraws<Urn, Covered>::draw_owned(int misses) {
  const std::span<const EntryIndex> owned = sampler_.holdings_.owned();
  RaritySet present = 0;
  for (const EntryIndex entry : owned) present |= rarities(entry) & -RaritySet{is_candidate(entry)};
  present &= available_;
  if (present == 0) return draw(misses);

  Shortlist shortlist(sampler_.shortlist_lines_);
  if (sampler_.method_ == Method::flat) {
    for (const EntryIndex entry : owned) shortlist.add({entry}, weight_of(sampler_, entry));
    return at_any_rarity(shortlist.choose(roll()).upgrade);
  }
  const Occasion& occasion = *sampler_.occasion_;
  const std::span<const double> odds = sampler_.memo_.odds(occasion, present, misses);
  if (sampler_.method_ == Method::tiers) {
    const std::uint64_t page = OddsMemo::page_of(occasion, present);
    present = only(
        sampler_.memo_.template choose<false>(occasion, present, page, misses, random_.bits()));
  }
  for_each_rarity(present, [&](RarityIndex rarity) {
    for (const EntryIndex entry : owned) {
      const double share = odds[rarity] * static_cast<int>(contains(rarities(entry), rarity));
      shortlist.add({entry, rarity}, share * weight_of(sampler_, entry));
    }
  });
  return shortlist.choose(roll());
}

}  // namespace perksim
