#include <algorithm>

#include "cli/app/invocation.hpp"
#include "cli/commands/commands.hpp"
#include "cli/platform/embedded.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

struct Starter {
  std::string kind;
  std::string path;
};

/// A word with no dot or slash is a kind, so that `init pol` does not make a file of that name.
Starter starter_asked_for(const std::vector<std::string>& operands) {
  const std::vector<std::string> kinds{"pool", "tree", "both"};
  Starter starter;
  for (const std::string& word : operands) {
    const bool is_path = word == "-" || word.find_first_of("./\\") != std::string::npos;
    std::string& part = is_path ? starter.path : starter.kind;
    if (!part.empty()) {
      throw Error("init takes one kind and one file", "write it like: perksim init tree game.json");
    }
    part = is_path ? word : fold(word);
    if (!is_path && std::ranges::count(kinds, part) == 0) {
      throw Error("there is no starter " + in_quotes(word),
                  suggest(word, kinds) + "\nto name the file, add .json");
    }
  }
  return {starter.kind.empty() ? "both" : starter.kind,
          starter.path.empty() ? "design.json" : starter.path};
}

ExitCode run_init(Invocation& invocation) {
  const Starter starter = starter_asked_for(invocation.arguments.operands);
  const std::string_view text = embedded_file("data/starters/" + starter.kind + ".json");
  if (starter.path == "-") {
    invocation.output.write_text(text);
    return ExitCode::success;
  }
  if (!create_new_file(starter.path, text)) {
    throw Error(in_quotes(starter.path) + " exists, and init never overwrites a file",
                "name another, as in: perksim init " + starter.kind + " new-design.json");
  }
  print_message({{Paragraph{"Wrote " + starter.path + ". Put your own game into it, then:"},
                  CommandLine{"perksim run " + shell_word(starter.path)}}});
  return ExitCode::success;
}

}  // namespace

Command init_command() {
  return {
      .name = "init",
      .summary = "write a commented starter design",
      .description =
          "Writes a small design that runs as it is, with a comment on each rule. It never "
          "overwrites a file.",
      .operands = {"[pool|tree|both] [FILE]",
                   "what the design has (both), and the file to write (design.json; - prints it)",
                   0, 2},
      .examples = {{"perksim init", "upgrades and a skill tree, in design.json"},
                   {"perksim init tree talents.json", "only a skill tree"}},
      .run = run_init,
  };
}

}  // namespace perksim::cli
