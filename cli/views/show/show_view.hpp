#pragma once

#include "cli/formats/page.hpp"
#include "sim/base/json_value.hpp"
#include "sim/design/design.hpp"

namespace perksim::cli {

/// The view of `show`: the design's rules and entries as they were understood, under the keys that
/// set them. `file` is `design_file(design)`.
Page design_page(const Design& design, const JsonValue& file);

}  // namespace perksim::cli
