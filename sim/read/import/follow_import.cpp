#include "sim/read/import/follow_import.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/import/cell_flaws.hpp"
#include "sim/read/import/references.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

bool cell_equals(Node value, const LocatedValue& wanted) {
  if (value.is_list()) {
    return value.items().count_if([&](Node item) { return cell_equals(item, wanted); }) > 0;
  }
  const std::string text = value.text();
  // A filter from the command line is text, so these words count as flags. `x` does not, since a
  // single letter may just as well be a game's own code.
  static constexpr std::array<std::string_view, 4> flag_words{"true", "false", "yes", "no"};
  const bool wants_flag = std::ranges::count(flag_words, fold(wanted.text)) > 0;
  if (wants_flag || value.kind() == NodeKind::flag) {
    return parse_flag(text).has_value() && parse_flag(text) == parse_flag(wanted.text);
  }
  const auto number = parse_number(text);
  const auto wanted_number = parse_number(wanted.text);
  if (number && wanted_number) return number->value == wanted_number->value;
  const auto is_wanted = [&](const LocatedValue& item) {
    return fold(item.text) == fold(wanted.text);
  };
  const LocatedValue cell{NodeKind::text, text};
  return is_wanted(cell) || std::ranges::any_of(items_of(cell), is_wanted);
}

class ImportFollower {
 public:
  ImportFollower(Collection& collection, ValueReader& reader)
      : collection_(collection), reader_(reader) {}

  std::vector<Finding> follow(DraftContent& content) {
    const Import& import = collection_.import;
    for (const LocatedValue& field : import.fields) map_field(field);
    for (const LocatedValue& filter : import.where) keep_matching(filter);
    for (const LocatedValue& name : import.ignored) {
      for (const std::string& pattern : {name.text, name.text + ".*"}) {
        for (Column* column : collection_.columns_named(pattern)) mark_ignored(*column);
      }
    }
    for (const LocatedValue& name : import.external) {
      for (Column* column : columns_or_report(name.text, name.place)) {
        column->is_handled_by_user = true;
        for (const ColumnValue& cell : column->cells) {
          if (is_blank(cell.value)) continue;
          for (std::string& id : references_in(to_located_value(cell.value)))
            content.external.insert(std::move(id));
        }
      }
    }
    return std::move(missing_);
  }

 private:
  static void mark_ignored(Column& column) {
    column.close();
    column.is_handled_by_user = true;
  }

  std::vector<Column*> columns_or_report(const std::string& name, const Place& place) {
    std::vector<Column*> found = collection_.columns_named(name);
    if (found.empty()) {
      std::vector<std::string> names;
      for (const Column& column : collection_.columns) names.push_back(column.name);
      missing_.push_back(
          {&codes::bad_value,
           place,
           {},
           fmt::format("{} has no field {}", printable(collection_.file), in_quotes(name)),
           {suggest(name, names)}});
    }
    return found;
  }

  void map_field(const LocatedValue& field) {
    const KeyInfo* key = find_key(entry_shape().keys, field.key);
    bool is_mapped = field.parts.empty();
    for (const LocatedValue& name : field.parts) {
      if (collection_.has_edge_list(name.text)) continue;
      for (Column* column : columns_or_report(name.text, name.place)) {
        if (std::ranges::count(column->read_as, key) == 0) column->read_as.push_back(key);
        // A column that is mapped to the id, such as `name`, is still read as its own field too.
        if (key->decides_results) column->close();
        is_mapped = true;
      }
    }
    if (!is_mapped) return;
    collection_.stated_keys.insert(key);
    for (Column& column : collection_.columns) {
      if (column.suggested_key() != key) continue;
      column.is_handled_by_user |= field.parts.empty();
      column.match = {};
    }
  }

  /// A filter may also use perksim's name for a field that the file calls something else.
  std::vector<Column*> filtered_columns(const LocatedValue& filter) {
    std::vector<Column*> found = collection_.columns_named(filter.key);
    const KeyInfo* key = found.empty() ? find_key(entry_shape().keys, filter.key) : nullptr;
    for (Column& column : collection_.columns) {
      if (key != nullptr &&
          (column.suggested_key() == key || std::ranges::count(column.read_as, key) > 0)) {
        found.push_back(&column);
      }
    }
    return found.empty() ? columns_or_report(filter.key, filter.key_place()) : found;
  }

  void keep_matching(const LocatedValue& filter) {
    const std::vector<Column*> columns = filtered_columns(filter);
    if (columns.empty()) return;
    const bool wants_blank = std::ranges::any_of(
        filter.parts, [](const LocatedValue& wanted) { return means_nothing(wanted.text); });
    std::vector<bool> has_value(collection_.rows.size());
    std::vector<bool> matches(collection_.rows.size());
    for (Column* column : columns) {
      column->is_handled_by_user = true;
      for (const ColumnValue& cell : column->cells) {
        if (is_blank(cell.value)) continue;
        has_value[cell.row] = true;
        const CellFlaw flaw = cell.value.flaw();
        if (flaw == CellFlaw::error || flaw == CellFlaw::uncalculated)
          report_flaw(reader_, cell.value, {column->name}, "");
        const auto equals = [&](const LocatedValue& wanted) {
          return cell_equals(cell.value, wanted);
        };
        if (std::ranges::any_of(filter.parts, equals)) matches[cell.row] = true;
      }
    }
    const bool had_rows = std::ranges::any_of(collection_.rows, &Row::is_kept);
    for (std::size_t row = 0; row < matches.size(); ++row) {
      collection_.rows[row].is_kept &= matches[row] || (wants_blank && !has_value[row]);
    }
    if (had_rows && std::ranges::none_of(collection_.rows, &Row::is_kept)) {
      report_no_match(filter, *columns[0]);
    }
  }

  void report_no_match(const LocatedValue& filter, const Column& column) {
    std::set<std::string> values;
    for (const ColumnValue& cell : column.cells) values.insert(cell.value.text());
    missing_.push_back({&codes::bad_value,
                        filter.place,
                        {},
                        fmt::format("the filter on {} leaves no entry of {}", in_quotes(filter.key),
                                    printable(collection_.file)),
                        {suggest(filter.parts.empty() ? "" : filter.parts[0].text,
                                 std::vector<std::string>(values.begin(), values.end()))}});
  }

  Collection& collection_;
  ValueReader& reader_;
  std::vector<Finding> missing_;
};

}  // namespace

std::vector<Finding> follow_import(Collection& collection, DraftContent& content,
                                   ValueReader& reader) {
  if (collection.rows.empty()) return {};
  return ImportFollower(collection, reader).follow(content);
}

}  // namespace perksim
