#include "cli/platform/embedded.hpp"

#include "sim/base/error.hpp"

namespace perksim::cli {

std::string_view embedded_file(std::string_view name) {
  for (const auto& file : embedded_files()) {
    if (file.name == name) return file.bytes;
  }
  throw Error(std::string(name) + " is not built into this program",
              "build it again from a complete copy of the sources");
}

}  // namespace perksim::cli
