#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/read/folder/survey.hpp"

namespace perksim {

/// Files whose records have the same main fields, whatever their script or subfolder.
struct FileGroup {
  std::vector<const DataFile*> files;  ///< in the order of their paths
  std::set<std::string> keys;          ///< folded
  std::set<std::string> main_keys;     ///< those of them whose names suggest a field of an entry
  std::set<std::string_view> fields;   ///< the fields that they suggest
  std::size_t records = 0;
  bool is_unrelated = false;  ///< in a folder of tests, examples or other people's add-ons
  int score = 0;              ///< how much it looks like upgrades or skills; see group_score.hpp
};

/// The likeliest group comes first. The result points into the survey.
std::vector<FileGroup> group_files(const Survey& survey);

/// The innermost folder that holds all of a group's files.
std::string common_folder(const FileGroup& group);

}  // namespace perksim
