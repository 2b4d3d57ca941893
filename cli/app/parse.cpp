#include "cli/app/parse.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "cli/platform/platform.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

std::string see_help(const Command& command) {
  return fmt::format("see: perksim {} --help", command.name);
}

Error missing_value(const Option& option) {
  return Error(fmt::format("{} needs a value", option.name),
               fmt::format("{} {}: {}", option.name, option.value, option.help));
}

Error unknown_option(const Command& command, const std::string& word) {
  const std::string typed = word.substr(0, word.find('='));
  std::vector<std::string> names{"--help"};
  for (const auto& option : options_of(command)) names.emplace_back(option.name);
  auto meant = nearest(typed, names);
  for (const auto& name : names) {  // a name cut short, or a letter that stands for it
    if (!meant && !fold(typed).empty() && fold(name).starts_with(fold(typed))) meant = name;
  }
  return Error(fmt::format("{} has no option {}", command.name, in_quotes(typed)),
               meant ? "did you mean " + in_quotes(*meant) + "?" : see_help(command));
}

/// Checks an option's value, and gives a choice its usual spelling. A value that looks like another
/// option must be joined to its own with `=`.
std::string checked_value(const Command& command, const Option& option, const std::string& value,
                          std::span<const std::string> words) {
  if (option.value.empty()) {
    if (value.empty() || value == "true") return {};
    throw Error(fmt::format("{} takes no value", option.name), "give it alone, or leave it out");
  }
  const bool is_joined = std::ranges::count(words, fmt::format("{}={}", option.name, value)) > 0;
  if (value.empty() || (value.starts_with("--") && !is_joined)) throw missing_value(option);
  const auto choices = choices_of(command, option);
  if (choices.empty()) return value;
  const auto choice = std::ranges::find(choices, fold(value), fold);
  if (choice != choices.end()) return *choice;
  throw Error(fmt::format("{} of {} cannot be {}", option.name, command.name, in_quotes(value)),
              suggest(value, choices));
}

std::vector<std::string> checked_operands(const Command& command,
                                          const std::vector<std::string>& rest) {
  std::vector<std::string> operands;
  bool options_ended = false;
  for (const auto& word : rest) {
    if (!options_ended && word == "--") {
      options_ended = true;
    } else if (!options_ended && word.size() > 1 && word[0] == '-') {
      throw unknown_option(command, word);
    } else {
      std::ranges::move(with_wildcards_expanded(word), std::back_inserter(operands));
    }
  }
  const Operands& wanted = command.operands;
  if (operands.size() > wanted.most) {
    throw Error(fmt::format("{} does not take the argument {}", command.name,
                            in_quotes(operands[wanted.most])),
                see_help(command));
  }
  if (operands.size() < wanted.least) {
    throw Error(fmt::format("{} needs {}", command.name, wanted.usage),
                fmt::format("{}\nfor example: {}", wanted.help, command.examples.front().line));
  }
  return operands;
}

void declare(CLI::App& app, const Option& option) {
  const std::string name(option.name);
  if (option.value.empty()) {
    app.add_flag(name);
  } else {
    // Without this a repeatable option would swallow the file names after it.
    app.add_option(name)->allow_extra_args(false)->take_all();
  }
}

/// Makes `--log a --log b` of `--log a b`, for each option that takes several values.
std::vector<std::string> with_one_value_each(std::span<const Option> options,
                                             std::span<const std::string> words) {
  std::vector<std::string> spelled_out;
  std::string open;  // the option that would take the next word
  const auto options_end = std::ranges::find(words, "--");
  for (auto word = words.begin(); word != options_end; ++word) {
    if (word->size() > 1 && word->starts_with('-')) {
      const auto option =
          std::ranges::find(options, word->substr(0, word->find('=')), &Option::name);
      open = option != options.end() && option->takes_several ? option->name : "";
    } else if (!open.empty() && spelled_out.back() != open) {
      spelled_out.push_back(open);
    }
    spelled_out.push_back(*word);
  }
  spelled_out.insert(spelled_out.end(), options_end, words.end());
  return spelled_out;
}

}  // namespace

Arguments parse_arguments(const Command& command, std::span<const std::string> typed) {
  const std::vector<Option> options = options_of(command);
  const std::vector<std::string> words = with_one_value_each(options, typed);
  CLI::App app;
  app.set_help_flag();
  app.allow_extras()->allow_windows_style_options(false);
  for (const auto& option : options) {
    declare(app, option);
    // For an option that ends the line CLI11 has a message of its own, and after "--name=" it would
    // take the next word as the value.
    const bool ends_line = !words.empty() && words.back() == option.name;
    const bool is_blank = std::ranges::count(words, std::string(option.name) + "=") > 0;
    if (!option.value.empty() && (ends_line || is_blank)) throw missing_value(option);
  }
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    throw Error(error.what(), see_help(command));
  }

  Arguments arguments{.operands = checked_operands(command, app.remaining())};
  std::map<std::string_view, std::size_t> times_seen;
  for (const CLI::Option* parsed : app.parse_order()) {
    const Option& option = *std::ranges::find(options, parsed->get_name(), &Option::name);
    const std::size_t time = times_seen[option.name]++;
    if (time > 0 && !option.repeatable && !option.value.empty()) {
      throw Error(fmt::format("{} is given twice", option.name), "keep one of them");
    }
    arguments.given.emplace_back(option.name,
                                 checked_value(command, option, parsed->results().at(time), words));
  }
  return arguments;
}

}  // namespace perksim::cli
