#include "cli/app/program.hpp"

#include <algorithm>
#include <new>

#include <fmt/format.h>

#include "cli/app/help.hpp"
#include "cli/app/invocation.hpp"
#include "cli/app/parse.hpp"
#include "cli/app/version.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

const Command& command_named(std::span<const CommandGroup> groups, const std::string& name) {
  std::vector<std::string> names;
  for (const auto& group : groups) {
    for (const auto& command : group.commands) {
      if (command.name == name) return command;
      names.emplace_back(command.name);
    }
  }
  std::string hint = suggest(name, names);
  if (name.starts_with('-') || fold(name) == "version") {
    const auto meant = nearest(name, std::vector<std::string>{"--help", "--version"});
    hint = meant ? "did you mean " + in_quotes(*meant) + "?"
                 : "the command comes first, then its options; see: perksim --help";
  } else if (name.find_first_of("./") != std::string::npos) {
    hint = "to simulate that file: " + shell_command(std::vector<std::string>{"run", name});
  }
  throw Error("there is no command " + in_quotes(name), hint);
}

ExitCode print_help(const Page& page) {
  write_stream(Stream::out, to_terminal(page, screen_of(Stream::out)));
  return ExitCode::success;
}

ExitCode run_command_line(std::span<const CommandGroup> groups,
                          std::span<const std::string> words) {
  if (words.empty()) {
    print_message(program_help(groups));
    return ExitCode::failed;
  }
  if (words[0] == "--version") {
    write_stream(Stream::out, fmt::format("perksim {}\n", program_version()));
    return ExitCode::success;
  }
  if (asks_for_help(words[0]) || words[0] == "help") {
    const bool names_command = words.size() > 1 && !asks_for_help(words[1]);
    return print_help(names_command ? command_help(command_named(groups, words[1]))
                                    : program_help(groups));
  }
  const Command& command = command_named(groups, words[0]);
  if (std::any_of(words.begin(), std::ranges::find(words, "--"), asks_for_help)) {
    return print_help(command_help(command));
  }
  const Arguments arguments = parse_arguments(command, words.subspan(1));
  Invocation invocation{command, arguments, shared_options(arguments), Output(command, arguments)};
  const ExitCode exit = command.run(invocation);
  invocation.output.finish();
  return exit;
}

/// The lines are not wrapped, so that a command in the hint can be pasted.
void print_error(std::string_view problem, std::string_view hint) {
  Preformatted block{{Text("error: ", Style::bad) + Text(problem)}};
  for (const auto& line : split(hint, '\n')) {
    if (!line.empty()) block.lines.emplace_back("  " + line);
  }
  print_message({{block}});
}

}  // namespace

ExitCode run_program(std::span<const CommandGroup> groups, std::span<const std::string> words) {
  try {
    return run_command_line(groups, words);
  } catch (const ExitRequest& stop) {
    return stop.exit;
  } catch (const Error& error) {
    print_error(error.what(), error.hint());
  } catch (const std::bad_alloc&) {
    print_error("out of memory", "try fewer scenarios, or fewer --threads");
  } catch (const std::exception& error) {
    print_error(error.what(),
                "this should not happen; please report it with the command and files");
  }
  return ExitCode::failed;
}

}  // namespace perksim::cli
