#pragma once

#include <string>
#include <vector>

#include "cli/formats/page.hpp"
#include "cli/views/odds/odds_answer.hpp"

// Says in words why an upgrade cannot be in the next hand, and what would let it in.

namespace perksim::cli {

/// Why an upgrade with no chance has none, in lower case and without its name.
std::string why_absent(const OddsAnswer& answer, EntryIndex upgrade);
/// The changes that could lift the weight, or the odds, that keep an upgrade out.
std::vector<EntryChange> changes_that_would_help(const OddsAnswer& answer, EntryIndex upgrade);
void add_what_would_help(const OddsAnswer& answer, EntryIndex index, Page& page);

}  // namespace perksim::cli
