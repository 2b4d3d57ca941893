#include "sim/read/loader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/read/formats/formats.hpp"
#include "sim/read/game_odds.hpp"
#include "sim/read/import/parts/add_rows.hpp"
#include "sim/read/import/parts/file_search.hpp"
#include "sim/read/import/parts/record_traits.hpp"
#include "sim/read/import/table_rows.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

void refuse_inner_import(const ParsedFile& file) {
  for (const char* key : {"upgrades", "skills"}) {
    const auto listed = file.tree ? Node(*file.tree).find(key) : std::nullopt;
    if (listed && holds_import(*listed)) {
      throw FatalFinding(
          codes::bad_value, listed->place(), "an imported file cannot import another",
          "import the file that holds the entries, or name both designs in the command");
    }
  }
}

/// Whether a file beside a design has nothing but a key `players`, in which there are no entries.
bool holds_only_players(const TopLevel& top, const TreeSpot& object, Strictness strictness) {
  if (!top.may_be_only_players()) return false;
  std::vector<EntryContainer> inside;
  find_entries(object.member(top.others[0]), strictness, inside);
  return inside.empty();
}

std::string note_of_skipped_keys(const SourceFile& file, const std::vector<std::string>& keys) {
  return fmt::format("{}: skipped the key{} {}", printable(file.name()),
                     keys.size() == 1 ? "" : "s", quoted_list(keys));
}

}  // namespace

const ParsedFile& DesignLoader::parse(const std::string& path, std::string bytes) {
  try {
    files.push_back(parse_file(path, std::move(bytes), parse_options_));
  } catch (const ParseError& error) {
    rethrow_as_finding(error);
  }
  const ParsedFile& file = files.back();
  parsed_[path] = &file;
  if (!content_.place.known()) content_.place = file.top;
  for (const std::string& note : file.notes) {
    const auto same = file_notes_.try_emplace(note, notes.size(), printable(file.top.file->name()));
    if (same.second) notes.emplace_back();
    const auto& first = same.first->second;
    notes[first.first] = first.second + (same.second ? ": " : " and others: ") + note;
  }
  return file;
}

const ParsedFile& DesignLoader::file_at(const std::string& path) {
  const auto known = parsed_.find(path);
  return known != parsed_.end() ? *known->second : parse(path, storage_.read(path));
}

const ParsedFile& DesignLoader::open(const std::string& path, std::string bytes) {
  const ParsedFile& file = parse(path, std::move(bytes));
  if (file.tree && content_.format == 0) content_.format = stated_format(top_object_of(file).node);
  return file;
}

void DesignLoader::add_file(const ParsedFile& file) {
  const bool has_rules =
      file.tree && Node(*file.tree).is_object() && classify_top_level(file).has_design_keys();
  if (const auto list = list_of_files_in(file)) {
    if (named_paths.size() == 1) {
      throw FatalFinding(
          codes::bad_value, list->key.place(),
          in_quotes(list->key.text()) + " only lists other files, which hold the entries",
          "name the folder that holds those files, or the project's, as in: perksim lint .");
    }
    notes.push_back(printable(file.path) + ": skipped, as it only lists other files");
  } else if (files.size() > 1 && !has_rules && holds_only_edges(file)) {
    edges_.loose_files.push_back(&file);
  } else {
    add_entry_file(file);
  }
}

void DesignLoader::add_entry_file(const ParsedFile& file) {
  if (file.tree && Node(*file.tree).is_object() && !is_one_resource(file))
    return add_object_file(file);
  const std::size_t first = collections.size();
  auto containers = find_by_option(file);
  if (!containers) {
    Import anywhere = options_;
    anywhere.at.clear();
    containers = find_containers(file, anywhere, strictness(false), remarks());
  }
  add_bare(file, *containers, false);
  edges_.add_surroundings(file, *containers, first);
}

void DesignLoader::join_edge_files() {
  // With no other entries, a map of links is the entries.
  if (collections.empty()) {
    for (const ParsedFile* file : std::exchange(edges_.loose_files, {})) add_entry_file(*file);
  }
  edges_.add_from_options(options_);
}

/// The containers that --at names. With several files it is meant for those that have the path, so
/// the result is empty for one that lacks it.
std::optional<DesignLoader::Containers> DesignLoader::find_by_option(const ParsedFile& file) {
  if (options_.at.empty()) return std::nullopt;
  try {
    Containers containers = find_containers(file, options_, strictness(false), remarks());
    is_at_used = true;
    return containers;
  } catch (const FatalFinding& fatal) {
    if (fatal.finding().place.file != options_.at[0].place.file) {
      is_at_used = true;
      throw;
    }
    at_error = fatal.finding();
    return std::nullopt;
  }
}

