#include "sim/rules/deck.hpp"

#include <algorithm>
#include <utility>

#include "sim/design/schedule.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim {

Deck::Deck(const Holdings& holdings, Tricks tricks, SourceIndex source, double mass_per_weight)
    : by_rarity_(tricks.rarity_weights),
      out_until_(holdings.design().entry_count(), closed),
      members_(holdings.design().entry_count()),
      stocks_(holdings.design().rarities.size()) {
  std::vector<std::vector<Urn::Ball>> open_balls(by_rarity_ ? stocks_.size() : 1);
  std::vector<std::size_t> capacities(open_balls.size());
  for (EntryIndex index = 0; index < holdings.design().upgrade_count; ++index) {
    const Entry& upgrade = holdings.design().entries[index];
    if (!upgrade.is_drawn() || !belongs_to(upgrade, source)) continue;
    Member& member = members_[index];
    member.mass = static_cast<Mass>(base_weight(upgrade, tricks) * mass_per_weight);
    member.rarities = rarities_of(upgrade);
    member.bars = blocks_that_bar(upgrade, tricks);
    member.open_at_start = (holdings.blocks(index) & member.bars) == 0;
    rolls_rarities_ = rolls_rarities_ || upgrade.rarities.size() > 1;
    for_each_rarity(urns_of(member), [&](RarityIndex urn) {
      ++capacities[urn];
      if (member.open_at_start) open_balls[urn].push_back({index, member.mass});
    });
    if (!member.open_at_start) continue;
    out_until_[index] = 0;
    stocked_at_start_ |= member.rarities;
    for (const RarityIndex rarity : upgrade.rarities) ++stocks_[rarity].open_at_start;
  }
  constexpr std::size_t most_listed = 16;
  const bool listed = std::ranges::max(capacities) <= most_listed;
  for (std::size_t urn = 0; urn < capacities.size(); ++urn) {
    urns_.emplace_back(std::move(open_balls[urn]), capacities[urn], listed);
  }
  restart(holdings);
}

void Deck::restart(const Holdings& holdings) {
  for (const auto& change : holdings.changes().first(std::exchange(changes_seen_, 0))) {
    out_until_[change.entry] = members_[change.entry].open_at_start ? 0 : closed;
  }
  for (Stock& stock : stocks_) stock.open = stock.open_at_start;
  for (Urn& urn : urns_) urn.restart();
  stocked_ = stocked_at_start_;
}

void Deck::apply_changes(const Holdings& holdings) {
  for (const auto& change : holdings.changes().subspan(changes_seen_)) {
    const Blocks bars = members_[change.entry].bars;
    const bool was_open = (change.before & bars) == 0;
    const bool is_open = (change.after & bars) == 0;
    if (was_open && !is_open) close(change.entry);
    if (is_open && !was_open) open(change.entry);
  }
  changes_seen_ = holdings.changes().size();
}

void Deck::open(EntryIndex upgrade) {
  const Member& member = members_[upgrade];
  out_until_[upgrade] = 0;
  stocked_ |= member.rarities;
  for_each_rarity(member.rarities, [&](RarityIndex rarity) { ++stocks_[rarity].open; });
  for_each_rarity(urns_of(member), [&](RarityIndex urn) {
    urns_[urn].add({upgrade, member.mass});
  });
}

void Deck::close(EntryIndex upgrade) {
  const Member& member = members_[upgrade];
  out_until_[upgrade] = closed;
  for_each_rarity(member.rarities, [&](RarityIndex rarity) {
    stocked_ ^= RaritySet{--stocks_[rarity].open == 0} << rarity;
  });
  for_each_rarity(urns_of(member), [&](RarityIndex urn) {
    if (!urns_[urn].note_closed(member.mass)) return;
    urns_[urn].sweep([&](EntryIndex other) { return out_until_[other] != closed; });
  });
}

}  // namespace perksim
