#pragma once

#include <vector>

#include "sim/design/design.hpp"

namespace perksim {

/// All that Holdings are made from, small enough to keep for each run of a log. Every list ascends.
struct Possessions {
  struct Gain {
    EntryIndex entry = none;
    Rank ranks = 0;  ///< above those of `start`

    bool operator==(const Gain&) const = default;
  };

  std::vector<Gain> gains;
  std::vector<EntryIndex> banished;
  std::vector<SourceIndex> places;  ///< the sources that have a place in their slot

  void gain(EntryIndex entry);
  void banish(EntryIndex upgrade);
  void take_place(SourceIndex source);
  /// Drops whatever the other lacks.
  void keep_common(const Possessions& other);
  /// Whether it has all that the other has.
  bool includes(const Possessions& other) const;
  void clear();

  bool operator==(const Possessions&) const = default;
};

}  // namespace perksim
