#pragma once

#include <string>
#include <string_view>

#include "cli/formats/markup.hpp"
#include "cli/formats/page.hpp"

// The small pieces of an HTML page: text, numbers, labels and lists.

namespace perksim::cli {

/// The CSS class that sets this colour.
std::string class_of(Colour colour);
/// A fraction as "37.5%", for a style or a coordinate.
std::string css_percent(double fraction);

Markup html_of(const Text& text);
Markup html_of(const Figure& figure);
Markup html_of(const Badge& badge);
Markup html_of(const Paragraph& paragraph);
Markup html_of(const CommandLine& command);
Markup html_of(const List& list);
Markup html_of(const Preformatted& block);
/// Above a chart or a table: its title, what its numbers mean, and a note.
Markup caption_html(const std::string& title, const Text& note, std::string_view meaning);

}  // namespace perksim::cli
