#include "sim/odds/pity_steps.hpp"

#include <algorithm>
#include <limits>

#include "sim/rules/pity.hpp"

namespace perksim {

PityEnding ending_after(const Candidates& candidates, PityEnding ending, RarityIndex drawn) {
  const Design& design = *candidates.design;
  if (candidates.offer_rules->has_pity) ending.misses = misses_after(design, ending.misses, drawn);
  ending.has_rare = ending.has_rare || design.is_rare(drawn);
  while (design.pity && ending.guarantees_met < std::ssize(design.pity->guarantees) &&
         design.pity->guarantees[ending.guarantees_met].rarity <= drawn) {
    ++ending.guarantees_met;
  }
  return ending;
}

PityState pity_after(PityState pity, PityEnding ending, const PityState& most) {
  pity.misses = std::min(ending.misses, most.misses);
  pity.drought = ending.has_rare ? 0 : std::min(pity.drought + 1, most.drought);
  for (int index = 0; index < std::ssize(pity.droughts); ++index) {
    int& drought = pity.droughts[index];
    drought = index < ending.guarantees_met ? 0 : std::min(drought + 1, most.droughts[index]);
  }
  return pity;
}

int settled_misses(const Pity& pity, std::int64_t limit) {
  if (pity.step == 0) return 0;
  for (int misses = pity.after; misses <= limit; ++misses) {
    const double bonus = pity_bonus(pity, misses);
    if (pity.step > 0 ? bonus >= std::min(pity.cap, 100.0) : bonus <= -100) return misses;
  }
  return std::numeric_limits<int>::max();
}

}  // namespace perksim
