#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "sim/tune/trials.hpp"
#include "sim/tune/tunable_rule.hpp"

// `tune` with no --vary: which single number to change, and to what, to meet the targets.

namespace perksim {

struct SingleEdit {
  TunableRule rule;
  double value = 0;
  Confirmation confirmed;
  /// The player, if the rule is one that the search's own cannot feel.
  std::optional<std::string> stand_in;
  bool steps_over = false;  ///< the target lies between this whole number and the next

  double size() const { return rule.edit_size(value); }
};

struct SingleEdits {
  Standings present;
  Confirmation unedited;  ///< the same on fresh runs
  bool is_already_met = false;
  /// The runs are too few to tell the design from one that meets the targets. Nothing is tried
  /// then.
  bool is_undecided = false;
  /// The positions of two targets that contradict each other. Nothing is tried then.
  std::vector<std::size_t> conflict;
  std::size_t rules_tried = 0;
  /// The edits that meet the targets: those for the search's own player first, and then by size.
  std::vector<SingleEdit> options;
  /// A few that do not, the nearest first. Where there are options, only those that step over.
  std::vector<SingleEdit> near_misses;

  /// Where there are no options, the rules that are most worth varying together.
  std::vector<std::string> rules_to_combine;

  bool reached() const { return is_already_met || !options.empty(); }
};

/// `workers.on_progress` counts up to `search_progress_steps`. Throws as `Trials` does.
SingleEdits find_single_edits(const TuneRequest& request, const Workers& workers);

}  // namespace perksim
