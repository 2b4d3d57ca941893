#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/rules/deck.hpp"
#include "sim/rules/fast_draws.hpp"
#include "sim/rules/odds_memo.hpp"
#include "sim/rules/pool_survey.hpp"
#include "sim/rules/shortlist.hpp"

namespace perksim {

/// The Sampler whose cost does not grow with the pool. This is what lasts from hand to hand;
/// FastDraws does the drawing.
template <class Urn, Scope Covered>
class FastSampler {
 public:
  static constexpr bool can_narrow = Covered == Scope::everything;

  FastSampler(const Holdings& holdings, Tricks tricks);
  FastSampler(FastSampler&&) noexcept = default;

  void restart(Random random) {
    random_ = random;
    for (Deck<Urn>& deck : decks_) deck.restart(holdings_);
  }
  double roll() { return random_.unit(); }
  bool has_candidate(const Occasion& occasion) {
    return (current_deck(occasion).stocked() & occasion.rarities) != 0;
  }

  [[gnu::always_inline]] FastDraws<Urn, Covered> begin(const Occasion& occasion) {
    occasion_ = &occasion;
    deck_ = &current_deck(occasion);
    ++hand_;
    std::copy_n(deck_->stocks(), can_narrow ? rarity_count_ : OddsMemo::few_rarities,
                left_.begin());
    // While no tag is owned all cards are alike, and none need be rejected.
    acceptance_[0] = holdings_.owns_any_tag() ? untagged_acceptance_ : always;
    return FastDraws<Urn, Covered>(*this);
  }

 private:
  friend FastDraws<Urn, Covered>;

  enum class Method : std::uint8_t { tiers, weights, flat };
  static constexpr std::uint64_t always = std::uint64_t{1} << 32;

  Deck<Urn>& current_deck(const Occasion& occasion) {
    Deck<Urn>& deck = *source_decks_[occasion.source];
    deck.catch_up(holdings_);
    return deck;
  }

  const Holdings& holdings_;
  Random random_;
  Method method_;
  bool rolls_rarities_;
  std::size_t rarity_count_;
  std::array<double, 2> synergy_factors_;      ///< without and with an owned tag
  std::array<std::uint64_t, 2> acceptance_{};  ///< the same, as shares of 2^32
  std::uint64_t untagged_acceptance_;
  OddsMemo memo_;
  std::vector<Deck<Urn>> decks_;
  std::vector<Deck<Urn>*> source_decks_;
  std::vector<Shortlist::Line> shortlist_lines_;

  // The hand that is being drawn.
  const Occasion* occasion_ = nullptr;
  Deck<Urn>* deck_ = nullptr;
  HandNumber hand_ = 0;
  std::array<std::int32_t, limits::rarities> left_{};  ///< candidates of each rarity
};

template <class Urn, Scope Covered>
FastSampler<Urn, Covered>::FastSampler(const Holdings& holdings, Tricks tricks)
    : holdings_(holdings),
      rarity_count_(holdings.design().rarities.size()),
      synergy_factors_{synergy_factor(holdings.design(), tricks, false),
                       synergy_factor(holdings.design(), tricks, true)},
      memo_(holdings.design()) {
  method_ = holdings.design().draw == DrawRule::tiers ? Method::tiers : Method::weights;
  if (!tricks.rarity_weights) method_ = Method::flat;

  const double greater_factor = std::ranges::max(synergy_factors_);
  untagged_acceptance_ = static_cast<std::uint64_t>(synergy_factors_[0] / greater_factor * always);
  acceptance_[1] = static_cast<std::uint64_t>(synergy_factors_[1] / greater_factor * always);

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
}

}  // namespace perksim
