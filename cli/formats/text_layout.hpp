#pragma once

#include <cstddef>
#include <vector>

#include "cli/formats/page.hpp"

// Fitting text into character cells. What comes out has been made `printable`.

namespace perksim::cli {

/// Columns that it takes once it is printable.
std::size_t width_of(const Text& text);
/// A cell with its bar drawn in block characters.
Text with_bar(const Cell& cell);
/// At least one line. It breaks at spaces, and inside a word only if that is wider than a line.
std::vector<Text> wrap(const Text& text, std::size_t width);
/// The table's lines, none wider than `width`.
std::vector<Text> lay_out(const Table& table, std::size_t width);

}  // namespace perksim::cli
