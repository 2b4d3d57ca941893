#pragma once

namespace perksim {

class Holdings;

/// Recomputes every entry's blocks and tags from the ranks alone, without counters or triggers, and
/// throws a std::logic_error if the holdings disagree. The sanitizer build calls it as they change.
void check_invariants(const Holdings& holdings);

}  // namespace perksim
