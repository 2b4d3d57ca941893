#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/app/arguments.hpp"
#include "cli/app/command.hpp"
#include "sim/read/draft.hpp"

// The options that several commands share. Each command lists those that it accepts.

namespace perksim::cli {

inline constexpr Option runs_option{"--runs", "N",
                                    "runs to play in each scenario (10000); 1e6 works"};
inline constexpr Option seed_option{"--seed", "S", "the random seed: any 64-bit number (1)"};
inline constexpr Option threads_option{"--threads", "N",
                                       "cores to use (all); it never changes a result"};
inline constexpr Option scenario_option{
    "--scenario", "LIST",
    "which tricks are on: designed (the default), plain, without:TRICK, only:TRICK or matrix",
    true};
inline constexpr Option policy_option{
    "--policy", "LIST",
    "the player: random, synergy, greedy, build:ID or player:NAME; build:each and player:each are "
    "all of them (the design's own)",
    true};
inline constexpr Option variant_option{
    "--variant", "LIST", "variants of the design by name, or each for all of them", true};
inline constexpr Option set_option{"--set", "PATH=VALUE",
                                   "change the design for this command, as in pity.step=2", true};
inline constexpr Option metric_option{"--metric", "GLOB",
                                      "show only these metrics, as in 'rarity.*'", true};
inline constexpr Option expect_option{"--expect", "THAT",
                                      "one more expectation, as in 'rare_offer_rate >= 15%'", true};
inline constexpr Option all_option{"--all", "",
                                   "list every upgrade and skill, not only the extremes"};
inline constexpr Option strict_verdict_option{"--strict", "", "also exit 1 if a verdict is unsure"};
inline constexpr Option format_option{"--format", "F", "how to write the result"};
inline constexpr Option output_option{"--output", "FILE",
                                      "write to a file; its extension implies the format"};
inline constexpr Option as_option{"--as", "KIND", "what a game's own file holds", false,
                                  "upgrades,skills"};
inline constexpr Option at_option{"--at", "PATH",
                                  "where the entries are: a dotted path or a sheet; for a folder, "
                                  "with:FIELD means the files that have that field"};
inline constexpr Option where_option{"--where", "FIELD=A,B", "keep only the rows that match", true};
inline constexpr Option field_option{"--field", "FIELD=COLUMN",
                                     "read a field from this column, as in requires=parent", true};

// For a command that plays a single scenario.
inline constexpr Option one_scenario_option{
    scenario_option.name, "NAME",
    "which tricks are on: designed (the default), plain, without:TRICK or only:TRICK"};
inline constexpr Option one_policy_option{
    policy_option.name, "NAME",
    "the player: random, synergy, greedy, build:ID or player:NAME (the design's own)"};
inline constexpr Option one_variant_option{variant_option.name, "NAME", "a variant of the design"};

/// For every command that reads a design: --set, --as, --at, --where and --field.
std::vector<Option> design_options();
/// For one that also plays it many times: --runs, --seed, --threads, --scenario, --policy and
/// --variant.
std::vector<Option> simulation_options();

/// The shared options, checked, with the defaults for those that were not given.
struct SharedOptions {
  std::uint64_t runs = 10'000;
  std::uint64_t seed = 1;
  unsigned threads = 1;
  std::vector<std::string> scenarios;
  /// These two are not yet split at commas, as only the design tells which are part of a name.
  std::vector<std::string> policies;
  std::vector<std::string> variants;
  std::vector<Override> overrides;
  std::vector<std::string> metrics;  ///< globs
  ReadOptions read;
};

SharedOptions shared_options(const Arguments& arguments);

/// The items of a list of metrics or globs. A comma inside the id in a metric's name stays there.
std::vector<std::string> metric_globs(const Arguments& arguments, const Option& option);
/// The expectations of --expect. The object form is read as a design's own would be, so that it
/// gets the same checks.
std::vector<WrittenExpectation> typed_expectations(const Arguments& arguments);

/// The two sides of an option's NAME=VALUE; throws an Error if it is not of that form.
Override split_assignment(const Option& option, const std::string& text);

}  // namespace perksim::cli
