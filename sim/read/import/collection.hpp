#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/read/formats/table.hpp"
#include "sim/read/import/field_names.hpp"
#include "sim/read/import/import.hpp"

namespace perksim {

struct ColumnValue {
  std::uint32_t row;
  Node key;  ///< in a table, the header's cell
  Node value;
};

/// One of the file's fields, across all entries.
struct Column {
  std::string name;  ///< as first written; `a.b` for one inside an object
  FieldMatch match;
  std::vector<ColumnValue>
      cells;  ///< by row, without empty ones; a repeated column has several a row

  std::vector<const KeyInfo*> read_as;
  bool is_handled_by_user = false;  ///< not read, but the user has said what to do with it
  bool is_guess = false;
};

struct Row {
  Node node;       ///< its object, or its first cell
  std::string id;  ///< empty until it is chosen, and if the row has none
  std::optional<Node> id_node;
  bool is_kept = true;
};

/// The name of the column that holds the keys of an object keyed by id.
inline constexpr const char* key_column = "$key";

/// Entries as a file has them, whether in JSON or in a table: rows and named columns.
class Collection {
 public:
  std::string file;             ///< for notes
  std::set<std::string> where;  ///< the paths or the sheet within it, if those were guessed
  std::vector<std::string>
      kind_hints;  ///< the keys around it from the innermost, then the file's name
  Import import;
  bool is_in_design = false;  ///< written out under `upgrades` or `skills`
  bool has_own_slots = true;  ///< false where `slot` may well mean something else
  DecimalMark decimal_mark = DecimalMark::likely_point;
  std::vector<std::string> notes;

  std::vector<Row> rows;
  std::vector<Column> columns;
  bool skills = false;
  std::string kind_reason;  ///< empty unless the kind was guessed

  /// Adds a JSON entry; `key` is its key in an object keyed by id. Throws a FatalFinding past the
  /// limit.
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

/// Null, an empty list or a word such as `none`.
bool is_blank(Node value);

/// The ids that a value would name if it were a requirement; a tag keeps its `#`.
std::vector<std::string> references_in(Node value);

}  // namespace perksim
