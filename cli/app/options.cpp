#include "cli/app/options.hpp"

#include <limits>

#include <fmt/core.h>

#include "cli/app/output.hpp"
#include "cli/platform/platform.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim::cli {
namespace {

constexpr unsigned most_threads = 1024;

std::vector<std::string> checked_assignments(const Arguments& arguments, const Option& option) {
  auto texts = arguments.values(option);
  for (const auto& text : texts) split_assignment(option, text);
  return texts;
}

/// In an entry's `changes` "+1" means one more, so a user may well expect that here.
void note_plus_sign(const Override& set) {
  const bool is_change = set.path.find("changes") != std::string::npos;
  if (is_change || !set.value.starts_with('+') || !parse_number(set.value.substr(1))) return;
  print_note(
      fmt::format("--set makes {} {}, and does not add to it; only an entry's \"changes\" add",
                  set.path, set.value.substr(1)));
}

}  // namespace

std::vector<Option> design_options() {
  return {set_option, as_option, at_option, where_option, field_option};
}

std::vector<Option> simulation_options() {
  return {runs_option, seed_option, threads_option, scenario_option, policy_option, variant_option};
}

Override split_assignment(const Option& option, const std::string& text) {
  const std::size_t equals = text.find('=');
  const std::string name(trim(std::string_view(text).substr(0, equals)));
  if (equals == std::string::npos || name.empty()) {
    throw Error(fmt::format("{} cannot be {}", option.name, in_quotes(text)),
                fmt::format("write {} {}, with no space around the =", option.name, option.value));
  }
  return {name, text.substr(equals + 1)};
}

SharedOptions shared_options(const Arguments& arguments) {
  SharedOptions options;
  options.runs = arguments.whole(runs_option, 1, limits::runs).value_or(options.runs);
  options.seed = arguments.whole(seed_option, 0, std::numeric_limits<std::uint64_t>::max())
                     .value_or(options.seed);
  options.threads = static_cast<unsigned>(
      arguments.whole(threads_option, 1, most_threads).value_or(available_cores()));
  options.scenarios = arguments.list(scenario_option);
  options.policies = arguments.list(policy_option);
  options.variants = arguments.list(variant_option);
  for (const auto& text : arguments.values(set_option)) {
    options.overrides.push_back(split_assignment(set_option, text));
    note_plus_sign(options.overrides.back());
  }
  options.metrics = arguments.list(metric_option);
  options.read.as = arguments.value(as_option).value_or("");
  options.read.at = arguments.value(at_option).value_or("");
  options.read.where = checked_assignments(arguments, where_option);
  options.read.fields = checked_assignments(arguments, field_option);
  return options;
}

}  // namespace perksim::cli
