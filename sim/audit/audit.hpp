#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "sim/audit/audit_report.hpp"
#include "sim/design/design.hpp"
#include "sim/read/log/log_row.hpp"

// sim/audit holds a real game's log to its design. It follows each run through the Holdings and the
// OfferSchedule of sim/rules, and asks sim/odds for the exact chance of every card that was shown.
//
// A log may leave open the order of a hand, its source, a rolled rarity, or pity after a gap. So a
// run's state is a set of possibilities with their probabilities, as in the forward algorithm of a
// hidden Markov model. A finding is certain only if no possibility explains the hand. All other
// cards add to sums of seen and expected, which are tested once the log has ended.
//
// Rows are not kept: memory grows with the runs and the design. docs/methods.md has the method.

namespace perksim {

/// A design, and the tricks that the game is meant to have on.
struct AuditedDesign {
  std::shared_ptr<const Design> design;
  Tricks tricks;
};

/// One decision of a player among the live cards of a hand.
struct LoggedPick {
  std::uint64_t run = 0;  ///< counted from 0, in the order in which the runs first appear
  /// Indices in the design of rows that name no variant. A card that is there twice is listed
  /// twice.
  std::span<const EntryIndex> options;
  bool may_skip = false;
  EntryIndex picked = none;  ///< one of the options, or `none` for a skip
};

struct AuditOptions {
  bool is_unordered = false;  ///< the order of each hand was lost
  /// Told of each decision. May be null.
  std::function<void(const LoggedPick&)> on_pick;
};

}  // namespace perksim
