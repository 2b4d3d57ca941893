#include "sim/read/log/json_log.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/formats/json.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/log/json_splitter.hpp"

namespace perksim {
namespace {

Document parse_rows(std::string text) {
  return parse_json(std::make_shared<SourceFile>("", with_lines_decoded(std::move(text))));
}

/// Whether the parser found nothing wrong but that the text ends.
bool is_at_end(const ParseError& error) {
  const Place& place = error.place();
  const std::string_view rest =
      std::string_view(place.file->text()).substr(place.offset + place.length);
  return error.cause() == ParseError::Cause::unclosed || (place.length > 0 && trim(rest).empty());
}

/// Whether a row that is not closed has swallowed the next. An object within a row is indented.
bool runs_into_next_row(std::string_view row) { return row.find("\n{") != std::string_view::npos; }

class JsonLog {
 public:
  JsonLog(LogText& text, LogIntake& intake)
      : text_(text), intake_(intake), columns_(intake.columns()) {}

  void read() {
    bool is_sound = true;
    do {
      rows_.clear();
      is_sound = splitter_.scan(text_.pending(), rows_);
      read_rows();
      text_.drop(splitter_.release());
      if (splitter_.is_in_row() && text_.pending().size() > limits::log_row_bytes)
        refuse_long_row();
    } while (is_sound && text_.read_more());
    if (!is_sound) {
      read_stray_text();
    } else if (splitter_.is_in_row()) {
      read_unclosed_row();
    } else if (splitter_.is_in_comment()) {
      intake_.refuse(splitter_.line(), "the log ends within a comment", "close it with */");
    } else if (splitter_.is_in_list()) {
      intake_.note({intake_.file() + ": the list has no closing ], so its end may be missing",
                    "that is normal if the game was still running or was stopped"});
    }
  }

 private:
  std::string_view text_of(const JsonSplitter::Row& row) const {
    return text_.pending().substr(row.start, row.end - row.start);
  }

  /// Parses the rows as one list, which is much faster than one by one.
  void read_rows() {
    if (rows_.empty()) return;
    std::string list = "[";
    list.reserve(rows_.back().end + 2 * rows_.size() + 2);
    for (const auto& row : rows_) list.append(text_of(row)).append(",\n");
    list.replace(list.size() - 2, 2, "]");
    std::optional<Document> parsed;
    try {
      if (list.size() < limits::log_row_bytes) parsed = parse_rows(std::move(list));
    } catch (const ParseError&) {
      parsed.reset();  // it is found again below, after the rows before it and with its own line
    }
    if (parsed && Node(*parsed).items().count() == rows_.size()) {
      auto row = rows_.begin();
      for (const Node object : Node(*parsed).items()) read_object(object, (row++)->line);
      return;
    }
    for (const auto& row : rows_) read_alone(row);
  }

  void read_alone(const JsonSplitter::Row& row) {
    if (row.end - row.start > limits::log_row_bytes) refuse_length(row.line);
    Document parsed;
    try {
      parsed = parse_rows(std::string(text_of(row)));
    } catch (const ParseError& error) {
      refuse_syntax(text_of(row), row.line, error);
    }
    read_object(Node(parsed), row.line);
  }

  void read_object(Node object, std::uint64_t line) {
    if (std::exchange(is_first_, false)) check_is_log(object);
    columns_.forget_if_many();
    intake_.start_row(line);
    if (!add_members(object)) {
      if (const auto list = rows_inside(object, line)) return read_rows_inside(object, *list, line);
      look_inside(object, "");
    }
    intake_.build_row();
    intake_.hand_on_row();
  }

  /// Returns whether one of them gives the hand.
  bool add_members(Node object, const std::string& path = {}, bool is_item = false) {
    bool has_hand = false;
    for (const Member member : object.members()) {
      const LogColumn& column =
          path.empty() ? columns_.meet(member.key.view()) : columns_.meet(path + member.key.text());
      if (column.field || !column.leads_on) intake_.add({&column, member.value, false, is_item});
      has_hand |= column.field == RowField::hand;
      if (!column.leads_on) continue;
      has_hand |= add_members(member.value, column.name + ".", is_item);
      for (const Node item : member.value.items())
        has_hand |= add_members(item, column.name + ".", true);
    }
    return has_hand;
  }

  /// Lets the intake see nested keys that resemble fields, for which it can suggest a dotted path.
  void look_inside(Node object, const std::string& path) {
    for (const Member member : object.members()) {
      if (path.empty() && !member.value.is_object()) continue;
      const LogColumn& column = columns_.meet(path + member.key.text());
      if (column.field) continue;
      if (!path.empty() && !column.leads_on) intake_.add({&column, member.value});
      if (member.value.is_object()) look_inside(member.value, column.name + ".");
    }
  }

  bool has_hand(Node object) {
    return object.members().count_if([&](const Member& member) {
      return columns_.meet(member.key.view()).field == RowField::hand;
    }) > 0;
  }

