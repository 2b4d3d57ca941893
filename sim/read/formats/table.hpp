#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/read/formats/document.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim {

/// A CSV file, or one sheet of a workbook.
struct DataTable {
  std::string sheet;  ///< its name in the workbook
  bool is_hidden = false;
  DecimalMark decimal_mark = DecimalMark::likely_point;  ///< as far as the separator tells
  Document document;
};

/// With commas, semicolons or tabs, whichever gives the best header. Throws a FatalFinding.
DataTable parse_csv(std::shared_ptr<const SourceFile> file);

/// Each sheet is written out as a source file with a row on each line. Throws a FatalFinding.
std::vector<DataTable> parse_xlsx(const std::string& name, std::string_view bytes);

/// Starts a row. Throws a FatalFinding once there are more than any design's entries and titles.
void add_row(Document& table, std::uint32_t number, const Place& place);

struct HeaderRow {
  std::size_t row = 0;    ///< in `Document::rows`
  std::size_t known = 0;  ///< its cells that name a field
  std::size_t width = 0;
};

/// Of the first rows, the one that names the most fields; those above it are titles.
/// `is_wanted` adds names that an import expects.
HeaderRow find_header(const Document& table,
                      const std::function<bool(const std::string&)>& is_wanted = {});

}  // namespace perksim
