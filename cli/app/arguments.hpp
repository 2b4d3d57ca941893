#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/app/command.hpp"
#include "sim/base/command_words.hpp"

namespace perksim::cli {

/// What was typed after a command's name. Options are told apart by name. A value that does not
/// fit throws an Error that names the option.
struct Arguments {
  std::vector<std::string> operands;
  std::vector<std::pair<std::string_view, std::string>> given;  ///< option and value, in order

  bool has(const Option& option) const { return value(option).has_value(); }
  std::optional<std::string> value(const Option& option) const;
  /// Its value for each time that it was given.
  std::vector<std::string> values(const Option& option) const;
  /// The items of all its values, split at commas.
  std::vector<std::string> list(const Option& option) const;
  /// A whole number within bounds. `1e6` and `1_000_000` work; nothing is rounded or wrapped
  /// around.
  std::optional<std::uint64_t> whole(const Option& option, std::uint64_t least,
                                     std::uint64_t most) const;
  /// A number from 0 to 1, written as `0.02` or `2%`.
  std::optional<double> fraction(const Option& option) const;
  /// Those of the options that were given, as words for another command line.
  std::vector<std::string> words(std::span<const Option> options) const;
};

/// Reads a number as `Arguments::whole` does; empty for any other text, and past 64 bits.
std::optional<std::uint64_t> parse_whole_number(std::string_view text);

/// As `add_option`, for a list. If a name holds a comma, each gets the option to itself.
void add_list_option(std::vector<std::string>& words, std::string_view name,
                     std::span<const std::string> items);
/// Whether the words of a command line hold the option.
bool has_option(std::span<const std::string> words, std::string_view name);
/// Takes an option that has a value out of such words, as often as it is there.
void erase_option(std::vector<std::string>& words, std::string_view name);

/// A command line to suggest: "perksim" and the words, quoted for a shell.
std::string shell_command(std::span<const std::string> words);

}  // namespace perksim::cli
