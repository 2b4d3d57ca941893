#include "cli/formats/text_plots.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace perksim::cli {

namespace {

double plot_length(std::size_t page_width) {
  return static_cast<double>(std::min<std::size_t>(page_width / 4, 24));
}

}  // namespace

Text bar_of_length(double length, std::size_t page_width) {
  const double full_length = plot_length(page_width);
  constexpr std::array<std::string_view, 8> partial_blocks{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const double exact = std::min(length, 1.0) * full_length * partial_blocks.size();
  const auto eighths = static_cast<std::size_t>(std::max(std::round(exact), 1.0));
  std::string drawn;
  for (std::size_t i = 0; i < eighths / partial_blocks.size(); ++i) drawn += "█";
  return {drawn.append(partial_blocks[eighths % partial_blocks.size()]), Style::blue};
}

Text curve_dot(double position, std::size_t page_width) {
  const double longest_leader = plot_length(page_width) - 1;
  std::string leader;  // spaces would collapse in Markdown
  for (int i = 0; i < std::round(position * longest_leader); ++i) leader += "·";
  return faint(leader) + Text("●", Style::blue);
}

std::string_view shade_at(double position) {
  constexpr std::array<std::string_view, 5> shades{"·", "░", "▒", "▓", "█"};
  return shades.at(std::min(static_cast<std::size_t>(position * shades.size()), shades.size() - 1));
}

}  // namespace perksim::cli
