#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/base/finding.hpp"

// Prints and counts lint findings. Every command that loads a design needs this, so it is here and
// not among the views.

namespace perksim::cli {

/// Findings as a compiler prints them: the place and the message, the line with a caret under the
/// fault, then the hints. Each ends with a blank line. No line is wrapped, since editors and CI
/// read a finding from a single line.
std::string format_findings(std::span<const Finding> findings, bool colour = false);

/// "2 errors, 1 warning and 47 notes"; empty if there is nothing.
std::string count_by_severity(std::span<const Finding> findings);

/// The findings that are at least this severe, in their order.
std::vector<Finding> findings_from(Severity least, std::span<const Finding> findings);

}  // namespace perksim::cli
