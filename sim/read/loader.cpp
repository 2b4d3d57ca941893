#include "sim/read/loader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sim/read/import/guessing.hpp"
#include "sim/read/schema/past_limits.hpp"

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
        file.is_workbook ? suggest(import.at.text, sheets) : "a CSV file has only one table");
  }
  return containers;
}

/// An object with the field that the import takes the id from is one entry, unless it wraps others
/// that have it.
void find_in_json(Node node, const Import& import, std::vector<EntryContainer>& containers) {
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
                     file.json
                         ? "it needs a list of objects such as {\"id\": \"ember\"}; --at PATH says "
                           "where it is"
                         : "it needs a header row with a column such as \"id\", and rows below; "
                           "--field id=COLUMN names another");
}

void refuse_inner_import(const ParsedFile& file) {
  for (const char* key : {"upgrades", "skills"}) {
    const auto listed = file.json ? Node(*file.json).find(key) : std::nullopt;
    if (listed && (is_import(*listed) || listed->items().count_if(is_import) > 0)) {
      throw FatalFinding(
          codes::bad_value, listed->place(), "an imported file cannot import another",
          "import the file that holds the entries, or name both designs in the command");
    }
  }
}

}  // namespace

const ParsedFile& DesignLoader::parse(const std::string& path, std::string bytes) {
  const ParsedFile& file = files.emplace_back(parse_file(path, std::move(bytes)));
  if (!content_.place.known()) content_.place = file.top;
  if (file.is_windows_1252) {
    notes.push_back(printable(file.top.file->name()) +
                    ": read as Windows-1252, as it is not UTF-8");
  }
  return file;
}

void DesignLoader::add_file(const std::string& path, std::string bytes) {
  const ParsedFile& file = parse(path, std::move(bytes));
  if (file.json && Node(*file.json).is_object()) {
    add_json(file);
  } else if (const auto containers = find_by_option(file)) {
    add_bare(file, *containers, false);
  } else {
    Import anywhere = options_;
    anywhere.at = {};
    add_bare(file, find_in(file, anywhere), false);
  }
}

std::vector<EntryContainer> DesignLoader::find_in(const ParsedFile& file, const Import& import) {
  std::vector<EntryContainer> containers;
  if (!file.json) {
    containers = find_in_tables(file, import);
  } else if (import.at.text.empty()) {
    find_in_json(Node(*file.json), import, containers);
  } else {
    for (const Node node : follow_path(Node(*file.json), import.at.text, import.at.place)) {
      find_in_json(node, import, containers);
    }
  }
  if (containers.empty()) refuse_no_entries(file);
  if (import.at.text.empty()) narrow(file, containers, import.skills);
  return containers;
}

/// With several files, --at is meant for those that have the path.
std::optional<std::vector<EntryContainer>> DesignLoader::find_by_option(const ParsedFile& file) {
  if (options_.at.text.empty()) return std::nullopt;
  try {
    std::vector<EntryContainer> containers = find_in(file, options_);
    is_at_used = true;
    return containers;
  } catch (const FatalFinding& fatal) {
    if (fatal.finding().place.file != options_.at.place.file) {
      is_at_used = true;
      throw;
    }
    at_error = fatal.finding();
    return std::nullopt;
  }
}

void DesignLoader::narrow(const ParsedFile& file, std::vector<EntryContainer>& containers,
                          std::optional<bool> skills) {
  std::vector<std::string> left = keep_most_likely(containers, skills, file.top);
  if (file.is_workbook) {
    std::set<const DataTable*> kept;
    for (const EntryContainer& container : containers) kept.insert(container.table);
    left.clear();
    for (const DataTable& table : file.tables) {
      if (!kept.contains(&table) && !table.document.rows.empty()) left.push_back(table.sheet);
    }
  }
  if (left.empty()) return;
  notes.push_back(fmt::format("{}: passed over {} {}; --at chooses",
                              printable(file.top.file->name()),
                              file.is_workbook ? "the sheets" : "what is at", quoted_list(left)));
}

Collection& DesignLoader::start_collection(const std::string& file, Import import) {
  Collection& collection = collections.emplace_back();
  collection.file = file;
  collection.import = std::move(import);
  return collection;
}

