#pragma once

#include "cli/app/arguments.hpp"
#include "cli/app/command.hpp"
#include "cli/app/options.hpp"
#include "cli/app/output.hpp"

namespace perksim::cli {

/// One use of a command, with its command line already checked.
struct Invocation {
  const Command& command;
  Arguments arguments;
  SharedOptions options;
  Output output;
};

/// Thrown to end a command that has already said why.
struct ExitRequest {
  ExitCode exit;
};

}  // namespace perksim::cli
