#pragma once

#include <span>
#include <vector>

#include "sim/audit/follow/ledger.hpp"

namespace perksim {

/// First what may have caused the findings, and then what the audit could not check.
std::vector<AuditNote> audit_notes(const Ledger& ledger, const Rulebook& book,
                                   std::span<const AuditFinding> findings, bool is_unordered);

/// Whether so many runs begin alike that they may share their seeds.
bool runs_repeat(const Ledger& ledger);

}  // namespace perksim
