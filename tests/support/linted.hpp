#pragma once

#include <string>
#include <string_view>

#include "sim/lint/lint.hpp"

namespace perksim {

// Helpers for tests that lint a design written inline and compare the findings as text.

/// Lints `json` as the file "d.json".
Resolution linted(std::string_view json, const LintOptions& options = {});

/// The errors and warnings in order, as "cycle:a out-of-budget:b pool-runs-dry".
std::string problems_in(const Resolution& result);
std::string problems_in(std::string_view json, const LintOptions& options = {});

/// The message and hints of each finding with this code, a line each.
std::string messages_of(std::string_view code, std::string_view json,
                        const LintOptions& options = {});

/// A design with these skills or upgrades, and with `rules` before them.
std::string tree_of(std::string_view skills, std::string_view rules = {});
std::string pool_of(std::string_view upgrades, std::string_view rules = {});

}  // namespace perksim
