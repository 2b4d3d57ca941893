#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/sampling/deck.hpp"
#include "sim/sampling/pool_survey.hpp"
#include "sim/sampling/rarity_odds_cache.hpp"
#include "sim/sampling/shortlist.hpp"

namespace perksim {

/// Which rules a fast sampler is compiled to check for. The basics are tiers of up to four
/// rarities, none of them rolled, no `owned_chance` and no multiplier below 1; a design that keeps
/// to them pays for nothing else.
enum class Scope : std::uint8_t { basics, everything };

/// The Sampler whose cost does not grow with the pool. An urn proposes a card by its plain weight;
/// one that is closed or in the hand is rejected, and synergy is a test of acceptance, so gaining a
/// tag rewrites nothing. After a few rejections an exact scan takes over, with the same chances.
template <class Urn, Scope Covered>
class FastSampler {
  static constexpr bool basics = Covered == Scope::basics;

 public:
  static constexpr bool can_narrow = !basics;

  FastSampler(const Holdings& holdings, Tricks tricks);
  FastSampler(FastSampler&&) noexcept = default;

  void restart(Random random) {
    random_ = random;
    for (Deck<Urn>& deck : decks_) deck.restart(holdings_);
  }
  double roll() { return random_.unit(); }
  bool has_candidate(const OfferRules& offer_rules) {
    return (current_deck(offer_rules).stocked() & offer_rules.rarities) != 0;
  }

  void begin(const OfferRules& offer_rules) {
    offer_rules_ = &offer_rules;
    deck_ = &current_deck(offer_rules);
    urns_ = deck_->urns();
    out_until_ = deck_->out_until();
    view_ = holdings_.view();
    ++hand_;
    std::copy_n(deck_->stocks(), basics ? OddsMemo::few_rarities : rarity_count_, left_.begin());
    set_available(deck_->stocked() & offer_rules.rarities);
    // While no tag is owned all cards are alike, and none need be rejected.
    acceptance_ = holdings_.owns_any_tag() ? lesser_acceptance_ : always;
  }
  void keep_out(EntryIndex upgrade) {
    if (is_candidate(upgrade)) take_out({upgrade, commonest_of(deck_->rarities(upgrade))});
  }
  void take_out(Card card) {
    out_until_[card.upgrade] = hand_;
    if (basics || !rolls_rarities_) return count_out(card.rarity);
    for_each_rarity(deck_->rarities(card.upgrade), [&](RarityIndex rarity) { count_out(rarity); });
  }
  RaritySet available() const { return available_; }

  Card draw(int misses) {
    if (basics || method_ == Method::tiers) {
      return draw_from(
          memo_.choose<basics>(*offer_rules_, available_, page_, misses, random_.bits()));
    }
    return method_ == Method::flat ? at_any_rarity(draw_in(urns_[0])) : draw_by_weight(misses);
  }
  Card draw_from(RarityIndex rarity) { return {draw_in(urns_[rarity]), rarity}; }
  Card draw_owned(int misses);

 private:
  enum class Method : std::uint8_t { tiers, weights, flat };
  static constexpr std::uint64_t always = std::uint64_t{1} << 32;

  /// Before a scan is cheaper: it costs a few cycles a card, and a try as much as eight cards.
  static std::size_t tries_for(std::size_t cards) { return 4 + cards / 8; }

  Deck<Urn>& current_deck(const OfferRules& offer_rules) {
    // Most designs have one, and then nothing need wait for the occasion to be loaded.
    Deck<Urn>* deck = decks_.data();
    if (has_several_decks_) [[unlikely]]
      deck = source_decks_[offer_rules.source];
    deck->catch_up(holdings_, random_);
    return *deck;
  }
  bool is_candidate(EntryIndex upgrade) const { return out_until_[upgrade] < hand_; }
  void set_available(RaritySet available) {
    available_ = available;
    page_ = OddsMemo::page_of(*offer_rules_, available);
  }
  void count_out(RarityIndex rarity) {
    if (--left_[rarity] == 0) [[unlikely]]
      set_available(available_ & ~only(rarity));
  }

  /// One proposal; false if it is rejected. The urn goes by the high bits and synergy by the low.
  bool try_in(PrimedUrn<Urn>& urn, EntryIndex& upgrade) {
    const std::uint64_t bits = random_.bits();
    upgrade = urn.take_proposal(bits);
    const std::uint64_t luck = static_cast<std::uint32_t>(bits);
    // One test for both ways to be accepted, since either alone could not be predicted.
    std::uint64_t favour = view_.owned_tags_of(upgrade);
    if (!basics && shuns_tags_) favour = favour == 0 ? 1 : 0;
    return (favour | -std::uint64_t{luck < acceptance_}) != 0 && is_candidate(upgrade);
  }
  EntryIndex draw_in(PrimedUrn<Urn>& urn) {
    EntryIndex upgrade = none;
    if (try_in(urn, upgrade)) [[likely]]
      return upgrade;
    return draw_again_in(urn);
  }
  EntryIndex draw_again_in(PrimedUrn<Urn>& urn);
  Card draw_by_weight(int misses);
  Card at_any_rarity(EntryIndex upgrade) {
    RaritySet set = deck_->rarities(upgrade);
    if (rolls_rarities_) {
      for (auto skipped = random_.below(std::popcount(set)); skipped > 0; --skipped) set &= set - 1;
    }
    return {upgrade, commonest_of(set)};
  }
  /// With synergy; 0 for what is no candidate.
  double weight_of(EntryIndex upgrade) const {
    return as_double(deck_->mass(upgrade) & -Mass{is_candidate(upgrade)}) *
           synergy_factors_[view_.has_owned_tag(upgrade) ? 1 : 0];
  }

