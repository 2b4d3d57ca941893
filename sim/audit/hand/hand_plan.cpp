#include "sim/audit/hand/hand_plan.hpp"

#include <algorithm>
#include <optional>

#include "sim/rules/draw_rules.hpp"
#include "sim/rules/refusals.hpp"

namespace perksim {
namespace {

Blocks bars_of(const Holdings& holdings, Tricks tricks, EntryIndex upgrade) {
  return holdings.blocks(upgrade) & barring_blocks(holdings.design().entries[upgrade], tricks);
}

/// Why the rules would not offer a known card here; empty if they would.
std::optional<Fault> fault_of_card(const Holdings& holdings, const Candidates& candidates,
                                   const LoggedCard& card) {
  using enum Fault::Kind;
  const Entry& entry = holdings.design().entries[card.upgrade];
  const OfferRules& rules = *candidates.offer_rules;
  if (entry.is_skill) return Fault{not_a_card, card.upgrade};
  const Blocks bars = bars_of(holdings, candidates.tricks, card.upgrade);
  if ((bars & block::banished) != 0) return Fault{banished, card.upgrade};
  if (bars != 0) {
    const DeadCause cause = candidates.tricks.no_dead_picks ? holdings.dead_cause(card.upgrade)
                                                            : DeadCause::requirement;
    return Fault{dead, card.upgrade, none, cause};
  }
  if (!belongs_to(entry, rules.source)) return Fault{other_source, card.upgrade};
  if (entry.fallback) return std::nullopt;
  if (card.rarity != none && !contains(rarities_of(entry), card.rarity)) {
    return Fault{other_rarity, card.upgrade, card.rarity};
  }
  const RaritySet rarities = card.rarity != none ? only(card.rarity) : rarities_of(entry);
  if ((rarities & rules.rarities) == 0) return Fault{no_odds, card.upgrade, commonest_of(rarities)};
  if (candidates.kind_of[card.upgrade] == none) return Fault{no_weight, card.upgrade};
  return std::nullopt;
}

class HandPlanner {
 public:
  HandPlanner(const Holdings& holdings, const Candidates& candidates, const LoggedHand& hand,
              HandPlan& plan)
      : holdings_(holdings), candidates_(candidates), hand_(hand), plan_(plan) {}

  void make(bool repeats_were_drawn) {
    plan_.draws.clear();
    plan_.replaced.clear();
    plan_.kept_out.clear();
    plan_.fallbacks.clear();
    plan_.faults.clear();
    plan_.old_positions.assign(hand_.cards.size(), none);
    plan_.attempts = candidates_.offer_rules->offer_size;
    if (hand_.origin == HandOrigin::banish) {
      follow_banish();
    } else if (hand_.origin == HandOrigin::reroll) {
      follow_reroll(repeats_were_drawn);
    }
    for (std::uint32_t position = 0; position < hand_.cards.size(); ++position) {
      if (plan_.old_positions[position] == none) add_new_card(position);
    }
    plan_.attempts = std::max(plan_.attempts, plan_.draws.size());
  }

 private:
  /// Marks a card of the new hand as this old one. Returns false if there is none.
  bool let_stay(std::uint32_t old_position) {
    for (std::size_t position = 0; position < hand_.cards.size(); ++position) {
      if (plan_.old_positions[position] != none) continue;
      const LoggedCard& card = hand_.cards[position];
      const LoggedCard& old = hand_.old_cards[old_position];
      const bool rarities_differ =
          card.rarity != none && old.rarity != none && card.rarity != old.rarity;
      if (!card.is_same_upgrade(old) || rarities_differ) continue;
      plan_.old_positions[position] = old_position;
      return true;
    }
    return false;
  }

  void keep_out(const LoggedCard& card) {
    const bool is_candidate =
        card.upgrade < candidates_.kind_of.size() && candidates_.kind_of[card.upgrade] != none;
    if (is_candidate && std::ranges::count(plan_.kept_out, card.upgrade) == 0) {
      plan_.kept_out.push_back(card.upgrade);
    }
  }

  void follow_reroll(bool repeats_were_drawn) {
    for (std::uint32_t old = 0; old < hand_.old_cards.size(); ++old) {
      keep_out(hand_.old_cards[old]);
      if (!repeats_were_drawn) let_stay(old);
    }
  }

  void follow_banish() {
    bool is_redrawn = false;
    for (std::uint32_t old = 0; old < hand_.old_cards.size(); ++old) {
      const LoggedCard& card = hand_.old_cards[old];
      // A second copy should go too, but with pick-three it is a fault that has been counted.
      const bool is_banished =
          old == hand_.banished ||
          (!candidates_.tricks.pick_three && card.is_same_upgrade(hand_.old_cards[hand_.banished]));
      if (!is_banished && let_stay(old)) {
        if (candidates_.tricks.pick_three) keep_out(card);
        continue;
      }
      plan_.replaced.push_back(old);
      const bool has_died =
          card.upgrade != none && bars_of(holdings_, candidates_.tricks, card.upgrade) != 0;
      is_redrawn = is_redrawn || (!is_banished && !has_died);
    }
    if (is_redrawn) plan_.faults.push_back({Fault::Kind::redrawn_hand});
    plan_.attempts = plan_.replaced.size();
  }

