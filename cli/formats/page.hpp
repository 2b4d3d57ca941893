#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

// What a view builds and a format prints. All text here is raw, users' names included: each format
// does its own escaping.

namespace perksim::cli {

enum class Style : std::uint8_t {
  plain,
  strong,
  faint,
  code,  ///< something to type, such as an option; never broken across lines
  good,
  warning,
  bad,
  blue,  ///< this and the rest only tell things apart
  magenta,
  cyan,
};

struct Span {
  std::string text;
  Style style = Style::plain;
};

/// Spans on one line, joined with +: `"try " + code("--all")`.
struct Text {
  std::vector<Span> spans;

  Text() = default;
  Text(std::string text, Style style = Style::plain) : spans{{std::move(text), style}} {}
  Text(std::string_view text, Style style = Style::plain) : Text(std::string(text), style) {}
  Text(const char* text, Style style = Style::plain) : Text(std::string(text), style) {}

  Text& operator+=(const Text& more);
  bool empty() const;
  std::string unstyled() const;
};

Text operator+(Text left, const Text& right);
inline Text strong(std::string_view text) { return {text, Style::strong}; }
inline Text faint(std::string_view text) { return {text, Style::faint}; }
inline Text code(std::string_view text) { return {text, Style::code}; }

struct Heading {
  Text text;
};

/// Wrapped to the width of the page.
struct Paragraph {
  Text text;
};

/// A line to paste into a shell, never wrapped. Its words have been through `shell_word`.
struct CommandLine {
  std::string line;
};

struct List {
  struct Item {
    Text text;
    std::string command;  ///< as a CommandLine under the text; may be empty
  };
  std::vector<Item> items;
};

struct Cell {
  Text text;
  std::optional<double> bar;  ///< a bar before the text, from 0 to 1 of the full length

  Cell() = default;
  Cell(Text content, std::optional<double> length = {}) : text(std::move(content)), bar(length) {}
  Cell(std::string content) : text(std::move(content)) {}
  Cell(std::string_view content) : text(content) {}
  Cell(const char* content) : text(content) {}
};

inline Cell bar(double length, Text label = {}) { return {std::move(label), length}; }

enum class Align : std::uint8_t { left, right };

/// If it is too wide, titles and left-aligned cells wrap; failing that it continues below, with
/// its first column repeated.
struct Table {
  struct Column {
    std::string title;  ///< if all are empty, the table has no header
    Align align = Align::left;
  };
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;  ///< a row may stop short

  /// With one cell for each row.
  template <class Cells>
  void add_column(Column column, const Cells& cells) {
    columns.push_back(std::move(column));
    rows.resize(cells.size());
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y].emplace_back(cells[y]);
  }
};

/// Lines that keep their spaces and are never wrapped: a source excerpt, a plot.
struct Preformatted {
  std::vector<Text> lines;
};

using Block = std::variant<Heading, Paragraph, CommandLine, List, Table, Preformatted>;

struct Page {
  std::vector<Block> blocks;

  void add(Block block) { blocks.push_back(std::move(block)); }
  void heading(Text text) { add(Heading{std::move(text)}); }
  void paragraph(Text text) { add(Paragraph{std::move(text)}); }
  void append(const Page& more);
};

}  // namespace perksim::cli
