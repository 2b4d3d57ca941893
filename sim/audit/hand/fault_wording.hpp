#pragma once

#include "sim/audit/audit_report.hpp"
#include "sim/audit/hand/fault.hpp"

namespace perksim {

/// Fills in the finding's message, and its hint of what to look for in the game's code.
void describe_fault(const Fault& fault, const Design& design, SourceIndex source, Level level,
                    AuditFinding& finding);

}  // namespace perksim
