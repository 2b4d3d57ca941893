#include "cli/app/program.hpp"
#include "cli/commands/commands.hpp"
#include "cli/platform/platform.hpp"

int main(int argc, char** argv) {
  using namespace perksim::cli;
  prepare_process();
  return static_cast<int>(run_program(all_commands(), command_line(argc, argv)));
}
