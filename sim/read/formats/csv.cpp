#include "sim/read/formats/csv.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/read/formats/document_builder.hpp"
#include "sim/read/formats/parse_error.hpp"

namespace perksim {
namespace {

/// Turns each `""` inside a quoted cell into `"`, and each line end into LF.
std::string unescape_cell(std::string_view inside) {
  std::string text;
  for (std::size_t i = 0; i < inside.size(); ++i) {
    if (inside.substr(i, 2) == "\"\"" || inside.substr(i, 2) == "\r\n") ++i;
    text += inside[i] == '\r' ? '\n' : inside[i];
  }
  return text;
}

class CsvParser {
 public:
  /// `text` is the part of the file's text to read.
  CsvParser(std::shared_ptr<const SourceFile> file, std::string_view text, char separator,
            DocumentBuilder& builder)
      : file_(std::move(file)), text_(text), separator_(separator), builder_(builder) {}

  void parse() {
    while (at_ < text_.size()) {
      read_cell();
      if (at_ < text_.size() && text_[at_] == separator_) {
        ++at_;
        ++column_;
      } else {
        at_ += text_.substr(at_, 2) == "\r\n" ? 2 : 1;
        ++row_;
        column_ = 1;
        row_start_ = at_;
      }
    }
  }

  /// Where the row that is being read starts.
  std::size_t row_start() const { return row_start_; }

 private:
  std::size_t cell_end(std::size_t from) const {
    while (from < text_.size() && text_[from] != separator_ && text_[from] != '\n' &&
           text_[from] != '\r') {
      ++from;
    }
    return from;
  }

  TextSpan span_of(std::string_view written) const {
    return {static_cast<std::size_t>(written.data() - file_->text().data()), written.size()};
  }

  Place place_of(std::string_view written) const {
    return {file_, static_cast<std::uint32_t>(span_of(written).offset),
            static_cast<std::uint32_t>(written.size()), row_, column_};
  }

  void read_cell() {
    const std::size_t end = cell_end(at_);
    const std::string_view plain = without_padding(text_.substr(at_, end - at_));
    at_ = end;
    if (plain.empty() || (plain[0] == '"' && read_quoted(plain))) return;
    add_cell(plain, plain);
  }

  /// Returns false if the quotes are only part of the text, as in `"Lucky" coin`.
  bool read_quoted(std::string_view plain) {
    const auto open = static_cast<std::size_t>(plain.data() - text_.data());
    std::size_t close = text_.find('"', open + 1);
    while (close != std::string_view::npos && text_.substr(close, 2) == "\"\"") {
      close = text_.find('"', close + 2);
    }
    if (close == std::string_view::npos) refuse_quote(plain, ParseError::Cause::unclosed);
    const std::string_view quoted = text_.substr(open, close + 1 - open);
    const std::size_t end = cell_end(close + 1);
    if (!without_padding(text_.substr(close + 1, end - close - 1)).empty()) {
      if (close >= at_) refuse_quote(plain, ParseError::Cause::syntax);
      return false;
    }
    at_ = end;
    const std::string_view inside = quoted.substr(1, quoted.size() - 2);
    const bool has_escapes =
        inside.find('"') != std::string_view::npos || inside.find('\r') != std::string_view::npos;
    const std::string unescaped = has_escapes ? unescape_cell(inside) : std::string();
    const std::string_view text = without_padding(has_escapes ? unescaped : inside);
    if (!text.empty()) add_cell(text, quoted);
    return true;
  }

  [[noreturn]] void refuse_quote(std::string_view plain, ParseError::Cause cause) const {
    throw ParseError(place_of(plain), "the quote that opens this cell does not close it",
                     R"(end the cell with ", and write a quote inside it as "")", cause);
  }

  void add_cell(std::string_view text, std::string_view written) {
    if (builder_.current_row() != row_) builder_.row(row_, place_of(written));
    builder_.cell(column_, NodeKind::text, text, span_of(written),
                  {is_error_value(text) ? CellFlaw::error : CellFlaw::none});
  }

  std::shared_ptr<const SourceFile> file_;
  std::string_view text_;
  char separator_;
  DocumentBuilder& builder_;
  std::size_t at_ = 0;
  std::size_t row_start_ = 0;
  std::uint32_t row_ = 1;
  std::uint32_t column_ = 1;
};

/// Parses the start of the file with each separator, and takes the one that the caller rates best.
char guess_separator(const ParserInput& input) {
  const std::string_view start = std::string_view(input.file->text()).substr(0, 64'000);
  char best = ',';
  ParseOptions::Score best_score;
  for (const char separator : {',', '\t', ';', '|'}) {
    DocumentBuilder trial(input.file);
    try {
      CsvParser(input.file, start, separator, trial).parse();
    } catch (const ParseError&) {
      // A wrong separator, or the end of the sample, breaks quotes. The rows before that count.
    }
    const ParseOptions::Score score = input.options.rate_table(std::move(trial).finish());
    if (score > best_score) best = separator;
    best_score = std::max(best_score, score);
  }
  return best;
}

}  // namespace

CsvLayout layout_of_csv(const ParserInput& input) {
  const auto& file = input.file;
  const std::string_view text = file->text();
  // Excel reads a first line such as sep=; and does not show it as a row.
  const std::size_t sep = text.starts_with('"') ? 1 : 0;
  const bool is_declared = text.size() > sep + 4 && fold(text.substr(sep, 4)) == "sep=";
  const char separator = is_declared ? text[sep + 4] : guess_separator(input);
  if ((separator & 0x80) != 0) {
    throw ParseError({file, static_cast<std::uint32_t>(sep + 4), 0},
                     "this character cannot separate cells",
                     "save the table with commas, semicolons, tabs or | between its cells");
  }
  std::size_t start = 0;
  if (is_declared) start = file->line_of(text.size()) > 1 ? file->line_start(2) : text.size();
  return {separator, start};
}

CsvPart parse_csv_part(const std::shared_ptr<const SourceFile>& file, char separator) {
  DocumentBuilder builder(file);
  CsvParser parser(file, file->text(), separator, builder);
  CsvPart part{.end = file->text().size()};
  try {
    parser.parse();
  } catch (const ParseError& error) {
    part.error = error;
    part.end = parser.row_start();
  }
  part.table = std::move(builder).finish();
  if (part.error && !part.table.rows.empty() &&
      part.table.rows.back().number == part.error->place().row) {
    const TableRow broken = part.table.rows.back();
    part.table.tokens.erase(part.table.tokens.begin() + broken.first, part.table.tokens.end());
    part.table.rows.pop_back();
  }
  return part;
}

FileContent parse_csv(const ParserInput& input) {
  const auto& file = input.file;
  const std::string_view text = file->text();
  refuse_zero_bytes(file, "save it as CSV in UTF-8, as JSON or as .xlsx");
  const CsvLayout layout = layout_of_csv(input);
  const char separator = layout.separator;

  DocumentBuilder builder(file, input.options.max_rows);
  const auto ends =
      std::ranges::count_if(text, [&](char c) { return c == separator || c == '\n' || c == '\r'; });
  builder.reserve(std::min<std::size_t>(ends, text.size() - ends) + 1);
  CsvParser(file, text.substr(layout.start), separator, builder).parse();

  FileContent content;
  // Spreadsheets separate cells with semicolons in the countries that write a decimal comma.
  content.tables.push_back(
      {.decimal_mark = separator == ';' ? DecimalMark::unknown : DecimalMark::likely_point,
       .document = std::move(builder).finish()});
  return content;
}

}  // namespace perksim
