#include "sim/stats/layout.hpp"

namespace perksim {

Layout::Layout(const Design& design)
    : level_count_(design.levels),
      level_size_(level_fact_count + 3 * (design.rarities.size() + 1)),
      rarities_(3 * quantities.size()),
      upgrades_(rarities_ + 3 * design.rarities.size()),
      taken_(upgrades_ + 4 * std::size_t{design.upgrade_count}),
      levels_(taken_ + design.entry_count()),
      size_(levels_ + level_count_ * level_size_) {
  for (const Build& build : design.builds) {
    builds_.push_back(size_);
    size_ += level_count_ + build.requirement.parts.size();
  }
}

}  // namespace perksim
