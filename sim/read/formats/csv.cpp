#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/read/formats/encoding.hpp"
#include "sim/read/formats/table.hpp"
#include "sim/read/schema/codes.hpp"
#include "sim/read/schema/fatal_finding.hpp"

namespace perksim {
namespace {

class CsvParser {
 public:
  /// Reads `text`, which is the file's or the start of it, from the offset `start`.
  CsvParser(Document& table, std::string_view text, std::size_t start, char separator)
      : table_(table), text_(text), at_(start), separator_(separator) {}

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
      }
    }
  }

 private:
  std::size_t cell_end(std::size_t from) const {
    while (from < text_.size() && text_[from] != separator_ && text_[from] != '\n' &&
           text_[from] != '\r') {
      ++from;
    }
    return from;
  }

  Place place_of(std::string_view cell) const {
    return {table_.file, static_cast<std::uint32_t>(cell.data() - text_.data()),
            static_cast<std::uint32_t>(cell.size()), row_, column_};
  }

  void read_cell() {
    const std::size_t end = cell_end(at_);
    const std::string_view plain = without_padding(text_.substr(at_, end - at_));
    at_ = end;
    if (plain.empty() || (plain[0] == '"' && read_quoted(plain))) return;
    add_cell(plain, Token::cell);
  }

  /// False if the quotes are only part of the text, as in `"Lucky" coin`.
  bool read_quoted(std::string_view plain) {
    const auto open = static_cast<std::size_t>(plain.data() - text_.data());
    std::size_t close = text_.find('"', open + 1);
    while (close != std::string_view::npos && text_.substr(close, 2) == "\"\"") {
      close = text_.find('"', close + 2);
    }
    if (close == std::string_view::npos) refuse_quote(plain);
    const std::string_view quoted = text_.substr(open, close + 1 - open);
    const std::size_t end = cell_end(close + 1);
    if (!without_padding(text_.substr(close + 1, end - close - 1)).empty()) {
      if (close >= at_) refuse_quote(plain);
      return false;
    }
    at_ = end;
    if (!without_padding(quoted.substr(1, quoted.size() - 2)).empty()) {
      add_cell(quoted, Token::quoted_cell);
    }
    return true;
  }

  [[noreturn]] void refuse_quote(std::string_view plain) const {
    throw FatalFinding(codes::syntax, place_of(plain),
                       "the quote that opens this cell does not close it",
                       R"(end the cell with ", and write a quote inside it as "")");
  }

  void add_cell(std::string_view cell, Token::Form form) {
    if (table_.rows.empty() || table_.rows.back().number != row_) {
      add_row(table_, row_, place_of(cell));
    }
    table_.tokens.emplace_back(cell.data() - text_.data(), cell.size(), form, column_);
  }

  Document& table_;
  std::string_view text_;
  std::size_t at_;
  char separator_;
  std::uint32_t row_ = 1;
  std::uint32_t column_ = 1;
};

char likeliest_separator(const std::shared_ptr<const SourceFile>& file) {
  const std::string_view start = std::string_view(file->text()).substr(0, 64'000);
  char best = ',';
  std::pair<std::size_t, std::size_t> best_score;
  for (const char separator : {',', '\t', ';', '|'}) {
    Document trial{file};
    try {
      CsvParser(trial, start, 0, separator).parse();
    } catch (const FatalFinding&) {
      // A wrong separator, or the cut, breaks quotes; the rows before that still count.
    }
    const HeaderRow header = find_header(trial);
    const std::pair score(header.known, header.width);
    if (score > best_score) best = separator;
    best_score = std::max(best_score, score);
  }
  return best;
}

}  // namespace

DataTable parse_csv(std::shared_ptr<const SourceFile> file) {
  const std::string_view text = file->text();
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw FatalFinding(codes::syntax, {file, static_cast<std::uint32_t>(zero), 1},
                       "the file holds a zero byte, so it is not text",
                       "save it as CSV in UTF-8, as JSON or as .xlsx");
  }
  // Excel reads a first line such as sep=; and does not show it as a row.
  const std::size_t sep = text.starts_with('"') ? 1 : 0;
  const bool is_declared = text.size() > sep + 4 && fold(text.substr(sep, 4)) == "sep=";
  const char separator = is_declared ? text[sep + 4] : likeliest_separator(file);
  std::size_t start = 0;
  if (is_declared) start = file->line_of(text.size()) > 1 ? file->line_start(2) : text.size();

  DataTable table{
      .decimal_mark = separator == ';' ? DecimalMark::unknown : DecimalMark::likely_point,
      .document = {std::move(file)}};
  const auto ends =
      std::ranges::count_if(text, [&](char c) { return c == separator || c == '\n' || c == '\r'; });
  table.document.tokens.reserve(std::min<std::size_t>(ends, text.size() - ends) + 1);
  CsvParser(table.document, text, start, separator).parse();
  return table;
}

}  // namespace perksim
