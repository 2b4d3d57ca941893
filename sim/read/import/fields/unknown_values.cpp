#include "sim/read/import/fields/unknown_values.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/read/import/fields/hints.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// The field that a column is read as or, failing that, the one that it may well be.
const KeyInfo* field_of(const Column& column) {
  if (!column.read_as.empty()) return column.read_as[0];
  // Names such as `skill` or `type` mark a root only where their values say so.
  const KeyInfo* key = column.suggested_key();
  return key != nullptr && key->name == "root" ? nullptr : key;
}

/// The first part of a value that is not known. A name such as `Rarity.RARE` is as good as text,
/// but it is no number.
std::optional<Node> unknown_part(Node value, const KeyInfo* key, bool is_inner = false) {
  const bool needs_value = key != nullptr && (key->shape.is_numeric() || key->name == "cost" ||
                                              key->shape.type == Shape::Type::flag);
  if (value.origin() == Origin::expression || (needs_value && value.origin() != Origin::literal)) {
    return value;
  }
  // Only the length of a list of ranks is read.
  if (key == nullptr || (key->name == "max_rank" && is_inner)) return std::nullopt;
  for (const Node item : value.items()) {
    if (key->name == "max_rank" && item.origin() != Origin::expression) continue;
    if (const auto part = unknown_part(item, key, true)) return part;
  }
  for (const Member member : value.members()) {
    if (key->name == "max_rank" ||
        (!key->names_entries && member.value.origin() != Origin::expression))
      continue;
    if (const auto part = unknown_part(member.value, key, true)) return part;
  }
  return std::nullopt;
}

/// `find` gives the part of a value that is not known, which then stands for the cell.
template <class Find>
void set_aside(Column& column, Find find) {
  std::erase_if(column.cells, [&](const ColumnValue& cell) {
    const std::optional<Node> part = find(cell.value);
    if (part) column.unknown_cells.push_back({cell.row, cell.key, *part});
    return part.has_value();
  });
}

bool matters(const Collection& collection, const Column& column) {
  const KeyInfo* key = field_of(column);
  if (key == nullptr || !key->decides_results || !key->applies_to(collection.skills)) return false;
  if (key->name == "id") return false;
  if (!column.read_as.empty()) return true;
  if (column.is_handled_by_user || column.is_reported || key->name == "value") return false;
  return column.match.key != nullptr || key->names_entries ||
         std::ranges::any_of(column.meanings,
                             [](const Meaning* each) { return each->trust == Trust::firm; });
}

std::vector<std::string> ids_of_rows(const Collection& collection,
                                     const std::vector<ColumnValue>& cells) {
  std::vector<std::string> ids;
  for (const ColumnValue& cell : cells) {
    if (collection.rows[cell.row].is_kept) ids.push_back(collection.rows[cell.row].id);
  }
  return ids;
}

void report_code(const Collection& collection, Column& column, ValueReader& reader) {
  const std::vector<std::string> ids = ids_of_rows(collection, column.unknown_cells);
  const bool is_spread = column.name == spread_key && !column.is_handled_by_user;
  if (ids.empty() || !(is_spread || matters(collection, column))) return;
  const Node part = column.unknown_cells[0].value;
  reader.findings.push_back(
      {&codes::unread_field,
       part.place(),
       column.name,
       is_spread
           ? fmt::format("fields that code gives to {} were not read", quoted_list(ids))
           : fmt::format("{} of {} was not read: {} {}", in_quotes(column.name), quoted_list(ids),
                         in_quotes(part.text()),
                         part.origin() == Origin::expression ? "is code, which perksim does not run"
                                                             : "has its value in another file"),
       {"write the value itself, or a constant of the same file",
        "to go on without it, add " + ignore_option(codes::unread_field, column.name)}});
  column.is_reported = true;
}

void report_missing_defaults(const Collection& collection, const Column& column,
                             ValueReader& reader) {
  const KeyInfo* key = column.read_as.empty() ? nullptr : column.read_as[0];
  // A list that is left out is empty, and a flag is off.
  if (key == nullptr || !matters(collection, column) || key->names_entries || key->name == "tags" ||
      std::ranges::count(collection.import.defaults, key->name, &LocatedValue::key) > 0) {
    return;
  }
  std::vector<bool> is_given(collection.rows.size());
  for (const ColumnValue& cell : column.cells) is_given[cell.row] = true;
  std::vector<std::string> ids;
  const Row* first = nullptr;
  for (std::size_t index = 0; index < is_given.size(); ++index) {
    const Row& row = collection.rows[index];
    if (is_given[index] || !row.is_kept || collection.file_of(row).missing_defaults.empty() ||
        row.node.find(column.name))
      continue;
    if (first == nullptr) first = &row;
    ids.push_back(row.id);
  }
  if (first == nullptr) return;
  reader.findings.push_back(
      {&codes::missing_value,
       first->node.place(),
       column.name,
       fmt::format("{} is left out for {}, and its default is not known: {}",
                   in_quotes(column.name), quoted_list(ids),
                   collection.file_of(*first).missing_defaults),
       {fmt::format(R"(to state it, give the import "defaults": {{"{}": ...}}{})", key->name,
                    collection.import.is_from_options ? "; `perksim init --from` writes one" : ""),
        "if perksim's own default is right, add " +
            ignore_option(codes::missing_value, column.name)}});
}

