#include "sim/audit/hand/rulebook.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/used_rules.hpp"
#include "sim/odds/next_card.hpp"
#include "sim/odds/pity_steps.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim {
namespace {

bool cares_what_is_owned(const Design& design, Tricks tricks) {
  const bool has_synergy = synergy_factor(design, tricks, true) != 1;
  const auto entry_cares = [&](const Entry& entry) {
    return entry.is_skill || entry.max_rank != no_limit || !entry.requirement.is_empty() ||
           !entry.excludes.empty() || entry.slot != none || !entry.changes.empty() ||
           (has_synergy && !entry.tags.empty());
  };
  const auto filter_cares = [](CardFilter filter) {
    return filter.kind == CardFilter::Kind::owned || filter.kind == CardFilter::Kind::unowned;
  };
  return std::ranges::any_of(design.entries, entry_cares) || uses_conditional_sources(design) ||
         std::ranges::any_of(recipe_filters(design), filter_cares) ||
         owned_only_chance(design, tricks) > 0;
}

bool cares_about_level(const Design& design) {
  const auto entry_cares = [](const Entry& entry) {
    return entry.is_skill || entry.min_level > 1 || entry.until_level != no_limit;
  };
  const auto rarity_cares = [](const Rarity& rarity) {
    return rarity.from > 1 || rarity.per_level != 0;
  };
  const auto source_cares = [](const Source& source) {
    return !source.levels.empty() || source.from > 1 || source.to || source.every > 1;
  };
  return std::ranges::any_of(design.entries, entry_cares) ||
         std::ranges::any_of(design.rarities, rarity_cares) ||
         std::ranges::any_of(design.sources, source_cares);
}

/// A run that changes its variant may have gained more ranks than the new one has.
Rank rank_with(const Holdings& holdings, Possessions::Gain gain) {
  const Rank start = holdings.starting_rank(gain.entry);
  return start + std::min(gain.ranks, holdings.design().entries[gain.entry].max_rank - start);
}

PityState settled_counters(const Design& design) {
  PityState most;
  if (!design.pity) return most;
  constexpr int longest_count = 1'000'000;
  most.misses = std::min(settled_misses(*design.pity, longest_count), longest_count);
  most.drought = design.pity->guarantee.value_or(1) - 1;
  for (const Guarantee& each : design.pity->guarantees) most.droughts.push_back(each.choices - 1);
  return most;
}

template <class Index>
Index index_in(const std::unordered_map<std::string, Index>& indices, const std::string& name) {
  const auto found = indices.find(name);
  return found != indices.end() ? found->second : Index{NoIndex::number};
}

}  // namespace

Rulebook::Rulebook(const AuditedDesign& audited)
    : tricks_(audited.tricks),
      designed_levels_(audited.design->levels),
      machines_(std::make_unique<Machines>(*audited.design, tricks_)),
      settled_pity_(settled_counters(design())),
      depends_on_holdings_(cares_what_is_owned(design(), tricks_)),
      depends_on_level_(cares_about_level(design())),
      choices_leave_traces_(uses_once(design()) || uses_source_slots(design())),
      has_one_choice_a_level_(perksim::has_one_choice_a_level(design())),
      has_changes_(uses_changes(design())) {
  for (EntryIndex index{0}; index < design().entry_count(); ++index) {
    const Entry& entry = design().entries[index];
    entries_.emplace(entry.id, index);
    if (entry.fallback) fallbacks_.push_back(index);
  }
  for (SourceIndex source{0}; source < design().sources.size(); ++source) {
    sources_.emplace(design().sources[source].id, source);
    has_choice_counts_ = has_choice_counts_ || !design().sources[source].choices.empty();
  }
  for (RarityIndex rarity{0}; rarity < design().rarities.size(); ++rarity) {
    rarities_.emplace(fold(design().rarities[rarity].id), rarity);
  }
}

void Rulebook::allow_level(Level level) {
  if (level <= design().levels) return;
  Design longer = design();
  longer.levels = std::min(std::max(level, 2 * longer.levels), limits::levels);
  machines_ = std::make_unique<Machines>(std::move(longer), tricks_);
  loaded_.clear();
}

EntryIndex Rulebook::entry_named(const std::string& id) const { return index_in(entries_, id); }
SourceIndex Rulebook::source_named(const std::string& id) const { return index_in(sources_, id); }
RarityIndex Rulebook::rarity_named(const std::string& id) const {
  return index_in(rarities_, fold(id));
}

bool Rulebook::is_slip(const std::string& id) {
  if (!slips_) slips_.emplace(entry_ids(design()));
  return slips_->find(id).has_value();
}

const Holdings& Rulebook::holdings(const Possessions& owned, Level level) {
  Holdings& current = machines_->holdings;
  if (level == current.level() && owned == loaded_) return current;
  if (level < current.level() || !owned.includes(loaded_)) current.restart();
  current.reach_level(level);
  if (!gain_what_is_live(owned)) {
    std::vector<Rank> ranks = current.ranks();
    for (const auto& gain : owned.gains) {
      ranks[gain.entry] = rank_with(current, gain);
    }
    current.set_ranks(ranks, level);
  }
  for (const EntryIndex upgrade : owned.banished) current.banish(upgrade);
  for (const SourceIndex source : owned.places) current.take_place(source);
  loaded_ = owned;
  return current;
}

/// The quick way forward. It fails at a rank that the rules would not give in this order.
bool Rulebook::gain_what_is_live(const Possessions& owned) {
  Holdings& current = machines_->holdings;
  for (const auto& gain : owned.gains) {
    const Entry& entry = design().entries[gain.entry];
    while (current.rank(gain.entry) < rank_with(current, gain)) {
      if (!current.is_live(gain.entry)) return false;
      current.gain(gain.entry);
      if (entry.is_skill) current.spend(entry.branch, entry.cost_of(current.rank(gain.entry)));
    }
  }
  return true;
}

OfferRules Rulebook::offer_rules(SourceIndex source) {
  const Holdings& current = machines_->holdings;
  const auto offers = schedule().at(current.level());
  const auto covering = std::ranges::find(offers, source, &OfferRules::source);
  if (covering != offers.end()) return schedule().rules_in_force(*covering, current);

  // The schedule makes these anew for each call.
  const OfferRules*& stated = machines_->uncovered[(std::uint64_t{source} << 32) + current.level()];
  if (stated == nullptr) stated = &schedule().stated_rules(source, current.level());
  return schedule().rules_in_force(*stated, current);
}

double Rulebook::chance_of_offer(SourceIndex source) {
  const OfferRules rules = offer_rules(source);
  const Candidates candidates = Candidates::of(machines_->holdings, tricks_, rules);
  const bool has_card = candidates.has_recipe() ? first_card_distribution(candidates, {}).has_card
                                                : !candidates.kinds.empty();
  if (has_card || !fitting_fallbacks(machines_->holdings, candidates).empty()) return 1;
  return forced_rarity(candidates, settled_pity_).acts() ? 0.5 : 0;
}

}  // namespace perksim
