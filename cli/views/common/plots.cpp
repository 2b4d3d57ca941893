#include "cli/views/common/plots.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace perksim::cli {

Text curve_dot(double position) {
  constexpr double longest_leader = 23;
  std::string leader;  // spaces would collapse in Markdown
  for (int i = 0; i < std::round(position * longest_leader); ++i) leader += "·";
  return faint(leader) + Text("●", Style::blue);
}

std::string_view shade_at(double position) {
  constexpr std::array<std::string_view, 5> shades{"·", "░", "▒", "▓", "█"};
  return shades.at(std::min(static_cast<std::size_t>(position * shades.size()), shades.size() - 1));
}

}  // namespace perksim::cli