DesignLoader::Containers DesignLoader::find_under_other_keys(const TopLevel& top,
                                                             const TreeSpot& object,
                                                             Strictness strictness) {
  Containers containers;
  for (const Member& member : top.others) {
    const std::string key = member.key.text();
    if (!is_typo_of_top_key(key) || suggests_skills(key) || !top.has_definite_rule) {
      find_entries(object.member(member), strictness, containers);
    }
  }
  if (containers.empty() && top.entries.empty() && !top.has_definite_rule &&
      strictness.may_guess()) {
    find_any_records(object, containers);
  }
  return containers;
}

void DesignLoader::add_object_file(const ParsedFile& file) {
  const TreeSpot object = top_object_of(file);
  const std::size_t first = collections.size();
  TopLevel top = classify_top_level(file);
  const Strictness rules = strictness(top.is_design() || stated_format(object.node) > 0);
  auto containers = find_by_option(file);
  if (!containers && named_paths.size() > 1 && holds_only_players(top, object, rules))
    return add_rules(file, top, false, {});
  const bool is_keyed = top.others.size() > top.rules.size() && is_keyed_by_id(object.node, rules);
  const bool is_all_entries =
      top.entries.empty() &&
      (is_keyed || (!top.has_definite_rule && !top.is_code && is_one_entry(object, rules)));
  if (!containers && is_all_entries) {
    return add_bare(file, find_containers(file, {.skills = options_.skills}, rules, remarks()),
                    false);
  }
  Containers others;
  if (!containers && (top.entries.empty() || !rules.is_design)) {
    others = find_under_other_keys(top, object, rules);
  }
  // In a game's own file, `skills` may be a list of names beside the real entries.
  const auto holds_entries = [](const Member& member) { return !is_plain_data(member.value); };
  if (containers || (!others.empty() && std::ranges::none_of(top.entries, holds_entries))) {
    top.entries.clear();
  }
  std::vector<std::string> used;
  if (!containers) {
    // What the choice leaves has a note of its own.
    for (const EntryContainer& other : top.entries.empty() ? others : Containers())
      used.push_back(other.path);
    containers = top.entries.empty() ? std::exchange(others, {}) : Containers();
    choose_containers(file, *containers, options_.skills, rules, remarks());
  }
  Containers listed;
  for (const Member& member : top.entries) {
    for (auto& container : add_listed_entries(file, member, rules))
      listed.push_back(std::move(container));
  }
  warn_of_larger_part(file, listed, others, rules, findings);
  add_bare(file, *containers, top.has_definite_rule);

  for (const EntryContainer& container : *containers) used.push_back(container.path);
  listed.insert(listed.end(), containers->begin(), containers->end());
  if (!listed.empty()) {
    for (const auto& list : edges_.add_surroundings(file, listed, first))
      used.push_back(list->path);
  }
  add_rules(file, top, !containers->empty(), std::move(used));
}

void DesignLoader::add_rules(const ParsedFile& file, const TopLevel& top, bool is_game_file,
                             std::vector<std::string> used) {
  for (const Member& member : top.others) {
    if (names_roots(member.key.text())) used.push_back(member.key.text());
  }
  const bool may_guess = !top.is_design() && content_.format == 0;
  for (const Member& odds : may_guess ? find_game_odds(top.others) : std::vector<Member>()) {
    game_odds.push_back(odds);
    used.push_back(odds.key.text());
  }
  if (const auto skipped = top_level_.read(top, is_game_file, used); !skipped.empty()) {
    notes.push_back(note_of_skipped_keys(*file.top.file, skipped));
    skipped_keys_[file.top.file.get()] = skipped;
  }
}

void DesignLoader::settle_players() {
  for (const Member& read : top_level_.settle_players()) {
    const auto file = read.key.place().file;
    std::vector<std::string>& skipped = skipped_keys_[file.get()];
    const auto note = std::ranges::find(notes, note_of_skipped_keys(*file, skipped));
    if (note == notes.end()) continue;
    std::erase(skipped, read.key.text());
    *note = note_of_skipped_keys(*file, skipped);
    if (skipped.empty()) notes.erase(note);
  }
}

