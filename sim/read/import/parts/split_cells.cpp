#include "sim/read/import/parts/split_cells.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// How many cells a row was written with, counting the empty ones after its last value.
std::size_t written_width(Node last) {
  const Place place = last.place();
  const std::string_view text = place.file->text();
  std::size_t width = last.column();
  for (std::size_t at = std::size_t{place.offset} + place.length;
       at < text.size() && text[at] != '\n' && text[at] != '\r'; ++at) {
    width += std::string_view(",;\t|").find(text[at]) != std::string_view::npos ? 1 : 0;
  }
  return width;
}

Node last_cell_of(const Children<Node>& row) {
  Node last = *row.begin();
  for (const Node cell : row) last = cell;
  return last;
}

bool is_remark(const std::string& text) { return text.starts_with("# ") || text.starts_with("//"); }

}  // namespace

SplitCells::SplitCells(const Children<Node>& header)
    : last_heading_(last_cell_of(header).column()),
      header_width_(written_width(last_cell_of(header))) {}

std::uint32_t SplitCells::check(const Children<Node>& row) {
  for (const Node cell : row) {
    if (cell.column() <= last_heading_) continue;
    if (is_remark(cell.text()) || written_width(last_cell_of(row)) <= header_width_) break;
    found_.push_back(cell);
    return cell.column();
  }
  return std::numeric_limits<std::uint32_t>::max();
}

void SplitCells::report(ValueReader& reader) const {
  if (found_.empty()) return;
  const Place place = found_[0].place();
  Finding& finding = reader.report(
      codes::unread_field, place,
      fmt::format("row {} has more cells than the header, so {} was not read", place.row,
                  in_quotes(found_[0].text())),
      R"(if a cell of this row holds a comma or another separator, put it in quotes, as in "a, b")");
  finding.hints.emplace_back("if this is a column of its own, give it a header");
  finding.id = cell_name(place.row, place.cell);
  if (found_.size() == 1) return;
  constexpr std::size_t most_named = 8;
  std::vector<std::string> others;
  others.reserve(most_named + 1);
  for (std::size_t i = 1; i < std::min(found_.size(), most_named + 1); ++i) {
    others.push_back(cell_name(found_[i].place().row, found_[i].column()));
  }
  if (found_.size() > most_named + 1) others.emplace_back("...");
  finding.hints.push_back(fmt::format("the same goes for {}: {}",
                                      count_of(found_.size() - 1, "more row"), join(others, ", ")));
}

}  // namespace perksim
