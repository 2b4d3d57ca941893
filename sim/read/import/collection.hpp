#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/read/formats/parsed_file.hpp"
#include "sim/read/import/field_names.hpp"
#include "sim/read/import/import.hpp"

// A file's entries as rows and named columns, before it is decided what each column means. Objects
// in a tree and rows of a table both take this form, so the later steps treat them alike.

namespace perksim {

/// The value that one row has in a column.
struct ColumnValue {
  std::uint32_t row;
  Node key;  ///< in a table, the header's cell
  Node value;
};

/// One of the file's fields, across all entries.
struct Column {
  std::string name;  ///< as first written; `a.b` for one inside an object
  FieldMatch match;  ///< the field of perksim that its name suggests
  /// In the order of the rows, without empty ones. A column that is repeated has several for a row.
  std::vector<ColumnValue> cells;

  std::vector<const KeyInfo*> read_as;  ///< the fields that it is read into
  bool is_handled_by_user = false;      ///< an import or an option says what to do with it
  bool is_guess = false;                ///< it is read though its name is not the field's own

  /// Whether it holds values that are not read, though the user has not asked for that.
  bool is_skipped() const {
    return read_as.empty() && !is_handled_by_user && !cells.empty() && !is_comment_key(name);
  }
};

/// One entry of the file.
struct Row {
  Node node;       ///< its object, or its first cell
  std::string id;  ///< empty until it is chosen, and if the row has none
  std::optional<Node> id_node;
  bool is_kept = true;  ///< false if a `where` filter leaves it out
};

/// The name of the column that holds the keys of an object keyed by id.
inline constexpr const char* key_column = "$key";

/// Entries that are guessed about together: those of one list, sheet or import.
class Collection {
 public:
  std::string file;             ///< the name that notes give it
  std::set<std::string> where;  ///< the paths or the sheet within the file, if those were guessed
  /// Names that may tell upgrades from skills: the path to the entries, then the file or folder.
  std::vector<std::string> kind_hints;
  Import import;
  bool is_in_design = false;  ///< written out under `upgrades` or `skills`
  bool has_own_slots = true;  ///< false where `slot` may mean something else, like a body part
  DecimalMark decimal_mark = DecimalMark::likely_point;
  std::vector<std::string> notes;

  std::vector<Row> rows;
  std::vector<Column> columns;
  bool skills = false;
  std::string kind_reason;  ///< empty unless the kind was guessed

  /// Adds an entry that is an object; `key` is its key in an object keyed by id. Throws a
  /// FatalFinding past the limit.
  void add_record(Node object, std::optional<Node> key = {});
  /// Adds the rows below the header. Throws a FatalFinding past the limit.
  void add_table(const DataTable& table, std::size_t header);

  /// The column with this name or, failing that, the numbered ones: `req` for `req1` and `req2`.
  std::vector<Column*> columns_named(const std::string& name);

 private:
  std::uint32_t add_row(Node node);
  std::size_t column_for(const std::string& name, bool is_nested = false);
  void add_cell(std::size_t column, Node key, Node value);
  void add_nested(const Member& outer, const std::string& path, bool is_one_down);

  std::unordered_map<std::string, std::size_t> columns_by_name_;  ///< as written, and folded
  std::optional<std::vector<std::string>> wanted_paths_;
};

/// Whether a value is null, an empty list or object, or a word such as `none`.
bool is_blank(Node value);

/// The ids that a value would name if it were a requirement; a tag keeps its `#`.
std::vector<std::string> references_in(Node value);

}  // namespace perksim
