#include "sim/read/folder/group_score.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/read/words/meanings.hpp"
#include "sim/read/words/name_words.hpp"

namespace perksim {
namespace {

/// What one name says about the records under it.
int score_of_name(const std::string& name) {
  if (has_plain_word(name, other_content_words)) return -3;
  if (has_plain_word(name, level_up_words)) {
    return is_named_for_entries(name) || has_plain_word(split_name(name).back(), level_up_words)
               ? 5
               : 3;
  }
  return speaks_of_entries(name) ? 2 : 0;
}

/// The nearest name that says anything decides, and counts less beyond the file's own folder.
int score_of_names(const FileGroup& group, const Survey& survey) {
  const DataFile& file = **std::ranges::max_element(group.files, {}, &DataFile::records);
  std::vector<std::string> near = split(file.at, '.');
  std::ranges::reverse(near);
  near.push_back(file.type_name);
  if (!file.is_one_record || group.files.size() == 1) near.push_back(stem_of(file.path));
  std::string folder = common_folder(group);
  if (group.files.size() > 1 && folder != folder_of(file.path))
    near.push_back(file_name_of(folder));
  folder = folder_of(file.path);
  near.push_back(folder.size() <= survey.folder.size() ? survey.name : file_name_of(folder));
  int best = 0;
  for (const std::string& name : near) {
    const int score = score_of_name(name);
    if (score < 0 && best == 0) return score;
    best = std::max(best, score);
  }
  for (; best == 0 && folder.size() > survey.folder.size(); folder = folder_of(folder)) {
    best = score_of_name(file_name_of(folder_of(folder))) / 2;
  }
  return best;
}

int score_of_fields(const FileGroup& group, bool name_each_other) {
  const auto has = [&](std::string_view field) { return group.fields.contains(field) ? 1 : 0; };
  const bool has_links = std::ranges::any_of(group.files, &DataFile::has_links);
  const int links = has_links ? 3 : name_each_other ? 2 : has("requires");
  const int wording = (has("name") | has("id")) + has("description");
  return links + 2 * has("rarity") + 2 * has("max_rank") + has("weight") + has("cost") +
         has("min_level") + wording - 1;
}

bool may_be_compiled(const DataFile& file, const Survey& survey) {
  return survey.has_typescript && extension_of(file.path) == ".js";
}

}  // namespace

int score_of(const FileGroup& group, bool name_each_other, const Survey& survey) {
  constexpr std::size_t several = 6;
  const int size = group.records >= several ? 1
                   : group.records > 2      ? 0
                   : group.records == 2     ? -2
                                            : -4;
  const DataFile& first = *group.files[0];
  // A design among a game's files is mostly a copy of them, or a starter.
  const int doubts = (group.is_unrelated ? 5 : 0) + (first.is_design ? 4 : 0) +
                     (may_be_compiled(first, survey) ? 2 : 0) +
                     (first.lists_files() && group.records < several ? 3 : 0);
  return score_of_names(group, survey) + score_of_fields(group, name_each_other) + size - doubts;
}

bool is_unrelated_folder(const std::string& folder, const std::string& top) {
  for (std::string each = folder; !is_within(each, top) && folder_of(each) != each;
       each = folder_of(each)) {
    const std::string name = file_name_of(each);
    if (has_plain_word(name, unrelated_folder_words) ||
        std::ranges::count(split(unrelated_folder_names, '|'), fold(name)) > 0)
      return true;
  }
  return false;
}

bool is_test_file(const std::string& path) {
  const std::string inner = extension_of(stem_of(path));
  return inner == ".test" || inner == ".spec";
}

}  // namespace perksim
