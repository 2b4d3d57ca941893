#pragma once

#include <string>
#include <string_view>

#include "cli/formats/page.hpp"
#include "cli/views/audit/audit_result.hpp"

// What the game showed, beside what its design expects.

namespace perksim::cli {

/// A table of the rarities. A full page also gets a chart for each source, and --all a table.
void add_seen_rarities(Page& page, const AuditResult& audit);
/// A chart of the share of rare cards by the pity counter.
void add_seen_pity(Page& page, const AuditResult& audit);
/// A chart of the cards of each rarity.
void add_seen_cards(Page& page, const AuditResult& audit);

/// A count for a table, sortable by its value. It is rounded to a whole number.
Cell logged_count_cell(double count);
/// The same for an expected count, which keeps a decimal while it is small.
Cell expected_count_cell(double count);
/// In its colour, if the design has it; a variant may have others.
Cell logged_rarity_cell(const Design& design, const std::string& id);

}  // namespace perksim::cli
