#include "cli/formats/graphviz.hpp"

#include <array>

#include <fmt/core.h>

#include "cli/platform/process.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {

std::string to_svg(const Diagram& diagram, std::chrono::seconds patience) {
  const std::array<std::string, 2> words{"dot", "-Tsvg"};
  Filtered drawn = run_filter(words, to_dot(diagram), patience);
  if (drawn.outcome == Filtered::Outcome::missing) {
    throw Error(
        "drawing a graph takes Graphviz, and its program dot is not on the PATH",
        "install it: apt install graphviz, brew install graphviz or winget install graphviz\n"
        "or use perksim graph --format mermaid, which GitHub and many wikis draw themselves");
  }
  if (drawn.outcome == Filtered::Outcome::too_slow) {
    throw Error(fmt::format("Graphviz did not lay out {} within {}",
                            count_of(diagram.nodes.size(), "box", "boxes"),
                            count_of(patience.count(), "second")),
                "draw a part with perksim graph --focus ID, or write --format dot and give "
                "Graphviz more time yourself");
  }
  if (drawn.outcome == Filtered::Outcome::failed || drawn.out.find("</svg>") == std::string::npos) {
    throw Error("Graphviz failed: " + in_quotes(trim(drawn.err)),
                "perksim graph --format dot writes what it was given");
  }
  return std::move(drawn.out);
}

}  // namespace perksim::cli
