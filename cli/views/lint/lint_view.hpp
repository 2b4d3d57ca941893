#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/formats/page.hpp"
#include "sim/base/finding.hpp"
#include "sim/base/json_value.hpp"
#include "sim/design/design.hpp"

namespace perksim::cli {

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

Page explanation_page(const Code& code);
Page code_table_page();
JsonValue explanation_json(std::span<const Code* const> codes);

}  // namespace perksim::cli
