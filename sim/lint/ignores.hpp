#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/design/design.hpp"

namespace perksim {

/// Removes the findings that the user has asked to ignore, in the design's `ignore` list or in
/// `extra` (from --ignore). An item is CODE or CODE:ID. An error is removed only by CODE:ID, and
/// only if it `can_be_accepted`; otherwise it stays and gets a hint that says why.
///
/// An unknown code in the design's list becomes a finding. One in `extra` throws an Error.
void apply_ignores(std::vector<Finding>& findings, const Design& design,
                   std::span<const std::string> extra);

/// Whether an error with this code can be ignored for one id, as a user may for unfinished content.
bool can_be_accepted(const Code& code);

}  // namespace perksim
