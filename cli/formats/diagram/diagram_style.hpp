#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/diagram/diagram.hpp"

// The colours, label wrapping and grouping that make a Diagram look the same in DOT and Mermaid.

namespace perksim::cli {

/// How a node or an edge is drawn. Colours are written as in CSS.
struct Appearance {
  std::string stroke;
  std::string fill;
  std::string text;
  std::string small_text;
  double width = 1;  ///< of the stroke
};

Appearance appearance_of(const Diagram::Node& node);
Appearance appearance_of(const Diagram::Edge& edge);

inline constexpr std::size_t title_columns = 24;
inline constexpr std::size_t detail_columns = 36;
inline constexpr std::size_t caption_columns = 100;

/// Wraps a label, and cuts it short after a few lines. No line is blank.
std::vector<std::string> label_lines(std::string_view text, std::size_t columns);

/// The nodes of each group, and last those of none.
std::vector<std::vector<std::size_t>> nodes_by_group(const Diagram& diagram);

}  // namespace perksim::cli
