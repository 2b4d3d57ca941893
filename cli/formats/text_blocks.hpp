#pragma once

#include <variant>
#include <vector>

#include "cli/formats/page.hpp"

namespace perksim::cli {

/// A block that can be written with characters alone.
using TextBlock = std::variant<Heading, Paragraph, CommandLine, List, Table, Preformatted>;

/// What a terminal, Markdown and the man page show of a page. Pictures are skipped, and bars and
/// heat maps are redrawn with characters.
std::vector<TextBlock> text_blocks(const Page& page);

}  // namespace perksim::cli
