#include "sim/stats/sums.hpp"

#include <algorithm>
#include <functional>

namespace perksim {
namespace {

template <class Number, class Combine>
void combine_into(std::vector<Number>& ours, const std::vector<Number>& theirs, Combine combine) {
  const auto shared = static_cast<std::ptrdiff_t>(std::min(ours.size(), theirs.size()));
  std::transform(ours.begin(), ours.begin() + shared, theirs.begin(), ours.begin(), combine);
  ours.insert(ours.end(), theirs.begin() + shared, theirs.end());
}

}  // namespace

void Sums::add(const Sums& other) {
  runs += other.runs;
  combine_into(cells, other.cells, std::plus());
  combine_into(rare_streaks, other.rare_streaks, std::plus());
  combine_into(peaks, other.peaks, [](std::int64_t a, std::int64_t b) { return std::max(a, b); });
}

}  // namespace perksim
