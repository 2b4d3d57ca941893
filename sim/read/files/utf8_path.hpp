#pragma once

#include <filesystem>
#include <string>

// Paths are UTF-8 everywhere, and on Windows std::filesystem has to be told so.

namespace perksim {

inline std::filesystem::path as_path(const std::string& text) {
  return {std::u8string(text.begin(), text.end())};
}

/// With forward slashes.
inline std::string as_text(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace perksim
