#pragma once

#include <cstddef>
#include <memory>

#include "sim/base/place.hpp"

namespace perksim {

/// Scans a TOML file before toml++ sees it, and returns about how many keys and values it
/// has. Throws a ParseError for what would cost toml++ too much stack, memory or time, and for
/// quotes and brackets that are never closed, which toml++ would report far from where they open.
std::size_t survey_toml(const std::shared_ptr<const SourceFile>& file);

}  // namespace perksim
