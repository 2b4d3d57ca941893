#include "sim/reach/search/offer_conditions.hpp"

#include <algorithm>

#include "sim/design/names.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim {
namespace {

bool owns_any(const Inventory& owned, std::span<const EntryIndex> entries) {
  return std::ranges::any_of(entries, [&](EntryIndex entry) { return owned.rank(entry) > 0; });
}

bool condition_holds(const OptimisticModel& model, const Inventory& owned,
                     const Requirement& part) {
  using Kind = Requirement::Kind;
  if (part.kind == Kind::group) {
    const auto met = std::ranges::count_if(
        part.parts, [&](const Requirement& each) { return condition_holds(model, owned, each); });
    return met >= std::min<std::ptrdiff_t>(part.count, std::ssize(part.parts));
  }
  if (part.kind == Kind::external || owned.meets(part)) return true;
  return model.assumes_leaves_fixed() &&
         (part.kind == Kind::broken || model.is_impossible(part, none));
}

bool lacks_weight(const OptimisticModel& model, const Inventory& owned, EntryIndex upgrade) {
  const std::span<const EntryIndex> raisers = model.enablers().weight_raisers(upgrade);
  return !raisers.empty() && !owns_any(owned, raisers);
}

void add_unless_one_is_owned(const Inventory& owned, std::span<const EntryIndex> raisers,
                             std::vector<PathStep>& steps) {
  if (owns_any(owned, raisers)) return;
  for (const EntryIndex raiser : raisers) steps.push_back({raiser, 1});
}

void add_missing_ranks(const OptimisticModel& model, const Inventory& owned,
                       const Requirement& part, std::vector<PathStep>& steps) {
  if (condition_holds(model, owned, part)) return;
  for (const Requirement& each : part.parts) add_missing_ranks(model, owned, each, steps);
  const bool is_tag = part.kind == Requirement::Kind::tag;
  if (!is_tag && part.kind != Requirement::Kind::name) return;
  for (const EntryIndex holder : holders_of(model.design(), part)) {
    const Rank rank = is_tag ? 1 : model.required_rank(part, holder);
    if (rank > owned.rank(holder)) steps.push_back({holder, rank});
  }
}

}  // namespace

bool is_open_to(const OptimisticModel& model, const Inventory& owned,
                const PickSchedule::Offer& offer, const Entry& upgrade) {
  const Source& source = model.design().sources[offer.source];
  const Enablers& enablers = model.enablers();
  if (starts_at_zero(source) && !owns_any(owned, enablers.source_raisers(offer.source)))
    return false;
  if (!condition_holds(model, owned, source.requirement)) return false;
  return upgrade.fallback || std::ranges::any_of(upgrade.rarities, [&](RarityIndex rarity) {
           return contains(offer.stated, rarity) ||
                  owns_any(owned, enablers.odds_raisers(offer.source, rarity));
         });
}

bool can_be_dealt_to(const OptimisticModel& model, const Inventory& owned, EntryIndex entry) {
  if (!model.has_conditional_offers(entry)) return true;
  if (lacks_weight(model, owned, entry)) return false;
  const Entry& upgrade = model.design().entries[entry];
  for (SourceIndex source{0}; source < model.design().sources.size(); ++source) {
    const PickSchedule::Offer& offer = model.picks().whole_run_of(source);
    if (model.picks().can_hold(offer, upgrade) && is_open_to(model, owned, offer, upgrade))
      return true;
  }
  return false;
}

std::vector<PathStep> openers_of(const OptimisticModel& model, const Inventory& owned,
                                 EntryIndex upgrade) {
  std::vector<PathStep> steps;
  if (!model.has_conditional_offers(upgrade)) return steps;
  const Enablers& enablers = model.enablers();
  add_unless_one_is_owned(owned, enablers.weight_raisers(upgrade), steps);
  const Entry& entry = model.design().entries[upgrade];
  for (SourceIndex source{0}; source < model.design().sources.size(); ++source) {
    const PickSchedule::Offer& offer = model.picks().whole_run_of(source);
    if (!model.picks().can_hold(offer, entry)) continue;
    add_unless_one_is_owned(owned, enablers.source_raisers(source), steps);
    add_missing_ranks(model, owned, model.design().sources[source].requirement, steps);
    for_each_rarity(rarities_of(entry) & offer.raised, [&](RarityIndex rarity) {
      add_unless_one_is_owned(owned, enablers.odds_raisers(source, rarity), steps);
    });
  }
  return steps;
}

}  // namespace perksim
