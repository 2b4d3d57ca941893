#include "cli/formats/text_blocks.hpp"

#include <algorithm>

#include "cli/formats/text_layout.hpp"
#include "cli/formats/text_plots.hpp"

namespace perksim::cli {
namespace {

std::string shade_characters(const Cell& cell, std::size_t count) {
  std::string characters;
  for (std::size_t i = 0; i < count; ++i) characters += cell.shade ? shade_at(*cell.shade) : " ";
  return characters;
}

Text cell_as_text(const Cell& cell, std::size_t width) {
  if (!cell.bar || !(*cell.bar > 0) || std::holds_alternative<Figure>(cell.rich)) return cell.text;
  return bar_of_length(*cell.bar, width) + (cell.text.empty() ? Text() : " " + cell.text);
}

Table table_as_text(const Table& table, std::size_t width) {
  Table plain{.columns = table.columns, .name_columns = table.name_columns};
  for (const auto& row : table.rows) {
    auto& cells = plain.rows.emplace_back();
    cells.reserve(row.size());
    for (const Cell& cell : row) {
      cells.emplace_back(cell_as_text(cell, width));
      if (!table.is_heat_map || cells.size() == 1) continue;
      cells.back().text += " " + Text(shade_characters(cell, 2), Style::blue);
    }
  }
  return plain;
}

std::size_t row_names_width(const Table& map) {
  std::size_t width = width_of(map.columns[0].title);
  for (const auto& row : map.rows) width = std::max(width, width_of(row[0].text));
  return width;
}

/// The columns from `first` up to `end` of a heat map, as shades without figures. Only the first
/// and the last of them have their title.
Preformatted shades_only(const Table& map, std::size_t first, std::size_t end,
                         std::size_t cell_width) {
  const std::size_t margin = row_names_width(map);
  const auto label = [&](const std::string& text) {
    return std::string(margin - width_of(text), ' ') + text + "  ";
  };
  const std::string& left = map.columns[first].title;
  const std::string& right = map.columns[end - 1].title;
  const std::size_t titles_width = width_of(left) + width_of(right);
  const std::size_t gap = std::max((end - first) * cell_width, titles_width + 1) - titles_width;
  Preformatted grid{{faint(label(map.columns[0].title) + left +
                           (end - first > 1 ? std::string(gap, ' ') + right : ""))}};
  for (const auto& row : map.rows) {
    std::string line;
    for (std::size_t x = first; x < end; ++x) line += shade_characters(row[x], cell_width);
    grid.lines.push_back(label(row[0].text.unstyled()) + Text(line, Style::blue));
  }
  return grid;
}

struct TextBlockCollector {
  std::size_t width;
  std::vector<TextBlock> blocks;

  void operator()(const Heading& heading) { blocks.emplace_back(heading); }
  void operator()(const Paragraph& paragraph) { blocks.emplace_back(paragraph); }
  void operator()(const CommandLine& command) { blocks.emplace_back(command); }
  void operator()(const List& list) { blocks.emplace_back(list); }
  void operator()(const Preformatted& lines) { blocks.emplace_back(lines); }

  void operator()(const Table& table) {
    constexpr std::size_t most_with_figures = 9;
    const std::size_t across = table.is_heat_map ? table.columns.size() - 1 : 0;
    if (across <= most_with_figures) {
      blocks.emplace_back(table_as_text(table, width));
      return;
    }
    const std::size_t beside = row_names_width(table) + 4;
    const std::size_t most_across = std::clamp<std::size_t>(width - std::min(beside, width), 4, 64);
    for (std::size_t first = 1; first <= across; first += most_across) {
      blocks.emplace_back(shades_only(table, first, std::min(first + most_across, across + 1),
                                      2 * across <= most_across ? 2 : 1));
    }
  }

  void operator()(const Gallery& gallery) {
    for (const auto& item : gallery.items) std::visit(*this, item);
  }

  template <class OnlyForHtml>
  void operator()(const OnlyForHtml& /*block*/) {}
};

}  // namespace

std::vector<TextBlock> text_blocks(const Page& page, std::size_t width) {
  TextBlockCollector collector{width};
  for (const Block& block : page.blocks) std::visit(collector, block);
  return std::move(collector.blocks);
}

}  // namespace perksim::cli
