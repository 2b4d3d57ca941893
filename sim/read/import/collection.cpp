#include "sim/read/import/collection.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "sim/read/import/table_rows.hpp"
#include "sim/read/schema/fatal_finding.hpp"

namespace perksim {
namespace {

/// `stacking.maxStacks` and `stacks.max` are limits, but `damage.max` is not.
bool is_nested_limit(const std::string& outer, const std::string& inner) {
  if (!match_field(inner).is("max_rank")) return false;
  const std::string path = fold(outer) + "." + fold(inner);
  const auto mentions = [&](const char* word) { return path.find(word) != std::string::npos; };
  const bool is_vague = path.ends_with(".max") || path.ends_with(".limit");
  return !is_vague || mentions("stack") || mentions("rank") || mentions("level");
}

void add_references(const LocatedValue& value, std::vector<std::string>& ids) {
  if (value.is_object()) {
    for (const LocatedValue& part : value.parts) {
      if (part.kind == NodeKind::number && fold(part.key) != "id") {
        ids.push_back(part.key);
      } else {
        add_references(part, ids);
      }
    }
  } else if (value.is_list()) {
    for (const LocatedValue& part : value.parts) add_references(part, ids);
  } else if (value.is_text_or_number()) {
    for (const LocatedValue& item : items_of(value)) {
      for (const LocatedValue& option : pieces_of(item, "|")) {
        const std::size_t colon = option.text.rfind(':');
        const std::string rank = option.text.substr(colon + 1);
        const bool has_rank = colon != std::string::npos && (rank == "max" || parse_number(rank));
        ids.push_back(without_zero_fraction(has_rank ? option.text.substr(0, colon) : option.text));
      }
    }
  }
}

}  // namespace

std::uint32_t Collection::add_row(Node node) {
  if (rows.size() == limits::entries) refuse_entry_count(node.place());
  rows.push_back({node});
  return static_cast<std::uint32_t>(rows.size() - 1);
}

std::size_t Collection::column_for(const std::string& name, bool is_nested) {
  if (const auto known = columns_by_name_.find(name); known != columns_by_name_.end()) {
    return known->second;
  }
  // `_weight` is a field that was commented out, and folding would drop its underscore.
  const bool is_comment = name.starts_with('_') && fold(name) != "id";
  const auto folded = columns_by_name_.emplace(is_comment ? name : fold(name), columns.size());
  const std::size_t index = folded.first->second;
  if (folded.second) {
    FieldMatch match = match_field(is_nested ? name.substr(name.rfind('.') + 1) : name);
    if (is_comment || (is_nested && !match.is("max_rank"))) match = {};
    constexpr std::size_t after_all_names = 100;
    if (is_nested || name.starts_with('_')) match.preference += after_all_names;
    columns.push_back({name, match});
  }
  columns_by_name_.emplace(name, index);
  return index;
}

void Collection::add_cell(std::size_t column, Node key, Node value) {
  if (value.kind() == NodeKind::null || (value.is_list() && value.items().empty())) return;
  columns[column].cells.push_back({static_cast<std::uint32_t>(rows.size() - 1), key, value});
}

void Collection::add_nested(const Member& outer, const std::string& path, bool is_one_down) {
  for (const Member inner : outer.value.members()) {
    const std::string name = inner.key.text();
    // A nested limit is read. Nested references are not, but get a column so as to be warned of.
    const bool is_known_field =
        is_one_down && (is_nested_limit(path, name) ||
                        (match_field(name).is_reference() && match_field(path).key == nullptr));
    if (!is_known_field && wanted_paths_->empty()) continue;
    const std::string inner_path = fmt::format("{}.{}", path, name);
    const std::string folded = fold(inner_path);
    if (is_known_field || std::ranges::count(*wanted_paths_, folded) > 0) {
      add_cell(column_for(inner_path, true), inner.key, inner.value);
    }
    const auto goes_on = [&](const std::string& wanted) {
      return wanted.starts_with(folded + ".");
    };
    if (std::ranges::any_of(*wanted_paths_, goes_on)) add_nested(inner, inner_path, false);
  }
}

void Collection::add_record(Node object, std::optional<Node> key) {
  if (!wanted_paths_) {
    wanted_paths_.emplace();
    for (const std::string& name : import.named_fields()) {
      if (name.find('.') != std::string::npos) wanted_paths_->push_back(fold(name));
    }
  }
  add_row(object);
  if (key) add_cell(column_for(key_column), *key, *key);
  for (const Member member : object.members()) {
    const std::string name = member.key.text();
    add_cell(column_for(name), member.key, member.value);
    if (member.value.is_object() && !is_comment_key(name)) add_nested(member, name, true);
  }
}

void Collection::add_table(const DataTable& table, std::size_t header) {
  const Document& document = table.document;
  decimal_mark = table.decimal_mark;
  if (header > 0) {
    notes.push_back(fmt::format("took row {} as the header", document.rows[header].number));
  }
  std::map<std::uint32_t, std::pair<std::size_t, Node>> headed;
  for (const Node cell : cells_of(document, header)) {
    headed.emplace(cell.column(), std::pair(column_for(cell.text()), cell));
  }
  std::size_t first = header + 1;
  if (first < document.rows.size() && holds_labels(document, first)) {
    notes.push_back(fmt::format("skipped row {}, which holds labels where the rest have numbers",
                                document.rows[first++].number));
  }
  std::size_t end = document.rows.size();
  if (end > first + 1 && is_total_row(cells_of(document, end - 1))) {
    notes.push_back(fmt::format("skipped row {}, which holds totals", document.rows[--end].number));
  }
  std::size_t skipped = 0;
  for (std::size_t row = first; row < end; ++row) {
    const Children<Node> cells = cells_of(document, row);
    if (is_comment_row(cells) || repeats_row(cells, cells_of(document, header))) {
      ++skipped;
      continue;
    }
    add_row(*cells.begin());
    for (const Node cell : cells) {
      if (const auto head = headed.find(cell.column()); head != headed.end()) {
        add_cell(head->second.first, head->second.second, cell);
      } else {
        add_cell(column_for("(cells with no header)"), cell, cell);
      }
    }
  }
  if (skipped > 0) {
    notes.push_back(
        fmt::format("skipped {} with a comment or the header again", count_of(skipped, "row")));
  }
}

std::vector<Column*> Collection::columns_named(const std::string& name) {
  auto exact = columns_by_name_.find(name);
  if (exact == columns_by_name_.end()) exact = columns_by_name_.find(fold(name));
  if (exact != columns_by_name_.end()) return {&columns[exact->second]};
  const std::string folded = fold(name);
  std::vector<Column*> found;
  for (Column& column : columns) {
    if (list_name_of(column.name) == folded || glob_matches(folded, fold(column.name))) {
      found.push_back(&column);
    }
  }
  return found;
}

bool is_blank(Node value) {
  if (value.is_list()) return value.items().empty();
  return value.is_object() ? value.members().empty() : means_nothing(value.text());
}

std::vector<std::string> references_in(Node value) {
  std::vector<std::string> ids;
  add_references(to_located_value(value), ids);
  return ids;
}

}  // namespace perksim
