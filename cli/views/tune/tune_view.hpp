#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/app/output.hpp"
#include "sim/study/tune.hpp"

namespace perksim::cli {

/// What the view needs in order to say who played, and to suggest commands.
struct TuneViewOptions {
  std::vector<std::string> design_words;
  Scenario scenario;
  std::uint64_t seed = 1;
  TunedPlayer player;
  std::vector<std::string> command_words;  ///< repeat this command
};

/// The view of `tune`: writes the value that the search found, how well fresh runs confirm it and
/// which values were tried, in the output's format.
void write_tuning(Output& output, const Tuning& tuning, const TuneViewOptions& options);

}  // namespace perksim::cli
