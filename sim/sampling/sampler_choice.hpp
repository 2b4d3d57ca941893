#pragma once

#include <algorithm>

#include "sim/design/run_limits.hpp"
#include "sim/rules/plain_sampler.hpp"
#include "sim/rules/sampler.hpp"
#include "sim/sampling/alias_table.hpp"
#include "sim/sampling/fast_sampler.hpp"
#include "sim/sampling/narrowed_draws.hpp"
#include "sim/sampling/pool_layout.hpp"
#include "sim/sampling/prefix_sum_table.hpp"

// Picks the quickest sampler that can play a design. Samplers are types, not objects, so that the
// draw loop can be inlined; the choice is therefore handed to a generic lambda.

namespace perksim {

/// The narrowest scope that covers a design. Every wider one draws the very same cards.
inline Scope narrowest_scope(const Design& design, Tricks tricks) {
  const bool keeps_to_basics =
      tricks.rarity_weights && design.draw == DrawRule::tiers &&
      design.rarities.size() <= RarityOddsCache::few_rarities &&
      owned_only_chance(design, tricks) == 0 && synergy_factor(design, tricks, true) >= 1 &&
      !PoolLayout(design, tricks).rolls_rarities && has_only_simple_offers(design);
  if (!keeps_to_basics) return Scope::everything;
  const auto has_changes = [](const Entry& entry) { return !entry.changes.empty(); };
  return std::ranges::any_of(design.entries, has_changes) || !has_one_choice_a_level(design)
             ? Scope::basics_and_changes
             : Scope::basics;
}

/// Calls `use.operator()<CardSampler>()` with the type of Sampler that is quickest for a design.
template <Scope Supported = Scope::everything, class Use>
auto with_sampler(const Design& design, Tricks tricks, Use use) {
  const PoolLayout layout(design, tricks);
  if (!layout.suits_fast_sampler) return use.template operator()<PlainSampler>();
  if (layout.largest_table <= PrefixSumTable::capacity) {
    return use.template operator()<FastSampler<PrefixSumTable, Supported>>();
  }
  return use.template operator()<FastSampler<AliasTable, Supported>>();
}

}  // namespace perksim
