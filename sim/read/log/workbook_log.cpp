#include "sim/read/log/workbook_log.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/xlsx.hpp"
#include "sim/read/log/log_table.hpp"

namespace perksim {
namespace {

std::vector<DataTable> sheets_of_log(std::string_view bytes, LogIntake& intake) {
  const auto file = std::make_shared<SourceFile>(intake.file(), "");
  try {
    if (bytes.size() > limits::file_bytes) refuse_size({file}, "the workbook");
    return parse_xlsx({file, bytes, log_parse_options(intake.columns())}).tables;
  } catch (const ParseError& error) {
    if (error.cause() == ParseError::Cause::too_large) {
      throw Error(intake.file() + ": " + error.message(),
                  "save it as CSV, in which a log may have any size");
    }
    throw Error(intake.file() + ": " + error.message(),
                error.hint() + "; a log in a zip archive must be unpacked first");
  }
}

void read_sheet(const DataTable& sheet, std::size_t header_row, LogIntake& intake) {
  const Document& cells = sheet.document;
  intake.start_sheet(sheet.sheet);
  LogTable table(intake, cells.rows[header_row].number);
  for (std::size_t row = 0; row < cells.rows.size(); ++row) {
    if (table.read(cells_of(cells, row), cells.rows[row].number) != LogTable::RowKind::data)
      continue;
    intake.build_row();
    intake.hand_on_row();
  }
}

}  // namespace

void read_workbook_log(std::string_view bytes, LogIntake& intake) {
  std::vector<DataTable> sheets = sheets_of_log(bytes, intake);
  std::erase_if(sheets, [](const DataTable& sheet) { return sheet.document.rows.empty(); });
  if (sheets.empty()) return;
  std::vector<LogHeader> headers;
  headers.reserve(sheets.size());
  for (const DataTable& sheet : sheets)
    headers.push_back(find_log_header(sheet.document, intake.columns()));
  // If no sheet has hands, the likeliest is read, so that the error can name its columns.
  if (std::ranges::none_of(headers, &LogHeader::has_events))
    std::ranges::max_element(headers, {}, &LogHeader::score)->has_events = true;

  std::vector<std::string> left_out;
  for (std::size_t each = 0; each < sheets.size(); ++each) {
    if (headers[each].has_events) {
      read_sheet(sheets[each], headers[each].row, intake);
    } else {
      left_out.push_back(sheets[each].sheet);
    }
  }
  if (left_out.empty()) return;
  intake.note({fmt::format("{}: skipped the {} {}, with no column for hands", intake.file(),
                           left_out.size() == 1 ? "sheet" : "sheets", quoted_list(left_out)),
               ""});
}

}  // namespace perksim
