#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/read/draft.hpp"

namespace perksim {

/// `text` read as the file `name`, faults and all.
Resolution resolution_of(std::string_view text, const std::string& name = "design.json");

/// Each throws an Error that lists the findings if the reader reports an error.
Design design_from(std::string_view json, const std::vector<Override>& overrides = {},
                   const std::optional<std::string>& variant = {});
Design design_from_file(const std::string& path);

/// A line for each finding, `2:14 error[bad-value] message`, and under it its hints after ` = `.
std::string listing_of(std::span<const Finding> findings);

}  // namespace perksim
