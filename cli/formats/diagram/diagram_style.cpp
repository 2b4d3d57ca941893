#include "cli/formats/diagram/diagram_style.hpp"

#include <fmt/format.h>

#include "cli/formats/text_layout.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

Appearance appearance_with(Emphasis emphasis) {
  switch (emphasis) {
    case Emphasis::dim: return {"#bdbbc6", "#f4f4f6", "#74727f", "#74727f"};
    case Emphasis::marked: return {"#5240d0", "#efedff", "#1e1c2a", "#403a66", 2};
    case Emphasis::central: return {"#2f2390", "#ffe6a8", "#1e1c2a", "#403a66", 3};
    case Emphasis::warning: return {"#c47a00", "#fff4dc", "#1e1c2a", "#7d4a00", 2};
    case Emphasis::fault: return {"red", "#ffe8e8", "#a80f16", "#a80f16", 2.5};
    case Emphasis::plain: break;
  }
  return {"#7b7889", "#ffffff", "#1e1c2a", "#4b4859"};
}

/// From white to a blue on which dark text still reads well.
std::string shade_colour(double shade) {
  const auto channel = [&](int full) { return 255 - static_cast<int>((255 - full) * shade); };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(150), channel(200), channel(245));
}

}  // namespace

Appearance appearance_of(const Diagram::Node& node) {
  Appearance appearance = appearance_with(node.emphasis);
  if (node.emphasis == Emphasis::plain && node.shape == Diagram::Shape::pill)
    appearance.fill = "#ecebf1";
  if (node.shade && (node.emphasis == Emphasis::plain || node.emphasis == Emphasis::marked)) {
    appearance.fill = shade_colour(*node.shade);
  }
  return appearance;
}

Appearance appearance_of(const Diagram::Edge& edge) {
  if (edge.line == Diagram::Line::barred && edge.emphasis == Emphasis::plain) {
    return {"#0a7480", "", "#0a7480", "#0a7480", 1.5};
  }
  Appearance appearance = appearance_with(edge.emphasis);
  if (edge.emphasis == Emphasis::marked) appearance.width = 1.4;
  if (edge.line == Diagram::Line::heavy) appearance.width = 3;
  return appearance;
}

std::vector<std::string> label_lines(std::string_view text, std::size_t columns) {
  constexpr std::size_t most_lines = 4;
  // An id is one long word, which should stay whole if it can.
  const bool is_one_word = text.find(' ') == std::string_view::npos;
  std::vector<std::string> lines;
  for (const Text& line : wrap(text, is_one_word ? 2 * columns : columns)) {
    const std::string content(trim(line.unstyled()));
    if (content.empty()) continue;
    if (lines.size() == most_lines) {
      lines.back() += "...";
      break;
    }
    lines.push_back(content);
  }
  return lines;
}

std::vector<std::vector<std::size_t>> nodes_by_group(const Diagram& diagram) {
  std::vector<std::vector<std::size_t>> members(diagram.groups.size() + 1);
  for (std::size_t node = 0; node < diagram.nodes.size(); ++node) {
    members[diagram.nodes[node].group.value_or(diagram.groups.size())].push_back(node);
  }
  return members;
}

}  // namespace perksim::cli
