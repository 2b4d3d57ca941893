#pragma once

#include "cli/app/arguments.hpp"
#include "cli/app/command.hpp"
#include "cli/app/options.hpp"
#include "cli/app/output.hpp"

namespace perksim::cli {

/// What a command's `run` function is given: its command line, already parsed and checked, and the
/// place to write its result.
struct Invocation {
  const Command& command;
  Arguments arguments;
  SharedOptions options;
  Output output;
};

/// Thrown to end a command that has already printed the reason.
struct ExitRequest {
  ExitCode exit;
};

}  // namespace perksim::cli
