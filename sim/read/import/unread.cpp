// What is said about the columns that were guessed at or passed over.

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/read/import/guessing.hpp"
#include "sim/read/schema/codes.hpp"

namespace perksim {
namespace {

bool is_skipped(const Column& column) {
  return column.read_as.empty() && !column.is_handled_by_user && !column.cells.empty() &&
         !is_comment_key(column.name);
}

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
    if (!is_skipped(column) || report_typo(column)) return;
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

  /// A small number is more likely damage or a count than the id that it happens to equal.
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

  /// Names the columns that the field is read from already too, since `fields` replaces them.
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

  /// One of levels, points or ranks holds no ids, so reading it as `requires` would break the tree.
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

std::string describe_entries_read(const Collection& collection) {
  const auto kept = static_cast<std::size_t>(std::ranges::count_if(
      collection.rows, [](const Row& row) { return row.is_kept && !row.id.empty(); }));
  std::string sentence = "read " + count_of(kept, collection.skills ? "skill" : "upgrade");
  if (!collection.where.empty()) {
    sentence += " at " + quoted_list({collection.where.begin(), collection.where.end()});
  }
  if (collection.kind_reason.empty()) return sentence;
  return fmt::format("{} (going by {}; --as {} if they are not)", sentence, collection.kind_reason,
                     collection.skills ? "upgrades" : "skills");
}

std::vector<std::string> guessed_fields(const Collection& collection) {
  std::vector<std::string> phrases;
  for (const KeyInfo& key : entry_shape().keys) {
    std::vector<std::string> names;
    for (const Column& column : collection.columns) {
      const bool is_own = column.match.key == &key && column.match.is_own_name();
      if (column.is_guess && !is_own && std::ranges::count(column.read_as, &key) > 0) {
        names.push_back(column.name);
      }
    }
    if (names.empty()) continue;
    phrases.push_back(fmt::format("{} from {}", key.name,
                                  names[0] == key_column ? "the keys" : quoted_list(names)));
  }
  return phrases;
}

struct SkippedColumns {
  /// Those with a name that perksim knows come first, since they are the ones to wonder about.
  std::vector<std::string> whole;
  std::vector<std::string> in_part;  ///< objects of which some members were read
};

SkippedColumns skipped_columns(const Collection& collection) {
  std::map<std::string, std::size_t> members_read;
  for (const Column& column : collection.columns) {
    if (column.read_as.empty()) continue;
    members_read[column.name.substr(0, column.name.find('.'))] += column.cells.size();
  }
  SkippedColumns names;
  for (const bool is_known : {true, false}) {
    for (const Column& column : collection.columns) {
      if (!is_skipped(column) || (column.match.key != nullptr) != is_known) continue;
      if (!members_read.contains(column.name)) {
        names.whole.push_back(column.name);
        continue;
      }
      std::size_t members = 0;
      for (const ColumnValue& cell : column.cells) members += cell.value.members().count();
      if (members > members_read[column.name]) names.in_part.push_back(column.name);
    }
  }
  return names;
}

}  // namespace

void check_unread_columns(const Collection& collection, const KnownNames& known,
                          ValueReader& reader) {
  UnreadColumns unread(collection, known, reader);
  for (const Column& column : collection.columns) unread.check(column);
}

std::vector<std::string> describe_guesses(const Collection& collection) {
  std::vector<std::string> sentences;
  if (!collection.kind_reason.empty() || !collection.where.empty()) {
    sentences.push_back(describe_entries_read(collection));
  }
  sentences.insert(sentences.end(), collection.notes.begin(), collection.notes.end());
  if (const auto phrases = guessed_fields(collection); !phrases.empty()) {
    sentences.push_back("took " + join(phrases, "; "));
  }
  const SkippedColumns names = skipped_columns(collection);
  if (!names.whole.empty()) {
    sentences.push_back(fmt::format("passed over the field{} {}",
                                    names.whole.size() == 1 ? "" : "s", quoted_list(names.whole)));
  }
  if (!names.in_part.empty())
    sentences.push_back("passed over the rest of " + quoted_list(names.in_part));
  for (std::string& sentence : sentences) {
    sentence = fmt::format("{}: {}", printable(collection.file), sentence);
  }
  return sentences;
}

}  // namespace perksim
