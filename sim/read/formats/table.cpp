#include "sim/read/formats/table.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "sim/read/import/collection.hpp"
#include "sim/read/schema/past_limits.hpp"

namespace perksim {
namespace {

constexpr std::size_t max_title_rows = 50;

/// Also a list of numbers, and the words that stand in for one.
bool is_numeric_cell(const std::string& text) {
  return parse_number(text.substr(0, text.find_first_of(",;"))) || means_no_limit(text);
}

/// Whether a row has text in every column that otherwise holds numbers, and nothing that marks it
/// as an entry: a value that another row has too, such as a rarity or an id that is required.
bool holds_labels(const Document& table, std::size_t row) {
  struct ValueCounts {
    std::size_t numbers = 0;
    std::size_t texts = 0;
  };
  std::map<std::uint32_t, std::string> labels;
  std::set<std::string> words;
  for (const Node cell : cells_of(table, row)) {
    if (is_numeric_cell(cell.text())) return false;
    if (means_nothing(cell.text())) continue;
    labels[cell.column()] = cell.text();
    words.insert(cell.text());
  }
  std::map<std::uint32_t, ValueCounts> counts;
  for (std::size_t below = row + 1; below < table.rows.size(); ++below) {
    for (const Node cell : cells_of(table, below)) {
      const std::string text = cell.text();
      if (means_nothing(text)) continue;
      if (words.contains(text)) return false;
      ++(is_numeric_cell(text) ? counts[cell.column()].numbers : counts[cell.column()].texts);
    }
  }
  std::erase_if(counts, [](const auto& each) { return each.second.numbers <= each.second.texts; });
  return !counts.empty() &&
         std::ranges::all_of(counts, [&](const auto& each) { return labels.contains(each.first); });
}

bool is_comment_row(const Children<Node>& cells) {
  const Node first = *cells.begin();
  const std::string text = first.text();
  return first.column() == 1 && (text.starts_with("# ") || text == "#" || text.starts_with("//") ||
                                 text.starts_with("```"));
}

/// An entry may be called "sum", so any other text in the row speaks against it.
bool is_total_row(const Children<Node>& cells) {
  const auto is_text = [](Node cell) {
    return !is_numeric_cell(cell.text()) && !means_nothing(cell.text());
  };
  if (cells.count_if(is_text) > 1) return false;
  std::string word = fold((*cells.begin()).text());
  if (word.ends_with(':')) word.pop_back();
  return word == "total" || word == "totals" || word == "grandtotal" || word == "sum";
}

bool repeats_row(const Children<Node>& cells, const Children<Node>& header) {
  auto other = header.begin();
  for (const Node cell : cells) {
    if (other == header.end() || (*other).text() != cell.text()) return false;
    ++other;
  }
  return other == header.end();
}

}  // namespace

void add_row(Document& table, std::uint32_t number, const Place& place) {
  if (table.rows.size() > limits::entries + max_title_rows) refuse_entry_count(place);
  table.rows.push_back({number, static_cast<std::uint32_t>(table.tokens.size())});
}

HeaderRow find_header(const Document& table,
                      const std::function<bool(const std::string&)>& is_wanted) {
  HeaderRow best;
  for (std::size_t row = 0; row < std::min(table.rows.size(), max_title_rows); ++row) {
    std::set<std::string> known;
    std::size_t width = 0;
    for (const Node cell : cells_of(table, row)) {
      const std::string name = cell.text();
      ++width;
      if (match_field(name).key != nullptr || (is_wanted && is_wanted(name))) known.insert(name);
    }
    // An entry may be called "limit" or "key", so a later row must do better than equal a header.
    const bool is_only_title = best.known == 0 || (best.width == 1 && width > 2);
    if (known.size() > best.known ||
        (known.size() == best.known && width > best.width && is_only_title)) {
      best = {row, known.size(), width};
    }
  }
  return best;
}

void Collection::add_table(const DataTable& table, std::size_t header) {
  const Document& document = table.document;
  decimal_mark = table.decimal_mark;
  if (header > 0) {
    notes.push_back(fmt::format("took row {} as the header", document.rows[header].number));
  }
  std::map<std::uint32_t, std::pair<std::size_t, Node>> headed;
  for (const Node cell : cells_of(document, header)) {
    headed.emplace(cell.column(), std::pair(column_for(cell.text()), cell));
  }
  std::size_t first = header + 1;
  if (first < document.rows.size() && holds_labels(document, first)) {
    notes.push_back(
        fmt::format("passed over row {}, which holds labels where the rest have numbers",
                    document.rows[first++].number));
  }
  std::size_t end = document.rows.size();
  if (end > first + 1 && is_total_row(cells_of(document, end - 1))) {
    notes.push_back(
        fmt::format("passed over row {}, which holds totals", document.rows[--end].number));
  }
  std::size_t skipped = 0;
  for (std::size_t row = first; row < end; ++row) {
    const Children<Node> cells = cells_of(document, row);
    if (is_comment_row(cells) || repeats_row(cells, cells_of(document, header))) {
      ++skipped;
      continue;
    }
    add_row(*cells.begin());
    for (const Node cell : cells) {
      if (const auto head = headed.find(cell.column()); head != headed.end()) {
        add_cell(head->second.first, head->second.second, cell);
      } else {
        add_cell(column_for("(cells with no header)"), cell, cell);
      }
    }
  }
  if (skipped > 0) {
    notes.push_back(
        fmt::format("passed over {} with a comment or the header again", count_of(skipped, "row")));
  }
}

}  // namespace perksim
