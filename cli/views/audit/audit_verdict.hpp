#pragma once

#include <string>

#include "cli/formats/page.hpp"
#include "cli/views/audit/audit_result.hpp"

// What an audit comes to, and how far that can be trusted.

namespace perksim::cli {

/// "3,274 hands", "40 purchases", or both.
std::string hands_and_purchases(const AuditReport& report);

/// Whether the log is too short for its agreement with the design's odds to mean much.
bool is_too_short_for_odds(const AuditReport& report);

/// The answer, in a sentence or two. For the log of another game it is all that there is to say.
Text audit_verdict(const AuditResult& audit);

/// For an audit without findings, how large an error the log could have hidden.
void add_blind_spots(Page& page, const AuditResult& audit);

}  // namespace perksim::cli
