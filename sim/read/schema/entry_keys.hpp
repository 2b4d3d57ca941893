#pragma once

#include "sim/read/schema/keys.hpp"

// The table of the fields that an upgrade or a skill can have.

namespace perksim {

/// The fields are read in this order, so each may rely on those before it.
const Keys<Entry>& entry_keys();

// Rows of that table which have a file of their own.
Key<Entry> cost_key();
Key<Entry> value_key();
Key<Entry> replaces_key();
/// It is read by `read_changes`, since it marks other entries.
Key<Entry> changes_key();

// What is left to do for those rows once the sources and the entries are read, in this order.

void read_changes(Resolver& in);
/// Reports each loop of `replaces`, and breaks it.
void check_replacements(Resolver& in);
/// Makes each entry require those that it replaces. The requirements must be otherwise complete,
/// and nothing may look up a name afterwards.
void require_replaced(Design& design);
/// Reports a design in which one run can be paid more rerolls, banishes or points than are counted.
void check_payouts(Resolver& in);

/// A change's amount as a design writes it: `+1`, `-0.5` or `*2`.
std::string amount_text(const RuleChange& change);

}  // namespace perksim
