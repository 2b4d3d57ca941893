#pragma once

#include <span>
#include <string>

#include "cli/app/output.hpp"
#include "sim/study/check.hpp"

namespace perksim::cli {

/// The view of `check`: writes each expectation's verdict, and the details of those that did not
/// pass, in the output's format. `design_words` name the design in the commands that replay a
/// failure.
void write_check(Output& output, const CheckPlan& plan, std::span<const Judgement> judgements,
                 std::span<const std::string> design_words);

/// Says that an expectation was not judged at some levels, why, and what to do about it.
Text unjudged_levels_text(const UnjudgedLevels& unjudged);

}  // namespace perksim::cli
