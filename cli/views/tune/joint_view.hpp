#pragma once

#include "cli/views/tune/tune_parts.hpp"
#include "sim/tune/joint_tuning.hpp"

namespace perksim::cli {

/// The view of `tune` with several rules or targets: writes the setting and what it gives on fresh
/// runs or, if it misses, which targets stand in the way.
void write_joint_tuning(Output& output, const JointTuning& tuning, const TuneViewOptions& options);

}  // namespace perksim::cli
