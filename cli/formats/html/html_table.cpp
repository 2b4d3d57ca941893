#include "cli/formats/html/html_table.hpp"

#include <algorithm>
#include <set>
#include <span>

#include <fmt/format.h>

#include "cli/formats/html/html_text.hpp"
#include "cli/formats/html/table_labels.hpp"
#include "sim/base/json_value.hpp"

namespace perksim::cli {
namespace {

/// The rest of a sortable table starts hidden, which is also what makes a huge one open at once.
constexpr std::size_t rows_at_first = 25;
constexpr std::size_t least_rows_to_search = 8;
/// The style sheet can pin no more, and a phone would have no room left for the numbers.
constexpr std::size_t most_pinned_columns = 4;
/// A table with more does not fit across a sheet of paper, so there each row becomes a list.
constexpr std::size_t most_printed_columns = 16;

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

/// What a search should find although the cell does not show it, such as the id behind a name.
std::string hidden_words(const Cell& cell) {
  const std::string text = cell.text.unstyled();
  const bool is_hidden = std::holds_alternative<Text>(cell.rich) && text != shown_text(cell) &&
                         !cell.small_print.starts_with(text);
  if (!is_hidden) return cell.keywords;
  return cell.keywords.empty() ? text : text + " " + cell.keywords;
}

/// A cell with no figure of its own, such as a difference, has the unit of the figures before it.
std::string_view unit_of(const std::vector<Cell>& row, std::size_t x) {
  if (x >= row.size()) return {};
  if (const Figure* figure = measured_figure(row[x])) return figure->measure.unit;
  if (!row[x].sort_key) return {};
  const auto before = std::span(row).first(x);
  const auto first = std::ranges::find_if(before, measured_figure);
  return first != before.end() ? measured_figure(*first)->measure.unit : std::string_view();
}

bool mixes_units(const Table& table, std::size_t x) {
  std::set<std::string_view> units;
  for (const auto& row : table.rows) units.insert(unit_of(row, x));
  units.erase("");
  return units.size() > 1;
}

class TableRenderer {
 public:
  TableRenderer(const Table& table, const Glossary& glossary)
      : table_(table),
        labels_(explain_labels(table, glossary)),
        naming_columns_(count_naming_columns(table)) {
    for (std::size_t x = 0; x < table.columns.size(); ++x) {
      mixes_units_.push_back(is_sortable(table) && mixes_units(table, x));
    }
  }

  Markup content() const {
    // A long key would push the table off a phone's screen.
    constexpr std::size_t most_terms_above = 6;
    const Markup key = labels_.key.html();
    const bool is_key_above = labels_.key.size() <= most_terms_above;
    return caption_html(table_.title, table_.note, labels_.of_table) +
           (is_key_above ? key + grid() : grid() + key);
  }

 private:
  bool prints_as_lists() const {
    return !table_.is_heat_map && table_.columns.size() > most_printed_columns;
  }

  /// A row does not leave its name to the row above, which may be sorted or scrolled away.
  const Cell& cell_at(std::size_t x, std::size_t y) const {
    static const Cell missing;
    const auto is_blank = [&] {
      return x >= table_.rows[y].size() || table_.rows[y][x].text.empty();
    };
    while (x + 1 < naming_columns_ && y > 0 && is_blank()) --y;
    return x < table_.rows[y].size() ? table_.rows[y][x] : missing;
  }

  Markup cell_html(std::size_t x, std::size_t y) const {
    const Cell& cell = cell_at(x, y);
    Markup content = cell_content(cell);
    if (cell.bar) content += element("i", {{"style", "--bar:" + css_percent(*cell.bar)}});
    content += element_if_any("small", "", cell.small_print);
    if (x == 0) content += meaning_html(labels_.of_rows[y]);
    return element("td",
                   {{"class", align_class(table_.columns[x])},
                    {"style", cell.shade ? fmt::format("--shade:{:.2f}", *cell.shade) : ""},
                    {"data-order", cell.sort_key ? to_json(*cell.sort_key) : ""},
                    {"data-unit", mixes_units_[x] ? unit_of(table_.rows[y], x) : ""},
                    {"data-words", is_sortable(table_) ? hidden_words(cell) : ""},
                    {"data-label", prints_as_lists() ? shown_title(table_.columns[x]) : ""}},
                   content);
  }

  Markup header() const {
    Markup cells;
    bool has_title = false;
    for (const auto& column : table_.columns) {
      has_title = has_title || !shown_title(column).empty();
      cells +=
          element("th", {{"scope", "col"}, {"class", align_class(column)}}, shown_title(column));
    }
    return has_title ? element("thead", {}, element("tr", {}, cells)) : Markup();
  }

  std::string table_class() const {
    if (std::ranges::count(table_.columns, Align::right, &Table::Column::align) == 0)
      return "prose";
    constexpr std::size_t most_columns_that_fit = 7;
    return fmt::format("pin{}{}{}", std::min(naming_columns_, most_pinned_columns),
                       table_.columns.size() > most_columns_that_fit ? " wide" : "",
                       prints_as_lists() ? " listed" : "");
  }

  Markup grid() const {
    Markup rows;
    for (std::size_t y = 0; y < table_.rows.size(); ++y) {
      Markup cells;
      for (std::size_t x = 0; x < table_.columns.size(); ++x) cells += cell_html(x, y);
      const bool is_hidden = is_sortable(table_) && y >= rows_at_first;
      rows += element("tr", {{"hidden", is_hidden ? "hidden" : ""}}, cells) + Markup::trusted("\n");
    }
    return element("div", {{"class", "scroll"}, {"tabindex", "0"}},
                   element("table",
                           {{"class", table_class()},
                            {"style", fmt::format("--columns:{}", table_.columns.size())}},
                           header() + element("tbody", {}, rows)));
  }

  const Table& table_;
  TableLabels labels_;
  std::size_t naming_columns_;
  std::vector<bool> mixes_units_;  ///< by column
};

}  // namespace

Markup html_of(const Table& table, const Glossary& glossary) {
  if (table.rows.empty()) return {};
  const bool is_searchable = is_sortable(table) && table.rows.size() >= least_rows_to_search;
  const char* unsorted_class = table.is_heat_map ? "panel heat" : "panel";
  return element("figure",
                 {{"class", is_sortable(table) ? "panel sortable" : unsorted_class},
                  {"data-noun", is_searchable ? table.row_noun : ""},
                  {"data-fold", is_searchable ? std::to_string(rows_at_first) : ""}},
                 TableRenderer(table, glossary).content());
}

}  // namespace perksim::cli
