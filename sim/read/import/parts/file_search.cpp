#include "sim/read/import/parts/file_search.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "sim/read/import/field_names.hpp"
#include "sim/read/import/parts/find_edges.hpp"
#include "sim/read/import/parts/record_traits.hpp"
#include "sim/read/import/table_rows.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

EntryContainer container_of(const DataTable& table, std::size_t header, Strictness strictness) {
  EntryContainer container{
      .form = EntryContainer::Form::table, .path = table.sheet, .table = &table, .header = header};
  for (const Node cell : cells_of(table.document, header)) {
    const FieldMatch match = match_field(cell.text());
    container.has_entry_fields |= match.is_entry_specific();
    container.has_links |= match.is_reference();
    for (const Meaning* meaning :
         strictness.is_format_1() ? Meanings() : meanings_of(cell.text())) {
      if (meaning->has_wildcard()) continue;
      container.has_links |= is_link(*meaning) && meaning->field == "requires";
      container.has_entry_fields |= meaning->trust == Trust::firm || container.has_links;
    }
  }
  return container;
}

/// `at` is empty for every sheet that is not hidden.
void find_in_tables(const ParsedFile& file, const Import& import, const LocatedValue& at,
                    Strictness strictness, std::vector<EntryContainer>& containers) {
  std::set<std::string> wanted;
  for (const std::string& name : import.named_fields()) wanted.insert(fold(name));
  const bool is_named = !at.text.empty();
  std::vector<std::string> sheets;
  bool has_sheet = false;
  for (const DataTable& table : file.tables) {
    sheets.push_back(table.sheet);
    if (is_named ? !glob_matches(fold(at.text), fold(table.sheet)) : table.is_hidden) continue;
    has_sheet = true;
    if (!is_named && file.tables.size() > 1 && !strictness.is_format_1() &&
        is_edge_table(file, table)) {
      continue;
    }
    const HeaderRow header = find_header(
        table.document, [&](const std::string& name) { return wanted.contains(fold(name)); });
    if (header.known == 0 || header.row + 1 == table.document.rows.size()) continue;
    containers.push_back(container_of(table, header.row, strictness));
  }
  if (is_named && !has_sheet) {
    throw NothingFound(
        codes::bad_value, at.place,
        fmt::format("{} has no sheet {}", printable(file.top.file->name()), in_quotes(at.text)),
        file.has_sheets ? suggest(at.text, sheets) : "this file has only one table");
  }
}

/// An object with the field that the import takes the id from is one entry, unless it wraps others
/// that have it.
void find_in_tree(const TreeSpot& spot, const Import& import, Strictness strictness,
                  std::vector<EntryContainer>& containers) {
  const auto id = std::ranges::find(import.fields, "id", &LocatedValue::key);
  const auto has_id = [&](Node object) {
    return id != import.fields.end() &&
           std::ranges::any_of(id->parts, [&](const LocatedValue& name) {
             const auto value = object.find(name.text);
             return value && value->is_scalar();
           });
  };
  std::vector<EntryContainer> inside;
  find_expected_entries(spot, strictness, inside);
  const auto has_ids = [&](const EntryContainer& container) {
    const Node node = container.spot->node;
    const auto holds_id = [&](const Member& member) { return has_id(member.value); };
    return node.items().count_if(has_id) + node.members().count_if(holds_id) > 0;
  };
  if (has_id(spot.node) && std::ranges::none_of(inside, has_ids)) {
    inside = {{EntryContainer::Form::single, spot.path, true, false, spot}};
  }
  if (containers.size() + inside.size() > limits::entries) refuse_entry_count(spot.node.place());
  containers.insert(containers.end(), inside.begin(), inside.end());
}

EntryContainer whole_file(const ParsedFile& file) {
  return {EntryContainer::Form::single, "", true, false, TreeSpot{Node(*file.tree)}};
}

[[noreturn]] void refuse_no_entries(const ParsedFile& file) {
  throw NothingFound(codes::bad_value, file.top, "no upgrades or skills were found in this file",
                     file.tree
                         ? "it needs a list of objects such as {\"id\": \"ember\"}; --at PATH says "
                           "where it is"
                         : "it needs a header row with a column such as \"id\", and rows below; "
                           "--field id=COLUMN names another");
}

}  // namespace

std::vector<EntryContainer> find_containers(const ParsedFile& file, const Import& import,
                                            Strictness strictness, SearchRemarks remarks) {
  std::vector<EntryContainer> containers;
  for (const LocatedValue& at : import.at.empty() ? std::vector<LocatedValue>(1) : import.at) {
    if (!file.tree) {
      find_in_tables(file, import, at, strictness, containers);
    } else if (at.text.empty() && is_one_resource(file)) {
      containers.push_back(whole_file(file));
    } else if (at.text.empty()) {
      find_in_tree({Node(*file.tree)}, import, strictness, containers);
    } else {
      for (const TreeSpot& spot : follow_path(Node(*file.tree), at.text, at.place)) {
        find_in_tree(spot, import, strictness, containers);
      }
    }
  }
  if (containers.empty()) refuse_no_entries(file);
  if (import.at.empty()) choose_containers(file, containers, import.skills, strictness, remarks);
  return containers;
}

std::vector<EntryContainer> find_records(const ParsedFile& file, const Import& import,
                                         SearchRemarks remarks) {
  std::vector<EntryContainer> lists;
  if (file.tree && import.at.empty() && !is_one_resource(file) &&
      (file.is_code || !is_one_entry({Node(*file.tree)}, {}))) {
    find_entries({Node(*file.tree)}, {}, lists);
    choose_containers(file, lists, {}, {}, remarks);
    // Code is full of tables, so only those with fields of entries count.
    if (!lists.empty() || file.is_code) return lists;
  }
  try {
    return find_containers(file, import, {}, remarks);
  } catch (const NothingFound&) {
    if (!file.tree || !import.at.empty() || !is_one_record({Node(*file.tree)})) return {};
    return {whole_file(file)};
  }
}

bool is_one_resource(const ParsedFile& file) {
  if (!file.tree || file.is_code || (file.type_name.empty() && file.tree->anchors.empty()))
    return false;
  return is_one_record({Node(*file.tree)});
}

std::optional<Member> list_of_files_in(const ParsedFile& file) {
  if (!is_one_resource(file) || traits_of(Node(*file.tree), {}).has_entry_fields)
    return std::nullopt;
  const auto is_reference = [](Node item) { return item.origin() == Origin::reference; };
  for (const Member member : Node(*file.tree).members()) {
    if (member.value.items().count_if(is_reference) > 1 && speaks_of_entries(member.key.text()))
      return member;
  }
  return std::nullopt;
}

bool holds_only_edges(const ParsedFile& file) {
  if (!file.tree) {
    return !file.tables.empty() && std::ranges::all_of(file.tables, [&](const DataTable& table) {
      return is_edge_table(file, table);
    });
  }
  // An entry may have something that looks like a list of links.
  const RecordTraits own = traits_of(Node(*file.tree), {});
  if ((own.has_id && own.has_values) || (is_one_resource(file) && own.has_field)) return false;
  const EdgeLists lists = find_edge_lists(file, {});
  if (lists.empty() || lists[0]->path.empty()) return !lists.empty();
  std::vector<EntryContainer> containers;
  find_entries({Node(*file.tree)}, {}, containers);
  if (containers.empty()) find_any_records({Node(*file.tree)}, containers);
  return containers.empty();
}

}  // namespace perksim
