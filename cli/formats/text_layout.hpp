#pragma once

#include <cstddef>
#include <vector>

#include "cli/formats/table.hpp"

// Wraps text and lays out tables for a screen of fixed-width characters. Control characters in what
// comes out have been spelled out by `printable`.

namespace perksim::cli {

/// The columns of the screen that the text takes.
std::size_t width_of(const Text& text);
/// Gives at least one line. It breaks at spaces, and inside a word only if that is wider than a
/// line.
std::vector<Text> wrap(const Text& text, std::size_t width);
/// The table's lines, none wider than `width`. If it is too wide, titles and left-aligned cells
/// wrap; failing that it continues below, with its `name_columns` repeated.
std::vector<Text> lay_out(const Table& table, std::size_t width);

}  // namespace perksim::cli
