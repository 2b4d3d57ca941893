#include <algorithm>

#include "cli/app/load.hpp"
#include "cli/commands/commands.hpp"

namespace perksim::cli {
namespace {

ExitCode run_demo(Invocation& invocation) {
  invocation.arguments.operands = {std::string(demo_operand)};
  return run_command().run(invocation);
}

}  // namespace

Command demo_command() {
  Command demo = run_command();
  demo.name = "demo";
  demo.summary = "simulate a small built-in game";
  demo.description =
      "Shows what perksim does, with no file of your own. It takes the options of run. Any other "
      "command reads the same game when given :demo in place of a file.";
  demo.operands = no_operands;
  std::erase_if(demo.options, [](const Option& option) {
    const std::array for_bare_files{as_option, at_option, where_option, field_option};
    return std::ranges::count(for_bare_files, option.name, &Option::name) > 0;
  });
  demo.examples = {{"perksim demo", "the five tricks on and off"},
                   {"perksim demo --output report.html", "the same with charts and cards"},
                   {"perksim demo --set pity=false", "the droughts that pity prevents"},
                   {"perksim play :demo", "pick the cards yourself"},
                   {"perksim show :demo --output game.json", "a copy to edit"}};
  demo.run = run_demo;
  return demo;
}

}  // namespace perksim::cli
