#include "sim/read/log/csv_log.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/formats/csv.hpp"
#include "sim/read/log/log_table.hpp"

namespace perksim {
namespace {

constexpr const char* long_row_hint =
    "look for a quote that is never closed, and end each row with a line break";

/// Tells whether the last cell of a last line with no line end is whole. A game may have stopped
/// within that line, but many programs just leave out the last line end. A cut cell is taken to be
/// the start of one seen before, or of an id that is known.
class LastCells {
 public:
  void remember(std::string_view cell, const LogRow& row) {
    constexpr std::size_t most_cells = 1000;
    constexpr std::size_t longest_cell = 200;
    if (cells_.size() < most_cells && cell.size() <= longest_cell && !cells_.contains(cell))
      cells_.emplace(cell);
    if (row.hand.empty()) return;
    hand_size_ = row.hand.size();
    // It takes a search for each card, so only the first hands are learned from.
    if (++hands_ > most_cells) return;
    for (const std::string& id : row.hand) {
      if (id.size() <= longest_cell) ids_.insert(id);
    }
  }

  bool looks_cut(std::string_view cell, RowField field, const LogRow& row) const {
    if (field == RowField::hand) {
      return !row.hand.empty() &&
             (row.hand.size() < hand_size_ || only_starts_one_of(ids_, row.hand.back()));
    }
    if (field == RowField::pick || field == RowField::banish) {
      const Texts hand(row.hand.begin(), row.hand.end());
      const std::string& id = row.picks.empty() ? row.banish : row.picks.back();
      if (!hand.empty() && !id.empty()) return only_starts_one_of(hand, id);
    }
    return only_starts_one_of(cells_, cell);
  }

 private:
  using Texts = std::set<std::string, std::less<>>;

  static bool only_starts_one_of(const Texts& texts, std::string_view start) {
    const auto next = texts.lower_bound(start);
    return next != texts.end() && *next != start && next->starts_with(start);
  }

  Texts cells_;
  Texts ids_;
  std::size_t hands_ = 0;
  std::size_t hand_size_ = 0;
};

class CsvLog {
 public:
  CsvLog(LogText& text, LogIntake& intake) : text_(text), intake_(intake) {}

  void read() {
    read_layout();
    // What is left over at least doubles before it is parsed again, so a long row costs linear
    // time.
    for (bool has_more = true; has_more;) {
      has_more = text_.read_up_to(2 * left_over_ + 1);
      const std::size_t whole = text_.pending().rfind('\n') + 1;
      if (whole > 0) read_lines(whole, has_more);
      left_over_ = text_.pending().size();
      if (left_over_ <= limits::log_row_bytes) continue;
      if (text_.pending().find('\0') != std::string_view::npos) intake_.refuse_zero_byte(line_);
      intake_.refuse_length(line_, long_row_hint);
    }
    read_last_line();
  }

 private:
  static std::shared_ptr<const SourceFile> file_of(std::string_view text) {
    return std::make_shared<SourceFile>("", with_lines_decoded(std::string(text)));
  }

  void read_layout() {
    constexpr std::size_t sample_bytes = 64'000;
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    text_.read_up_to(sample_bytes + 1);
    while (text_.pending().starts_with(mark)) text_.drop(mark.size());
    const auto sample = file_of(text_.pending().substr(0, sample_bytes));
    CsvLayout layout;
    try {
      layout = layout_of_csv({sample, {}, log_parse_options(intake_.columns())});
    } catch (const ParseError& error) {
      intake_.refuse(1, error.message(), error.hint());
    }
    separator_ = layout.separator;
    if (layout.start > 0) {
      text_.drop(std::min(text_.pending().find('\n'), text_.pending().size() - 1) + 1);
      ++line_;
    }
    const Document start =
        parse_csv_part(file_of(sample->text().substr(layout.start)), separator_).table;
    std::uint64_t header_line = line_;
    if (!start.rows.empty()) {
      header_line +=
          (*cells_of(start, find_log_header(start, intake_.columns()).row).begin()).line() - 1;
    }
    table_.emplace(intake_, header_line);
  }

