#pragma once

#include "cli/formats/page.hpp"
#include "sim/base/json_value.hpp"
#include "sim/design/design.hpp"

namespace perksim::cli {

/// The rules and entries of `file`, which is `design_file(design)`, under the keys that set them.
Page design_page(const Design& design, const JsonValue& file);

}  // namespace perksim::cli
