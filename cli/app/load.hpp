#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/app/invocation.hpp"
#include "sim/base/finding.hpp"
#include "sim/read/draft.hpp"
#include "sim/run/scenario.hpp"

// The steps from a command line to scenarios that are safe to simulate: read the files into a
// Draft, apply the variants and --set, lint each result, and pair it with tricks and players.

namespace perksim::cli {

/// The operand that stands for the built-in demo.
inline constexpr std::string_view demo_operand = ":demo";

/// Reads the files as --as, --at, --where and --field say, prints what was guessed, and makes sure
/// that --output is none of them.
Draft load_draft(const Invocation& invocation, std::span<const std::string> paths);
/// The same for a file that has been read already.
Draft load_draft(const Invocation& invocation, const std::string& path, std::string bytes);
/// The same for all the operands.
Draft load_draft(const Invocation& invocation);

/// Returns a file's bytes, but throws UnwantedFile for one of perksim's own results. That describes
/// its design, and the reader would take the description for another game.
std::string unless_result(const std::string& path, std::string bytes);

/// Prints the errors among the findings on standard error, and returns them.
std::vector<Finding> print_errors(std::span<const Finding> findings);
/// Prints them, and throws ExitRequest if one of them makes the design unsafe to simulate.
void print_errors_or_stop(std::span<const Finding> findings);
/// Throws an Error that shows the --set to fill in if the design's rarities have no odds.
void require_odds(const Invocation& invocation, const Design& design);

struct LoadedDesign {
  std::shared_ptr<const Design> design;  ///< with a variant applied only if there is just one
  std::vector<ResolvedVariant> resolved_variants;  ///< one for each of --variant; at least one
  std::vector<Finding> findings;                   ///< all of lint's, over all variants
  std::string lint_faults;  ///< "1 error and 2 warnings"; empty if there are none
};

/// Applies --variant and --set, and lints each outcome. `ignore` is as in LintOptions.
LoadedDesign lint_design(const Invocation& invocation, const Draft& draft,
                         const std::vector<std::string>& ignore = {});
/// The same, then `print_errors_or_stop`; only this one fills in `lint_faults`.
LoadedDesign load_design(const Invocation& invocation, const Draft& draft);
/// What --scenario and --policy ask for in each variant, after `require_odds`.
std::vector<Scenario> load_scenarios(const Invocation& invocation, const LoadedDesign& loaded);
/// The one scenario. Throws an Error if there are several.
Scenario only_scenario(const Invocation& invocation, std::span<const Scenario> scenarios);
/// All of the above, for a command that plays one scenario.
Scenario load_one_scenario(const Invocation& invocation);

/// The command's name, its operands and those of `options` that were given, for suggesting that it
/// be run again.
std::vector<std::string> words_to_repeat(const Invocation& invocation,
                                         std::span<const Option> options);
/// The operands, --set, --as, --at, --where and --field: how a suggested command names this design.
std::vector<std::string> design_words(const Arguments& arguments);

/// Says what was guessed or skipped, on standard error.
void print_guesses(const Draft& draft);

}  // namespace perksim::cli
