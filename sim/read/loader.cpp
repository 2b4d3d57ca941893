#include "sim/read/loader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sim/read/formats/formats.hpp"
#include "sim/read/import/file_search.hpp"
#include "sim/read/import/table_rows.hpp"
#include "sim/read/schema/fatal_finding.hpp"

namespace perksim {
namespace {

void refuse_inner_import(const ParsedFile& file) {
  for (const char* key : {"upgrades", "skills"}) {
    const auto listed = file.tree ? Node(*file.tree).find(key) : std::nullopt;
    if (listed && (is_import(*listed) || listed->items().count_if(is_import) > 0)) {
      throw FatalFinding(
          codes::bad_value, listed->place(), "an imported file cannot import another",
          "import the file that holds the entries, or name both designs in the command");
    }
  }
}

}  // namespace

const ParsedFile& DesignLoader::parse(const std::string& path, std::string bytes) {
  try {
    files.push_back(parse_file(path, std::move(bytes), entry_parse_options()));
  } catch (const ParseError& error) {
    rethrow_as_finding(error);
  }
  const ParsedFile& file = files.back();
  if (!content_.place.known()) content_.place = file.top;
  for (const std::string& note : file.notes) {
    notes.push_back(printable(file.top.file->name()) + ": " + note);
  }
  return file;
}

void DesignLoader::add_file(const std::string& path, std::string bytes) {
  const ParsedFile& file = parse(path, std::move(bytes));
  if (file.tree && Node(*file.tree).is_object()) {
    add_object_file(file);
  } else if (const auto containers = find_by_option(file)) {
    add_bare(file, *containers, false);
  } else {
    Import anywhere = options_;
    anywhere.at = {};
    add_bare(file, find_containers(file, anywhere, notes), false);
  }
}

/// The containers that --at names. With several files it is meant for those that have the path, so
/// the result is empty for one that lacks it.
std::optional<std::vector<EntryContainer>> DesignLoader::find_by_option(const ParsedFile& file) {
  if (options_.at.text.empty()) return std::nullopt;
  try {
    std::vector<EntryContainer> containers = find_containers(file, options_, notes);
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

void DesignLoader::add_object_file(const ParsedFile& file) {
  const Node object(*file.tree);
  TopLevel top = classify_top_level(object);
  auto containers = find_by_option(file);
  const bool is_keyed = top.others.size() > top.rules.size() && is_keyed_by_id(object);
  const bool is_all_entries =
      top.entries.empty() && (is_keyed || (!top.has_definite_rule && is_single_entry(object)));
  if (!containers && is_all_entries) {
    add_bare(file, find_containers(file, {.skills = options_.skills}, notes), false);
    return;
  }
  if (containers) top.entries.clear();
  if (!containers) {
    containers.emplace();
    for (const Member& member : top.entries.empty() ? top.others : std::vector<Member>{}) {
      const std::string key = member.key.text();
      if (!is_typo_of_top_key(key) || suggests_skills(key) || !top.has_definite_rule) {
        find_entries(member.value, key, *containers);
      }
    }
    choose_containers(file, *containers, options_.skills, notes);
  }
  if (const auto skipped = top_level_.read(top, *containers); !skipped.empty()) {
    notes.push_back(fmt::format("{}: skipped the key{} {}", printable(file.top.file->name()),
                                skipped.size() == 1 ? "" : "s", quoted_list(skipped)));
  }
  for (const Member& member : top.entries) add_listed_entries(file, member);
  add_bare(file, *containers, top.has_definite_rule);
}

void DesignLoader::add_listed_entries(const ParsedFile& file, const Member& member) {
  has_entry_key = true;
  const bool skills = fold(member.key.text()) == "skills";
  const Node value = member.value;
  if (is_import(value)) return add_import(file, to_located_value(value), skills);
  if (is_blank(value)) return;
  if (value.items().count() > limits::entries) refuse_entry_count(value.place());

  const auto start = [&] {
    Collection& collection = start_collection(file.top.file->name(), options_);
    collection.import.skills = options_.skills.value_or(skills);
    collection.is_in_design = true;
    return &collection;
  };
  Collection* current = nullptr;
  for (const Node item : value.items()) {
    if (is_import(item)) {
      add_import(file, to_located_value(item), skills);
      current = nullptr;
    } else {
      if (current == nullptr) current = start();
      add_item(*current, item);
    }
  }
  if (value.is_list()) return;
  std::vector<EntryContainer> containers;
  find_expected_entries(value, "", containers);
  if (const auto from = value.find("from"); from && containers.empty()) {
    report(codes::bad_value, from->place(), "\"from\" takes one path or glob",
           R"(for several, list an import for each: [{"from": "a.csv"}, {"from": "b.csv"}])");
  } else if (containers.empty()) {
    report(codes::bad_value, value.place(),
           fmt::format("{} holds no entries", skills ? "skills" : "upgrades"),
           R"(write a list like [{"id": "ember"}], or an import like {"from": "cards.csv"})");
  }
  Collection& collection = *start();
  std::vector<std::string> groups;
  for (const EntryContainer& container : containers) {
    add_container(collection, file, container);
    if (!container.path.empty() && (groups.empty() || groups.back() != container.path))
      groups.push_back(container.path);
  }
  if (groups.empty()) return;
  collection.notes.push_back(
      fmt::format("read the entries under {} as one list; a group's name gives them no {}",
                  quoted_list(groups), skills ? "branch" : "rarity"));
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
      // A file of one entry is named after that entry, so its folder's name hints at the kind.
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
    for (const EntryContainer& container : find_containers(*file, import, notes)) {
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
    collection.rows.back().id = stem_of(file.path);  // an id field, if it has one, replaces this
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
    collection.notes.push_back("skipped the keys that hold no entry: " + quoted_list(others));
  }
}

}  // namespace perksim
