#include "sim/read/import/fields/choose_ids.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "sim/base/command_words.hpp"
#include "sim/read/import/references.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

std::unordered_set<std::string> distinct_words(const Column& column) {
  std::unordered_set<std::string> words;
  for (const ColumnValue& cell : column.cells) {
    if (is_text_or_number(cell.value)) words.insert(without_zero_fraction(cell.value.text()));
  }
  return words;
}

bool has_words(const Column& column) {
  return std::ranges::any_of(column.cells, [](const ColumnValue& cell) {
    return !is_blank(cell.value) && !parse_number(cell.value.text());
  });
}

/// How well a column's name suits ids, from the best.
enum class IdRank : std::uint8_t { id, key, named_so, ends_so, name, other_name, unsuited };

IdRank id_rank_of(const Collection& collection, const Column& column) {
  if (column.match.is("id")) return IdRank::id;
  // A table's nameless first column may only number its rows.
  if (column.name == key_column) {
    return !collection.is_table() || has_words(column) ? IdRank::key : IdRank::other_name;
  }
  if (column.match.is("name")) return IdRank::name;
  if (!collection.strictness.may_guess() || !column.is_open || column.meanings.empty() ||
      column.match.key != nullptr) {
    return IdRank::unsuited;
  }
  const Meaning& meaning = *column.meanings[0];
  const bool is_nested = column.name.find('.') != std::string::npos;
  if (meaning.field == "name" || (meaning.field == "id" && is_nested)) return IdRank::other_name;
  if (meaning_as(column.meanings, "id") == nullptr ||
      (meaning.field != "id" && entry_key(meaning.field) != nullptr)) {
    return IdRank::unsuited;
  }
  if (meaning.field == "id" && !meaning.has_wildcard()) return IdRank::named_so;
  const bool is_of_something_else =
      has_word(column.name, "icon|sprite|image|sound|name|title|text|desc|description|loc|effect");
  return is_of_something_else || collection.strictness.is_design ? IdRank::unsuited
                                                                 : IdRank::ends_so;
}

/// Whether each entry is a file, whose name can be its id.
bool has_file_names(const Collection& collection) {
  return !collection.strictness.is_format_1() &&
         std::ranges::none_of(collection.rows, [](const Row& row) { return row.id.empty(); });
}

/// Whether several numbers come again in another folder, as where each folder counts from 0.
bool is_numbered_by_folder(const Collection& collection, const Column& column) {
  if (has_words(column)) return false;
  std::unordered_map<std::string, std::string> first_folders;
  return std::ranges::count_if(column.cells, [&](const ColumnValue& cell) {
           const std::string folder = folder_of(collection.file_of(collection.rows[cell.row]).path);
           return first_folders.emplace(cell.value.text(), folder).first->second != folder;
         }) > 1;
}

/// Beside the files' names, a field holds the ids only if it tells the entries apart. An `id` that
/// a few share is a mistake of copying, and is reported as that.
bool is_better_than_file_names(const Collection& collection, const Column& column, IdRank rank) {
  // An engine's editor knows a resource by its file, and its title is only for players.
  const bool is_title = rank >= IdRank::name && fold(column.name) != "name";
  if (is_title && !collection.rows[0].node.anchors().empty()) return false;
  const std::size_t distinct = distinct_words(column).size();
  if (distinct < column.cells.size() && is_numbered_by_folder(collection, column)) return false;
  return rank < IdRank::ends_so ? 2 * distinct > column.cells.size()
                                : distinct == collection.rows.size();
}

Column* id_column_by_name(Collection& collection) {
  Column* best = nullptr;
  std::pair<IdRank, std::size_t> best_score;
  for (Column& column : collection.columns) {
    const std::pair score(id_rank_of(collection, column), column.match.preference);
    if (column.cells.empty() || score.first == IdRank::unsuited) continue;
    if (best != nullptr && score >= best_score) continue;
    // A `key` that many entries share is not an id, but perhaps a keyboard shortcut.
    const bool is_sure =
        column.match.is_own_name() || (column.name == key_column && !collection.is_table());
    const std::size_t least = column.match.key != nullptr || score.first == IdRank::named_so
                                  ? collection.rows.size() / 2 + 1
                                  : collection.rows.size();
    if (!is_sure && distinct_words(column).size() < least) continue;
    if (has_file_names(collection) && !is_better_than_file_names(collection, column, score.first))
      continue;
    best = &column;
    best_score = score;
  }
  return best;
}

using NameCounts = std::unordered_map<std::string, std::ptrdiff_t>;

