#pragma once

#include <cstddef>
#include <string>

#include "cli/formats/page.hpp"

namespace perksim::cli {

/// What the terminal can show. The defaults are for a file or a pipe.
struct Screen {
  std::size_t width = 100;  ///< columns
  bool colour = false;
};

/// Writes a page as plain text, which is the `table` format. What follows a heading is indented
/// under it.
std::string to_terminal(const Page& page, const Screen& screen);
/// Writes one line, unwrapped and without its line end.
std::string to_terminal(const Text& text, const Screen& screen);

}  // namespace perksim::cli
