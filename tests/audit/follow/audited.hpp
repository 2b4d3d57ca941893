#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/audit/audit.hpp"
#include "sim/run/simulate.hpp"

namespace perksim {

AuditReport audit_of_rows(const Setup& setup, std::span<const LogRow> rows,
                          AuditOptions options = {});
/// Of a design and a log in JSON Lines. The design's variants are there for the rows to name.
AuditReport audit_of_text(std::string_view design, std::string_view log, AuditOptions options = {});

/// The log that `replay` writes for the first runs of a seed.
std::vector<LogRow> replayed_rows(const Setup& setup, std::uint64_t seed, std::uint64_t runs);

/// "dead-card ember x2 @3" for each finding, with the line last, and "; " between them.
std::string findings_in_brief(const AuditReport& report);

}  // namespace perksim