/// An engine keeps an entry that was taken out of the list for as long as another links to it. It
/// is then written inside that one, where its own links must not be taken for the other's.
void drop_unlisted_entries(const Collection& collection, Column& column, ValueReader& reader) {
  std::erase_if(column.cells, [&](const ColumnValue& cell) {
    const Row& row = collection.rows[cell.row];
    const auto is_entry = [&](Node value) {
      const auto is_shared = [&](const Member& member) {
        return row.node.find(member.key.text()).has_value();
      };
      constexpr std::size_t most_compared = 200;
      if (value.anchors().empty() || value.members().count() > most_compared) return false;
      return value.members().count_if(is_shared) > 1 &&
             2 * value.members().count_if(is_shared) > value.members().count();
    };
    std::optional<Node> inner = is_entry(cell.value) ? std::optional(cell.value) : std::nullopt;
    for (const Node item : cell.value.items()) {
      if (!inner && is_entry(item)) inner = item;
    }
    if (!inner || !row.is_kept || column.is_handled_by_user) return false;
    reader
        .report(codes::unknown_reference, inner->place(),
                fmt::format("{} of {} names this entry, which is not in the list",
                            in_quotes(column.name), in_quotes(row.id)),
                "put it back into the list, or take out the link")
        .id = row.id;
    return true;
  });
}

void report_unread_parts(const Collection& collection, ValueReader& reader) {
  for (const CollectionPart& part : collection.parts) {
    if (part.file->unread_part.empty()) continue;
    reader.findings.push_back(
        {&codes::unread_field,
         part.file->top,
         "hidden",
         part.file->unread_part + " were not read",
         {"if they hold links, limits or odds, have the game write its entries as JSON",
          "to go on without them, add --ignore unread-field:hidden"}});
    return;
  }
}

void drop_rows_with_unknown_ids(Collection& collection) {
  for (Column& column : collection.columns) {
    if (!column.is_read_as("id") && (!column.match.is("id") || collection.reads("id"))) continue;
    for (const ColumnValue& cell : column.unknown_cells) {
      Row& row = collection.rows[cell.row];
      if (!row.id.empty() || !row.is_kept) continue;
      row.is_kept = false;
      collection.unknown_entries.push_back(cell.value);
    }
  }
}

}  // namespace

void set_aside_unknown_values(Collection& collection) {
  if (collection.is_table()) return;
  for (Column& column : collection.columns) {
    const KeyInfo* key = field_of(column);
    set_aside(column, [&](Node value) { return unknown_part(value, key); });
  }
}

void set_aside_unknown_links(Collection& collection, const KnownNames& known, ValueReader& reader) {
  std::erase_if(collection.unknown_entries, [&](Node item) {
    return item.origin() != Origin::expression && known.ids.contains(item.text());
  });
  for (Column& column : collection.columns) {
    const KeyInfo* key = field_of(column);
    if (key != nullptr && key->names_entries && column.name != parent_column)
      drop_unlisted_entries(collection, column, reader);
  }
  const auto has_symbol_as_id = [](const Row& row) {
    return row.id_node && row.id_node->origin() == Origin::symbol;
  };
  if (collection.is_table() || std::ranges::any_of(collection.rows, has_symbol_as_id)) return;
  for (Column& column : collection.columns) {
    const KeyInfo* key = field_of(column);
    if (key == nullptr || !key->names_entries) continue;
    set_aside(column, [&](Node value) -> std::optional<Node> {
      const auto is_unknown = [&](Node each) {
        return each.origin() == Origin::symbol && !known.has(each.text());
      };
      for (const Node item : value.items()) {
        if (is_unknown(item)) return item;
      }
      return is_unknown(value) ? std::optional(value) : std::nullopt;
    });
  }
}

void report_unknown_values(Collection& collection, ValueReader& reader) {
  const bool lacks_defaults = std::ranges::any_of(collection.parts, [](const CollectionPart& part) {
    return !part.file->missing_defaults.empty();
  });
  for (Column& column : collection.columns) {
    report_code(collection, column, reader);
    if (lacks_defaults) report_missing_defaults(collection, column, reader);
  }
  report_unread_parts(collection, reader);
  drop_rows_with_unknown_ids(collection);
  if (collection.unknown_entries.empty()) return;
  const Node first = collection.unknown_entries[0];
  const std::string what = count_of(collection.unknown_entries.size(), "item");
  Finding& finding =
      first.origin() == Origin::reference
          ? reader.report(
                codes::unread_field, first.place(),
                fmt::format("entries in other files were not read ({} of this list)", what),
                "name the folder that holds those files")
          : reader.report(codes::unread_field, first.place(),
                          fmt::format("entries that come from code were not read ({}, such as {})",
                                      what, in_quotes(first.text())),
                          "write them out, or name the file that has them too");
  finding.id = "entries";
  if (std::ranges::none_of(collection.rows, &Row::is_kept)) {
    finding.code = &codes::bad_value;
    finding.severity = Severity::error;
  } else {
    finding.hints.emplace_back("to go on without them, add --ignore unread-field:entries");
  }
}

}  // namespace perksim
