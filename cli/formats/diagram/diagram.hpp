#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// cli/formats/diagram draws graphs of boxes and arrows. A view builds the Diagram below, which has
// no positions or colours, and the other files write it as DOT, Mermaid or SVG. Layout is left to
// Graphviz or Mermaid. As in a Page the text is raw, and each writer escapes it.

namespace perksim::cli {

/// How much attention a node or an edge asks for, the least first.
enum class Emphasis : std::uint8_t { plain, dim, marked, central, warning, fault };

struct Diagram {
  enum class Shape : std::uint8_t {
    box,
    rounded,
    pill,     ///< small and filled: it joins edges
    outline,  ///< dashed: something that is not really there
  };
  enum class Line : std::uint8_t {
    solid,
    dashed,
    dotted,
    barred,  ///< blocked at both ends; it has no direction
    heavy,   ///< its end takes the place of its start
  };

  struct Node {
    std::string key;  ///< unique, or empty; DOT uses it as the node's name if it is a plain word
    std::string title;
    std::vector<std::string> details;  ///< a line each
    Shape shape = Shape::box;
    Emphasis emphasis = Emphasis::plain;
    std::optional<double> shade;  ///< how strongly it is filled, from 0 to 1
    std::optional<std::size_t> group;
  };
  struct Edge {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string label;
    Line line = Line::solid;
    Emphasis emphasis = Emphasis::plain;
  };

  std::string title;
  std::vector<std::string> caption;  ///< a line each
  std::vector<std::string> groups;   ///< titles; one without a node is left out
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  bool runs_down = false;  ///< rather than from left to right
};

}  // namespace perksim::cli
