#include <algorithm>
#include <filesystem>

#include "cli/app/findings.hpp"
#include "cli/app/invocation.hpp"
#include "cli/app/load.hpp"
#include "cli/commands/commands.hpp"
#include "cli/platform/embedded.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/pin.hpp"

namespace perksim::cli {
namespace {

constexpr Option from_option{"--from", "PATH",
                             "a game's own file or folder, for the design to import", true};

struct Starter {
  std::string kind;
  std::string path;
  bool is_kind_given = false;
};

/// A word with no dot or slash is a kind, so that `init pol` does not make a file of that name.
Starter starter_asked_for(const std::vector<std::string>& operands) {
  const std::vector<std::string> kinds{"pool", "tree", "both"};
  Starter starter;
  for (const std::string& word : operands) {
    const bool is_path = word == "-" || word.find_first_of("./\\") != std::string::npos;
    std::string& part = is_path ? starter.path : starter.kind;
    if (!part.empty()) {
      throw Error("init takes one kind and one file",
                  "write it like: perksim init tree game.json\nto import many files, name their "
                  "folder after --from");
    }
    part = is_path ? word : fold(word);
    if (!is_path && std::ranges::count(kinds, part) == 0) {
      throw Error("there is no starter " + in_quotes(word),
                  suggest(word, kinds) + "\nto name the file, add .json");
    }
  }
  return {starter.kind.empty() ? "both" : starter.kind,
          starter.path.empty() ? "design.json" : starter.path, !starter.kind.empty()};
}

std::string unused_design_name() {
  std::string name = "new-design.json";
  std::error_code unreadable;
  for (int number = 2; std::filesystem::exists(name, unreadable); ++number) {
    name = "new-design-" + std::to_string(number) + ".json";
  }
  return name;
}

/// Writes the file, or prints the text for `-`. Returns whether it wrote a file.
bool save_design(Invocation& invocation, const Starter& starter, std::string_view text) {
  if (starter.path == "-") {
    invocation.output.write_text(text);
    return false;
  }
  if (create_new_file(starter.path, text)) return true;
  std::vector<std::string> words = invocation.arguments.words(invocation.command.options);
  if (words.empty()) words.push_back(starter.kind);
  words.insert(words.begin(), "init");
  words.push_back(unused_design_name());
  throw Error(in_quotes(starter.path) + " exists, and init never overwrites a file",
              "name another, as in: " + shell_command(words));
}

ExitCode init_from_files(Invocation& invocation, const Starter& starter) {
  const std::vector<std::string> paths = invocation.arguments.values(from_option);
  if (starter.is_kind_given) {
    throw Error("init takes either a kind of starter or --from",
                "to say what the file holds, add --as upgrades or --as skills");
  }
  if (std::ranges::count(paths, "-") + std::ranges::count(paths, demo_operand) > 0) {
    throw Error("--from needs a file, which the design will import",
                "`perksim show FILE --format json` writes a design with a copy of the entries");
  }
  // The design is read back before it is saved, and its imports start from its folder.
  if (const std::string folder = folder_of(starter.path);
      !folder.empty() && !DiskStorage().is_folder(folder)) {
    throw Error(
        "cannot write " + in_quotes(starter.path) + ": there is no folder " + in_quotes(folder),
        "create its folder first");
  }
  const PinnedDesign pinned = pin_reading(DiskStorage(), paths, invocation.options.read,
                                          starter.path == "-" ? "./-" : starter.path);
  print_guesses(pinned.guessed);
  const std::vector<Finding> findings =
      findings_from(Severity::warning, resolve(pinned.guessed).findings);
  write_stream(Stream::err, format_findings(findings, screen_of(Stream::err).colour));
  if (pinned.text.empty()) return ExitCode::problems_found;
  if (save_design(invocation, starter, pinned.text)) {
    const char* advice =
        findings.empty() ? "" : " Check what is reported above: the design keeps this reading.";
    print_message({{Paragraph{"Wrote " + starter.path + "." + advice + " Add your rules, then:"},
                    CommandLine{"perksim lint " + shell_word(path_operand(starter.path))}}});
  }
  return ExitCode::success;
}

ExitCode run_init(Invocation& invocation) {
  const Starter starter = starter_asked_for(invocation.arguments.operands);
  if (invocation.arguments.has(from_option)) return init_from_files(invocation, starter);
  if (!invocation.arguments.given.empty()) {
    throw Error(
        std::string(invocation.arguments.given[0].first) + " says how to read a game's file",
        "name that file with --from");
  }
  if (save_design(invocation, starter, embedded_file("data/starters/" + starter.kind + ".json"))) {
    print_message({{Paragraph{"Wrote " + starter.path + ". Put your own game into it, then:"},
                    CommandLine{"perksim run " + shell_word(path_operand(starter.path))}}});
  }
  return ExitCode::success;
}

}  // namespace

Command init_command() {
  return {
      .name = "init",
      .summary = "write a starter design, or one for your game's own files",
      .description =
          "Writes a small design that runs as it is, with a comment on each rule. It never "
          "overwrites a file.\nWith --from, the design imports your game's own file or folder and "
          "states how "
          "each field is read, so that later results do not rest on a guess.",
      .operands = {"[pool|tree|both] [FILE]",
                   "what the design has (both), and the file to write (design.json; - prints it)",
                   0},
      .options = {from_option, as_option, at_option, where_option, field_option},
      .examples = {{"perksim init", "upgrades and a skill tree, in design.json"},
                   {"perksim init tree talents.json", "only a skill tree"},
                   {"perksim init --from .", "a design that imports what your game's folder holds"},
                   {"perksim init --from skills.csv", "a design that imports one file"}},
      .run = run_init,
  };
}

}  // namespace perksim::cli
