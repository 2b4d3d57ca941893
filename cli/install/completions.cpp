#include "cli/install/completions.hpp"

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

std::vector<Option> options_with_help(const Command& command) {
  return options_of(command) + std::vector<Option>{{"--help", "", "explain this command"}};
}

bool takes_file(const Option& option) { return option.value == "FILE" || option.takes_several; }

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// Where this offers nothing, bash falls back on file names.
constexpr std::string_view bash_template = R"(_perksim() {{
  local word=$2 before=$3 words=
  if ((COMP_CWORD == 1)); then
    words='{names} --help --version'
  else
    case ${{COMP_WORDS[1]}}:$before:$word in
{cases}    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _perksim perksim
)";

std::string bash_cases(const Command& command) {
  std::string cases;
  std::vector<std::string> names;
  for (const Option& option : options_with_help(command)) {
    names.emplace_back(option.name);
    if (const auto choices = choices_of(command, option); !choices.empty()) {
      cases += fmt::format("      {}:{}:*) words='{}' ;;\n", command.name, option.name,
                           join(choices, " "));
    }
  }
  return cases + fmt::format("      {}:*:-*) words='{}' ;;\n", command.name, join(names, " "));
}

constexpr std::string_view zsh_template = R"(#compdef perksim
local -a subcommands=(
{names})
if ((CURRENT == 2)); then
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{cases}esac
)";

std::string zsh_option(const Command& command, const Option& option) {
  const bool has_value = !option.value.empty();
  std::string spec = fmt::format("{}{}{}[{}]", option.repeatable ? "*" : "", option.name,
                                 has_value ? "=" : "", with_backslashes(option.help, "\\[]:"));
  if (!has_value) return spec;
  const auto choices = choices_of(command, option);
  const std::string action = !choices.empty()     ? "(" + join(choices, " ") + ")"
                             : takes_file(option) ? "_files"
                                                  : " ";
  return fmt::format("{}:{}:{}", spec, with_backslashes(option.value, ":"), action);
}

std::string fish_quoted(std::string_view text) { return "'" + with_backslashes(text, "\\'") + "'"; }

std::string fish_option(const Command& command, const Option& option) {
  std::string line = fmt::format("-l {} -d {}", option.name.substr(2), fish_quoted(option.help));
  if (!option.value.empty()) line += takes_file(option) ? " -r" : " -x";
  const auto choices = choices_of(command, option);
  return choices.empty() ? line : line + " -a " + fish_quoted(join(choices, " "));
}

}  // namespace

std::string bash_completion(std::span<const Command> commands) {
  std::vector<std::string> names;
  std::string cases;
  for (const Command& command : commands) {
    names.emplace_back(command.name);
    cases += bash_cases(command);
  }
  return fmt::format(bash_template, fmt::arg("names", join(names, " ")), fmt::arg("cases", cases));
}

std::string zsh_completion(std::span<const Command> commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += "  " + shell_word(fmt::format("{}:{}", command.name, command.summary)) + "\n";
    cases += fmt::format("  {}) _arguments -S", command.name);
    for (const Option& option : options_with_help(command)) {
      cases += " \\\n    " + shell_word(zsh_option(command, option));
    }
    cases += command.operands.most > 0 ? " '*:file:_files' ;;\n" : " ;;\n";
  }
  return fmt::format(zsh_template, fmt::arg("names", names), fmt::arg("cases", cases));
}

std::string fish_completion(std::span<const Command> commands) {
  std::string script;
  for (const Command& command : commands) {
    script += fmt::format("complete -c perksim -n __fish_use_subcommand -f -a {} -d {}\n",
                          command.name, fish_quoted(command.summary));
    for (const Option& option : options_with_help(command)) {
      script += fmt::format("complete -c perksim -n '__fish_seen_subcommand_from {}' {}\n",
                            command.name, fish_option(command, option));
    }
  }
  return script;
}

}  // namespace perksim::cli
