#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

// Finds the lines that Git writes around a merge conflict. They are looked for before a file is
// parsed, since in a table or in text of several lines they would be read as data.

namespace perksim {

/// The offset of the first line that starts or ends a conflict; empty if there is none.
std::optional<std::size_t> find_conflict_marker(std::string_view text);

/// Whether a line of nothing but `=======` divides the two sides of a conflict.
bool has_conflict_divider(std::string_view text);

}  // namespace perksim