/// Counts every text and number in a value, whatever shape its links have.
void count_leaves(Node value, NameCounts& counts) {
  for (const Node item : value.items()) count_leaves(item, counts);
  for (const Member member : value.members()) {
    ++counts[member.key.text()];
    if (member.value.kind() != NodeKind::number || has_word(member.key.text(), "id|entry")) {
      count_leaves(member.value, counts);
    }
  }
  // A reference finds its entry whatever the ids are.
  if (!is_text_or_number(value) || value.origin() == Origin::reference) return;
  std::vector<std::string> names = references_in({value.kind(), value.text()});
  if (names.size() != 1 || names[0] != value.text()) ++counts[value.text()];
  for (std::string& name : names) ++counts[std::move(name)];
}

/// How often each name is referred to.
NameCounts count_references(const Collection& collection) {
  NameCounts counts;
  const bool may_guess = collection.strictness.may_guess();
  for (const Column& column : collection.columns) {
    const auto is_plain_link = [](const Meaning* each) {
      return is_link(*each) && !each->has_wildcard() && each->values == Values::ids;
    };
    const bool is_guessed = may_guess && column.is_open && !is_comment_key(column.name) &&
                            std::ranges::any_of(column.meanings, is_plain_link);
    const bool is_mapped = std::ranges::any_of(column.read_as, &KeyInfo::names_entries);
    if (!is_mapped && !is_guessed && !column.match.is_reference()) continue;
    for (const ColumnValue& cell : column.cells) count_leaves(cell.value, counts);
  }
  for (const auto& list : collection.edge_lists) {
    if (!list->is_named_for_links || (!may_guess && !list->is_stated)) continue;
    for (const Edge& edge : list->edges) {
      ++counts[edge.from.text()];
      ++counts[edge.to.text()];
    }
  }
  return counts;
}

/// Whether a column is free to be the ids. Numbers match the references by chance, so to displace
/// another column they need a name that suits ids.
bool may_hold_ids(const Collection& collection, const Column& column, bool has_rival) {
  const KeyInfo* key =
      collection.strictness.may_guess() ? column.suggested_key() : column.match.key;
  const bool is_free = column.read_as.empty() && !column.is_handled_by_user &&
                       column.name != group_column && column.name != value_column &&
                       (key == nullptr || !key->decides_results || key->name == "root");
  if (!is_free || column.cells.size() != collection.rows.size()) return false;
  if (collection.strictness.is_format_1()) return true;
  // A table of weights may have nothing else to name its rows by.
  if (!column.cells.empty() && column.cells[0].value.origin() == Origin::reference)
    return !has_rival && !has_file_names(collection);
  if (meaning_as(column.meanings, "x") != nullptr || meaning_as(column.meanings, "y") != nullptr)
    return false;
  return !has_rival || has_words(column) || id_rank_of(collection, column) != IdRank::unsuited ||
         has_word(column.name, "index|num|number|no|entry");
}

/// The column that the names suggest, unless the references plainly resolve against another.
Column* guess_id_column(Collection& collection) {
  Column* best = id_column_by_name(collection);
  if (collection.is_in_design && best != nullptr && has_words(*best) &&
      (collection.strictness.is_design || !collection.strictness.may_guess())) {
    return best;
  }
  const NameCounts references = count_references(collection);
  const auto resolved_by = [&](const std::unordered_set<std::string>& ids) {
    std::ptrdiff_t resolved = 0;
    for (const std::string& id : ids) resolved += references.contains(id) ? references.at(id) : 0;
    return resolved;
  };
  std::ptrdiff_t to_beat = best != nullptr ? 2 * resolved_by(distinct_words(*best)) : -1;
  if (best == nullptr && collection.is_in_design && collection.strictness.is_design) to_beat = 0;
  if (best != nullptr && 2 * resolved_by(distinct_words(*best)) >= std::ssize(references) &&
      collection.strictness.may_guess() && best->match.is("id") && has_words(*best)) {
    return best;
  }
  if (has_file_names(collection)) {
    std::unordered_set<std::string> names;
    for (const Row& row : collection.rows) names.insert(row.id);
    if (resolved_by(names) > to_beat) {
      best = collection.columns_named(file_column).empty()
                 ? nullptr
                 : collection.columns_named(file_column)[0];
      to_beat = 2 * resolved_by(names);
    }
  }
  for (Column& column : collection.columns) {
    if (to_beat >= 0 && references.empty()) break;
    if (!may_hold_ids(collection, column, best != nullptr)) continue;
    const auto ids = distinct_words(column);
    if (ids.size() < column.cells.size() || resolved_by(ids) <= to_beat) continue;
    best = &column;
    to_beat = resolved_by(ids);
  }
  return best;
}

void take_ids(Collection& collection, const Column& column) {
  for (const ColumnValue& cell : column.cells) {
    Row& row = collection.rows[cell.row];
    if (row.id_node || (is_text_or_number(cell.value) && cell.value.text().empty())) continue;
    row.id_node = cell.value;
    if (is_text_or_number(cell.value)) row.id = cell.value.text();
    if (const auto& look_up = collection.file_of(row).look_up_name;
        look_up && cell.value.origin() == Origin::reference) {
      row.id = look_up({cell.value.target(), row.id});
    }
    if (cell.value.kind() == NodeKind::number) row.id = without_zero_fraction(row.id);
  }
}

