#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace perksim::cli {

/// What GitHub Actions shows beside a line of a pull request. No text here is escaped.
struct Annotation {
  std::string_view level;  ///< "error", "warning" or "notice"
  std::string title;
  std::vector<std::string> lines;
  std::string file;        ///< from the repository's root; empty for the run as a whole
  std::uint32_t line = 0;  ///< 0 for the file as a whole
  std::uint32_t column = 0;
};

/// Writes `::error file=F,line=L,col=C,title=T::MESSAGE`, on one line whatever the text holds.
std::string to_workflow_command(const Annotation& annotation);

}  // namespace perksim::cli
