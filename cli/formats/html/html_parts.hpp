#pragma once

#include <string>

#include "cli/formats/document.hpp"
#include "cli/formats/markup.hpp"

// The pieces of `to_html`. Their classes are those of the style sheets in html/.

namespace perksim::cli {

// html_text.cpp
std::string class_of(Colour colour);
/// A fraction as "37.5%", for a style or a coordinate.
std::string css_percent(double fraction);
Markup html_of(const Text& text);
Markup html_of(const Figure& figure);
Markup html_of(const Badge& badge);
Markup html_of(const CommandLine& command);
Markup html_of(const Page& page);
/// The title and the note above a chart or a table.
Markup caption_html(const std::string& title, const Text& note);

// html_table.cpp
Markup html_of(const Table& table);
Markup html_of(const DataTable& table);

// html_cards.cpp
Markup html_of(const Gauges& gauges);
Markup html_of(const Comparison& comparison);

// html_chart.cpp
Markup html_of(const Chart& chart);

}  // namespace perksim::cli
