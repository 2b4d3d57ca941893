#include "sim/rules/fast_sampler.hpp"

#include <algorithm>

#include "sim/rules/draw_rules.hpp"

namespace perksim {
namespace {

/// The pool's whole weight becomes this much mass.
constexpr double pool_mass = 0x1p62;

/// A scan costs a few cycles a card, and a rejection about as much as this many cards.
constexpr std::size_t cards_worth_a_try = 8;

double total_weight(const Design& design, Tricks tricks) {
  double total = 0;
  for (const Entry& entry : design.entries)
    total += entry.is_drawn() ? base_weight(entry, tricks) : 0;
  return total;
}

/// The sources that some upgrade names need a deck each; all the others share one.
std::vector<bool> named_sources(const Design& design) {
  std::vector<bool> named(design.sources.size());
  for (const Entry& entry : design.entries) {
    for (const SourceIndex source : entry.sources) named[source] = true;
  }
  return named;
}

std::size_t card_count(const Design& design) {
  std::size_t cards = 0;
  for (const Entry& entry : design.entries) cards += entry.rarities.size();
  return cards;
}

}  // namespace

bool FastSampler::suits(const Design& design) {
  constexpr double least_mass = 0x1p24;  // rounding then changes no weight by a part in 10^7
  constexpr std::size_t most_places = 10'000'000;
  const double total = total_weight(design, Tricks());
  const bool weights_fit = std::ranges::all_of(design.entries, [&](const Entry& entry) {
    return !entry.is_drawn() || entry.weight / total * pool_mass >= least_mass;
  });
  const auto named = named_sources(design);
  const auto decks = static_cast<std::size_t>(std::count(named.begin(), named.end(), true));
  return weights_fit && decks * (design.entry_count() + card_count(design)) <= most_places;
}

FastSampler::FastSampler(const Holdings& holdings, Tricks tricks)
    : holdings_(holdings),
      synergy_factors_{synergy_factor(holdings.design(), tricks, false),
                       synergy_factor(holdings.design(), tricks, true)},
      memo_(holdings.design()),
      shortlist_(card_count(holdings.design())) {
  const Design& design = holdings.design();
  method_ = design.draw == DrawRule::tiers ? Method::tiers : Method::weights;
  if (!tricks.rarity_weights) method_ = Method::flat;

  const double greater_factor = std::ranges::max(synergy_factors_);
  untagged_acceptance_ = static_cast<std::uint64_t>(synergy_factors_[0] / greater_factor * always);
  acceptance_[1] = static_cast<std::uint64_t>(synergy_factors_[1] / greater_factor * always);

  const double total = total_weight(design, tricks);
  const std::vector<bool> named = named_sources(design);
  decks_.reserve(named.size());  // so that the pointers to them last
  Deck* shared_deck = nullptr;
  for (SourceIndex source = 0; source < named.size(); ++source) {
    Deck* deck = named[source] ? nullptr : shared_deck;
    if (deck == nullptr) {
      deck = &decks_.emplace_back(holdings, tricks, source, total > 0 ? pool_mass / total : 0);
    }
    if (!named[source]) shared_deck = deck;
    source_decks_.push_back(deck);
  }
}

void FastSampler::restart(Random random) {
  random_ = random;
  for (Deck& deck : decks_) deck.restart(holdings_);
}

EntryIndex FastSampler::draw_again_in(const Urn& urn) {
  for (std::size_t tries = 1 + urn.size() / cards_worth_a_try; tries > 0; --tries) {
    if (EntryIndex upgrade = none; try_in(urn, upgrade)) return upgrade;
  }
  clear_shortlist();
  urn.for_each([&](const Urn::Ball& ball) { shortlist({ball.upgrade}, weight_of(ball.upgrade)); });
  return draw_from_shortlist().upgrade;
}

/// A rejection starts over from the rarity, whose chance rests on the weight of what is accepted.
Card FastSampler::draw_by_weight(int misses) {
  const std::span<const double> odds = memo_.odds(*occasion_, misses, available_);
  std::array<double, limits::rarities> running_totals;
  double total = 0;
  std::size_t cards = 0;
  for (RarityIndex rarity = 0; rarity < odds.size(); ++rarity) {
    const Urn& urn = deck_->urn(rarity);
    total += odds[rarity] * static_cast<double>(static_cast<std::int64_t>(urn.total()));
    running_totals[rarity] = total;
    cards += urn.size();
  }
  for (std::size_t tries = 2 + cards / cards_worth_a_try; tries > 0; --tries) {
    const double mark = random_.unit() * total;
    Card card{none, 0};
    for (std::size_t cut = 0; cut + 1 < odds.size(); ++cut) {
      card.rarity += running_totals[cut] <= mark ? 1 : 0;
    }
    if (try_in(deck_->urn(card.rarity), card.upgrade)) return card;
  }
  clear_shortlist();
  for_each_rarity(available_, [&](RarityIndex rarity) {
    deck_->urn(rarity).for_each([&](const Urn::Ball& ball) {
      shortlist({ball.upgrade, rarity}, odds[rarity] * weight_of(ball.upgrade));
    });
  });
  return draw_from_shortlist();
}

/// What is owned is bounded by the levels and not by the pool, so a scan serves.
Card FastSampler::draw_owned(int misses) {
  RaritySet present = 0;
  for (const EntryIndex entry : holdings_.owned()) {
    present |= deck_->is_candidate(entry) ? deck_->rarities(entry) : 0;
  }
  present &= available_;
  if (present == 0) return draw(misses);

  clear_shortlist();
  if (method_ == Method::flat) {
    for (const EntryIndex entry : holdings_.owned()) shortlist({entry}, weight_of(entry));
    return at_any_rarity(draw_from_shortlist().upgrade);
  }
  const std::span<const double> odds = memo_.odds(*occasion_, misses, present);
  if (method_ == Method::tiers) {
    present = only(memo_.choose(*occasion_, misses, present, random_.bits()));
  }
  for_each_rarity(present, [&](RarityIndex rarity) {
    for (const EntryIndex entry : holdings_.owned()) {
      const double share = contains(deck_->rarities(entry), rarity) ? odds[rarity] : 0;
      shortlist({entry, rarity}, share * weight_of(entry));
    }
  });
  return draw_from_shortlist();
}

double FastSampler::weight_of(EntryIndex upgrade) const {
  const Mass mass = deck_->is_candidate(upgrade) ? deck_->mass(upgrade) : 0;
  return static_cast<double>(static_cast<std::int64_t>(mass)) *
         synergy_factors_[holdings_.has_owned_tag(upgrade) ? 1 : 0];
}

void FastSampler::clear_shortlist() {
  shortlist_.clear();
  shortlist_total_ = 0;
}

void FastSampler::shortlist(Card card, double weight) {
  shortlist_total_ += weight;
  shortlist_.push_if(weight > 0, {card, shortlist_total_});
}

Card FastSampler::draw_from_shortlist() {
  const double mark = random_.unit() * shortlist_total_;
  std::size_t chosen = 0;
  for (std::size_t at = 0; at + 1 < shortlist_.size(); ++at) {
    chosen += shortlist_[at].running_total <= mark ? 1 : 0;
  }
  return shortlist_[chosen].card;
}

}  // namespace perksim
