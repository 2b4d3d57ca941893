#pragma once

#include <cstdint>

namespace perksim::cli {

/// How much a Page holds. Each format asks for the amount that its readers can take in.
enum class Verbosity : std::uint8_t {
  brief,  ///< for a terminal or Markdown: long lists are shortened, and there are no pictures
  full,   ///< for HTML, where the reader can scroll, sort and search
};

}  // namespace perksim::cli
