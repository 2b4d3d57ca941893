#include "cli/app/command.hpp"

#include "cli/app/options.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {

std::vector<Option> operator+(std::vector<Option> left, const std::vector<Option>& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

std::vector<Option> options_of(const Command& command) {
  if (command.formats.empty()) return command.options;
  return command.options + std::vector{format_option, output_option};
}

std::vector<std::string> choices_of(const Command& command, const Option& option) {
  std::vector<std::string> choices;
  if (option.name == format_option.name) {
    for (const Format format : command.formats) choices.emplace_back(name_of(format));
  } else if (!option.choices.empty()) {
    choices = split(option.choices, ',');
  }
  return choices;
}

}  // namespace perksim::cli
