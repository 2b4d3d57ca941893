#pragma once

#include <optional>

#include "sim/read/import/review/unread_links.hpp"

namespace perksim {

/// The doubt about a skipped column called `changes`, `replaces` or `value`, if it names rules,
/// entries or rarities.
std::optional<UnreadDoubt> doubt_about_format_2_field(Evidence& evidence, const Column& column);

}  // namespace perksim
