#include "sim/odds/candidates.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <span>

#include "sim/rules/draw_rules.hpp"
#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

void list_filters(Candidates& candidates) {
  std::vector<CardFilter>& filters = candidates.filters;
  if (!candidates.has_recipe()) {
    const bool favours_owned = owned_only_chance(*candidates.design, candidates.tricks) > 0;
    if (favours_owned) filters.push_back({CardFilter::Kind::owned});
    return;
  }
  const Recipe& recipe = *candidates.offer_rules->recipe;
  const auto places = std::min<std::size_t>(recipe.size(), candidates.offer_rules->offer_size);
  for (const RecipePlace& place : std::span(recipe).first(places)) {
    std::vector<std::uint32_t>& positions = candidates.place_filters.emplace_back();
    for (const CardFilter filter : place.filters) {
      const auto known = std::ranges::find(filters, filter);
      positions.push_back(static_cast<std::uint32_t>(known - filters.begin()));
      if (known == filters.end()) filters.push_back(filter);
    }
  }
}

/// Finds each kind's position in a list, by open addressing. An audit does this for every hand.
class KindFinder {
 public:
  KindFinder(std::vector<Candidates::Kind>& kinds, std::size_t most_kinds)
      : kinds_(kinds), slots_(std::bit_ceil(2 * most_kinds + 2), none) {}

  /// Adds the kind if it is new.
  std::uint32_t index_of(const Candidates::Kind& kind) {
    constexpr std::uint64_t multiplier = 0x9E37'79B9'7F4A'7C15;
    std::uint64_t hash = (kind.rarities * multiplier + kind.group) * multiplier;
    hash = (hash ^ std::rotl(std::bit_cast<std::uint64_t>(kind.weight), 32)) * multiplier;
    for (std::size_t slot = hash >> (64 - std::countr_zero(slots_.size()));; ++slot) {
      std::uint32_t& index = slots_[slot & (slots_.size() - 1)];
      if (index == none) {
        index = static_cast<std::uint32_t>(kinds_.size());
        kinds_.push_back(kind);
      }
      const Candidates::Kind& known = kinds_[index];
      if (known.rarities == kind.rarities && known.weight == kind.weight &&
          known.group == kind.group)
        return index;
    }
  }

 private:
  std::vector<Candidates::Kind>& kinds_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace

Candidates Candidates::of(const Holdings& holdings, Tricks tricks, const OfferRules& offer_rules) {
  const Design& design = holdings.design();
  Candidates candidates{
      &design, tricks, &offer_rules, {}, std::vector<std::uint32_t>(design.upgrade_count, none)};
  list_filters(candidates);
  candidates.groups[0].resize(candidates.filters.size());
  std::vector<bool> passed = candidates.groups[0];
  std::map<std::vector<bool>, std::uint32_t> group_indices{{passed, 0}};
  KindFinder kinds(candidates.kinds, design.upgrade_count);
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    const RaritySet rarities = candidate_rarities(holdings, tricks, offer_rules, upgrade);
    if (rarities == 0) continue;
    // With no rarity roll the upgrade is drawn first, so its rarities share its weight.
    const int shares = tricks.rarity_weights ? 1 : std::popcount(rarities);
    const double weight = card_weight(holdings, tricks, offer_rules, upgrade) / shares;

    for (std::size_t filter = 1; filter < passed.size(); ++filter) {
      passed[filter] = passes_filter(holdings, candidates.filters[filter], upgrade);
    }
    std::uint32_t group = 0;
    if (passed.size() > 1) {
      const auto next_group = static_cast<std::uint32_t>(candidates.groups.size());
      group = group_indices.try_emplace(passed, next_group).first->second;
      if (group == next_group) candidates.groups.push_back(passed);
    }

    const std::uint32_t index = kinds.index_of({rarities, weight, group, 0});
    ++candidates.kinds[index].count;
    candidates.kind_of[upgrade] = index;
  }
  return candidates;
}

RaritySet Candidates::available() const {
  RaritySet rarities = 0;
  for (const Kind& kind : kinds) rarities |= kind.rarities;
  return rarities;
}

int Candidates::cards_drawn() const {
  int count = 0;
  for (const Kind& kind : kinds) count += kind.count;
  return tricks.pick_three || count == 0 ? std::min(count, offer_rules->offer_size)
                                         : offer_rules->offer_size;
}

bool Candidates::suits_place(const Kind& kind, std::size_t place) const {
  const std::vector<double>& odds = place_of(*offer_rules->recipe, place).odds;
  const std::vector<std::uint32_t>& listed =
      place_filters[std::min(place, place_filters.size() - 1)];
  for (std::size_t option = 0; option < listed.size(); ++option) {
    if (groups[kind.group][listed[option]] && (odds.empty() || odds[option] > 0)) return true;
  }
  return false;
}

ForcedRarity forced_rarity(const Candidates& candidates, const PityState& pity) {
  if (!candidates.offer_rules->has_pity) return {};
  const Design& design = *candidates.design;
  if (guarantee_is_due(*design.pity, pity.drought)) {
    return {guaranteed_rarity(design, candidates.available())};
  }
  if (design.pity->guarantees.empty()) return {};
  std::vector<int> droughts = pity.droughts;
  droughts.resize(design.pity->guarantees.size());
  return {least_guaranteed_rarity(*design.pity, droughts, candidates.available()), true};
}

std::vector<EntryIndex> fitting_fallbacks(const Holdings& holdings, const Candidates& candidates) {
  const OfferRules& offer_rules = *candidates.offer_rules;
  std::vector<EntryIndex> fitting;
  for (EntryIndex upgrade{0}; upgrade < holdings.design().upgrade_count; ++upgrade) {
    if (std::ssize(fitting) == offer_rules.offer_size) break;
    if (fallback_fits(holdings, candidates.tricks, offer_rules, upgrade))
      fitting.push_back(upgrade);
  }
  return fitting;
}

}  // namespace perksim
