#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/design/design.hpp"

namespace perksim {

/// Drops what the design's `ignore` and the extra items, each CODE or CODE:ID, silence or accept.
/// An unknown code is a finding in the design's list, and throws an Error among the extra items.
void apply_ignores(std::vector<Finding>& findings, const Design& design,
                   std::span<const std::string> extra);

/// Whether an error of this code can be accepted for one id.
bool can_be_accepted(const Code& code);

}  // namespace perksim