DesignLoader::Containers DesignLoader::add_listed_entries(const ParsedFile& file,
                                                          const Member& member,
                                                          Strictness strictness) {
  has_entry_key = true;
  const bool skills = fold(member.key.text()) == "skills";
  const TreeSpot spot = top_object_of(file).member(member);
  const Node value = member.value;
  if (is_import(value)) add_import(file, to_located_value(value), skills);
  if (is_import(value) || is_blank(value)) return {};
  if (value.items().count() > limits::entries) refuse_entry_count(value.place());

  const auto start = [&] {
    Collection& collection = start_collection(file.top.file->name(), options_, strictness);
    collection.import.skills = options_.skills.value_or(skills);
    collection.is_in_design = true;
    return &collection;
  };
  Containers containers;
  if (holds_import(value)) {
    Collection* current = nullptr;
    for (const Node item : value.items()) {
      if (is_import(item)) {
        add_import(file, to_located_value(item), skills);
        current = nullptr;
        continue;
      }
      if (current == nullptr) (current = start())->parts.push_back({&file, spot.path});
      add_list_item(*current, item, *this);
    }
    return {};
  }
  const MemberSample sample = sample_of(value, strictness);
  const bool holds_groups = strictness.may_guess() && 2 * sample.wrappers > sample.values;
  if (value.is_object() || holds_groups) find_expected_entries(spot, strictness, containers);
  if (value.is_list() && containers.empty()) {
    containers.push_back(
        {EntryContainer::Form::list, spot.path, sample.has_entry_fields, false, spot});
  }
  if (const auto from = value.find("from"); from && containers.empty()) {
    report(codes::bad_value, from->place(), "\"from\" takes one path or glob",
           R"(for several, list an import for each: [{"from": "a.csv"}, {"from": "b.csv"}])");
  } else if (containers.empty()) {
    report(codes::bad_value, value.place(),
           fmt::format("{} holds no entries", skills ? "skills" : "upgrades"),
           R"(write a list like [{"id": "ember"}], or an import like {"from": "cards.csv"})");
  }
  Collection& collection = *start();
  for (const EntryContainer& container : containers) {
    add_rows(collection, file, container, *this);
    if (container.path != spot.path) collection.where.insert(container.path);
  }
  return containers;
}

Collection& DesignLoader::start_collection(const std::string& file, Import import,
                                           Strictness strictness) {
  Collection& collection = collections.emplace_back();
  collection.file = file;
  collection.import = std::move(import);
  collection.strictness = strictness;
  return collection;
}

void DesignLoader::add_bare(const ParsedFile& file, const Containers& containers,
                            bool has_own_slots) {
  // Cards in many lists, as under `decks.red` and `decks.blue`, are judged together.
  std::map<std::optional<bool>, Collection*> by_kind;
  for (const EntryContainer& container : containers) {
    Collection*& collection = by_kind[suggests_skills(container.path)];
    const bool is_whole_file = container.is_whole_file();
    if (is_whole_file && single_entries_ != nullptr) {
      collection = single_entries_;
      if (collection->rows.size() == 1) collection->file += " and the files like it";
    } else if (collection == nullptr || container.table != nullptr) {
      collection = &start_collection(file.top.file->name(), options_, strictness(false));
      collection->has_own_slots = has_own_slots;
      // A file of one entry is named after that entry, so its folder's name hints at the kind.
      collection->kind_hints = {container.path,
                                is_whole_file ? path_beside(file.path, "") : stem_of(file.path)};
      collection->kind_hints.insert(
          collection->kind_hints.end(),
          {file_name_of(folder_of(path_beside(file.path, "file"))), file.type_name});
      if (is_whole_file) single_entries_ = collection;
    }
    if (file.tables.size() != 1 && !container.path.empty()) {
      collection->where.insert(options_.at.empty() ? container.path : options_.at[0].text);
    }
    add_rows(*collection, file, container, *this);
  }
}

void DesignLoader::add_import(const ParsedFile& design, const LocatedValue& written, bool skills) {
  const Import import = read_import(*this, written, skills);
  const std::string pattern = path_beside(design.path, import.from.text);
  if (!import.from.text.empty() && storage_.is_folder(path_in(pattern, "."))) {
    Collection& collection = *add_folder(pattern, import, true);
    if (!collection.parts.empty())
      edges_.add_from_import(collection, *collection.parts[0].file, design.path);
    return;
  }
  std::vector<std::string> paths = storage_.matching(pattern);
  const bool is_glob = import.from.text.find_first_of("*?") != std::string::npos;
  std::erase_if(paths, [&](const std::string& path) {
    return is_glob && (path == design.path || is_side_file(storage_, path));
  });
  if (paths.empty()) {
    throw Error(fmt::format("{}: there is no file {} to import", file_and_line(import.from.place),
                            in_quotes(pattern)),
                "\"from\" is relative to the folder of the design");
  }
  Collection& collection = start_collection(pattern, import, strictness(true));
  for (const std::string& path : paths) {
    const ParsedFile& file = file_at(path);
    refuse_inner_import(file);
    const Containers containers = find_containers(file, import, strictness(true), remarks());
    for (const EntryContainer& container : containers) {
      if (import.at.empty() && file.tables.size() != 1 && !container.path.empty()) {
        collection.where.insert(container.path);
      }
      add_rows(collection, file, container, *this);
    }
    edges_.add_surroundings(file, containers, collections.size() - 1);
  }
  edges_.add_from_import(collection, file_at(paths[0]), design.path);
}

}  // namespace perksim
