#include <algorithm>

#include <fmt/core.h>

#include "cli/formats/html/html_parts.hpp"
#include "sim/base/json_value.hpp"

namespace perksim::cli {
namespace {

/// The rest of a sortable table starts hidden, which is also what makes a huge one open at once.
constexpr std::size_t rows_at_first = 25;
constexpr std::size_t least_rows_to_search = 8;

bool is_folded(const DataTable& table) {
  return table.kind == DataTable::Kind::sortable && table.rows.size() > rows_at_first;
}

std::string_view align_class(const Table::Column& column) {
  return column.align == Align::right ? "n" : "";
}

Markup cell_html(const DataCell& cell, const Table::Column& column) {
  Markup content = html_of(cell.text);
  if (cell.badge) content += html_of(*cell.badge);
  if (cell.figure) content += html_of(*cell.figure);
  if (cell.bar) content += element("i", {{"style", "--bar:" + css_percent(*cell.bar)}});
  content += element_if_any("small", "", cell.detail);
  const std::string shade = cell.shade ? fmt::format("--shade:{:.2f}", *cell.shade) : "";
  const std::string order = cell.order ? to_json(*cell.order) : "";
  return element("td", {{"class", align_class(column)}, {"style", shade}, {"data-order", order}},
                 content);
}

Markup header_html(const DataTable& table) {
  if (std::ranges::all_of(table.columns, [](const auto& column) { return column.title.empty(); })) {
    return {};
  }
  Markup cells;
  for (const auto& column : table.columns) {
    cells += element("th", {{"scope", "col"}, {"class", align_class(column)}}, column.title);
  }
  return element_if_any("thead", "", element_if_any("tr", "", cells));
}

Markup grid_html(const DataTable& table) {
  Markup rows;
  for (std::size_t y = 0; y < table.rows.size(); ++y) {
    Markup cells;
    for (std::size_t x = 0; x < table.columns.size(); ++x) {
      cells +=
          cell_html(x < table.rows[y].size() ? table.rows[y][x] : DataCell(), table.columns[x]);
    }
    const bool is_hidden = is_folded(table) && y >= rows_at_first;
    rows += element("tr", {{"hidden", is_hidden ? "hidden" : ""}}, cells) + Markup::trusted("\n");
  }
  return element(
      "div", {{"class", "scroll"}, {"tabindex", "0"}},
      element_if_any("table", "", header_html(table) + element_if_any("tbody", "", rows)));
}

}  // namespace

Markup html_of(const Table& table) {
  DataTable plain{.kind = DataTable::Kind::fixed, .columns = table.columns};
  for (const auto& row : table.rows) {
    auto& cells = plain.rows.emplace_back();
    for (const auto& cell : row) cells.push_back({.text = cell.text, .bar = cell.bar});
  }
  return grid_html(plain);
}

Markup html_of(const DataTable& table) {
  const bool sorts = table.kind == DataTable::Kind::sortable;
  const bool searches = sorts && table.rows.size() >= least_rows_to_search;
  const char* kind = table.kind == DataTable::Kind::heat_map ? "panel heat" : "panel";
  return element("figure",
                 {{"class", sorts ? "panel sortable" : kind},
                  {"data-noun", searches ? table.noun : ""},
                  {"data-fold", searches ? std::to_string(rows_at_first) : ""}},
                 caption_html(table.title, table.note) + grid_html(table));
}

}  // namespace perksim::cli
