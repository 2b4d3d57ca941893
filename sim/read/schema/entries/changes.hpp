#pragma once

#include <string>

#include "sim/read/schema/keys.hpp"

// An entry's field `changes`: what each of its ranks does to the rules.

namespace perksim {

/// Its row in `entry_keys()`. It is read by `read_changes`, since it marks other entries.
Key<Entry> changes_key();

/// Call it once the sources and the entries are read.
void read_changes(Resolver& in);

/// Reports a design in which one run can be paid more rerolls, banishes or points than are counted.
void check_payouts(Resolver& in);

/// A change's amount as a design writes it: `+1`, `-0.5` or `*2`.
std::string amount_text(const RuleChange& change);

}  // namespace perksim
