#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/files/utf8_path.hpp"

namespace perksim {

/// Files that exist only in memory.
class MemoryStorage : public Storage {
 public:
  explicit MemoryStorage(std::map<std::string, std::string> files) : files_(std::move(files)) {}

  std::string read(const std::string& path) const override {
    const auto file = files_.find(files_.contains(path) ? path : real_path(path));
    if (file == files_.end()) throw Error("there is no file " + in_quotes(path));
    return file->second;
  }

  std::vector<std::string> matching(const std::string& pattern) const override {
    std::vector<std::string> paths;
    for (const auto& file : files_) {
      if (glob_matches(pattern, file.first)) paths.push_back(file.first);
    }
    return paths;
  }

  PathKind kind_of(const std::string& path) const override {
    const std::string real = real_path(path);
    if (files_.contains(real)) return PathKind::file;
    const auto next = files_.lower_bound(path_in(real, ""));
    return next != files_.end() && is_within(real, next->first) ? PathKind::folder
                                                                : PathKind::missing;
  }

  std::optional<std::vector<FolderItem>> list(const std::string& folder) const override {
    const std::string start = path_in(real_path(folder), "");
    std::vector<FolderItem> items;
    for (auto file = files_.lower_bound(start);
         file != files_.end() && file->first.starts_with(start); ++file) {
      const std::size_t end = file->first.find('/', start.size());
      std::string name = file->first.substr(start.size(), end - start.size());
      if (!name.empty() && (items.empty() || items.back().name != name)) {
        items.push_back(
            {std::move(name), end == std::string::npos ? PathKind::file : PathKind::folder});
      }
    }
    std::ranges::sort(items, {}, &FolderItem::name);
    return items;
  }

  std::string real_path(const std::string& path) const override {
    const std::filesystem::path normal = as_path(path).lexically_normal();
    return normal == "." ? "" : as_text(normal.has_filename() ? normal : normal.parent_path());
  }

 private:
  std::map<std::string, std::string> files_;
};

}  // namespace perksim
