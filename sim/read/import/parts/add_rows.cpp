#include "sim/read/import/parts/add_rows.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <unordered_set>

#include <fmt/format.h>

#include "sim/read/files/storage.hpp"
#include "sim/read/import/parts/record_traits.hpp"
#include "sim/read/import/parts/split_cells.hpp"
#include "sim/read/import/table_rows.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

/// Calls `visit` with each object of a list or a keyed object, and its key if it has one.
template <class Visit>
void for_each_object(Node container, Visit visit) {
  for (const Node item : container.items()) {
    if (item.is_object()) visit(item, std::optional<Node>());
  }
  for (const Member member : container.members()) {
    if (member.value.is_object() && !is_comment_key(member.key.text())) {
      visit(member.value, std::optional(member.key));
    }
  }
}

/// The key under which entries are written inside each other; empty if they are not. Objects that
/// mostly repeat the ids of the outer entries are only references to them.
std::string key_of_children(const EntryContainer& container) {
  std::unordered_set<std::string> ids;
  std::optional<std::string> key;
  std::vector<Node> inside;
  const auto look_at = [&](Node object, std::optional<Node> id) {
    for (const Member member : object.members()) {
      if (!holds_objects(member.value)) continue;
      if (key ? member.key.text() != *key : !may_hold_children(member)) continue;
      key = member.key.text();
      inside.push_back(member.value);
    }
    if (id) ids.insert(id->text());
  };
  if (container.form == EntryContainer::Form::single) {
    look_at(container.spot->node, {});
  } else {
    for_each_object(container.spot->node, look_at);
  }
  if (!key) return "";
  for_each_object(container.spot->node, [&](Node object, std::optional<Node> /*key*/) {
    if (const auto id = identity_of(object)) ids.insert(id->text());
  });
  std::ptrdiff_t balance = 0;
  for (const Node children : inside) {
    for_each_object(children, [&](Node child, std::optional<Node> id) {
      if (!id) id = identity_of(child);
      balance += id && ids.contains(id->text()) ? -1 : 1;
    });
  }
  return balance > 0 ? *key : "";
}

class RowAdder {
 public:
  RowAdder(Collection& collection, ValueReader& reader)
      : collection_(collection), reader_(reader) {}

  void add_tree(const ParsedFile& file, const EntryContainer& container) {
    const Node node = container.spot->node;
    if (!collection_.strictness.is_format_1()) read_layout(file, container);
    if (container.form == EntryContainer::Form::single) {
      const std::size_t row = collection_.rows.size();
      add_record(node, {}, {});
      collection_.rows[row].id = stem_of(file.path);  // an id field, if it has one, replaces this
      if (container.path.empty() && !collection_.strictness.is_format_1())
        collection_.column_for(file_column, "");
      return;
    }
    if (node.items().count() > limits::entries) refuse_entry_count(node.place());
    for (const Node item : node.items()) add_item(item);
    add_members(container);
  }

  void add_item(Node item) {
    if (item.kind() == NodeKind::null || is_only_comment(item)) return;
    if (item.is_object()) return add_record(item, {}, {});
    if (item.origin() != Origin::literal) return collection_.unknown_entries.push_back(item);
    const LocatedValue shown{item.kind(), item.text()};
    reader_.report(codes::bad_value, item.place(), "an entry cannot be " + describe_value(shown),
                   fmt::format("write an object, like {{\"id\": {}}}",
                               in_quotes(shown.is_text_or_number() ? shown.text : "ember")));
  }

 private:
  void read_layout(const ParsedFile& file, const EntryContainer& container) {
    const TreeSpot& spot = *container.spot;
    group_ = spot.group;
    if (collection_.strictness.may_guess() || collection_.import.maps(parent_column)) {
      children_key_ = key_of_children(container);
    }
    if (!spot.holder || *spot.holder == Node(*file.tree)) return;
    constexpr std::size_t most_inherited = 8;
    for (const Member member : spot.holder->members()) {
      if (member.value == spot.node || holds_objects(member.value)) continue;
      const std::string key = member.key.text();
      const Meanings meanings = is_comment_key(key) ? Meanings() : meanings_of(key);
      if (meanings.empty() || meanings[0]->trust != Trust::firm || meanings[0]->field == "odds")
        continue;
      inherited_.emplace_back(collection_.column_for(std::string(group_prefix) + key, key), member);
      if (inherited_.size() == most_inherited) break;
    }
  }

