#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "cli/formats/verbosity.hpp"

// The table of output formats: what --format calls each, and which file names imply it.

namespace perksim::cli {

enum class Format : std::uint8_t {
  table,
  json,
  csv,
  markdown,
  html,
  github,
  dot,
  mermaid,
  svg,
  jsonl
};

struct FormatInfo {
  std::string_view name;
  std::array<std::string_view, 2> extensions;
  Verbosity verbosity = Verbosity::brief;  ///< of the Page that a view should build for it
};

/// In the order of Format.
inline constexpr std::array<FormatInfo, 10> all_formats{{
    {"table", {".txt"}},
    {"json", {".json"}},
    {"csv", {".csv"}},
    {"markdown", {".md", ".markdown"}},
    {"html", {".html", ".htm"}, Verbosity::full},
    {"github", {}},
    {"dot", {".dot", ".gv"}},
    {"mermaid", {".mmd", ".mermaid"}},
    {"svg", {".svg"}},
    {"jsonl", {".jsonl", ".ndjson"}},
}};

constexpr const FormatInfo& info_of(Format format) {
  return all_formats[static_cast<std::size_t>(format)];
}

constexpr std::string_view name_of(Format format) { return info_of(format).name; }

}  // namespace perksim::cli
