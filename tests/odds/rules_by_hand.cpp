#include "tests/odds/rules_by_hand.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/design/names.hpp"
#include "sim/design/schedule.hpp"

namespace perksim {
namespace {

using ChangedRule = RuleChange::Rule;

template <class Item>
bool lists(const std::vector<Item>& items, Item item) {
  return std::ranges::count(items, item) > 0;
}

}  // namespace

template <class Applies>
double RulesByHand::changed(double stated, Applies applies) const {
  double sum = stated;
  double product = 1;
  for (EntryIndex index{0}; index < design_.entry_count(); ++index) {
    for (const RuleChange& change : design_.entries[index].changes) {
      for (Rank rank = 0; applies(change) && rank < holdings_.rank(index); ++rank) {
        sum += change.addition;
        product *= change.factor;
      }
    }
  }
  return sum < 1e-9 ? 0 : sum * product;
}

bool RulesByHand::is_replaced(EntryIndex index) const {
  return std::ranges::any_of(holdings_.owned(), [&](EntryIndex owned) {
    return lists(design_.entries[owned].replaces, index);
  });
}

bool RulesByHand::has_room(SlotIndex slot) {
  int used = 0;
  for (const EntryIndex owned : holdings_.owned()) {
    if (design_.entries[owned].slot == slot && !is_replaced(owned)) ++used;
  }
  for (SourceIndex source{0}; source < design_.sources.size(); ++source) {
    if (design_.sources[source].slot == slot && holdings_.has_place(source)) ++used;
  }
  const double room = changed(design_.slots[slot].capacity, [&](const RuleChange& change) {
    return change.rule == ChangedRule::slot_capacity && change.slot == slot;
  });
  note(used < room && used >= design_.slots[slot].capacity, "a widened slot has room");
  return used < room;
}

bool RulesByHand::is_live(EntryIndex index) {
  const Entry& entry = design_.entries[index];
  note(is_replaced(index), "replaced");
  const auto is_rival = [&](EntryIndex owned) { return exclude_each_other(design_, index, owned); };
  if (is_replaced(index) || holdings_.rank(index) >= entry.max_rank ||
      !holdings_.holds(entry.requirement) || std::ranges::any_of(holdings_.owned(), is_rival) ||
      holdings_.level() < entry.min_level || holdings_.level() > entry.until_level) {
    return false;
  }
  if (entry.slot == none || holdings_.rank(index) > 0 || has_room(entry.slot)) return true;
  const bool frees_a_place = std::ranges::any_of(entry.replaces, [&](EntryIndex old) {
    return design_.entries[old].slot == entry.slot && !is_replaced(old);
  });
  note(frees_a_place, "an evolution fits a full slot");
  return frees_a_place;
}

double RulesByHand::weight(EntryIndex upgrade) {
  const double stated = design_.entries[upgrade].weight;
  const double weight =
      changed(stated, [&](const RuleChange& change) { return lists(change.upgrades, upgrade); });
  note(stated == 0 && weight > 0, "a weight rises from 0");
  note(stated > 0 && weight == 0, "a weight falls to 0");
  note(stated > 0 && weight > 0 && weight != stated, "a weight changes");
  return weight;
}

int RulesByHand::offer_size(SourceIndex source) {
  const std::optional<int> own = design_.sources[source].offer_size;
  const int stated = own.value_or(design_.offer_size);
  const double size = changed(stated, [&](const RuleChange& change) {
    return own ? change.rule == ChangedRule::source_offer_size && lists(change.sources, source)
               : change.rule == ChangedRule::offer_size;
  });
  note(size != stated, own ? "a source's size changes" : "the design's size changes");
  return static_cast<int>(std::clamp(std::floor(size), 1.0, 100.0));
}

std::vector<double> RulesByHand::odds(SourceIndex source) {
  const std::vector<double>& own = design_.sources[source].odds;
  std::vector<double> odds;
  for (RarityIndex index{0}; index < design_.rarities.size(); ++index) {
    const Rarity& rarity = design_.rarities[index];
    const int levels = holdings_.level() - rarity.from;
    double moving = std::max(rarity.weight + rarity.per_level * levels, rarity.min.value_or(0));
    moving = levels < 0 ? 0 : std::min(moving, rarity.max.value_or(moving));
    const double stated = own.empty() ? moving : own[index];
    odds.push_back(changed(stated, [&](const RuleChange& change) {
      const bool reaches =
          own.empty() ? change.rule == ChangedRule::rarity_odds : lists(change.sources, source);
      return reaches && change.rarity == index;
    }));
    note(odds.back() != stated,
         own.empty() ? "the design's odds change" : "a source's odds change");
  }
  const double sum = std::accumulate(odds.begin(), odds.end(), 0.0);
  note(sum == 0, "no odds are left");
  for (double& share : odds) share *= sum > 0 ? 100 / sum : 0;
  return odds;
}

bool RulesByHand::covers_level(SourceIndex index) {
  const Source& source = design_.sources[index];
  if (!covers(source, holdings_.level())) return false;
  const bool is_met = holdings_.holds(source.requirement);
  const bool is_full = source.slot != none && !has_room(source.slot);
  note(!is_met, "a requirement closes a source");
  note(is_met && is_full,
       holdings_.has_place(index) ? "a source keeps its place" : "a slot closes a source");
  return is_met && (!is_full || holdings_.has_place(index));
}

std::map<SourceIndex, double> RulesByHand::rivals() {
  std::vector<SourceIndex> covering;
  for (SourceIndex index{0}; index < design_.sources.size(); ++index) {
    if (!design_.sources[index].extra && covers_level(index)) covering.push_back(index);
  }
  if (!design_.sources[covering.back()].weight) return {{covering.back(), 1}};
  std::map<SourceIndex, double> chances;
  double total = 0;
  for (const SourceIndex index : covering) {
    const std::optional<double> stated = design_.sources[index].weight;
    if (!stated) continue;
    const double weight = changed(*stated, [&](const RuleChange& change) {
      return change.rule == ChangedRule::source_weight && lists(change.sources, index);
    });
    note(weight != *stated, "a rival's weight changes");
    if (weight > 0) chances[index] = weight;
    total += weight;
  }
  note(total == 0, "all rivals weigh 0");
  if (total == 0) return {{level_up_source, 1}};
  for (auto& [index, chance] : chances) chance /= total;
  return chances;
}

double RulesByHand::chance_of_extra(SourceIndex source) {
  if (!covers_level(source)) return 0;
  const double stated = design_.sources[source].chance.value_or(1);
  const double chance = changed(stated, [&](const RuleChange& change) {
    return change.rule == ChangedRule::source_chance && lists(change.sources, source);
  });
  note(chance != stated, "an extra source's chance changes");
  return std::min(chance, 1.0);
}

}  // namespace perksim
