#include "sim/read/folder/left_out.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "sim/base/command_words.hpp"
#include "sim/base/text.hpp"
#include "sim/read/folder/choose_group.hpp"
#include "sim/read/folder/group_score.hpp"
#include "sim/read/formats/formats.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/read/values/value_reader.hpp"
#include "sim/read/words/meanings.hpp"

namespace perksim {
namespace {

std::set<std::string> folders_of(const FileGroup& group) {
  std::set<std::string> folders;
  for (const DataFile* file : group.files) folders.insert(folder_of(file->path));
  return folders;
}

bool has_keys_of(const FileGroup& group, const std::string& text) {
  const std::set<std::string>& keys = group.files[0]->keys;
  const auto found = std::ranges::count_if(
      keys, [&](const std::string& key) { return text.find(key) != std::string::npos; });
  return found > 1 && 4 * found >= 3 * std::ssize(keys);
}

/// Whether broken JSON seems to be a design with an import.
bool has_import(const std::string& text) {
  const std::size_t key = std::min(text.find("\"upgrades\""), text.find("\"skills\""));
  constexpr std::size_t near = 40;
  return key != std::string::npos && text.find("\"from\"", key) - key < near;
}

void warn_of_unread(const Survey& survey, const std::vector<std::string>& paths,
                    const std::string& why, std::string cure, SearchRemarks remarks) {
  if (paths.empty()) return;
  remarks.findings.push_back(
      {&codes::ambiguous_reading,
       place_of(survey),
       paths[0],
       fmt::format("{} may hold entries too, but {}", quoted_list(paths), why),
       {std::move(cure),
        "if there are none, add " + ignore_option(codes::ambiguous_reading, paths[0])}});
}

/// Warns of a deck or a tree that lists entries of the group together with a file that is not
/// there.
void warn_of_missing_files(const Survey& survey, const FileGroup& group, SearchRemarks remarks) {
  if (std::ranges::none_of(survey.files, &DataFile::lists_files)) return;
  std::unordered_set<std::size_t> in_folder;
  std::unordered_set<std::size_t> in_group;
  for (const DataFile& file : survey.files) in_folder.insert(file.ids.begin(), file.ids.end());
  for (const DataFile* file : group.files) in_group.insert(file->ids.begin(), file->ids.end());
  const auto is_entry = [&](const Reference& item) {
    return in_group.contains(hash_of(item.target));
  };
  for (const DataFile& file : survey.files) {
    std::vector<std::string> missing;
    for (const std::vector<Reference>& list : file.file_lists) {
      if (std::ranges::none_of(list, is_entry)) continue;
      for (const Reference& item : list) {
        if (!in_folder.contains(hash_of(item.target))) missing.push_back(item.name);
      }
    }
    if (missing.empty() || is_unrelated_folder(folder_of(file.path), survey.folder)) continue;
    remarks.findings.push_back(
        {&codes::ambiguous_reading,
         place_of(survey),
         file.path,
         fmt::format("{} lists the entries together with {}, which this folder does not have",
                     in_quotes(file.path), quoted_list(missing)),
         {"restore what is missing, take it off the list, or name a folder that holds it too",
          "to go on without it, add " + ignore_option(codes::ambiguous_reading, file.path)}});
  }
}

}  // namespace

std::vector<std::string> broken_entry_files(const Storage& storage, const Survey& survey,
                                            const FileGroup* group) {
  const std::set<std::string> folders =
      group != nullptr ? folders_of(*group) : std::set<std::string>();
  const auto seems_to_belong = [&](const std::string& path) {
    if (is_unrelated_folder(folder_of(path), survey.folder)) return false;
    if (is_named_for_entries(stem_of(path)) && has_known_extension(path)) return true;
    if (group == nullptr) {
      return has_known_extension(path) &&
             (survey.files.empty() ||
              (extension_of(path) == ".json" && has_import(storage.read(path))));
    }
    if (!have_one_format(path, group->files[0]->path)) return false;
    if (folders.contains(folder_of(path)) && group->files.size() > 1) return true;
    return has_keys_of(*group, storage.read(path));
  };
  std::vector<std::string> paths;
  std::ranges::copy_if(survey.broken, std::back_inserter(paths), seems_to_belong);
  return paths;
}

void report_left_out(const Survey& survey, const FileGroup& group, SearchRemarks remarks) {
  const std::set<std::string> folders = folders_of(group);
  std::vector<std::string> others;
  const auto suspects_among = [&](const std::vector<std::string>& paths) {
    std::vector<std::string> suspects;
    for (const std::string& path : paths) {
      // Classes are named for entries without holding any, and stand everywhere.
      if (extension_of(path) == ".cs" || is_unrelated_folder(folder_of(path), survey.folder))
        continue;
      const bool is_beside =
          folders.contains(folder_of(path)) &&
          (group.files.size() > 1 || extension_of(path) == extension_of(group.files[0]->path));
      const bool is_suspect = is_beside || is_named_for_entries(stem_of(path)) ||
                              is_named_for_entries(file_name_of(folder_of(path)));
      (is_suspect ? suspects : others).push_back(path);
    }
    return suspects;
  };
  const auto broken = suspects_among(survey.broken);
  warn_of_unread(
      survey, broken, "could not be read",
      broken.empty() ? "" : "to see why: perksim lint " + shell_word(path_operand(broken[0])),
      remarks);
  if (!others.empty()) {
    remarks.notes.push_back(
        fmt::format("{}: could not read {}", printable(survey.shown()), quoted_list(others)));
  }
  const auto unreadable = suspects_among(survey.unreadable);
  warn_of_unread(survey, unreadable, "perksim does not read that format",
                 unreadable.empty() ? "" : way_to_export(extension_of(unreadable[0])).value_or(""),
                 remarks);
  warn_of_unread(survey, suspects_among(survey.unopened),
                 "could not be opened, or leads outside the folder",
                 "to read it, name it in the command", remarks);
  std::vector<std::string> blank;
  std::ranges::copy_if(survey.blank, std::back_inserter(blank), [&](const std::string& path) {
    return group.files[0]->is_one_record && folders.contains(folder_of(path)) &&
           have_one_format(path, group.files[0]->path);
  });
  warn_of_unread(survey, blank, "no field was found there", "see whether it was damaged", remarks);
  warn_of_missing_files(survey, group, remarks);
  std::vector<std::string> beside;
  for (const DataFile& file : survey.files) {
    if (group.files[0]->is_one_record && folders.contains(folder_of(file.path)) &&
        !std::ranges::binary_search(group.files, &file)) {
      beside.push_back(file_name_of(file.path));
    }
  }
  if (!beside.empty()) {
    remarks.notes.push_back(
        fmt::format("{}: skipped {}, with other fields than the entries beside them",
                    printable(survey.shown()), quoted_list(beside)));
  }
}

void report_unread_rules(const Survey& survey, SearchRemarks remarks) {
  for (const std::string& path : survey.rule_files) {
    if (is_unrelated_folder(folder_of(path), survey.folder)) continue;
    remarks.findings.push_back(
        {&codes::ambiguous_reading,
         place_of(survey),
         path,
         in_quotes(path) + " has only rules of a design, and was not read",
         {fmt::format("to use them: perksim lint {} {}", shell_word(path_operand(survey.shown())),
                      shell_word(path_operand(path))),
          "if they are not meant for perksim, add " +
              ignore_option(codes::ambiguous_reading, path)}});
    return;
  }
}

}  // namespace perksim
