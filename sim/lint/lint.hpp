#pragma once

// sim/lint finds the problems of a design without playing it, such as cycles, entries that can
// never be owned and pools that are too small. sim/reach does the graph work; this folder decides
// what to ask and words the answers. Three rules constrain every check:
//
// - No false alarms. Lint says that something cannot be reached only if it has proved that, for a
//   player with perfect luck and in every variant. A search that runs out of steps leaves a note.
// - One mistake gives one finding. What it blocks is listed under it, and a value that could not be
//   read silences the checks that depend on it.
// - The time grows about linearly with the design, and findings are the same on every machine.
//
// codes.hpp declares what can be reported, checks.hpp lists the families of checks, and checks/ has
// a file for each family.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/lint/codes.hpp"
#include "sim/read/draft.hpp"

namespace perksim {

struct LintOptions {
  std::optional<std::string> variant;
  std::vector<Override> overrides;
  std::vector<std::string> ignore;  ///< CODE or CODE:ID, on top of the design's own `ignore`
};

/// Resolves the draft and checks it. Returns the design and every finding that is not ignored, the
/// reader's too, in file order. Throws an Error where `resolve` does, and for an item of
/// `options.ignore` that names no code.
Resolution lint(const Draft& draft, const LintOptions& options = {});

struct LintedVariant {
  std::string name;
  std::vector<Finding> findings;
};

/// Merges the findings of several variants into one list in file order, without repeats. A finding
/// that only some of the variants have gets a hint that names them.
std::vector<Finding> join_findings(std::vector<LintedVariant> variants, const Design& design);

/// True for any error that is not in `codes::non_stopping_errors`.
bool stops_simulation(const Finding& finding);
bool stops_simulation(std::span<const Finding> findings);

/// Those of `lint`'s findings that stop a simulation. It is much faster than `lint` when there are
/// none. `resolved` is what `resolve` made of the draft with these options.
std::vector<Finding> stopping_errors(const Draft& draft, const Resolution& resolved,
                                     const LintOptions& options = {});

}  // namespace perksim