  /// The member that is a list of objects with hands, if there is one.
  std::optional<Node> rows_inside(Node object, std::uint64_t line) {
    std::optional<Node> list;
    for (const Member member : object.members()) {
      if (member.value.items().count_if([&](Node item) { return has_hand(item); }) == 0) continue;
      if (list) {
        intake_.refuse(line, "this object has two lists of hands, whose order is not known",
                       "write one row for each hand, in the order in which they were shown");
      }
      list = member.value;
    }
    return list;
  }

  /// Reads `{"run": 1, "offers": [ROW, ROW]}`, since Unity's JsonUtility cannot write a bare list.
  /// A row takes from the object around it what it does not state itself.
  void read_rows_inside(Node object, Node list, std::uint64_t line) {
    constexpr std::array shared_fields{RowField::run, RowField::level, RowField::source,
                                       RowField::offer_size, RowField::variant};
    std::map<RowField, LogValue> shared;
    for (const Member member : object.members()) {
      const LogValue value{&columns_.meet(member.key.view()), member.value};
      const std::optional<RowField> field = value.column->field;
      if (!field || !value.is_stated()) continue;
      if (std::ranges::count(shared_fields, *field) == 0) {
        intake_.refuse(line,
                       in_quotes(value.column->name) +
                           " stands beside a list of hands, so its time is not known",
                       "move it into a row of the list");
      }
      shared[*field] = value;
    }
    for (const Node item : list.items()) {
      intake_.start_row(line + item.line() - object.line());
      add_members(item);
      for (const auto& [field, value] : shared) {
        if (!intake_.has(field)) intake_.add(value);
      }
      intake_.build_row();
      intake_.hand_on_row();
    }
  }

  void check_is_log(Node object) {
    if (has_hand(object) || columns_.unmet_field()) return;
    const auto kind = object.find("kind");
    if (kind && object.find("format")) {
      intake_.refuse_kind(
          fmt::format("a result that perksim wrote (of the kind {})", in_quotes(kind->view())));
    }
    if (object.find("run") || object.find("level")) return;
    for (const char* key : {"upgrades", "skills", "import"}) {
      const auto entries = object.find(key);
      if (entries && !entries->is_scalar() &&
          (key[0] == 'i' || entries->size() > entries->items().count() + 1))
        intake_.refuse_kind("a design");
    }
  }

  [[noreturn]] void refuse_length(std::uint64_t line) const {
    intake_.refuse_length(
        line, "write one object for each hand, one after another, with no object around them");
  }

  [[noreturn]] void refuse_syntax(std::string_view row, std::uint64_t line,
                                  const ParseError& error) const {
    const std::uint64_t error_line = line + error.place().line() - 1;
    if (error.place().file->text()[error.place().offset] == '\0')
      intake_.refuse_zero_byte(error_line);
    const std::string_view first_line = row.substr(0, row.find('\n'));
    if (row.substr(first_line.size()).starts_with("\n{") && trim(first_line).size() > 1) {
      intake_.refuse(
          line, "this row is not closed, or is cut off",
          R"(the game may have stopped while it wrote this line; delete it, and if its run goes on, give that run's next row "gap": true)");
    }
    intake_.refuse(error_line, error.message(), error.hint());
  }

  /// Throws if the open row is wrong before its end.
  void check_open_row(std::string_view row) const {
    try {
      parse_rows(std::string(row));
    } catch (const ParseError& error) {
      if (!is_at_end(error) || runs_into_next_row(row))
        refuse_syntax(row, splitter_.open_row().line, error);
    }
  }

  [[noreturn]] void refuse_long_row() const {
    check_open_row(text_.pending().substr(0, limits::log_row_bytes));
    refuse_length(splitter_.open_row().line);
  }

  void read_unclosed_row() {
    check_open_row(text_.pending());
    intake_.note_cut_off(splitter_.open_row().line);
  }

  /// The zero bytes that a crash leaves at the end are no fault.
  void read_stray_text() {
    constexpr std::size_t shown_bytes = 100;
    const bool starts_with_zero = text_.pending().starts_with('\0');
    text_.read_up_to(starts_with_zero ? limits::log_row_bytes : shown_bytes);
    const std::string_view rest = text_.pending().substr(0, shown_bytes);
    if (rest.empty()) return;
    if (starts_with_zero) intake_.refuse_zero_byte(splitter_.line());
    intake_.refuse(splitter_.line(),
                   in_quotes(rest.substr(0, rest.find('\n'))) + " is not a row of JSON",
                   "each row is an object in { }; delete what else is there, and have the game "
                   "write the log to a file of its own");
  }

  LogText& text_;
  LogIntake& intake_;
  LogColumns& columns_;
  JsonSplitter splitter_;
  std::vector<JsonSplitter::Row> rows_;
  bool is_first_ = true;
};

}  // namespace

void read_json_log(LogText& text, LogIntake& intake) { JsonLog(text, intake).read(); }

}  // namespace perksim