  /// Reads the whole rows among the first `size` bytes, which are whole lines.
  void read_lines(std::size_t size, bool has_more) {
    const std::string_view lines = text_.pending().substr(0, size);
    const std::size_t zero = lines.find('\0');
    const auto file = file_of(
        zero == std::string_view::npos ? lines : lines.substr(0, lines.rfind('\n', zero) + 1));
    const CsvPart part = parse_csv_part(file, separator_);
    for (std::size_t row = 0; row < part.table.rows.size(); ++row) read_row(part.table, row);
    if (zero != std::string_view::npos)
      intake_.refuse_zero_byte(line_ + file->line_of(file->text().size()) - 1);
    if (part.error && (!has_more || part.error->cause() != ParseError::Cause::unclosed)) {
      intake_.refuse(line_ + part.error->place().line() - 1, part.error->message(),
                     part.error->hint());
    }
    // Decoding may have changed the offsets, but not the lines.
    std::size_t used = size;
    const std::uint32_t used_lines = file->line_of(part.end) - 1;
    if (part.error) {
      used = 0;
      for (std::uint32_t each = 0; each < used_lines; ++each) used = lines.find('\n', used) + 1;
    }
    text_.drop(used);
    line_ += used_lines;
  }

  struct RowEnd {
    Node last_cell;
    std::uint32_t width;  ///< with the blank cells after that
  };

  RowEnd end_of(const Document& table, std::size_t row) const {
    const std::size_t after =
        row + 1 < table.rows.size() ? table.rows[row + 1].first : table.tokens.size();
    const Token& token = table.tokens[after - 1];
    std::string_view rest =
        std::string_view(table.file->text()).substr(token.offset + token.length);
    rest = rest.substr(0, rest.find('\n'));
    const Node last(table, static_cast<std::uint32_t>(after - 1));
    return {last, last.column() + static_cast<std::uint32_t>(std::ranges::count(rest, separator_))};
  }

  /// Gives a row's cells to the intake, and returns whether they are data.
  bool take_row(const Document& table, std::size_t row, const RowEnd& end) {
    const Children<Node> cells = cells_of(table, row);
    const std::uint64_t line = line_ + (*cells.begin()).line() - 1;
    const Token& last = table.tokens[table.rows[row].first + cells.count() - 1];
    if (last.offset + last.length - table.tokens[table.rows[row].first].offset >
        limits::log_row_bytes)
      intake_.refuse_length(line, long_row_hint);
    const LogTable::RowKind kind = table_->read(cells, line);
    if (kind == LogTable::RowKind::header) width_ = end.width;
    if (kind != LogTable::RowKind::data) return false;
    if (end.last_cell.column() > width_) {
      intake_.refuse(line,
                     fmt::format("this row has {}, and the header only {}",
                                 count_of(end.last_cell.column(), "cell"), width_),
                     fmt::format("put a list in double quotes, or write {} between its ids; also "
                                 "look for a missing line break",
                                 separator_ == '|' ? ';' : '|'));
    }
    return true;
  }

  void read_row(const Document& table, std::size_t row) {
    const RowEnd end = end_of(table, row);
    if (!take_row(table, row, end)) return;
    last_cells_.remember(end.last_cell.view(), intake_.build_row());
    has_short_rows_ |= end.width < width_;
    ++rows_;
    intake_.hand_on_row();
  }

  void read_last_line() {
    if (text_.pending().find('\0') != std::string_view::npos) intake_.refuse_zero_byte(line_);
    const CsvPart part = parse_csv_part(file_of(text_.pending()), separator_);
    if (part.error) return intake_.note_cut_off(line_);
    if (part.table.rows.empty()) return;
    const RowEnd end = end_of(part.table, 0);
    if (!take_row(part.table, 0, end)) return;
    if (rows_ > 0 && end.width < width_ && !has_short_rows_) return intake_.note_cut_off(line_);
    const LogColumn* column = table_->column(end.last_cell.column());
    const bool may_be_cut = rows_ > 0 && end.width == end.last_cell.column() &&
                            !text_.pending().ends_with('"') && column != nullptr && column->field;
    if (may_be_cut && is_cut(end.last_cell, *column->field)) return intake_.note_cut_off(line_);
    intake_.build_row();
    intake_.hand_on_row();
  }

  bool is_cut(Node last_cell, RowField field) {
    try {
      return last_cells_.looks_cut(last_cell.view(), field, intake_.build_row());
    } catch (const Error&) {
      return true;  // as for `rer` in place of `reroll`
    }
  }

  LogText& text_;
  LogIntake& intake_;
  char separator_ = ',';
  std::optional<LogTable> table_;
  std::uint64_t line_ = 1;     ///< at the start of the pending text
  std::size_t left_over_ = 0;  ///< the bytes of a row that was not yet whole
  std::uint32_t width_ = 0;    ///< of the header
  std::uint64_t rows_ = 0;
  bool has_short_rows_ = false;
  LastCells last_cells_;
};

}  // namespace

void read_csv_log(LogText& text, LogIntake& intake) { CsvLog(text, intake).read(); }

}  // namespace perksim
