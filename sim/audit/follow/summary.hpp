#pragma once

#include <deque>

#include "sim/audit/follow/ledger.hpp"

namespace perksim {

/// Turns what was written down about a whole log into its report. The first of the variants is the
/// design of rows that name none.
AuditReport summarize_audit(Ledger& ledger, std::deque<VariantLedger>& variants, bool is_unordered);

}  // namespace perksim
