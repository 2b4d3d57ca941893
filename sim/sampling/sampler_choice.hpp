#pragma once

#include "sim/rules/plain_sampler.hpp"
#include "sim/rules/sampler.hpp"
#include "sim/sampling/alias_table.hpp"
#include "sim/sampling/fast_sampler.hpp"
#include "sim/sampling/pool_survey.hpp"
#include "sim/sampling/prefix_sum_table.hpp"

namespace perksim {

/// Whether Scope::basics covers a design. Both scopes then draw the very same cards.
inline bool needs_only_basics(const Design& design, Tricks tricks) {
  return tricks.rarity_weights && design.draw == DrawRule::tiers &&
         design.rarities.size() <= OddsMemo::few_rarities &&
         narrowing_chance(design, tricks) == 0 && synergy_factor(design, tricks, true) >= 1 &&
         !PoolSurvey(design, tricks).rolls_rarities;
}

/// Calls `use.operator()<Cards>()` with the type of Sampler that is quickest for a design.
template <Scope Covered = Scope::everything, class Use>
auto with_sampler(const Design& design, Tricks tricks, Use use) {
  const PoolSurvey survey(design, tricks);
  if (!survey.suits_urns) return use.template operator()<PlainSampler>();
  if (survey.largest_urn <= SmallUrn::capacity) {
    return use.template operator()<FastSampler<SmallUrn, Covered>>();
  }
  return use.template operator()<FastSampler<LargeUrn, Covered>>();
}

}  // namespace perksim
