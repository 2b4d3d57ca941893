#pragma once

#include <string>

#include "cli/formats/page.hpp"

namespace perksim::cli {

/// Writes a page in GitHub's dialect of Markdown, for a pull request or a wiki. A heading that
/// opens the page is its title.
std::string to_markdown(const Page& page);

}  // namespace perksim::cli
