#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/format.hpp"

// cli/app is what all commands share: reading the command line, loading a design, and sending the
// result to a terminal or a file. It knows no particular command and no view. A command is declared
// as the plain data below, and its parsing, help, man page, completions and "did you mean" all
// follow from that one declaration.

namespace perksim::cli {

enum class ExitCode : std::uint8_t {
  success = 0,
  problems_found = 1,  ///< lint errors, a failed expectation, a change
  failed = 2,          ///< the job could not be done; throw an Error rather than return this
};

struct Option {
  std::string_view name;   ///< "--runs"
  std::string_view value;  ///< what help calls its value, "N"; empty for a flag
  std::string_view help;
  bool repeatable = false;
  std::string_view choices;  ///< "upgrades,skills" if no other value is allowed
  /// It also takes the words that follow its value, up to the next option, as a shell makes them of
  /// `logs/*`. It must be repeatable.
  bool takes_several = false;

  /// The same option with another help text, for a command in which it means something narrower.
  constexpr Option with_help(std::string_view text) const {
    return {name, value, text, repeatable, choices, takes_several};
  }
};

/// The words of a command line that are not options.
struct Operands {
  std::string_view usage = "FILE...";
  std::string_view help =
      "the design's files or a game's folder; - is standard input and :demo the built-in demo";
  std::size_t least = 1;
  std::size_t most = std::numeric_limits<std::size_t>::max();
};

inline constexpr Operands no_operands{"", "", 0, 0};

struct Example {
  std::string_view line;     ///< "perksim run game.json --runs 1e6"
  std::string_view purpose;  ///< "narrower intervals"
};

struct Invocation;

struct Command {
  std::string_view name;
  std::string_view summary;      ///< for the list of commands: lower case, no full stop
  std::string_view description;  ///< sentences for its own help; a line break starts a paragraph
  Operands operands;
  std::vector<Option> options;
  /// The first is the default. With any, the command gets --format and --output.
  std::vector<Format> formats;
  std::vector<Example> examples;  ///< at least one
  ExitCode (*run)(Invocation& invocation) = nullptr;
};

/// Commands that the help lists together.
struct CommandGroup {
  std::string_view title;
  std::vector<Command> commands;
};

/// Joins lists of options: `std::vector{runs_option, seed_option} + design_options()`.
std::vector<Option> operator+(std::vector<Option> left, const std::vector<Option>& right);

/// The command's own options, then --format and --output.
std::vector<Option> options_of(const Command& command);
/// The only values that the option takes in this command; empty if it takes any.
std::vector<std::string> choices_of(const Command& command, const Option& option);

}  // namespace perksim::cli
