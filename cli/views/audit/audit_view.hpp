#pragma once

#include "cli/app/output.hpp"
#include "cli/views/audit/audit_result.hpp"

namespace perksim::cli {

/// Writes the audit in the output's format.
void write_audit(Output& output, const AuditResult& audit);

}  // namespace perksim::cli
