#include "sim/design/appeal.hpp"

#include <algorithm>
#include <optional>

namespace perksim {
namespace {

template <class Index>
std::optional<double> stated_appeal(const std::vector<Liking<Index>>& likings, Index of) {
  const auto found = std::ranges::lower_bound(likings, of, {}, &Liking<Index>::of);
  if (found == likings.end() || found->of != of) return std::nullopt;
  return found->appeal;
}

}  // namespace

double appeal_of(const Design& design, const Player& player, EntryIndex entry) {
  if (const auto own = stated_appeal(player.entries, entry)) return *own;
  double product = 1;
  for (const TagIndex tag : design.entries[entry].tags) {
    const double factor = stated_appeal(player.tags, tag).value_or(1);
    if (factor == 0) return 0;
    product *= factor;
  }
  // Factors that cancel, such as 0.1 three times and 1000, must not be wanted for their rounding.
  constexpr double rounding = 1e-12;
  return product > 1 - rounding && product < 1 + rounding ? 1 : product;
}

}  // namespace perksim
