#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/text.hpp"

// The parts of a Page that only a browser can draw: charts, gauges and cards. They describe what to
// draw and leave sizes and positions to the format. No text here is escaped.

namespace perksim::cli {

/// What kind of number something is. Both views refer to constants.
struct Measure {
  /// In everyday words. HTML shows it beside whatever labels the number, since neither a phone nor
  /// paper can show a tooltip.
  std::string_view meaning;
  /// Only numbers with the same unit are sorted against each other. It is never shown.
  std::string_view unit;
};

/// A measured number, with what a browser shows on hovering and sorts by.
struct Figure {
  std::string text;             ///< as people read it
  std::optional<double> value;  ///< exact; empty if nothing was measured
  std::string interval;         ///< the confidence interval, as people read it
  std::string source;           ///< tells a script where the JSON output has the same number
  Measure measure;
};

/// A colour from one of the style sheet's palettes. Each comes with a dash pattern or a count of
/// pips, so that no reader has to tell colours apart.
struct Colour {
  enum class Kind : std::uint8_t {
    series,  ///< for the curves of a chart
    tier,    ///< for ranked grades, the lowest first
    muted,   ///< grey, for what the rest is compared with
  };

  Kind kind = Kind::series;
  std::size_t index = 0;  ///< within the palette
};

/// A short label in a colour.
struct Badge {
  std::string text;
  Colour colour;
};

/// A figure drawn as a horizontal bar, with its interval from `low` to `high`. These two and
/// `length` are fractions of the full width.
struct Gauge {
  std::string label;
  Figure figure;
  Colour colour;
  double length = 0;
  double low = 0;
  double high = 0;
  std::string aside;  ///< in small print before the figure
};

/// Several gauges under one title.
struct Gauges {
  std::string title;
  Text note;
  std::vector<Gauge> rows;
};

struct Chart {
  enum class Kind : std::uint8_t {
    lines,    ///< over numbers, with the interval as a band
    dots,     ///< over names, with the interval as a whisker
    columns,  ///< over names, for one series
  };
  struct Point {
    double value = 0;
    double low = 0;
    double high = 0;
    std::string text;  ///< shown on hovering
    Measure measure;
  };
  struct Series {
    std::string label;
    Colour colour;
    std::string source;                        ///< as in a Figure
    std::vector<std::optional<Point>> points;  ///< one for each x
  };

  Kind kind = Kind::lines;
  std::string title;
  Text note;
  std::string x_title;
  std::vector<std::string> x_names;  ///< at least one
  std::vector<double> xs;            ///< for lines: ascending, one for each name
  bool is_percent = false;
  bool from_zero = true;  ///< whether the y axis must include 0
  std::vector<Series> series;
};

/// Something drawn like a playing card.
struct CardPicture {
  std::string title;
  Badge badge;
  std::string body;  ///< may have line breaks
  std::string footer;
  std::vector<Span> marks;
  bool is_crossed_out = false;
};

struct CardRow {
  std::string caption;
  std::vector<CardPicture> cards;
};

/// Alternatives side by side, each with its cards and gauges.
struct Comparison {
  struct Side {
    Badge title;
    std::vector<CardRow> rows;
    std::vector<Gauge> gauges;
    std::string command;  ///< a command line that shows where the cards come from
    Text caption;         ///< under the cards: what to see in them
  };
  /// One point that the comparison makes. It may need no sides for that.
  struct Part {
    Text conclusion;
    std::vector<Side> sides;
    std::string title;  ///< for a part after the first
  };

  std::string title;
  std::string subtitle;
  std::vector<Part> parts;
};

/// An SVG file as Graphviz wrote it.
struct SvgImage {
  std::string svg;
};

}  // namespace perksim::cli
