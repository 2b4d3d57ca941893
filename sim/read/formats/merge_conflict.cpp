#include "sim/read/formats/merge_conflict.hpp"

#include <algorithm>

namespace perksim {
namespace {

/// The offset of the first line that starts with these characters, or npos.
std::size_t line_starting_with(std::string_view text, std::string_view start) {
  std::size_t at = text.find(start);
  while (at != std::string_view::npos && at > 0 && text[at - 1] != '\n' && text[at - 1] != '\r') {
    at = text.find(start, at + 1);
  }
  return at;
}

}  // namespace

std::optional<std::size_t> find_conflict_marker(std::string_view text) {
  const std::size_t at =
      std::min(line_starting_with(text, "<<<<<<< "), line_starting_with(text, ">>>>>>> "));
  return at == std::string_view::npos ? std::nullopt : std::optional(at);
}

bool has_conflict_divider(std::string_view text) {
  return std::min(line_starting_with(text, "=======\n"), line_starting_with(text, "=======\r")) !=
         std::string_view::npos;
}

}  // namespace perksim
