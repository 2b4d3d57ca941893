#include "cli/formats/text_layout.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

constexpr std::size_t column_gap = 2;

Text spaces(std::size_t count) { return std::string(count, ' '); }

struct Word {
  std::size_t spaces_before = 0;
  Text text;
};

/// Something to type is one word, unless it is longer than `longest_code`.
std::vector<Word> words_of(const Text& text, std::size_t longest_code = SIZE_MAX) {
  std::vector<Word> words(1);
  for (const auto& span : text.spans) {
    const std::string shown = printable(span.text);
    const bool stays_whole = span.style == Style::code && display_width(shown) <= longest_code;
    for (std::size_t at = 0; at < shown.size();) {
      const auto end = stays_whole ? shown.size() : shown.find(' ', at);
      if (end != at) {
        words.back().text += Text(shown.substr(at, end - at), span.style);
        at = end;
        continue;
      }
      if (!words.back().text.empty()) words.emplace_back();
      ++words.back().spaces_before;
      ++at;
    }
  }
  return words;
}

/// Adds a word to the last line, and breaks it wherever a line is full.
void add_with_breaks(std::vector<Text>& lines, const Text& word, std::size_t width) {
  std::size_t used = width_of(lines.back());
  for (const auto& span : word.spans) {
    for (std::size_t at = 0, end = 1; at < span.text.size(); at = end++) {
      while (end < span.text.size() && is_continuation_byte(span.text[end])) ++end;
      const std::string character = span.text.substr(at, end - at);
      if (used > 0 && used + display_width(character) > width) {
        lines.emplace_back();
        used = 0;
      }
      lines.back() += Text(character, span.style);
      used += display_width(character);
    }
  }
}

std::size_t widest_word(const Text& text) {
  std::size_t widest = 0;
  for (const auto& word : words_of(text)) widest = std::max(widest, width_of(word.text));
  return widest;
}

/// A column of the table with the width that it gets.
struct FittedColumn {
  std::size_t index = 0;
  std::size_t width = 0;
  std::size_t least = 0;  ///< below this it would be hard to read
};

/// `room` is the most that the column may insist on.
FittedColumn measure_column(const Table& table, std::size_t index, std::size_t room) {
  constexpr std::size_t short_text = 16;
  const auto& column = table.columns[index];
  FittedColumn fitted{index, width_of(column.title), widest_word(column.title)};
  for (const auto& row : table.rows) {
    if (index >= row.size()) continue;
    const Text& text = row[index].text;
    const std::size_t width = width_of(text);
    fitted.width = std::max(fitted.width, width);
    if (width <= fitted.least) continue;
    const bool wraps = column.align == Align::left && width > short_text;
    fitted.least = std::max(fitted.least, wraps ? std::max(widest_word(text), short_text) : width);
  }
  fitted.least = std::min(fitted.least, room);
  return fitted;
}

std::size_t total(const std::vector<FittedColumn>& columns, std::size_t FittedColumn::*size) {
  std::size_t sum = column_gap * (columns.size() - 1);
  for (const auto& column : columns) sum += column.*size;
  return sum;
}

/// The columns that name the rows, as many as leave room for another beside them.
std::vector<FittedColumn> fit_name_columns(const Table& table, std::size_t width) {
  constexpr std::size_t narrowest = 6;
  const std::size_t most =
      std::max<std::size_t>((width - std::min(width, narrowest)) / (narrowest + column_gap), 1);
  const std::size_t count = std::min({table.name_columns, table.columns.size(), most});
  std::vector<FittedColumn> names;
  names.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    names.push_back(measure_column(table, index, (width - count * column_gap) / (count + 1)));
  }
  return names;
}

/// The columns in as few groups as fit the page, each starting with those that name the rows.
std::vector<std::vector<FittedColumn>> fit_columns(const Table& table, std::size_t width) {
  const std::vector<FittedColumn> names = fit_name_columns(table, width);
  const std::size_t room = width - column_gap - total(names, &FittedColumn::least);
  std::vector<std::vector<FittedColumn>> groups{names};
  for (std::size_t index = names.size(); index < table.columns.size(); ++index) {
    const FittedColumn column = measure_column(table, index, room);
    if (total(groups.back(), &FittedColumn::least) + column_gap + column.least > width) {
      groups.push_back(names);
    }
    groups.back().push_back(column);
  }
  for (auto& group : groups) {
    const bool overflows = total(group, &FittedColumn::width) > width;
    for (auto& column : group) {
      // Wrapping the titles of figures costs only a line or two, so they give way before any text.
      const bool is_figure = table.columns[column.index].align == Align::right;
      column.width = overflows && is_figure ? column.least : std::min(column.width, width);
    }
    const auto slack = [](const FittedColumn& column) { return column.width - column.least; };
    while (total(group, &FittedColumn::width) > width) {
      --std::ranges::max_element(group, {}, slack)->width;
    }
  }
  return groups;
}

void add_row(std::vector<Text>& lines, const Table& table, const std::vector<FittedColumn>& columns,
             const std::vector<Cell>& row, bool is_header) {
  std::vector<std::vector<Text>> cells;
  std::size_t height = 1;
  for (const auto& column : columns) {
    const bool given = column.index < row.size();
    cells.push_back(wrap(given ? row[column.index].text : Text(), column.width));
    height = std::max(height, cells.back().size());
  }
  for (auto& cell : cells) {
    cell.insert(is_header ? cell.begin() : cell.end(), height - cell.size(), Text());
  }
  for (std::size_t y = 0; y < height; ++y) {
    Text line;
    std::size_t pending = 0;  // spaces wait for text, so that no line ends in them
    for (std::size_t x = 0; x < columns.size(); ++x) {
      const Text& text = cells[x][y];
      const std::size_t spare = columns[x].width - std::min(columns[x].width, width_of(text));
      const std::size_t before = table.columns[columns[x].index].align == Align::right ? spare : 0;
      pending += before;
      if (!text.empty()) line += spaces(std::exchange(pending, 0)) + text;
      pending += spare - before + column_gap;
    }
    lines.push_back(std::move(line));
  }
}

}  // namespace

std::size_t width_of(const Text& text) { return display_width(printable(text.unstyled())); }

std::vector<Text> wrap(const Text& text, std::size_t width) {
  std::vector<Text> lines(1);
  std::size_t used = 0;
  for (const auto& word : words_of(text, width)) {
    if (word.text.empty()) continue;
    const std::size_t length = width_of(word.text);
    if (used + word.spaces_before + length <= width) {
      const bool inside_span =
          used > 0 && lines.back().spans.back().style == word.text.spans.back().style;
      const Style style = inside_span ? word.text.spans.back().style : Style::plain;
      lines.back() += Text(std::string(word.spaces_before, ' '), style) + word.text;
      used += word.spaces_before + length;
      continue;
    }
    if (used > 0) lines.emplace_back();
    add_with_breaks(lines, word.text, width);
    used = width_of(lines.back());
  }
  return lines;
}

std::vector<Text> lay_out(const Table& table, std::size_t width) {
  std::vector<Text> lines;
  if (table.columns.empty()) return lines;
  std::vector<Cell> header;
  bool has_header = false;
  for (const auto& column : table.columns) {
    header.emplace_back(faint(column.title));
    has_header = has_header || !column.title.empty();
  }
  for (const auto& columns : fit_columns(table, width)) {
    if (!lines.empty()) lines.emplace_back();
    if (has_header) add_row(lines, table, columns, header, true);
    for (const auto& row : table.rows) add_row(lines, table, columns, row, false);
  }
  return lines;
}

}  // namespace perksim::cli
