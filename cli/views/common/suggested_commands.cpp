#include "cli/views/common/suggested_commands.hpp"

#include "cli/app/options.hpp"

namespace perksim::cli {

std::string design_command(std::string_view name, std::span<const std::string> design_words,
                           const Scenario& scenario, std::span<const std::string> options) {
  std::vector<std::string> words{std::string(name)};
  words.insert(words.end(), design_words.begin(), design_words.end());
  if (scenario.variant) add_option(words, variant_option.name, *scenario.variant);
  words.insert(words.end(), options.begin(), options.end());
  return shell_command(words);
}

std::string scenario_command(std::string_view name, std::span<const std::string> design_words,
                             const Scenario& scenario, std::uint64_t seed,
                             std::vector<std::string> options) {
  const auto add = [&](const Option& option, const std::string& value) {
    if (has_option(options, option.name)) return;
    options.insert(options.begin(), {std::string(option.name), value});
  };
  if (seed != SharedOptions().seed) add(seed_option, std::to_string(seed));
  if (scenario.setup.policy != scenario.design().policy) add(policy_option, scenario.policy());
  if (scenario.setup.tricks != scenario.design().tricks) add(scenario_option, scenario.id);
  return design_command(name, design_words, scenario, options);
}

}  // namespace perksim::cli
