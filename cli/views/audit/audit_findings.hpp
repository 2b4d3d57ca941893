#pragma once

#include <string>

#include "cli/formats/page.hpp"
#include "cli/views/audit/audit_result.hpp"

namespace perksim::cli {

/// The findings by code. Those that share a hint have one cause, and only the first few are spelled
/// out.
void add_audit_findings(Page& page, const AuditResult& audit);
void add_audit_notes(Page& page, const AuditResult& audit);

/// A workflow command for each finding, on its line of the log, and one for each note.
std::string audit_annotations(const AuditReport& report);

/// A message and its hint, which may be empty, as sentences.
Text with_hint(const Text& message, const std::string& hint);

}  // namespace perksim::cli
