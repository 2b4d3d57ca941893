#pragma once

#include <cstdint>
#include <functional>

#include "sim/reach/search/option_picker.hpp"

namespace perksim {

/// What a caller makes of a complete path that the search has come to.
enum class NextMove : std::uint8_t {
  stop,      ///< the search ends, and leaves the path as it is
  go_on,     ///< nothing that extends this path can be better
  too_late,  ///< no order of its steps fits the run, but further steps may help
};

struct BacktrackingOptions {
  /// Whether a path with this lower bound is of any use.
  std::function<bool(PathCost)> is_worth_trying;
  std::function<NextMove()> on_complete;
  std::int64_t max_steps = PathCost::unlimited;
  std::int64_t max_dead_ends = PathCost::unlimited;
  Random* random = nullptr;  ///< for trying options in a random order
};

struct BacktrackingResult {
  enum class End : std::uint8_t { stopped, exhausted, gave_up };

  End end = End::gave_up;
  bool had_choices = false;
};

/// Completes a path depth first: it adds an option, and when it comes back, forbids it. A step
/// costs next to nothing, so this settles trees and small designs at once. But its bounds know
/// nothing of distances, and it gets lost in a web. Unless it is stopped, it leaves the path as it
/// was.
BacktrackingResult backtrack(PartialPath& path, OptionPicker& picker,
                             const BacktrackingOptions& options);

}  // namespace perksim
