#include "cli/platform/platform.hpp"

#include <cstdio>

#include "cli/platform/spool.hpp"

namespace perksim::cli {

std::optional<std::string> read_plain_line() {
  std::string line;
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF) return line.empty() ? std::nullopt : std::optional(line);
    line += static_cast<char>(byte);
  }
  return line;
}

void replace_file(const std::string& path, std::string_view bytes) {
  Spool spool(path);
  spool.append(bytes);
  replace_file(path, spool);
}

}  // namespace perksim::cli
