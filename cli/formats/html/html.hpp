#pragma once

#include <string>

#include "cli/formats/page.hpp"

// cli/formats/html writes a Page as one HTML file, to be sent to people who do not have perksim.
// The file may load nothing, and must be readable with scripts turned off. So charts are inline
// SVG, and the template, style sheets and script in assets/ are built into the program and copied
// into every page. The class names in this folder are those of the style sheets.

namespace perksim::cli {

std::string to_html(const Page& page);

}  // namespace perksim::cli