/// Files of one name in different folders, like `fire/1` and `ice/1`, go by their folders too.
void tell_files_apart(Collection& collection) {
  std::unordered_map<std::string, std::set<std::string>> folders;
  const auto folder_of_row = [&](const Row& row) {
    return file_name_of(folder_of(collection.file_of(row).path));
  };
  for (const Row& row : collection.rows) {
    if (!row.id_node && !row.id.empty()) folders[row.id].insert(folder_of_row(row));
  }
  for (Row& row : collection.rows) {
    if (!row.id_node && folders[row.id].size() > 1) row.id = path_in(folder_of_row(row), row.id);
  }
}

void point_at_parents(const Collection& collection, Column& column) {
  const auto parent_of = [&](const ColumnValue& cell) -> const Row& {
    return collection.rows[collection.rows[cell.row].parent.value_or(cell.row)];
  };
  std::erase_if(column.cells, [&](const ColumnValue& cell) { return !parent_of(cell).id_node; });
  for (ColumnValue& cell : column.cells) cell.value = *parent_of(cell).id_node;
}

void add_other_names(const Column& column, KnownNames& known) {
  const auto is = [&](const char* field) {
    return column.match.is(field) || column.is_read_as(field);
  };
  if (!is("provides") && !is("tags")) return;
  for (const ColumnValue& cell : column.cells) {
    for (const std::string& name : references_in(to_located_value(cell.value))) {
      if (is("provides")) known.others.insert(name);
      if (is("tags")) known.tags.insert(fold(name.substr(name.starts_with('#') ? 1 : 0)));
    }
  }
}

[[noreturn]] void refuse_parts(const std::vector<const CollectionPart*>& parts) {
  constexpr std::size_t most_shown = 8;
  std::vector<std::string> choices;
  for (const CollectionPart* part : parts) {
    if (choices.size() == most_shown) break;
    const bool is_in_path = part->path.find(part->name) != std::string::npos;
    choices.push_back(shell_option("--at", part->path) +
                      (is_in_path ? "" : " (" + printable(part->name) + ")"));
  }
  const std::size_t more = parts.size() - choices.size();
  throw FatalFinding(
      codes::bad_value, parts[0]->file->top,
      fmt::format("this file holds {} lists of entries that reuse each other's ids", parts.size()),
      "read one at a time: " + join(choices, ", ") +
          (more > 0 ? fmt::format(", and {} more like them", more) : ""));
}

}  // namespace

void choose_ids(Collection& collection, KnownNames& known) {
  if (!collection.reads("id")) {
    if (Column* column = guess_id_column(collection)) {
      column->read_as.push_back(entry_key("id"));
      column->is_guess = !(column->match.is("id") && column->match.is_own_name()) &&
                         !(column->name == key_column && collection.is_in_design);
    }
  }
  for (const Column* column : collection.columns_read_as("id")) take_ids(collection, *column);
  for (const Column& column : collection.columns) {
    if (column.name == key_column && !collection.is_table()) take_ids(collection, column);
    add_other_names(column, known);
  }
  if (!collection.columns_named(file_column).empty()) tell_files_apart(collection);
  for (Column* column : collection.columns_named(parent_column))
    point_at_parents(collection, *column);
  for (const Row& row : collection.rows) {
    if (!row.id.empty()) known.ids.insert(row.id);
  }
}

void refuse_reused_ids(const std::deque<Collection>& collections) {
  struct Usage {
    std::vector<const CollectionPart*> parts;
    std::unordered_map<std::string_view, const CollectionPart*> first_user;
    std::map<const CollectionPart*, std::pair<std::size_t, std::size_t>> reused_of_all;
  };
  std::map<std::string, Usage> by_file;
  for (const Collection& collection : collections) {
    if (collection.strictness.is_design || !collection.strictness.may_guess()) continue;
    for (const Row& row : collection.rows) {
      const CollectionPart* part = &collection.parts[row.part];
      if (!row.is_kept || row.id.empty() || part->path.empty()) continue;
      Usage& usage = by_file[part->file->path];
      if (usage.parts.empty() || usage.parts.back() != part) usage.parts.push_back(part);
      auto& counts = usage.reused_of_all[part];
      counts.first += usage.first_user.emplace(row.id, part).first->second != part ? 1 : 0;
      ++counts.second;
    }
  }
  // One id that is used twice is a mistake, and is reported as that.
  const auto is_mostly_reused = [](const auto& each) {
    return each.second.first > 1 && 2 * each.second.first >= each.second.second;
  };
  for (const auto& file : by_file) {
    if (std::ranges::any_of(file.second.reused_of_all, is_mostly_reused)) {
      refuse_parts(file.second.parts);
    }
  }
}

}  // namespace perksim
