#pragma once

#include <span>

#include "sim/lint/inquiry.hpp"

namespace perksim {

/// Mends the faults one by one in a flow that they hold back, and lists under each what opens then,
/// provided that the verdict is proved of it. What waits for two faults goes under the later one.
void list_what_they_close(Inquiry& inquiry, std::span<Finding* const> findings, Flow flow,
                          Verdict verdict, const Flow::Admit& admit);

}  // namespace perksim
