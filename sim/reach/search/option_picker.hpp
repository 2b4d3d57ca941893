#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/reach/search/partial_path.hpp"

namespace perksim {

/// Chooses the step on which a search branches next: it is either added to the path or forbidden.
/// Any choice keeps the search complete, so this one only tries to be the likeliest to succeed.
class OptionPicker {
 public:
  explicit OptionPicker(const PartialPath& path);

  /// A step that helps with something that an incomplete path is waiting for, or else nothing,
  /// which proves that the path cannot be completed. With `random`, options come in a random order
  /// and not cheapest first.
  std::optional<PathStep> next_option(Random* random = nullptr);

  /// For a complete path that no order fits into the run: a step that could let one of its entries
  /// be taken sooner, as another way to meet a requirement or a `min_spent`, or an enabler.
  std::optional<PathStep> next_shortcut();

 private:
  /// The options of a part node that are still to be looked at.
  struct Frame {
    NodeIndex part;
    std::span<const std::uint32_t> options;
  };
  /// How a walk from a need ended. With neither member set, it found no way to meet the need.
  struct WalkEnd {
    std::optional<PathStep> option;
    bool waits_for_points = false;
  };

  WalkEnd walk(NodeIndex need, bool stops_at_min_spent);
  void enter(NodeIndex part);
  std::optional<PathStep> option_for_min_spent();
  std::optional<PathStep> filler_for(EntryIndex skill, bool& has_enough);
  std::optional<PathStep> random_filler(std::span<const EntryIndex> fillers, Points shortfall);
  std::optional<PathStep> filler_step(EntryIndex skill, Points shortfall) const;
  bool fits_at_once(PathStep filler, Points shortfall) const;
  std::optional<PathStep> option_for_shortage();
  std::optional<PathStep> best_allowed(std::span<const PathStep> steps);
  std::optional<PathStep> unplanned_option(NodeIndex part) const;

  const PartialPath& path_;
  const PathRules& rules_;
  Random* random_ = nullptr;
  std::vector<Frame> frames_;
  std::deque<std::vector<std::uint32_t>> shuffled_;
  std::vector<std::uint64_t> last_walk_;  ///< by entry, the number of the last walk through it
  std::uint64_t walks_ = 0;
  std::uint64_t first_walk_ = 0;  ///< of the present call
};

}  // namespace perksim
