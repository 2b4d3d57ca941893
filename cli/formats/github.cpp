#include "cli/formats/github.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// The runner decodes these and no others, so nothing else may be percent-encoded.
constexpr std::string_view special_in_message = "%\r\n";
constexpr std::string_view special_in_property = "%\r\n:,";

std::string percent_encoded(std::string_view text, std::string_view special) {
  std::string encoded;
  for (const char byte : text) {
    const bool is_special = special.find(byte) != std::string_view::npos;
    encoded += is_special ? fmt::format("%{:02X}", int{byte}) : std::string(1, byte);
  }
  return encoded;
}

std::string property_value(std::string_view text) {
  return percent_encoded(printable(text), special_in_property);
}

/// GitHub looks the path up as it is written, and an import's may hold `..`.
std::string plain_path(const std::string& file) {
  const std::filesystem::path path(std::u8string(file.begin(), file.end()));
  const std::u8string normal = path.lexically_normal().generic_u8string();
  return {normal.begin(), normal.end()};
}

}  // namespace

std::string to_workflow_command(const Annotation& annotation) {
  std::string place;
  if (!annotation.file.empty()) {
    place = fmt::format("file={},", property_value(plain_path(printable(annotation.file))));
    if (annotation.line > 0)
      place += fmt::format("line={},col={},", annotation.line, annotation.column);
  }
  std::vector<std::string> lines;
  lines.reserve(annotation.lines.size());
  for (const std::string& line : annotation.lines) lines.push_back(printable(line));
  return fmt::format("::{} {}title={}::{}\n", annotation.level, place,
                     property_value(annotation.title),
                     percent_encoded(join(lines, "\n"), special_in_message));
}

}  // namespace perksim::cli
