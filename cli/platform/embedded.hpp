#pragma once

#include <string_view>
#include <vector>

namespace perksim::cli {

/// A file of the project that is built into the program; cli/CMakeLists.txt lists them.
struct EmbeddedFile {
  std::string_view name;  ///< from the project's root: "data/demo.json"
  std::string_view bytes;
};

std::vector<EmbeddedFile> embedded_files();
/// The contents of one of them. Throws an Error if there is none of that name.
std::string_view embedded_file(std::string_view name);

}  // namespace perksim::cli
