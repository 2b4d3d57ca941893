#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/read/import/evidence/profile.hpp"

namespace perksim {

/// Why a column that was not read perhaps should have been, and how to have it read.
struct UnreadDoubt {
  std::string reason;  ///< completes "it was not read, but it"
  std::vector<std::string> hints;
  Severity severity = Severity::warning;
};

/// The doubt about a skipped column whose name or values suggest links. `meaning` is the likeliest
/// of its name, or null.
std::optional<UnreadDoubt> doubt_about_links(Evidence& evidence, const Column& column,
                                             const Meaning* meaning);

/// The doubt about a skipped column that holds entries itself: children, or so many that the rows
/// may be only groups.
std::optional<UnreadDoubt> doubt_about_inner_entries(Evidence& evidence, const Column& column);

/// Warns of each list beside a tree's entries whose items name pairs of them in some other form
/// than those that are read, such as `"dig->mine"`.
void check_lists_beside(const Evidence& evidence, std::vector<Finding>& findings);

/// Whether one of the unknown names in a column is one slip from an id.
bool has_misspelt_id(Evidence& evidence, const Profile& profile);

}  // namespace perksim
