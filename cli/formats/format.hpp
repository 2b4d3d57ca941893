#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace perksim::cli {

enum class Format : std::uint8_t { table, json, csv, markdown, html, github, dot, mermaid, svg };

struct FormatName {
  std::string_view name;
  std::array<std::string_view, 2> extensions;
};

/// In the order of Format.
inline constexpr std::array<FormatName, 9> format_names{{
    {"table", {".txt"}},
    {"json", {".json"}},
    {"csv", {".csv"}},
    {"markdown", {".md", ".markdown"}},
    {"html", {".html", ".htm"}},
    {"github", {}},
    {"dot", {".dot", ".gv"}},
    {"mermaid", {".mmd", ".mermaid"}},
    {"svg", {".svg"}},
}};

constexpr std::string_view name_of(Format format) {
  return format_names[static_cast<std::size_t>(format)].name;
}

}  // namespace perksim::cli
