#pragma once

#include <functional>
#include <string>

#include "cli/formats/page.hpp"

namespace perksim::cli {

/// Calls `edit` with each piece of the page that may hold a sentence, a title or a command. It
/// leaves out figures, cards and drawings.
void edit_text(Page& page, const std::function<void(std::string&)>& edit);

}  // namespace perksim::cli
