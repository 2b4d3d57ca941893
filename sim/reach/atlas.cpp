#include "sim/reach/atlas.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace perksim {
namespace {

Spend first_rank_of(const Facts& facts, Subject subject) {
  if (facts.is_build(subject) || facts.start(subject) >= facts.limit(subject)) return {};
  if (!facts.design().entries[subject].is_skill) return {0, 1};
  return {facts.price(subject, facts.start(subject) + 1), 0};
}

/// Dijkstra's search, in which a subject costs its own first rank on top of the dearest thing that
/// it needs. Needs may share a path, so their costs cannot be added.
Flow bound_from_below(const Facts& facts, const Network& network, Points Spend::*measure,
                      std::vector<Spend>& least) {
  Flow flow = hopeful_flow(network);
  Points now = 0;
  const auto cost = [&](Subject gate) {
    const Spend toll{facts.min_spent(gate), 0};
    return least[gate].*measure =
               std::max(now, toll.*measure) + first_rank_of(facts, gate).*measure;
  };
  flow.run_lowest_first(cost, [&](Subject gate) {
    now = least[gate].*measure;
    return facts.is_on_offer(gate);
  });
  return flow;
}

std::vector<EntryIndex> cheapest_first(const Atlas& atlas, std::vector<EntryIndex> entries) {
  std::erase_if(entries, [&](EntryIndex entry) { return !atlas.open.holds(entry); });
  std::ranges::sort(entries, {}, [&](EntryIndex entry) { return atlas.open.turn(entry); });
  return entries;
}

Atlas::TagBounds bounds_of(const Atlas& atlas, const Tag& tag) {
  const Design& design = atlas.facts.design();
  Atlas::TagBounds bounds{cheapest_first(atlas, tag.holders), {endless_points, 1}};
  std::map<SlotIndex, int> in_slot;
  for (const EntryIndex holder : tag.holders) {
    const SlotIndex slot = design.entries[holder].slot;
    const bool is_started = atlas.facts.start(holder) > 0;
    const bool is_limited = slot != none && !is_started && !atlas.facts.rules_damaged();
    if (is_limited && ++in_slot[slot] > design.slots[slot].capacity) {
      bounds.crowded = holder;
    } else {
      ++bounds.most_owned;
    }
    if (is_started) continue;
    const Spend first = first_rank_of(atlas.facts, holder);
    bounds.least_each = {std::min(bounds.least_each.points, first.points),
                         std::min(bounds.least_each.picks, first.picks)};
  }
  return bounds;
}

std::vector<std::vector<Atlas::Payer>> payers_by_branch(const Atlas& atlas) {
  const Design& design = atlas.facts.design();
  std::vector<std::vector<Atlas::Payer>> payers(design.branches.size() + 1);
  std::vector<EntryIndex> skills(design.skill_count());
  std::iota(skills.begin(), skills.end(), design.upgrade_count);
  for (const EntryIndex skill : cheapest_first(atlas, skills)) {
    const Entry& entry = design.entries[skill];
    const Atlas::Payer payer{skill, atlas.facts.price(skill, entry.max_rank)};
    if (payer.from_here_on == 0) continue;
    payers.back().push_back(payer);
    if (entry.branch != none) payers[entry.branch].push_back(payer);
  }
  for (auto& list : payers) {
    for (std::size_t i = list.size(); i-- > 1;) list[i - 1].from_here_on += list[i].from_here_on;
  }
  return payers;
}

}  // namespace

Atlas::Atlas(const Facts& design_facts, const Network& graph)
    : facts(design_facts),
      network(graph),
      open(network),
      least(facts.subject_count()),
      parts(network.size()) {
  bound_from_below(facts, network, &Spend::picks, least);
  open = bound_from_below(facts, network, &Spend::points, least);

  std::iota(parts.begin(), parts.end(), NodeIndex{0});
  for (NodeIndex node = 0; node < network.size(); ++node) {
    if (network[node].first_part == none || !network[node].part->is_any_of()) continue;
    const auto first = parts.begin() + network[node].first_part;
    std::stable_sort(first, first + std::ssize(network[node].part->parts),
                     [&](NodeIndex a, NodeIndex b) { return open.turn(a) < open.turn(b); });
  }
  for (const Name& name : facts.design().names)
    holders.push_back(cheapest_first(*this, name.holders));
  for (const Tag& tag : facts.design().tags) tags.push_back(bounds_of(*this, tag));
  payers = payers_by_branch(*this);
}

}  // namespace perksim
