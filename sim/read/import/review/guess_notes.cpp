#include "sim/read/import/review/guess_notes.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// A few files of lists go by their names.
std::string describe_files(const Collection& collection) {
  std::set<std::string> names;
  for (const CollectionPart& part : collection.parts) names.insert(file_name_of(part.file->path));
  constexpr std::size_t most_named = 5;
  return names.size() <= most_named && names.size() < collection.rows.size()
             ? quoted_list({names.begin(), names.end()})
             : count_of(collection.folder->files, "file");
}

std::string describe_entries_read(const Collection& collection) {
  const auto kept = static_cast<std::size_t>(std::ranges::count_if(
      collection.rows, [](const Row& row) { return row.is_kept && !row.id.empty(); }));
  std::string sentence = "read " + count_of(kept, collection.skills ? "skill" : "upgrade");
  if (collection.folder && collection.folder->files > 1)
    sentence += " from " + describe_files(collection);
  if (!collection.where.empty()) {
    constexpr std::size_t most_named = 3;
    const std::vector<std::string> paths(collection.where.begin(), collection.where.end());
    sentence +=
        " at " + (paths.size() <= most_named ? quoted_list(paths)
                                             : fmt::format("{} and {} other places",
                                                           in_quotes(paths[0]), paths.size() - 1));
  }
  if (collection.kind_reason.empty()) return sentence;
  return fmt::format("{} (going by {}; --as {} if they are not)", sentence, collection.kind_reason,
                     collection.skills ? "upgrades" : "skills");
}

std::string in_words(const std::vector<std::string>& columns) {
  static const std::map<std::string, std::string> layouts{{key_column, "the keys"},
                                                          {value_column, "the values"},
                                                          {file_column, "the files' names"},
                                                          {group_column, "the groups' names"},
                                                          {parent_column, "the nesting"}};
  const auto layout = layouts.find(columns[0]);
  return columns.size() == 1 && layout != layouts.end() ? layout->second : quoted_list(columns);
}

std::vector<std::string> guessed_fields(const Collection& collection) {
  std::vector<std::string> phrases;
  for (const KeyInfo& key : entry_shape().keys) {
    std::vector<std::string> names;
    for (const Column& column : collection.columns) {
      const bool is_own = fold(column.name) == fold(key.name) && column.name[0] != '_' &&
                          (key.first_format == 1 || collection.strictness.format > 1);
      const bool is_guess = column.is_guess || (!column.is_stated && key.first_format > 1);
      if (is_guess && !is_own && std::ranges::count(column.read_as, &key) > 0) {
        names.push_back(column.name);
      }
    }
    for (const auto& list : collection.edge_lists) {
      if (list->read_as == key.name && !list->is_stated) names.push_back(list->name());
    }
    if (!names.empty()) phrases.push_back(fmt::format("{} from {}", key.name, in_words(names)));
  }
  return phrases;
}

struct SkippedColumns {
  /// Those with a name that perksim knows come first, since they are the ones to wonder about.
  std::vector<std::string> whole;
  std::vector<std::string> in_part;  ///< objects of which some members were read
};

SkippedColumns skipped_columns(const Collection& collection) {
  std::map<std::string, std::size_t> members_read;
  for (const Column& column : collection.columns) {
    if (column.read_as.empty()) continue;
    members_read[column.name.substr(0, column.name.find('.'))] += column.cells.size();
  }
  std::set<std::string> outer_names;
  for (const Column& column : collection.columns) outer_names.insert(column.name);
  SkippedColumns names;
  for (const bool is_known : {true, false}) {
    for (const Column& column : collection.columns) {
      if (!column.is_skipped() || column.is_reported || (column.match.key != nullptr) != is_known)
        continue;
      if (!members_read.contains(column.name)) {
        if (column.name.find('.') != std::string::npos &&
            outer_names.contains(column.name.substr(0, column.name.find('.'))))
          continue;
        names.whole.push_back(column.name);
        continue;
      }
      std::size_t members = 0;
      for (const ColumnValue& cell : column.cells) members += cell.value.members().count();
      if (members > members_read[column.name]) names.in_part.push_back(column.name);
    }
  }
  return names;
}

}  // namespace

std::vector<std::string> describe_guesses(const Collection& collection) {
  std::vector<std::string> sentences;
  if (!collection.kind_reason.empty() || !collection.where.empty() ||
      (collection.folder && collection.strictness.may_guess())) {
    sentences.push_back(describe_entries_read(collection));
  }
  sentences.insert(sentences.end(), collection.notes.begin(), collection.notes.end());
  if (const auto phrases = guessed_fields(collection); !phrases.empty()) {
    sentences.push_back("took " + join(phrases, "; "));
  }
  const SkippedColumns names = skipped_columns(collection);
  if (!names.whole.empty()) {
    sentences.push_back(fmt::format("skipped the field{} {}", names.whole.size() == 1 ? "" : "s",
                                    quoted_list(names.whole)));
  }
  if (!names.in_part.empty())
    sentences.push_back("skipped the rest of " + quoted_list(names.in_part));
  for (std::string& sentence : sentences) {
    sentence = fmt::format("{}: {}", printable(collection.file), sentence);
  }
  return sentences;
}

}  // namespace perksim
