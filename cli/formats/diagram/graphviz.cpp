#include "cli/formats/diagram/graphviz.hpp"

#include <array>

#include <fmt/format.h>

#include "cli/formats/diagram/dot.hpp"
#include "cli/platform/process.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {

std::string to_svg(const Diagram& diagram, std::chrono::seconds timeout) {
  const std::array<std::string, 2> words{"dot", "-Tsvg"};
  ProcessResult drawn = run_process(words, to_dot(diagram), timeout);
  if (drawn.outcome == ProcessResult::Outcome::missing) {
    throw Error(
        "drawing a graph takes Graphviz, and its program dot is not on the PATH",
        "install it: apt install graphviz, brew install graphviz or winget install graphviz\n"
        "or use perksim graph --format mermaid, which GitHub and many wikis draw themselves");
  }
  if (drawn.outcome == ProcessResult::Outcome::timed_out) {
    throw Error(fmt::format("Graphviz did not lay out {} within {}",
                            count_of(diagram.nodes.size(), "box", "boxes"),
                            count_of(timeout.count(), "second")),
                "draw a part with perksim graph --focus ID, or write --format dot and give "
                "Graphviz more time yourself");
  }
  if (drawn.outcome == ProcessResult::Outcome::failed ||
      drawn.out.find("</svg>") == std::string::npos) {
    throw Error("Graphviz failed: " + in_quotes(trim(drawn.err)),
                "perksim graph --format dot writes what it was given");
  }
  return std::move(drawn.out);
}

}  // namespace perksim::cli
