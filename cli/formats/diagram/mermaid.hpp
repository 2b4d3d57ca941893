#pragma once

#include <cstddef>
#include <string>

#include "cli/formats/diagram/diagram.hpp"

namespace perksim::cli {

/// Writes a diagram as a Mermaid flowchart, which GitHub and many wikis can draw.
std::string to_mermaid(const Diagram& diagram);

/// Mermaid refuses more than this unless its host has raised `maxEdges` and `maxTextSize`.
inline constexpr std::size_t most_mermaid_edges = 500;
inline constexpr std::size_t most_mermaid_bytes = 50'000;

}  // namespace perksim::cli