  // The hand that is being drawn, with copies that spare each draw some pointers to follow.
  Random random_;
  const OfferRules* offer_rules_ = nullptr;
  Deck<Urn>* deck_ = nullptr;
  PrimedUrn<Urn>* urns_ = nullptr;
  HandNumber* out_until_ = nullptr;
  Holdings::View view_;
  HandNumber hand_ = 0;
  RaritySet available_ = 0;
  std::uint64_t page_ = 0;                             ///< of the odds memo
  std::uint64_t acceptance_ = always;                  ///< of a card that synergy does not favour
  std::array<std::int32_t, limits::rarities> left_{};  ///< candidates of each rarity

  const Holdings& holdings_;
  Method method_;
  bool rolls_rarities_;
  bool has_several_decks_;
  std::size_t rarity_count_;
  std::array<double, 2> synergy_factors_;  ///< without and with an owned tag
  bool shuns_tags_;                        ///< the multiplier is below 1
  std::uint64_t lesser_acceptance_;
  OddsMemo memo_;
  std::vector<Deck<Urn>> decks_;
  std::vector<Deck<Urn>*> source_decks_;
  std::vector<Shortlist::Line> shortlist_lines_;
};

template <class Urn, Scope Covered>
FastSampler<Urn, Covered>::FastSampler(const Holdings& holdings, Tricks tricks)
    : view_(holdings.view()),
      holdings_(holdings),
      rarity_count_(holdings.design().rarities.size()),
      synergy_factors_{synergy_factor(holdings.design(), tricks, false),
                       synergy_factor(holdings.design(), tricks, true)},
      memo_(holdings.design()) {
  method_ = holdings.design().draw == DrawRule::tiers ? Method::tiers : Method::weights;
  if (!tricks.rarity_weights) method_ = Method::flat;

  const auto [lesser, greater] = std::ranges::minmax(synergy_factors_);
  shuns_tags_ = synergy_factors_[1] < synergy_factors_[0];
  lesser_acceptance_ = static_cast<std::uint64_t>(lesser / greater * always);

  const PoolSurvey survey(holdings.design(), tricks);
  rolls_rarities_ = survey.rolls_rarities;
  shortlist_lines_.resize(survey.cards + 1);
  decks_.reserve(survey.deck_sources.size());  // so that the pointers to them last
  for (const SourceIndex first : survey.deck_sources) {
    const bool is_new = first == source_decks_.size();
    source_decks_.push_back(
        is_new ? &decks_.emplace_back(holdings, tricks, first, survey.mass_per_weight)
               : source_decks_[first]);
  }
  has_several_decks_ = decks_.size() > 1;
}

template <class Urn, Scope Covered>
[[gnu::noinline, gnu::flatten]] EntryIndex FastSampler<Urn, Covered>::draw_again_in(
    PrimedUrn<Urn>& urn) {
  EntryIndex upgrade = none;
  if (try_in(urn, upgrade)) return upgrade;
  for (std::size_t tries = tries_for(urn.size()); tries > 2; --tries) {
    if (try_in(urn, upgrade)) return upgrade;
  }
  Shortlist shortlist(shortlist_lines_);
  urn.for_each([&](EntryIndex listed) { shortlist.add({listed}, weight_of(listed)); });
  return shortlist.choose(roll()).upgrade;
}

/// A rejection starts over from the rarity, whose chance rests on the weight of what is accepted.
template <class Urn, Scope Covered>
[[gnu::noinline]] Card FastSampler<Urn, Covered>::draw_by_weight(int misses) {
  const std::span<const double> odds = memo_.odds(*offer_rules_, available_, misses);
  std::array<double, limits::rarities> running_totals;
  double total = 0;
  std::size_t cards = 0;
  for (RarityIndex rarity = 0; rarity < odds.size(); ++rarity) {
    running_totals[rarity] = total += odds[rarity] * as_double(urns_[rarity].total());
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
  Shortlist shortlist(shortlist_lines_);
  for_each_rarity(available_, [&](RarityIndex rarity) {
    urns_[rarity].for_each([&](EntryIndex upgrade) {
      shortlist.add({upgrade, rarity}, odds[rarity] * weight_of(upgrade));
    });
  });
  return shortlist.choose(roll());
}

/// What is owned is bounded by the levels and not by the pool, so a scan serves.
template <class Urn, Scope Covered>
[[gnu::noinline]] Card FastSampler<Urn, Covered>::draw_owned(int misses) {
  const std::span<const EntryIndex> owned = holdings_.owned();
  RaritySet present = 0;
  for (const EntryIndex entry : owned)
    present |= deck_->rarities(entry) & -RaritySet{is_candidate(entry)};
  present &= available_;
  if (present == 0) return draw(misses);

  Shortlist shortlist(shortlist_lines_);
  if (method_ == Method::flat) {
    for (const EntryIndex entry : owned) shortlist.add({entry}, weight_of(entry));
    return at_any_rarity(shortlist.choose(roll()).upgrade);
  }
  const std::span<const double> odds = memo_.odds(*offer_rules_, present, misses);
  if (method_ == Method::tiers) {
    const std::uint64_t page = OddsMemo::page_of(*offer_rules_, present);
    present = only(memo_.choose<false>(*offer_rules_, present, page, misses, random_.bits()));
  }
  for_each_rarity(present, [&](RarityIndex rarity) {
    for (const EntryIndex entry : owned) {
      const double share =
          odds[rarity] * static_cast<int>(contains(deck_->rarities(entry), rarity));
      shortlist.add({entry, rarity}, share * weight_of(entry));
    }
  });
  return shortlist.choose(roll());
}

}  // namespace perksim
