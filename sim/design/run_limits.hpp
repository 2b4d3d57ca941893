#pragma once

#include <cstdint>

#include "sim/design/design.hpp"

// The most that one run of a design can hold: choices, picks, ranks and payouts. They are upper
// bounds, which take every chance as met and no entry as excluding another.

namespace perksim {

/// The most choices that a source gives when it occurs.
int most_choices_of(const Source& source);
/// The most choices that a level earns, and the most cards that are picked in them.
int most_choices_at(const Design& design, Level level);
int most_picks_at(const Design& design, Level level);
/// The same over a whole run.
std::int64_t most_choices(const Design& design);
std::int64_t most_picks(const Design& design);

/// Whether every level earns exactly one choice, whatever the player owns and whatever the luck.
bool has_one_choice_a_level(const Design& design);

/// The most ranks of skills that one run can buy.
double most_purchases(const Design& design);
/// The most rerolls, banishes or points that changes and costs below 0 pay out in one run.
double most_paid_out(const Design& design, RuleChange::Rule payout);

}  // namespace perksim
