#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/base/error.hpp"
#include "sim/read/log/log_reader.hpp"
#include "sim/read/log/row_builder.hpp"

namespace perksim {

/// Where the reader of each format brings its rows. It hands them on, and keeps account of what
/// was not used, so that nothing is dropped without a word.
class LogIntake {
 public:
  LogIntake(const std::string& file, LogColumns columns, const OnLogRow& on_row);

  LogColumns& columns() { return columns_; }
  const std::string& file() const { return row_.place.file; }
  void start_sheet(const std::string& sheet) { row_.place.sheet = sheet; }
  /// "log.jsonl:12".
  std::string place_of(std::uint64_t line) const;

  void start_row(std::uint64_t line);
  /// Takes a value of any column. Both must last until the row is handed on.
  void add(const LogValue& value);
  /// Whether the row has a value for the field so far.
  bool has(RowField field) const;
  /// Throws an Error if the row is bad.
  const LogRow& build_row();
  void hand_on_row();

  [[noreturn]] void refuse(std::uint64_t line, const std::string& message,
                           const std::string& hint) const;
  /// For a row that is longer than `limits::log_row_bytes`.
  [[noreturn]] void refuse_length(std::uint64_t line, const std::string& hint) const;
  [[noreturn]] void refuse_zero_byte(std::uint64_t line) const;
  /// For a file that is known to be something else, such as "a design".
  [[noreturn]] void refuse_kind(const std::string& what) const;
  void note(LogNote note) { notes_.push_back(std::move(note)); }
  void note_cut_off(std::uint64_t line);

  /// Throws an Error if the log as a whole is of no use.
  std::vector<LogNote> finish();

 private:
  /// A column that resembles a field, in a row that lacks that field.
  struct Slip {
    LogColumn column;
    std::uint64_t rows = 0;
  };

  void check_run_is_named();
  void count_slips();
  /// The slips that are typos of a field, or resemble one that no row has.
  std::vector<Slip> standing_slips() const;
  /// An error of the row, with any misnamed field added to its hint.
  Error with_causes(const Error& error) const;
  [[noreturn]] void refuse_unusable() const;

  LogColumns columns_;
  const OnLogRow& on_row_;
  RowBuilder builder_;
  LogRow row_;
  std::vector<const LogColumn*> lookalikes_;  ///< in this row
  std::uint32_t fields_of_row_ = 0;           ///< a bit for each field that it has a value for
  std::uint32_t fields_of_log_ = 0;
  bool has_other_columns_ = false;
  bool has_used_rows_ = false;
  bool has_runs_ = false;
  bool has_hands_ = false;
  bool has_events_ = false;  ///< purchases or gains
  bool has_decisions_ = false;
  std::uint64_t other_rows_ = 0;
  std::string first_other_row_;
  std::string first_row_of_no_run_;
  std::vector<Slip> slips_;
  std::vector<LogNote> notes_;
};

}  // namespace perksim
