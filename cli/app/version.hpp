#pragma once

#include <string_view>

namespace perksim::cli {

/// The number of this release, such as "0.2.0".
std::string_view program_version();

}  // namespace perksim::cli
