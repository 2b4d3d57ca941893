#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/app/output.hpp"
#include "sim/study/tune.hpp"

namespace perksim::cli {

/// What the suggested commands need.
struct TuneViewOptions {
  std::vector<std::string> design_words;
  Scenario scenario;
  std::uint64_t seed = 1;
};

/// In the output's format.
void write_tuning(Output& output, const Tuning& tuning, const TuneViewOptions& options);

}  // namespace perksim::cli
