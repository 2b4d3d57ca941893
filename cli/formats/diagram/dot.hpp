#pragma once

#include <string>

#include "cli/formats/diagram/diagram.hpp"

namespace perksim::cli {

/// Writes a diagram in DOT, the language that Graphviz reads.
std::string to_dot(const Diagram& diagram);

}  // namespace perksim::cli
