#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/formats/page.hpp"

// What a view builds for the HTML format: a Page's blocks, and what only a browser can show. All
// text is raw, as in a Page.

namespace perksim::cli {

/// A measured number.
struct Figure {
  std::string text;             ///< as people read it
  std::optional<double> value;  ///< exact; empty where nothing was measured
  std::string interval;
  std::string source;  ///< tells a script where the JSON has it
};

/// A colour. Each comes with a dash pattern or a count of pips, so colour never speaks alone.
struct Colour {
  enum class Kind : std::uint8_t { series, tier, muted };

  Kind kind = Kind::series;
  std::size_t index = 0;
};

struct Badge {
  std::string text;
  Colour colour;
};

/// A figure drawn as a length. All three lengths are from 0 to 1 of the track.
struct Gauge {
  std::string label;
  Figure figure;
  Colour colour;
  double length = 0;
  double low = 0;
  double high = 0;
  std::string aside;  ///< in small print before the figure
};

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
    std::string text;
  };
  struct Series {
    std::string label;
    Colour colour;
    std::string source;                        ///< as a Figure's
    std::vector<std::optional<Point>> points;  ///< one for each x
  };

  Kind kind = Kind::lines;
  std::string title;
  Text note;
  std::string x_title;
  std::vector<std::string> x_names;  ///< at least one
  std::vector<double> xs;            ///< for lines: ascending, one for each name
  bool is_percent = false;
  bool from_zero = true;
  std::vector<Series> series;
};

struct CardPicture {
  std::string title;
  Badge badge;
  std::string body;  ///< may have line breaks
  std::string footer;
  std::vector<Span> marks;
  bool is_dead = false;  ///< drawn faded and hatched
};

struct CardRow {
  std::string caption;
  std::vector<CardPicture> cards;
};

/// Alternatives side by side.
struct Comparison {
  struct Side {
    Badge title;
    std::vector<CardRow> rows;
    std::vector<Gauge> gauges;
    std::string command;  ///< shows where the cards come from
  };

  std::string title;
  std::string subtitle;
  Text verdict;
  std::vector<Side> sides;
};

struct DataCell {
  Text text;
  std::string detail;  ///< in small print under the rest
  std::optional<Badge> badge;
  std::optional<Figure> figure;
  std::optional<double> bar;    ///< from 0 to 1
  std::optional<double> shade;  ///< from 0 to 1, in a heat map
  std::optional<double> order;  ///< what it sorts by, if not by its figure or its text
};

struct DataTable {
  enum class Kind : std::uint8_t {
    fixed,
    sortable,  ///< and if it is long, searchable and folded to its first rows
    heat_map,
  };

  Kind kind = Kind::sortable;
  std::string title;
  Text note;
  std::string noun;  ///< what its rows are, in the plural
  std::vector<Table::Column> columns;
  std::vector<std::vector<DataCell>> rows;
};

/// Small pictures, as many to a row as fit.
struct Gallery {
  std::vector<std::variant<Chart, Gauges, DataTable>> items;
};

struct Notices {
  struct Item {
    Span label;
    std::string place;
    Text text;
    std::vector<std::string> details;
    std::string command;
  };
  std::vector<Item> items;
};

/// As Graphviz wrote it.
struct SvgImage {
  std::string svg;
};

struct Section {
  using Part = std::variant<Page, Gallery, Comparison, DataTable, Notices, SvgImage>;

  std::string name;  ///< a word or two, for the menu
  std::string title;
  Text introduction;
  std::vector<Part> parts;  ///< a section whose parts are all empty is left out
};

/// One of the few numbers at the top, perhaps beside the one that it is compared with.
struct Tile {
  std::string label;
  Figure figure;
  std::string other_label;
  Figure other;
};

struct Document {
  std::string kind;  ///< above the title
  std::string title;
  std::string subtitle;
  std::vector<Text> answer;  ///< sentences
  std::vector<Tile> tiles;
  std::vector<Section> sections;
  Text footer;
};

/// One file that needs no other, and no script to be read.
std::string to_html(const Document& document);

}  // namespace perksim::cli