  bool is_second_copy(std::uint32_t position) const {
    const LoggedCard& card = hand_.cards[position];
    if (!candidates_.tricks.pick_three && !holdings_.design().entries[card.upgrade].fallback) {
      return false;
    }
    for (std::size_t other = 0; other < hand_.cards.size(); ++other) {
      const bool came_first = other < position || plan_.old_positions[other] != none;
      if (came_first && hand_.cards[other].upgrade == card.upgrade) return true;
    }
    return false;
  }

  std::optional<Fault> fault_at(std::uint32_t position) const {
    const LoggedCard& card = hand_.cards[position];
    if (card.upgrade == none) return Fault{.name = card.unknown_id};
    if (is_second_copy(position)) return Fault{Fault::Kind::duplicate, card.upgrade};
    if (auto fault = fault_of_card(holdings_, candidates_, card)) return fault;
    if (std::ranges::count(plan_.kept_out, card.upgrade) == 0) return std::nullopt;
    return Fault{Fault::Kind::repeat, card.upgrade};
  }

  void add_new_card(std::uint32_t position) {
    const LoggedCard& card = hand_.cards[position];
    std::optional<Fault> fault = fault_at(position);
    const Entry* entry = card.upgrade != none ? &holdings_.design().entries[card.upgrade] : nullptr;
    if (entry != nullptr && entry->fallback) {
      plan_.fallbacks.push_back(position);
    } else {
      HandPlan::Draw draw{position};
      if (!fault) draw.kind = candidates_.kind_of[card.upgrade];
      if (card.rarity != none) {
        draw.rarities = only(card.rarity);
      } else if (entry != nullptr && !entry->is_skill) {
        draw.rarities = fault ? rarities_of(*entry) : candidates_.kinds[draw.kind].rarities;
      }
      plan_.draws.push_back(draw);
    }
    if (fault) plan_.faults.push_back(std::move(*fault));
  }

  const Holdings& holdings_;
  const Candidates& candidates_;
  const LoggedHand& hand_;
  HandPlan& plan_;
};

/// The fallbacks that the dealer would add, in order.
std::vector<EntryIndex> fallbacks_due(const Rulebook& book, const Holdings& holdings,
                                      const Candidates& candidates, const LoggedHand& hand,
                                      std::size_t room) {
  std::vector<EntryIndex> due;
  if (hand.origin == HandOrigin::reroll) return due;
  for (const EntryIndex fallback : book.fallbacks()) {
    if (due.size() == room) break;
    const bool is_old = std::ranges::count(hand.old_cards, fallback, &LoggedCard::upgrade) > 0;
    if (!is_old && fallback_fits(holdings, candidates.tricks, *candidates.offer_rules, fallback)) {
      due.push_back(fallback);
    }
  }
  return due;
}

}  // namespace

void plan_hand(const Holdings& holdings, const Candidates& candidates, const LoggedHand& hand,
               bool repeats_were_drawn, HandPlan& plan) {
  HandPlanner(holdings, candidates, hand, plan).make(repeats_were_drawn);
}

void check_filling(const Rulebook& book, const Holdings& holdings, const Candidates& candidates,
                   const LoggedHand& hand, const HandPlan& plan, bool stopped_early,
                   std::vector<Fault>& faults) {
  const int size = static_cast<int>(hand.cards.size());
  const int drawn = static_cast<int>(plan.draws.size());
  const int old_size = static_cast<int>(hand.old_cards.size());
  const int full =
      hand.origin == HandOrigin::banish ? old_size : candidates.offer_rules->offer_size;
  const auto due = fallbacks_due(book, holdings, candidates, hand,
                                 stopped_early ? 0 : plan.attempts - plan.draws.size());
  for (const std::uint32_t position : plan.fallbacks) {
    const EntryIndex fallback = hand.cards[position].upgrade;
    const bool is_blamed = std::ranges::count(faults, fallback, &Fault::entry) > 0;
    if (!is_blamed && std::ranges::count(due, fallback) == 0) {
      faults.push_back({Fault::Kind::early_fallback, fallback});
    }
  }

  const int stayed = size - drawn - static_cast<int>(plan.fallbacks.size());
  int right_size = stayed + drawn + static_cast<int>(due.size());
  if (hand.origin == HandOrigin::reroll) right_size = std::max(drawn, std::min(old_size, full));
  if (size > std::max(full, old_size)) {
    faults.push_back({.kind = Fault::Kind::long_hand, .number = size, .due = full});
  } else if (stopped_early ? plan.fallbacks.empty() : size < right_size) {
    const int enough = stopped_early ? std::max(size + 1, right_size) : right_size;
    const int due_size = candidates.has_recipe() || hand.origin != HandOrigin::new_choice
                             ? enough
                             : std::max(enough, candidates.cards_drawn());
    faults.push_back({.kind = Fault::Kind::short_hand, .number = size, .due = due_size});
  } else if (hand.origin == HandOrigin::reroll && drawn == 0 && !stopped_early) {
    faults.push_back(
        {.kind = Fault::Kind::refused, .name = "reroll", .refusal = refusal::nothing_new});
  }
}

}  // namespace perksim
