#include "cli/platform/platform.hpp"

#include <cstdio>

namespace perksim::cli {

std::optional<std::string> read_plain_line() {
  std::string line;
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF) return line.empty() ? std::nullopt : std::optional(line);
    line += static_cast<char>(byte);
  }
  return line;
}

}  // namespace perksim::cli
