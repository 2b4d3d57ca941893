#include "sim/read/files/glob.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/read/files/utf8_path.hpp"

namespace perksim {
namespace {

using GlobPaths = std::vector<std::filesystem::path>;

std::vector<FolderItem> visible_items(const Storage& storage, const std::filesystem::path& folder,
                                      bool with_dots = false) {
  auto items = storage.list(as_text(folder)).value_or(std::vector<FolderItem>());
  std::erase_if(items, [&](const FolderItem& item) {
    return is_hidden_name(item.name) && !(with_dots && item.name[0] == '.');
  });
  return items;
}

void add_folders_below(const Storage& storage, const std::filesystem::path& folder,
                       GlobPaths& found) {
  found.push_back(folder);
  for (const FolderItem& item : visible_items(storage, folder)) {
    if (item.kind == PathKind::folder)
      add_folders_below(storage, folder / as_path(item.name), found);
  }
}

void add_matches(const Storage& storage, const std::filesystem::path& folder,
                 const std::string& step, GlobPaths& found) {
  if (step == "**") {
    add_folders_below(storage, folder, found);
  } else if (step.find_first_of("*?") == std::string::npos) {
    found.push_back(folder / as_path(step));
  } else {
    for (const FolderItem& item : visible_items(storage, folder, step.starts_with('.'))) {
      if (glob_matches(step, item.name)) found.push_back(folder / as_path(item.name));
    }
  }
}

}  // namespace

std::vector<std::string> files_matching(const Storage& storage, const std::string& pattern) {
  GlobPaths found{{}};
  for (const auto& step : as_path(pattern)) {
    for (const auto& folder : std::exchange(found, {}))
      add_matches(storage, folder, as_text(step), found);
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
  }
  std::vector<std::string> files;
  for (const auto& path : found) {
    if (storage.kind_of(as_text(path)) == PathKind::file)
      files.push_back(path == "-" ? "./-" : as_text(path));
  }
  return files;
}

}  // namespace perksim