void DesignLoader::add_bare(const ParsedFile& file, const std::vector<EntryContainer>& containers,
                            bool has_own_slots) {
  // Cards in many lists, as under `decks.red` and `decks.blue`, are judged together.
  std::map<std::optional<bool>, Collection*> by_kind;
  for (const EntryContainer& container : containers) {
    Collection*& collection = by_kind[suggests_skills(container.path)];
    const bool is_whole_file =
        container.form == EntryContainer::Form::single && container.path.empty();
    if (is_whole_file && single_entries_ != nullptr) {
      collection = single_entries_;
      if (collection->rows.size() == 1) collection->file += " and the files like it";
    } else if (collection == nullptr || container.table != nullptr) {
      collection = &start_collection(file.top.file->name(), options_);
      collection->has_own_slots = has_own_slots;
      // A file for each entry is named for the entry, and its folder for the kind.
      collection->kind_hints = {container.path,
                                is_whole_file ? path_beside(file.path, "") : stem_of(file.path)};
      if (is_whole_file) single_entries_ = collection;
    }
    if (file.tables.size() != 1 && !container.path.empty())
      collection->where.insert(container.path);
    add_container(*collection, file, container);
  }
}

void DesignLoader::add_import(const ParsedFile& design, const LocatedValue& written, bool skills) {
  const Import import = read_import(*this, written, skills);
  const std::string pattern = path_beside(design.path, import.from.text);
  std::vector<std::string> paths = storage_.matching(pattern);
  const bool is_glob = import.from.text.find_first_of("*?") != std::string::npos;
  if (is_glob) std::erase(paths, design.path);
  if (paths.empty()) {
    throw Error(fmt::format("{}: there is no file {} to import", file_and_line(import.from.place),
                            in_quotes(pattern)),
                "\"from\" is relative to the folder of the design");
  }
  Collection& collection = start_collection(pattern, import);
  for (const std::string& path : paths) {
    const ParsedFile*& file = imported_[path];
    if (file == nullptr) file = &parse(path, storage_.read(path));
    refuse_inner_import(*file);
    for (const EntryContainer& container : find_in(*file, import)) {
      if (import.at.text.empty() && file->tables.size() != 1 && !container.path.empty()) {
        collection.where.insert(container.path);
      }
      add_container(collection, *file, container);
    }
  }
}

void DesignLoader::add_item(Collection& collection, Node item) {
  if (item.is_object()) {
    collection.add_record(item);
  } else if (item.kind() != NodeKind::null) {
    const LocatedValue shown{item.kind(), item.text()};
    report(codes::bad_value, item.place(), "an entry cannot be " + describe_value(shown),
           fmt::format("write an object, like {{\"id\": {}}}",
                       in_quotes(shown.is_text_or_number() ? shown.text : "ember")));
  }
}

void DesignLoader::add_container(Collection& collection, const ParsedFile& file,
                                 const EntryContainer& container) {
  if (container.table != nullptr) return collection.add_table(*container.table, container.header);
  if (container.form == EntryContainer::Form::single) {
    collection.add_record(*container.node);
    collection.rows.back().id = stem_of(file.path);  // unless it turns out to have one
    return;
  }
  if (container.node->items().count() > limits::entries)
    refuse_entry_count(container.node->place());
  for (const Node item : container.node->items()) add_item(collection, item);
  std::map<std::string, Node> keys;
  std::vector<std::string> others;
  std::size_t count = 0;
  for (const Member member : container.node->members()) {
    const std::string key = member.key.text();
    if (is_comment_key(key)) continue;
    if (++count > limits::entries) refuse_entry_count(member.key.place());
    if (!member.value.is_object()) {
      others.push_back(key);
    } else if (const auto first = keys.emplace(key, member.key); !first.second) {
      report_duplicate_key({.place = member.key.place(), .key = key}, first.first->second.place());
      findings.back().id = key;
    } else {
      collection.add_record(member.value, member.key);
    }
  }
  if (!others.empty()) {
    collection.notes.push_back("passed over what is no entry: " + quoted_list(others));
  }
}

}  // namespace perksim
