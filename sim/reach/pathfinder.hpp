#pragma once

#include <optional>

#include "sim/reach/effort.hpp"
#include "sim/reach/path_search.hpp"

namespace perksim {

/// Answers many questions with the same limits, within one allowance of steps. It keeps the last
/// path and first tries to extend that, so a walk down a tree costs a few steps an entry however
/// deep it goes.
class Pathfinder {
 public:
  explicit Pathfinder(const Atlas& atlas)
      : atlas_(atlas), effort_(atlas.network), kept_(atlas.facts), empty_(atlas.facts) {}

  /// A `no` is a proof.
  Answer ask(const Question& question);

  /// No path to the subject takes less in one measure, whatever it takes in the other. Exact
  /// unless the search was cut short.
  Points least(Subject subject, Points Spend::*measure);

 private:
  Answer search(Basket& basket, const Question& question, std::int64_t most_steps);
  Answer search_afresh(const Question& question, std::int64_t most_steps);

  const Atlas& atlas_;
  Effort effort_;
  Basket kept_;
  Basket empty_;
};

}  // namespace perksim
