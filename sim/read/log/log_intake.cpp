#include "sim/read/log/log_intake.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/files/size_limits.hpp"

namespace perksim {
namespace {

constexpr const char* sample_row =
    R"(a row looks like {"run": 1, "level": 1, "hand": ["a", "b", "c"], "pick": "a"})";

constexpr std::uint32_t bit_of(RowField field) { return 1U << position_of(field); }

std::string advice_on(const LogColumn& slip) {
  return fmt::format("if {} is the {}, add {}", in_quotes(slip.name), name_of(*slip.resembles),
                     log_field_option(*slip.resembles, slip.name));
}

bool has_decision(const LogRow& row) {
  return !row.picks.empty() || !row.banish.empty() || row.action != LogRow::Action::nothing;
}

/// Whether the row says more than where its run stands.
bool has_event(const LogRow& row) {
  return !row.hand.empty() || has_decision(row) || !row.buys.empty() || !row.gains.empty() ||
         row.gap;
}

void add_line(std::string& lines, const std::string& line) {
  if (!lines.empty()) lines += '\n';
  lines += line;
}

}  // namespace

LogIntake::LogIntake(const std::string& file, LogColumns columns, const OnLogRow& on_row)
    : columns_(std::move(columns)), on_row_(on_row) {
  row_.place.file = file;
}

std::string LogIntake::place_of(std::uint64_t line) const {
  return LogPlace{file(), row_.place.sheet, line}.text();
}

void LogIntake::start_row(std::uint64_t line) {
  row_.place.line = line;
  builder_.clear();
  lookalikes_.clear();
  fields_of_row_ = 0;
}

void LogIntake::add(const LogValue& value) {
  const bool has_value = value.node && value.node->kind() != NodeKind::null;
  if (value.column->field) {
    builder_.add(value);
    if (has_value) fields_of_row_ |= bit_of(*value.column->field);
  } else if (has_value) {
    has_other_columns_ = true;
    if (value.column->resembles) lookalikes_.push_back(value.column);
  }
}

bool LogIntake::has(RowField field) const { return (fields_of_row_ & bit_of(field)) != 0; }

const LogRow& LogIntake::build_row() {
  try {
    builder_.build(row_);
  } catch (const Error& error) {
    count_slips();
    throw with_causes(error.within(row_.place.text()));
  }
  return row_;
}

void LogIntake::hand_on_row() {
  count_slips();
  const bool tells_of_run =
      !row_.run.empty() || (!has_runs_ && (row_.level || !row_.variant.empty()));
  if (!tells_of_run && !has_event(row_)) {
    if (other_rows_++ == 0) first_other_row_ = row_.place.text();
    return;
  }
  check_run_is_named();
  has_used_rows_ = true;
  has_hands_ |= !row_.hand.empty();
  has_events_ |= !row_.buys.empty() || !row_.gains.empty();
  has_decisions_ |= has_decision(row_);
  try {
    on_row_(row_);
  } catch (const Error& error) {
    const Error explained = with_causes(error);
    if (explained.hint() == error.hint()) throw;
    throw Error(explained);
  }
}

/// Refuses a row with no run among rows that have one. It would count as a run of its own, and the
/// run that it belongs to would seem to break the rules.
void LogIntake::check_run_is_named() {
  has_runs_ |= !row_.run.empty();
  if (row_.run.empty() && first_row_of_no_run_.empty() && has_event(row_))
    first_row_of_no_run_ = row_.place.text();
  if (!has_runs_ || first_row_of_no_run_.empty()) return;
  throw with_causes(
      Error(first_row_of_no_run_ + ": this row has no run, though other rows have one",
            "name the run in every row; in a spreadsheet, fill the column down"));
}

void LogIntake::count_slips() {
  constexpr std::size_t most_slips = 50;
  fields_of_log_ |= fields_of_row_;
  for (const LogColumn* column : lookalikes_) {
    if (has(*column->resembles)) continue;
    const auto slip = std::ranges::find_if(
        slips_, [&](const Slip& each) { return each.column.name == column->name; });
    if (slip != slips_.end()) {
      ++slip->rows;
    } else if (slips_.size() < most_slips) {
      slips_.push_back({*column, 1});
    }
  }
}

std::vector<LogIntake::Slip> LogIntake::standing_slips() const {
  std::vector<Slip> standing;
  std::vector<std::string> options;
  for (const Slip& slip : slips_) {
    const RowField field = *slip.column.resembles;
    if (!slip.column.is_misspelt && (fields_of_log_ & bit_of(field)) != 0) continue;
    std::string option = log_field_option(field, slip.column.name);
    if (std::ranges::count(options, option) > 0) continue;  // `card2` after `card1`
    options.push_back(std::move(option));
    standing.push_back(slip);
  }
  return standing;
}

Error LogIntake::with_causes(const Error& error) const {
  std::string hint = error.hint();
  for (const Slip& slip : standing_slips()) add_line(hint, advice_on(slip.column));
  if (const auto unmet = columns_.unmet_field()) {
    add_line(hint, fmt::format("no row so far has the column {} that --log-field names for {}",
                               in_quotes(unmet->column), unmet->field));
  }
  return Error(error.what(), hint);
}

void LogIntake::refuse(std::uint64_t line, const std::string& message,
                       const std::string& hint) const {
  throw Error(place_of(line) + ": " + message, hint);
}

void LogIntake::refuse_length(std::uint64_t line, const std::string& hint) const {
  refuse(line, fmt::format("this row is past the limit of {} MiB", limits::log_row_bytes >> 20),
         hint);
}

void LogIntake::refuse_zero_byte(std::uint64_t line) const {
  refuse(line, "this line holds a zero byte, so it is not text",
         "a crash can leave these, and so can adding UTF-16 to a UTF-8 file, as PowerShell's >> "
         "does; delete the line, or give the parts as logs of their own");
}

void LogIntake::refuse_kind(const std::string& what) const {
  throw Error(fmt::format("{} is {}, not a log", in_quotes(file()), what),
              "give --log the file in which the game wrote its hands; `perksim replay FILE --run "
              "1..100 --format jsonl` writes an example");
}

void LogIntake::note_cut_off(std::uint64_t line) {
  note({place_of(line) + ": the last row is cut off, and was not used",
        "that is normal if the game was still running or was stopped"});
}

void LogIntake::refuse_unusable() const {
  const auto has_column = [&](std::string_view wanted) {
    return std::ranges::any_of(columns_.names(),
                               [&](const std::string& name) { return fold(name) == wanted; });
  };
  if (has_column("scenario") && has_column("metric")) refuse_kind("a result that perksim wrote");
  if (has_column("id") && (has_column("maxrank") || has_column("requires")) && !has_runs_)
    refuse_kind("a design");
  std::string hint;
  for (const Slip& slip : standing_slips()) add_line(hint, advice_on(slip.column));
  const auto is_hand = [](const Slip& slip) { return slip.column.resembles == RowField::hand; };
  if (!std::ranges::any_of(slips_, is_hand)) {
    if (has_other_columns_) {
      add_line(hint, fmt::format(
                         "it has {}; say which holds the cards shown with --log-field hand=COLUMN",
                         quoted_list(columns_.names())));
    }
    add_line(hint, sample_row);
  }
  for (const LogNote& note : notes_) add_line(hint, note.message);
  const bool is_empty = !has_used_rows_ && other_rows_ == 0;
  throw Error(fmt::format("the log {} has no {}", in_quotes(file()), is_empty ? "rows" : "hands"),
              hint);
}

std::vector<LogNote> LogIntake::finish() {
  const bool has_rows = has_used_rows_ || other_rows_ > 0;
  if (const auto unmet = columns_.unmet_field(); unmet && has_rows) {
    throw Error(fmt::format("--log-field {}: the log {} has no column {}", unmet->field,
                            in_quotes(file()), in_quotes(unmet->column)),
                suggest(unmet->column, columns_.names()));
  }
  // A game with only a skill tree has no hands, and a run may end before its first.
  const std::vector<Slip> slips = standing_slips();
  const bool may_hide_hands = has_decisions_ || (has_other_columns_ && !has_events_) ||
                              std::ranges::any_of(slips, [](const Slip& slip) {
                                return slip.column.resembles == RowField::hand;
                              });
  if (!has_used_rows_ || (!has_hands_ && may_hide_hands)) refuse_unusable();

  for (const Slip& slip : slips) {
    note({fmt::format("{}: {} is no field of a log, and was not read in {}", file(),
                      in_quotes(slip.column.name), count_of(slip.rows, "row")),
          advice_on(slip.column)});
  }
  if (other_rows_ > 0) {
    note({fmt::format("{}: skipped {} with nothing to audit{}", first_other_row_,
                      count_of(other_rows_, "row"), other_rows_ > 1 ? ", from this one on" : ""),
          ""});
  }
  return std::move(notes_);
}

}  // namespace perksim
