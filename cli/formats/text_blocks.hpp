#pragma once

#include <variant>
#include <vector>

#include "cli/formats/page.hpp"
#include "cli/formats/terminal.hpp"

namespace perksim::cli {

/// A block that can be written with characters alone.
using TextBlock = std::variant<Heading, Paragraph, CommandLine, List, Table, Preformatted>;

/// What a terminal, Markdown and the man page show of a page. Pictures are skipped, and bars and
/// heat maps are redrawn with characters, to suit a page of this width.
std::vector<TextBlock> text_blocks(const Page& page, std::size_t width = Screen().width);

}  // namespace perksim::cli
