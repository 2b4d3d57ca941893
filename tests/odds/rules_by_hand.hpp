#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/rules/holdings.hpp"

namespace perksim {

/// The rules in force for a state, worked out from the design and the ranks alone. They are written
/// out here a second time on purpose, and share no code with sim/rules.
class RulesByHand {
 public:
  explicit RulesByHand(const Holdings& holdings)
      : holdings_(holdings), design_(holdings.design()) {}

  bool is_live(EntryIndex index);
  double weight(EntryIndex upgrade);
  int offer_size(SourceIndex source);
  /// In percent; all 0 if no odds are left.
  std::vector<double> odds(SourceIndex source);
  /// The chance of each source that may be the level's own.
  std::map<SourceIndex, double> rivals();
  double chance_of_extra(SourceIndex source);

  /// Records that a rule made a difference, so that a test can tell which ones it has covered.
  void note(bool has_happened, const std::string& what) {
    if (has_happened) seen.insert(what);
  }
  std::set<std::string> seen;

 private:
  template <class Applies>
  double changed(double stated, Applies applies) const;
  bool is_replaced(EntryIndex index) const;
  bool has_room(SlotIndex slot);
  bool covers_level(SourceIndex index);

  const Holdings& holdings_;
  const Design& design_;
};

}  // namespace perksim