  std::uint32_t start_row(Node node, std::optional<Node> key) {
    const std::uint32_t row = collection_.add_row(node);
    if (key) collection_.add_cell(collection_.column_for(key_column), *key, *key);
    if (group_) collection_.add_cell(collection_.column_for(group_column), *group_, *group_);
    for (const auto& field : inherited_) {
      collection_.add_cell(field.first, field.second.key, field.second.value);
    }
    return row;
  }

  void add_record(Node object, std::optional<Node> key, std::optional<std::uint32_t> parent) {
    const std::uint32_t row = start_row(object, key);
    collection_.rows[row].parent = parent;
    // The cell gets the parent's id once the ids are known.
    if (parent)
      collection_.add_cell(collection_.column_for(parent_column, "parent"), object, object);
    std::optional<Node> children;
    for (const Member member : object.members()) {
      if (!children_key_.empty() && holds_objects(member.value) &&
          member.key.text() == children_key_) {
        children = member.value;
      } else {
        collection_.add_member(member);
      }
    }
    if (!children) return;
    for_each_object(*children,
                    [&](Node child, std::optional<Node> id) { add_record(child, id, row); });
  }

  void add_mapped_value(const EntryContainer& container, const Member& member) {
    const std::string& path = container.path;
    const std::string name = path.substr(path.rfind('.') + 1);
    const char* words = has_word(name, "next|unlock") ? "next" : "parent";
    if (container.form == EntryContainer::Form::ranks) words = "levels";
    start_row(member.key, member.key);
    collection_.add_cell(collection_.column_for(value_column, words), member.key, member.value);
  }

  void add_members(const EntryContainer& container) {
    std::map<std::string, Node> keys;
    std::vector<std::string> others;
    std::size_t count = 0;
    const bool is_keyed = container.form == EntryContainer::Form::keyed;
    for (const Member member : container.spot->node.members()) {
      const std::string key = member.key.text();
      if (is_comment_key(key)) continue;
      if (++count > limits::entries) refuse_entry_count(member.key.place());
      if (is_keyed && member.value.origin() != Origin::literal &&
          (!container.path.empty() || key == spread_key)) {
        collection_.unknown_entries.push_back(member.value);
      } else if (is_keyed && !member.value.is_object()) {
        others.push_back(key);
      } else if (const auto first = keys.emplace(key, member.key); !first.second) {
        reader_.report_duplicate_key({.place = member.key.place(), .key = key},
                                     first.first->second.place());
        reader_.findings.back().id = key;
      } else if (is_keyed) {
        add_record(member.value, member.key, {});
      } else {
        add_mapped_value(container, member);
      }
    }
    if (!others.empty()) {
      collection_.notes.push_back("skipped the keys that hold no entry: " + quoted_list(others));
    }
  }

  Collection& collection_;
  ValueReader& reader_;
  std::optional<Node> group_;
  std::vector<std::pair<std::size_t, Member>> inherited_;  ///< the group's fields, by column
  std::string children_key_;
};

/// The range of a table's rows that may hold entries: without a row of labels and one of totals.
std::pair<std::size_t, std::size_t> body_of(const Document& document, std::size_t header,
                                            Collection& collection) {
  std::vector<std::string>& notes = collection.notes;
  const Import& import = collection.import;
  // A header with the stated field of ids is no guess.
  if (header > 0 && (import.is_from_options ||
                     std::ranges::count(import.fields, "id", &LocatedValue::key) == 0)) {
    notes.push_back(fmt::format("took row {} as the header", document.rows[header].number));
  }
  std::size_t first = header + 1;
  if (first < document.rows.size() &&
      (import.labels ? *import.labels : holds_labels(document, first))) {
    collection.has_labels = true;
    if (!import.labels) {
      notes.push_back(fmt::format("skipped row {}, which holds labels where the rest have numbers",
                                  document.rows[first].number));
    }
    ++first;
  }
  std::size_t end = document.rows.size();
  if (end > first + 1 && is_total_row(cells_of(document, end - 1))) {
    notes.push_back(fmt::format("skipped row {}, which holds totals", document.rows[--end].number));
  }
  return {first, end};
}

