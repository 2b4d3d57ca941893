#include "sim/read/import/unread.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/read/schema/codes.hpp"

namespace perksim {
namespace {

/// The rows that have a value for a field.
std::vector<bool> rows_with(const Collection& collection, const KeyInfo& key) {
  std::vector<bool> has(collection.rows.size());
  for (const Column& column : collection.columns) {
    if (std::ranges::count(column.read_as, &key) == 0) continue;
    for (const ColumnValue& cell : column.cells) has[cell.row] = true;
  }
  return has;
}

class UnreadColumns {
 public:
  UnreadColumns(const Collection& collection, const KnownNames& known, ValueReader& reader)
      : collection_(collection), known_(known), checker_(reader) {
    for (const KeyInfo& key : entry_shape().keys) given_.push_back(rows_with(collection, key));
    constexpr std::size_t max_named = 20;
    for (const Column& column : collection.columns) {
      for (const KeyInfo* key : column.read_as) {
        auto& names = columns_read_as_[key->name];
        if (names.size() < max_named) names.push_back(column.name);
      }
    }
    const Import& import = collection.import;
    has_limit_ = columns_read_as_.contains("max_rank") ||
                 std::ranges::count(import.defaults, "max_rank", &LocatedValue::key) > 0 ||
                 std::ranges::count(import.fields, "max_rank", &LocatedValue::key) > 0;
  }

  void check(const Column& column) {
    if (!column.is_skipped() || report_typo(column)) return;
    const std::string name = fold(column.name);
    const auto starts = [&](const char* word) { return name.starts_with(word); };
    if (std::ranges::all_of(column.cells, is_zero)) return;
    if (starts("exclu")) {
      report_unread(column, "excludes", "looks like an exclusion");
    } else if (starts("req") || starts("prereq") || starts("need")) {
      report_unread_requirement(column);
    } else if ((starts("max") || starts("limit")) && !has_limit_) {
      report_unread(column, "max_rank", "looks like a limit");
    } else if (!column.match.is("id") && holds_other_ids(column)) {
      const bool excludes =
          match_field(column.name.substr(column.name.rfind('.') + 1)).is("excludes");
      report_unread(column, excludes ? "excludes" : "requires", "names other entries");
    }
  }

 private:
  static bool is_zero(const ColumnValue& cell) { return parse_flag(cell.value.text()) == false; }

  bool report_typo(const Column& column) {
    const auto& keys = entry_shape().keys;
    for (std::size_t i = 0; i < keys.size() && column.match.key == nullptr; ++i) {
      if (!keys[i].applies_to(collection_.skills) || !is_typo_of(column.name, keys[i].name))
        continue;
      const auto cell = std::ranges::find_if(
          column.cells, [&](const ColumnValue& each) { return !given_[i][each.row]; });
      if (cell == column.cells.end()) continue;
      Finding& finding = checker_.report(
          codes::unknown_field, cell->key.place(),
          fmt::format("{} is not a field, so it was not read", in_quotes(column.name)),
          fmt::format("did you mean \"{}\"?", keys[i].name));
      finding.id = collection_.rows[cell->row].id;
      return true;
    }
    return false;
  }

  /// Whether most values are ids of other entries. A small number does not count, as it is more
  /// likely damage or a count than the id that it happens to equal.
  bool holds_other_ids(const Column& column) const {
    static constexpr std::array link_words{"parent", "child", "unlock", "after", "prev", "next"};
    const std::string name = fold(column.name);
    const bool is_link = std::ranges::any_of(
        link_words, [&](const char* word) { return name.find(word) != std::string::npos; });
    std::size_t values = 0;
    std::size_t ids = 0;
    for (const ColumnValue& cell : column.cells) {
      const Node first = cell.value.is_list() ? *cell.value.items().begin() : cell.value;
      if (!first.is_scalar()) return false;
      for (const std::string& id : references_in(cell.value)) {
        const bool is_small = id.size() < 4 && parse_number(id) && !is_link;
        ++values;
        ids += !is_small && id != collection_.rows[cell.row].id && known_.ids.contains(id) ? 1 : 0;
      }
    }
    return 2 * ids > values;
  }

  /// The hints include the columns that the field is already read from, which `fields` replaces.
  std::vector<std::string> hints_for(const Column& column, const std::string& field) {
    std::vector<std::string> names = columns_read_as_[field];
    names.push_back(column.name);
    const JsonValue columns = names.size() == 1 ? JsonValue(names[0]) : JsonValue::list(names);
    const std::string fields =
        "\"fields\": " + printable(to_json(JsonValue::object({{field, columns}})));
    const std::string ignored = fmt::format("\"ignored\": [{}]", in_quotes(column.name));
    if (!collection_.import.is_from_options) {
      return {"to read it, give the import " + fields,
              "if it means nothing here, give the import " + ignored};
    }
    const std::string option = "--field " + shell_word(field + "=" + join(names, ","));
    if (collection_.is_in_design) {
      return {fmt::format("to read it, call it \"{}\", or add {}", field, option),
              "if it means nothing here, start its name with _"};
    }
    return {"to read it, add " + option,
            fmt::format("in a design's import that is {}; if it means nothing here, {}", fields,
                        ignored)};
  }

  /// A column of levels, points or ranks holds no ids, so `requires` is not suggested for it.
  void report_unread_requirement(const Column& column) {
    const std::string name = fold(column.name);
    const bool holds_numbers = std::ranges::all_of(column.cells, [](const ColumnValue& cell) {
      return parse_number(cell.value.text()).has_value();
    });
    const auto counts = [&](const char* word) {
      return holds_numbers && name.find(word) != std::string::npos;
    };
    const bool counts_points = collection_.skills && (counts("point") || counts("spent"));
    const bool counts_levels = counts("level") || counts("lvl");
    report_unread(column, counts_points ? "min_spent" : (counts_levels ? "min_level" : "requires"),
                  "looks like a requirement");

    std::vector<std::string>& hints = checker_.findings.back().hints;
    const char* of_ranks =
        R"(if it is the rank needed of another entry, write that after the id: "ID:3")";
    if (counts("rank")) {
      hints = {of_ranks, "if it means nothing here, add --ignore " +
                             shell_word("unread-field:" + column.name)};
    } else if (counts_levels) {
      hints.emplace_back(of_ranks);
    }
  }

  void report_unread(const Column& column, const std::string& field, std::string_view reason) {
    checker_.findings.push_back(
        {&codes::unread_field, column.cells[0].key.place(), column.name,
         fmt::format("{} was not read, but it {}", in_quotes(column.name), reason),
         hints_for(column, field)});
    static constexpr std::array onward_words{"unlocks", "child", "next", "leadsto"};
    const std::string name = fold(column.name);
    if (std::ranges::any_of(onward_words,
                            [&](const char* word) { return name.starts_with(word); })) {
      checker_.findings.back().hints.emplace_back(
          "if it names what comes after an entry, reading it so would turn the tree upside down; "
          "give those entries a \"requires\" instead");
    }
  }

  const Collection& collection_;
  const KnownNames& known_;
  ValueReader& checker_;
  std::vector<std::vector<bool>> given_;  ///< for each field, by row
  std::map<std::string, std::vector<std::string>> columns_read_as_;
  bool has_limit_ = false;
};

}  // namespace

void check_unread_columns(const Collection& collection, const KnownNames& known,
                          ValueReader& reader) {
  UnreadColumns unread(collection, known, reader);
  for (const Column& column : collection.columns) unread.check(column);
}

}  // namespace perksim
