#include "sim/players/card_picker.hpp"

#include <algorithm>

#include "sim/base/weighted_choice.hpp"
#include "sim/players/best_option.hpp"

namespace perksim {

namespace {

/// Whether a player counts on the upgrade's ranks. Players take no account of changes.
bool is_stock(const Entry& entry) { return entry.is_drawn() && entry.weight > 0; }

}  // namespace

CardPicker::CardPicker(const Holdings& holdings, Tricks tricks, const Strategy& strategy,
                       Random& random)
    : holdings_(holdings),
      tricks_(tricks),
      strategy_(strategy),
      random_(random),
      is_required_(holdings.design().entry_count()),
      chooses_in_proportion_(strategy.chooses_in_proportion()) {
  const Design& design = holdings.design();
  std::vector<bool> is_named(design.names.size());
  for (const Entry& entry : design.entries) {
    if (is_stock(entry)) all_ranks_ += entry.max_rank;
    for_each_leaf(entry.requirement, [&](const Requirement& leaf) {
      if (leaf.kind == Requirement::Kind::name) is_named[leaf.target] = true;
    });
  }
  for (NameIndex name{0}; name < design.names.size(); ++name) {
    if (!is_named[name]) continue;
    for (const EntryIndex holder : design.names[name].holders) is_required_[holder] = true;
  }
}

bool CardPicker::holds_wanted_card(const Hand& hand) const {
  return std::ranges::any_of(hand, [&](Card card) { return is_wanted(card); });
}

bool CardPicker::wants_other_cards(const Deal& deal) const {
  if (holds_wanted_card(deal.hand)) return false;
  return std::ranges::any_of(strategy_.may_want(), [&](EntryIndex upgrade) {
    if (!holdings_.is_live(upgrade) || deal.hand.holds(upgrade)) return false;
    bool wanted = false;
    for_each_rarity(candidate_rarities(holdings_, tricks_, *deal.offer_rules, upgrade),
                    [&](RarityIndex rarity) {
                      wanted = wanted || strategy_.wants({upgrade, rarity});
                    });
    return wanted;
  });
}

std::uint32_t CardPicker::position_to_banish(const Hand& hand) const {
  const Design& design = holdings_.design();
  for (std::uint32_t position = 0; position < hand.size(); ++position) {
    const EntryIndex index = hand[position].upgrade;
    const Entry& upgrade = design.entries[index];
    if (holdings_.rank(index) > 0 || upgrade.fallback || is_required_[index]) continue;
    const Rank lost = is_stock(upgrade) ? upgrade.max_rank : 0;
    const bool empties_pool = ranks_left() - lost <= design.levels - holdings_.level();
    if (!empties_pool && strategy_.can_spare(index)) return position;
  }
  return none;
}

std::uint32_t CardPicker::position_to_pick(const Hand& hand) {
  if (chooses_in_proportion_) return draw_position(hand);
  BestOption best;
  for (std::uint32_t position = 0; position < hand.size(); ++position) {
    if (!holdings_.is_live(hand[position].upgrade)) continue;
    best.consider(position, strategy_.score(hand[position]), random_);
  }
  return best.option();
}

/// Skipping is the option after the last card. A player who may not skip, and refuses every live
/// card, takes any of them.
[[gnu::noinline]] std::uint32_t CardPicker::draw_position(const Hand& hand) {
  const auto is_above_zero = [](double score) { return score > 0; };
  scores_.clear();
  for (const Card card : hand) {
    scores_.push_back(holdings_.is_live(card.upgrade) ? strategy_.score(card).value_or(0) : 0);
  }
  if (tricks_.pick_three) {
    scores_.push_back(strategy_.skip_score());
  } else if (std::ranges::none_of(scores_, is_above_zero)) {
    for (std::uint32_t position = 0; position < hand.size(); ++position) {
      scores_[position] = holdings_.is_live(hand[position].upgrade) ? 1 : 0;
    }
  }
  if (std::ranges::none_of(scores_, is_above_zero)) return none;
  const auto position = static_cast<std::uint32_t>(weighted_choice(scores_, random_.unit()));
  return position < hand.size() ? position : none;
}

std::uint32_t CardPicker::position_to_waste(const Hand& hand) const {
  for (std::uint32_t position = 0; position < hand.size(); ++position) {
    if (!holdings_.is_live(hand[position].upgrade)) return position;
  }
  return 0;
}

std::int64_t CardPicker::ranks_left() const {
  const auto& entries = holdings_.design().entries;
  std::int64_t left = all_ranks_;
  for (const EntryIndex entry : holdings_.owned()) {
    if (is_stock(entries[entry])) left -= holdings_.rank(entry);
  }
  for (const auto& change : holdings_.changes()) {
    const bool is_banished = ((change.after ^ change.before) & block::banished) != 0;
    if (is_banished && is_stock(entries[change.entry])) {
      left -= entries[change.entry].max_rank - holdings_.rank(change.entry);
    }
  }
  return left;
}

}  // namespace perksim
