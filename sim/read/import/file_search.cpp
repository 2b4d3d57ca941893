#include "sim/read/import/file_search.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "sim/read/import/field_names.hpp"
#include "sim/read/import/table_rows.hpp"
#include "sim/read/schema/fatal_finding.hpp"

namespace perksim {
namespace {

std::vector<EntryContainer> find_in_tables(const ParsedFile& file, const Import& import) {
  std::set<std::string> wanted;
  for (const std::string& name : import.named_fields()) wanted.insert(fold(name));
  const bool is_named = !import.at.text.empty();
  std::vector<EntryContainer> containers;
  std::vector<std::string> sheets;
  bool has_sheet = false;
  for (const DataTable& table : file.tables) {
    sheets.push_back(table.sheet);
    if (is_named ? !glob_matches(fold(import.at.text), fold(table.sheet)) : table.is_hidden)
      continue;
    has_sheet = true;
    const HeaderRow header = find_header(
        table.document, [&](const std::string& name) { return wanted.contains(fold(name)); });
    if (header.known == 0 || header.row + 1 == table.document.rows.size()) continue;
    const bool has_entry_fields = cells_of(table.document, header.row).count_if([](Node cell) {
      return match_field(cell.text()).is_entry_specific();
    }) > 0;
    containers.push_back(
        {EntryContainer::Form::table, table.sheet, has_entry_fields, {}, &table, header.row});
  }
  if (is_named && !has_sheet) {
    throw FatalFinding(
        codes::bad_value, import.at.place,
        fmt::format("{} has no sheet {}", printable(file.top.file->name()),
                    in_quotes(import.at.text)),
        file.has_sheets ? suggest(import.at.text, sheets) : "this file has only one table");
  }
  return containers;
}

/// An object with the field that the import takes the id from is one entry, unless it wraps others
/// that have it.
void find_in_tree(Node node, const Import& import, std::vector<EntryContainer>& containers) {
  const auto id = std::ranges::find(import.fields, "id", &LocatedValue::key);
  const auto has_id = [&](Node object) {
    return id != import.fields.end() &&
           std::ranges::any_of(id->parts, [&](const LocatedValue& name) {
             const auto value = object.find(name.text);
             return value && value->is_scalar();
           });
  };
  std::vector<EntryContainer> inside;
  find_expected_entries(node, import.at.text, inside);
  const auto has_ids = [&](const EntryContainer& container) {
    const auto holds_id = [&](const Member& member) { return has_id(member.value); };
    return container.node->items().count_if(has_id) + container.node->members().count_if(holds_id) >
           0;
  };
  if (has_id(node) && std::ranges::none_of(inside, has_ids)) {
    inside = {{EntryContainer::Form::single, import.at.text, true, node}};
  }
  if (containers.size() + inside.size() > limits::entries) refuse_entry_count(node.place());
  containers.insert(containers.end(), inside.begin(), inside.end());
}

[[noreturn]] void refuse_no_entries(const ParsedFile& file) {
  throw FatalFinding(codes::bad_value, file.top, "no upgrades or skills were found in this file",
                     file.tree
                         ? "it needs a list of objects such as {\"id\": \"ember\"}; --at PATH says "
                           "where it is"
                         : "it needs a header row with a column such as \"id\", and rows below; "
                           "--field id=COLUMN names another");
}

}  // namespace

std::vector<EntryContainer> find_containers(const ParsedFile& file, const Import& import,
                                            std::vector<std::string>& notes) {
  std::vector<EntryContainer> containers;
  if (!file.tree) {
    containers = find_in_tables(file, import);
  } else if (import.at.text.empty()) {
    find_in_tree(Node(*file.tree), import, containers);
  } else {
    for (const Node node : follow_path(Node(*file.tree), import.at.text, import.at.place)) {
      find_in_tree(node, import, containers);
    }
  }
  if (containers.empty()) refuse_no_entries(file);
  if (import.at.text.empty()) choose_containers(file, containers, import.skills, notes);
  return containers;
}

void choose_containers(const ParsedFile& file, std::vector<EntryContainer>& containers,
                       std::optional<bool> skills, std::vector<std::string>& notes) {
  std::vector<std::string> left = keep_most_likely(containers, skills, file.top);
  if (file.has_sheets) {
    std::set<const DataTable*> kept;
    for (const EntryContainer& container : containers) kept.insert(container.table);
    left.clear();
    for (const DataTable& table : file.tables) {
      if (!kept.contains(&table) && !table.document.rows.empty()) left.push_back(table.sheet);
    }
  }
  if (left.empty()) return;
  notes.push_back(fmt::format("{}: skipped {} {}; --at chooses", printable(file.top.file->name()),
                              file.has_sheets ? "the sheets" : "what is at", quoted_list(left)));
}

}  // namespace perksim
