#include "cli/formats/html/table_labels.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace perksim::cli {
namespace {

using Meanings = std::set<std::string_view>;

/// For each column, the meanings of its figures.
std::vector<Meanings> meanings_by_column(const Table& table) {
  std::vector<Meanings> columns(table.columns.size());
  for (const auto& row : table.rows) {
    for (std::size_t x = 0; x < std::min(row.size(), columns.size()); ++x) {
      if (const Figure* figure = measured_figure(row[x]))
        columns[x].insert(figure->measure.meaning);
    }
  }
  return columns;
}

/// That of the row's first figure in a column that has several kinds; empty if there is none.
std::string_view meaning_of_row(const std::vector<Cell>& row,
                                const std::vector<Meanings>& columns) {
  for (std::size_t x = 0; x < std::min(row.size(), columns.size()); ++x) {
    const Figure* figure = measured_figure(row[x]);
    if (figure != nullptr && columns[x].size() > 1) return figure->measure.meaning;
  }
  return {};
}

/// A meaning that several rows share is given once, in the key.
void explain_rows_by_figures(const Table& table, const std::vector<Meanings>& columns,
                             TableLabels& labels) {
  std::map<std::string_view, std::size_t> uses;
  for (const auto& row : table.rows) ++uses[meaning_of_row(row, columns)];
  for (std::size_t y = 0; y < table.rows.size(); ++y) {
    const std::string_view meaning = meaning_of_row(table.rows[y], columns);
    if (meaning.empty()) continue;
    const std::size_t count = std::exchange(uses[meaning], 0);
    if (count == 1) labels.of_rows[y] = meaning;
    if (count > 1) labels.key.add(shown_text(table.rows[y][0]) + ", and the like", meaning);
  }
}

void explain_rows_by_glossary(const Table& table, const Glossary& glossary, TableLabels& labels) {
  for (std::size_t x = 0; x < std::min<std::size_t>(table.columns.size(), 2); ++x) {
    const auto has_term = [&](const std::vector<Cell>& row) {
      return x < row.size() && !look_up(glossary, shown_text(row[x])).empty();
    };
    // One upgrade that happens to be called "plain" does not make a column of scenarios.
    if (!std::ranges::all_of(table.rows, has_term)) continue;
    for (std::size_t y = 0; y < table.rows.size(); ++y) {
      const std::string name = shown_text(table.rows[y][x]);
      if (x == 0 && glossary.contains(name) && labels.of_rows[y].empty()) {
        labels.of_rows[y] = look_up(glossary, name);
      } else {
        labels.key.add_from(glossary, name);
      }
    }
  }
}

}  // namespace

const std::string& shown_title(const Table::Column& column) {
  return column.long_title.empty() ? column.title : column.long_title;
}

std::string shown_text(const Cell& cell) {
  if (const auto* text = std::get_if<Text>(&cell.rich)) return text->unstyled();
  if (const auto* figure = std::get_if<Figure>(&cell.rich)) return figure->text;
  if (const auto* badge = std::get_if<Badge>(&cell.rich)) return badge->text;
  return cell.text.unstyled();
}

const Figure* measured_figure(const Cell& cell) {
  const auto* figure = std::get_if<Figure>(&cell.rich);
  return figure != nullptr && figure->value ? figure : nullptr;
}

std::size_t count_naming_columns(const Table& table) {
  std::vector<std::string> names(table.rows.size());
  for (std::size_t x = 0; x + 1 < table.columns.size(); ++x) {
    std::string text;
    for (std::size_t y = 0; y < names.size(); ++y) {
      if (x >= table.rows[y].size()) continue;
      const Cell& cell = table.rows[y][x];
      if (std::holds_alternative<Figure>(cell.rich)) return 1;
      if (!cell.text.empty()) text = cell.text.unstyled();
      names[y] += text + '\0';
    }
    if (std::set(names.begin(), names.end()).size() == names.size()) return x + 1;
  }
  return 1;
}

TableLabels explain_labels(const Table& table, const Glossary& glossary) {
  const std::vector<Meanings> columns = meanings_by_column(table);
  Meanings all;
  std::size_t figure_columns = 0;
  bool has_other_titles = false;  // ones that say whose the figures are, and not what they are
  for (std::size_t x = 0; x < columns.size(); ++x) {
    if (columns[x].empty()) continue;
    all.insert(columns[x].begin(), columns[x].end());
    ++figure_columns;
    const std::string& title = shown_title(table.columns[x]);
    has_other_titles |= title.empty() || !look_up(glossary, title).empty();
  }
  TableLabels labels{.of_rows = std::vector<std::string>(table.rows.size())};
  const bool is_of_one_kind =
      all.size() == 1 && (figure_columns > 1 || has_other_titles || table.is_heat_map);
  if (is_of_one_kind) labels.of_table = *all.begin();

  for (std::size_t x = 0; x < columns.size(); ++x) {
    const std::string& title = shown_title(table.columns[x]);
    if (title.empty()) continue;
    labels.key.add(title, table.columns[x].meaning);
    labels.key.add_from(glossary, title);
    if (!is_of_one_kind && columns[x].size() == 1) labels.key.add(title, *columns[x].begin());
  }
  explain_rows_by_figures(table, columns, labels);
  explain_rows_by_glossary(table, glossary, labels);
  return labels;
}

}  // namespace perksim::cli
