#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "sim/base/json_value.hpp"
#include "sim/base/text.hpp"
#include "sim/read/formats/document_builder.hpp"
#include "sim/read/formats/encoding.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/xlsx.hpp"
#include "sim/read/formats/xlsx/cells.hpp"
#include "sim/read/formats/xlsx/merges.hpp"
#include "sim/read/formats/xlsx/ranges.hpp"
#include "sim/read/formats/xlsx/xml.hpp"
#include "sim/read/formats/xlsx/zip.hpp"

// Finds the sheets of a workbook, and reads their rows.

namespace perksim {
namespace {

std::string hidden_rows_note(const std::string& sheet, const std::vector<std::uint32_t>& rows) {
  constexpr std::size_t most_shown = 5;
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < std::min(rows.size(), most_shown); ++i) {
    shown.push_back(std::to_string(rows[i]));
  }
  if (rows.size() > most_shown) shown.push_back(with_commas(rows.size() - most_shown) + " more");
  return fmt::format("the sheet {} has {} ({}); hidden rows count like any other", in_quotes(sheet),
                     count_of(rows.size(), "hidden row"), join_with_and(shown));
}

class WorkbookReader {
 public:
  explicit WorkbookReader(const ParserInput& input)
      : place_{input.file},
        options_(input.options),
        archive_(input.bytes, place_),
        cells_(place_),
        budget_(place_) {}

  FileContent read() {
    std::string path = "xl/workbook.xml";
    for (const auto& link : links_of("")) {
      if (link.second.type == "officeDocument") path = link.second.path;
    }
    const auto links = links_of(path);
    for (const auto& link : links) {
      if (link.second.type == "sharedStrings") cells_.read_shared_strings(part(link.second.path));
      if (link.second.type == "styles" && !std::exchange(has_styles_, true))
        cells_.read_styles(part(link.second.path));
    }
    const std::string workbook = part(path);
    FileContent content{.has_sheets = true};
    std::vector<std::string> sheets;
    for_each_element(workbook, "sheet", place_, [&](pugi::xml_node sheet) {
      const auto link = links.find(
          sheet.find_attribute([](auto each) { return local_name(each.name()) == "id"; }).value());
      if (link == links.end() || link->second.type != "worksheet") return;
      if (sheets.size() == options_.max_tables) refuse_row_count(place_);
      const std::string_view state = sheet.attribute("state").as_string("visible");
      content.tables.push_back({sheet.attribute("name").value(), state != "visible"});
      sheets.push_back(part(link->second.path));
      if (sheets.back().empty()) refuse_workbook(place_, "a sheet is missing");
    });
    if (sheets.empty()) {
      throw ParseError(place_, "this file cannot be read as an .xlsx workbook: it has no sheet",
                       "save it as an Excel workbook (.xlsx) or as CSV");
    }
    cells_.read_settings(workbook, sheets);
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      DataTable& table = content.tables[i];
      const std::string& name = place_.file->name();
      const std::string xml = std::move(sheets[i]);
      std::vector<std::uint32_t> hidden;
      table.document = spread_merged_cells(
          read_rows(xml, sheets.size() == 1 ? name : fmt::format("{}[{}]", name, table.sheet),
                    table.sheet, hidden),
          merged_ranges(xml), options_, budget_);
      if (!hidden.empty()) content.notes.push_back(hidden_rows_note(table.sheet, hidden));
    }
    return content;
  }

 private:
  /// A relationship from one part of the archive to another.
  struct Link {
    std::string type;  ///< the last segment of its type's URI, such as "worksheet"
    std::string path;
  };

  /// The text of a file in the archive; empty if there is none.
  std::string part(const std::string& path) {
    return decode_text(archive_.read(path).value_or("")).text;
  }

  /// The parts that a part refers to, by their ids.
  std::map<std::string, Link> links_of(const std::string& path) {
    const std::string folder = path.substr(0, path.rfind('/') + 1);
    const std::string list = folder + "_rels/" + path.substr(folder.size()) + ".rels";
    std::map<std::string, Link> links;
    for_each_element(part(list), "Relationship", place_, [&](pugi::xml_node link) {
      const std::string type = link.attribute("Type").value();
      const std::string target = link.attribute("Target").value();
      links[link.attribute("Id").value()] = {
          type.substr(type.rfind('/') + 1),
          target.starts_with('/') ? target.substr(1) : folder + target};
    });
    return links;
  }

  void append_to_listing(std::string& listing, std::string_view text) {
    budget_.spend(text.size());
    listing += text;
  }

  /// Shows a cell in the listing, and returns where. One with line breaks is shown with escapes, so
  /// that its row stays on one line.
  TextSpan list_cell(std::string& listing, const std::string& text) {
    const std::size_t start = listing.size();
    if (text.find_first_of("\r\n") == std::string::npos) {
      append_to_listing(listing, text);
    } else {
      append_to_listing(listing, to_json(text));
    }
    return {start, listing.size() - start};
  }

  void read_row(pugi::xml_node row, std::uint32_t number, std::string& listing,
                DocumentBuilder& sheet) {
    std::uint32_t column = 0;
    for (const pugi::xml_node cell : row.children()) {
      if (local_name(cell.name()) != "c") continue;
      column = std::max(column + 1, column_of(cell.attribute("r").value()));
      if (column > max_sheet_columns) refuse_workbook(place_, "a cell is past the last column");
      const CellContent content = cells_.content_of(cell);
      if (content.text.empty()) continue;
      if (sheet.current_row() == number) {
        append_to_listing(listing, " | ");
      } else {
        sheet.row(number, place_);
      }
      sheet.cell(column, content.kind, content.text, list_cell(listing, content.text),
                 {content.flaw});
    }
  }

  /// Adds to `hidden` the numbers of the hidden rows that hold something.
  Document read_rows(std::string_view xml, std::string name, const std::string& sheet_name,
                     std::vector<std::uint32_t>& hidden) {
    DocumentBuilder sheet(place_.file, options_.max_rows);
    std::string listing;
    std::uint32_t last_row = 0;
    for_each_element(xml, "row", place_, [&](pugi::xml_node row) {
      const std::uint32_t number = std::max(last_row + 1, row.attribute("r").as_uint());
      if (number > max_sheet_rows) refuse_workbook(place_, "a row is past the last one");
      append_to_listing(listing, std::string(number - std::max(last_row, 1U), '\n'));
      last_row = number;
      read_row(row, number, listing, sheet);
      if (sheet.current_row() == number && row.attribute("hidden").as_bool())
        hidden.push_back(number);
    });
    return std::move(sheet).finish(std::make_shared<SourceFile>(std::move(name), std::move(listing),
                                                                place_.file->name(), sheet_name));
  }

  std::vector<CellRange> merged_ranges(std::string_view xml) const {
    std::vector<CellRange> ranges;
    if (xml.find("mergeCell") == std::string_view::npos) return ranges;
    for_each_element(xml, "mergeCell", place_, [&](pugi::xml_node merge) {
      if (const auto range = range_of(merge.attribute("ref").value())) ranges.push_back(*range);
    });
    return ranges;
  }

  Place place_;
  const ParseOptions& options_;
  ZipArchive archive_;
  CellReader cells_;
  CellBudget budget_;
  bool has_styles_ = false;
};

}  // namespace

FileContent parse_xlsx(const ParserInput& input) { return WorkbookReader(input).read(); }

}  // namespace perksim
