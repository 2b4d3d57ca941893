#pragma once

#include <cstddef>
#include <vector>

#include "cli/formats/page.hpp"
#include "cli/views/diff/effects.hpp"

// The page of `diff`: the verdict, what was edited, what that did in words, and then the metrics.

namespace perksim::cli {

/// Takes the scenarios as they come, and needs no more of them than the page will show.
class DiffPage {
 public:
  /// It refers to the options.
  DiffPage(const DiffViewOptions& options, bool has_chosen, Verbosity verbosity);

  /// Returns whether it refers to the scenario's metrics.
  bool add(const ScenarioDiff& scenario);
  Page finish(const Diff& diff) const;

 private:
  const DiffViewOptions& options_;
  Verbosity verbosity_;
  ChangeRanker ranker_;
  EffectFinder effects_;
  std::vector<RankedChanges> shown_;
  std::size_t rows_shown_ = 0;
  std::size_t changed_scenarios_ = 0;  ///< shown or not
};

}  // namespace perksim::cli
