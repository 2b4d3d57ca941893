#include "sim/run/tally/value_tally.hpp"

#include <utility>

#include "sim/stats/series.hpp"
#include "sim/stats/value_bins.hpp"

namespace perksim {

ValueTally::ValueTally(const Design& design)
    : levels_(design.levels + 1), overflows_(levels_.size()) {
  for (const Level level : spread_levels(design)) bins_.emplace_back(level);
}

void ValueTally::end_run(std::uint64_t run) {
  for (BinCounts& counts : bins_) counts.add(levels_[counts.level()].latest);
  highest_.raise_to({levels_.back().latest, run});
  lowest_.raise_to({-levels_.back().latest, run});
}

void ValueTally::flush(const SumMover& sums) {
  std::vector<Moments<Int128>>& totals = sums.totals(series::level_value);
  for (std::size_t level = 1; level < levels_.size(); ++level) {
    const LevelValue at = std::exchange(levels_[level], {});
    const Int128 sum = at.sum + std::exchange(overflows_[level], 0) * (Int128{1} << 64);
    totals[level - 1] += Moments<Int128>{sum, at.squares, sum};  // a run's denominator is 1
  }
  std::vector<Frequency>& frequencies = sums.totals(series::value_frequencies);
  for (BinCounts& counts : bins_) counts.move_to(frequencies);
  sort_and_join(frequencies);
  sums.totals(series::highest_value)[0].raise_to(std::exchange(highest_, {}));
  sums.totals(series::lowest_value)[0].raise_to(std::exchange(lowest_, {}));
}

void ValueTally::BinCounts::move_to(std::vector<Frequency>& frequencies) {
  for (Slot& slot : slots_) {
    if (slot.runs > 0) frequencies.push_back({level_, slot.value, std::exchange(slot.runs, 0)});
  }
}

ValueTally::BinCounts::Slot& ValueTally::BinCounts::slot_of(std::int64_t value) {
  std::size_t index = home_of(value);
  while (slots_[index].value != value && slots_[index].value != vacant)
    index = (index + 1) & (slots_.size() - 1);
  return slots_[index];
}

[[gnu::noinline]] void ValueTally::BinCounts::add_to_bin(std::int64_t value) {
  const std::int64_t middle = binned_value(value);
  Slot& slot = slot_of(middle);
  ++slot.runs;
  if (std::exchange(slot.value, middle) == middle || 4 * ++used_ <= slots_.size()) return;
  --shift_;
  for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (old.value != vacant) slot_of(old.value) = old;
  }
}

}  // namespace perksim
