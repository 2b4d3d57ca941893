#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/read/draft.hpp"

namespace perksim {

struct LintOptions {
  std::optional<std::string> variant;
  std::vector<Override> overrides;
  std::vector<std::string> ignore;  ///< CODE or CODE:ID, on top of the design's own `ignore`
};

/// The design and every finding that is not ignored, the reader's too, in file order. Throws an
/// Error where `resolve` does, and for an item of `options.ignore` that names no code.
Resolution lint(const Draft& draft, const LintOptions& options = {});

struct LintedVariant {
  std::string name;
  std::vector<Finding> findings;
};

/// Each finding once, in file order. One that some of the variants lack names those that have it.
std::vector<Finding> join_findings(std::vector<LintedVariant> variants, const Design& design);

/// Any error but `exclusion-conflict` and `unreachable`, which only leave some content unused.
bool stops_simulation(const Finding& finding);
bool stops_simulation(std::span<const Finding> findings);

/// Those of `lint`'s findings that stop a simulation, at a fraction of its cost. `resolved` is what
/// `resolve` made of the draft with these options.
std::vector<Finding> stopping_errors(const Draft& draft, const Resolution& resolved,
                                     const LintOptions& options = {});

/// The reader's codes and lint's own: errors, then warnings, then notes.
std::span<const Code* const> all_codes();
/// Throws an Error with the nearest name if there is no such code.
const Code& code_named(std::string_view name);

/// "error", "warning" or "note".
std::string_view severity_name(Severity severity);

}  // namespace perksim
