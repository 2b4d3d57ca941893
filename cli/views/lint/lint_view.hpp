#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/formats/page.hpp"
#include "sim/base/finding.hpp"
#include "sim/base/json_value.hpp"
#include "sim/design/design.hpp"

// The view of `lint`: the findings as a summary, a table, JSON or GitHub annotations, and the
// explanations of --explain. The terminal's form of a finding is in cli/app/findings.hpp.

namespace perksim::cli {

/// A design and all that lint found in it.
struct LintedDesign {
  const Design& design;
  const std::vector<Finding>& findings;
};

/// How many findings there are of each level, and which options show more.
Page lint_summary(const LintedDesign& linted, bool shows_notes);
/// The summary, then a table of the findings that are shown.
Page lint_page(const LintedDesign& linted, std::span<const Finding> shown, bool shows_notes);
JsonValue lint_json(const LintedDesign& linted);
/// A workflow command for each finding.
std::string lint_annotations(std::span<const Finding> findings);

/// What one lint code means, and how to silence it.
Page explanation_page(const Code& code);
/// A row for each lint code.
Page code_table_page();
JsonValue explanation_json(std::span<const Code* const> codes);

}  // namespace perksim::cli
