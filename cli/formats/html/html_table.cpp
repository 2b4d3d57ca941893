#include "cli/formats/html/html_table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/formats/html/html_text.hpp"
#include "sim/base/json_value.hpp"

namespace perksim::cli {
namespace {

/// The rest of a sortable table starts hidden, which is also what makes a huge one open at once.
constexpr std::size_t rows_at_first = 25;
constexpr std::size_t least_rows_to_search = 8;

bool is_sortable(const Table& table) { return !table.row_noun.empty(); }

std::string_view align_class(const Table::Column& column) {
  return column.align == Align::right ? "n" : "";
}

Markup cell_content(const Cell& cell) {
  if (const auto* text = std::get_if<Text>(&cell.rich)) return html_of(*text);
  if (const auto* figure = std::get_if<Figure>(&cell.rich)) return html_of(*figure);
  if (const auto* badge = std::get_if<Badge>(&cell.rich)) return html_of(*badge);
  return html_of(cell.text);
}

Markup cell_html(const Cell& cell, const Table::Column& column) {
  Markup content = cell_content(cell);
  if (cell.bar) content += element("i", {{"style", "--bar:" + css_percent(*cell.bar)}});
  content += element_if_any("small", "", cell.small_print);
  const std::string shade = cell.shade ? fmt::format("--shade:{:.2f}", *cell.shade) : "";
  const std::string order = cell.sort_key ? to_json(*cell.sort_key) : "";
  return element("td", {{"class", align_class(column)}, {"style", shade}, {"data-order", order}},
                 content);
}

Markup header_html(const Table& table) {
  Markup cells;
  bool has_title = false;
  for (const auto& column : table.columns) {
    const std::string& title = column.long_title.empty() ? column.title : column.long_title;
    has_title = has_title || !title.empty();
    cells += element("th", {{"scope", "col"}, {"class", align_class(column)}}, title);
  }
  return has_title ? element("thead", {}, element("tr", {}, cells)) : Markup();
}

Markup grid_html(const Table& table) {
  const Cell missing;
  Markup rows;
  for (std::size_t y = 0; y < table.rows.size(); ++y) {
    Markup cells;
    for (std::size_t x = 0; x < table.columns.size(); ++x) {
      cells += cell_html(x < table.rows[y].size() ? table.rows[y][x] : missing, table.columns[x]);
    }
    const bool is_hidden = is_sortable(table) && y >= rows_at_first;
    rows += element("tr", {{"hidden", is_hidden ? "hidden" : ""}}, cells) + Markup::trusted("\n");
  }
  return element("div", {{"class", "scroll"}, {"tabindex", "0"}},
                 element("table", {}, header_html(table) + element("tbody", {}, rows)));
}

}  // namespace

Markup html_of(const Table& table) {
  if (table.rows.empty()) return {};
  const bool is_searchable = is_sortable(table) && table.rows.size() >= least_rows_to_search;
  const char* unsorted_class = table.is_heat_map ? "panel heat" : "panel";
  return element("figure",
                 {{"class", is_sortable(table) ? "panel sortable" : unsorted_class},
                  {"data-noun", is_searchable ? table.row_noun : ""},
                  {"data-fold", is_searchable ? std::to_string(rows_at_first) : ""}},
                 caption_html(table.title, table.note) + grid_html(table));
}

}  // namespace perksim::cli
