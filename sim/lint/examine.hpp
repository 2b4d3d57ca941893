#pragma once

#include <vector>

#include "sim/lint/context.hpp"
#include "sim/lint/lint.hpp"

namespace perksim {

enum class CheckDepth : std::uint8_t {
  stopping_only,  ///< only the checks that can stop a simulation, and no lists of what is closed
                  ///< off
  full,
};

/// The reader's findings and lint's, in no order and with nothing ignored. `resolved` is what
/// `resolve` made of the draft with these options.
std::vector<Finding> run_checks(const Draft& draft, const Resolution& resolved,
                                const LintOptions& options, CheckDepth depth = CheckDepth::full);

}  // namespace perksim
