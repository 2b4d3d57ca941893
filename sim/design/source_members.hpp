#pragma once

#include <algorithm>
#include <vector>

#include "sim/design/design.hpp"

namespace perksim {

/// The upgrades that each source can offer, so that code need not ask `belongs_to` of them all.
class SourceMembers {
 public:
  explicit SourceMembers(const Design& design) : own_(design.sources.size()) {
    for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
      const std::vector<SourceIndex>& sources = design.entries[upgrade].sources;
      if (sources.empty()) shared_.push_back(upgrade);
      for (const SourceIndex source : sources) own_[source].push_back(upgrade);
    }
  }

  /// Calls `visit` with each upgrade of the source, in file order.
  template <class Visit>
  void for_each(SourceIndex source, Visit visit) const {
    auto shared = shared_.begin();
    for (const EntryIndex own : own_[source]) {
      for (; shared != shared_.end() && *shared < own; ++shared) visit(*shared);
      visit(own);
    }
    std::for_each(shared, shared_.end(), visit);
  }

  template <class Predicate>
  bool any_of(SourceIndex source, Predicate holds) const {
    return std::ranges::any_of(own_[source], holds) || std::ranges::any_of(shared_, holds);
  }

 private:
  std::vector<EntryIndex> shared_;            ///< those that name no source, and so belong to all
  std::vector<std::vector<EntryIndex>> own_;  ///< for each source, those that name it
};

}  // namespace perksim