/// Many full rows above the header are entries rather than titles, and the header may be one too.
void check_rows_above(const Collection& collection, const Document& table, std::size_t header,
                      ValueReader& reader) {
  constexpr std::size_t most_titles = 4;
  const std::size_t width = cells_of(table, header).count();
  std::size_t full = 0;
  for (std::size_t row = 0; row < header; ++row) {
    full +=
        width > 1 && cells_of(table, row).count() >= width && !is_comment_row(cells_of(table, row))
            ? 1
            : 0;
  }
  if (full <= most_titles) return;
  Finding& finding = reader.report(
      codes::ambiguous_reading, (*cells_of(table, header).begin()).place(),
      fmt::format("this row was taken for the header, so {} above it were skipped",
                  count_of(full, "full row")),
      R"(if those are entries, put a header row at the top, with a column such as "id")");
  finding.id = "header";
  finding.severity = severity_of_doubt(collection.strictness.format);
}

void add_table(Collection& collection, const ParsedFile& file, const DataTable& table,
               std::size_t header, ValueReader& reader) {
  constexpr const char* unheaded = "(cells with no header)";
  const Document& document = table.document;
  collection.decimal_mark = table.decimal_mark;
  // Unreal leaves the header of its column of ids empty, or writes --- there.
  const bool may_have_keys = !collection.strictness.is_format_1();
  std::map<std::uint32_t, std::pair<std::size_t, Node>> headed;
  for (const Node cell : cells_of(document, header)) {
    if (may_have_keys && cell.column() == 1 && cell.text() == "---") continue;
    headed.emplace(cell.column(), std::pair(collection.column_for(cell.text()), cell));
  }
  const auto body = body_of(document, header, collection);
  // A workbook's cells cannot be cut, and cells that the user has given a meaning were not.
  const bool may_be_split =
      !file.has_sheets && std::ranges::count(collection.import.named_fields(), unheaded) == 0;
  SplitCells split_cells(cells_of(document, header));
  std::size_t skipped = 0;
  for (std::size_t row = body.first; row < body.second; ++row) {
    const Children<Node> cells = cells_of(document, row);
    if (is_comment_row(cells) || repeats_row(cells, cells_of(document, header))) {
      ++skipped;
      continue;
    }
    collection.add_row(*cells.begin());
    const std::uint32_t end =
        may_be_split ? split_cells.check(cells) : std::numeric_limits<std::uint32_t>::max();
    for (const Node cell : cells) {
      if (cell.column() >= end) break;
      if (const auto head = headed.find(cell.column()); head != headed.end()) {
        collection.add_cell(head->second.first, head->second.second, cell);
      } else {
        const bool is_key = may_have_keys && cell.column() == 1;
        collection.add_cell(collection.column_for(is_key ? key_column : unheaded), cell, cell);
      }
    }
  }
  split_cells.report(reader);
  if (skipped > 0 && collection.strictness.format < 2) {
    collection.notes.push_back(
        fmt::format("skipped {} with a comment or the header again", count_of(skipped, "row")));
  }
}

}  // namespace

void add_rows(Collection& collection, const ParsedFile& file, const EntryContainer& container,
              ValueReader& reader) {
  if (container.table != nullptr) {
    collection.parts.push_back({&file, file.tables.size() == 1 ? "" : container.path});
    check_rows_above(collection, container.table->document, container.header, reader);
    return add_table(collection, file, *container.table, container.header, reader);
  }
  const TreeSpot& spot = *container.spot;
  collection.parts.push_back({&file, spot.exact_path, spot.group ? spot.group->text() : ""});
  RowAdder(collection, reader).add_tree(file, container);
}

void add_list_item(Collection& collection, Node item, ValueReader& reader) {
  RowAdder(collection, reader).add_item(item);
}

}  // namespace perksim
