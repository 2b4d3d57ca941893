#include "sim/read/files/storage.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <utility>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/files/glob.hpp"
#include "sim/read/files/utf8_path.hpp"

namespace perksim {
namespace {

namespace fs = std::filesystem;

std::string read_limited(std::istream& stream, const std::string& path, std::size_t limit) {
  std::string bytes;
  std::vector<char> block(std::size_t{1} << 16);
  while (bytes.size() <= limit && stream) {
    stream.read(block.data(), std::ssize(block));
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (stream.bad()) throw Error("cannot read " + in_quotes(path));
  return bytes;
}

/// The sorted names in a folder, without the hidden ones.
std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator each(folder.empty() ? "." : folder, error), end;
       !error && each != end; each.increment(error)) {
    std::string name = as_text(each->path().filename());
    if (!is_hidden_name(name)) names.push_back(std::move(name));
  }
  std::ranges::sort(names);
  return names;
}

PathKind kind_of_entry(const fs::directory_entry& entry) {
  std::error_code error;
  if (entry.is_symlink(error)) return PathKind::link;
  if (entry.is_regular_file(error)) return PathKind::file;
  return entry.is_directory(error) ? PathKind::folder : PathKind::other;
}

}  // namespace

std::string read_file_bytes(const std::string& path, std::size_t limit) {
  const auto stream = open_file(path, "check the path; `perksim init` writes a starter design");
  return read_limited(*stream, path, limit);
}

std::unique_ptr<std::istream> open_file(const std::string& path, const std::string& missing_hint) {
  if (path == "-") return std::make_unique<std::istream>(std::cin.rdbuf());
  const fs::path file = as_path(path);
  std::error_code error;
  if (fs::is_directory(file, error)) {
    throw Error(in_quotes(path) + " is a folder",
                "name the files in it, as in " + shell_word(as_text(file / "")) + "*.json");
  }
  auto stream = std::make_unique<std::ifstream>(file, std::ios::binary);
  if (*stream) return stream;
  if (fs::exists(file, error)) {
    throw Error("cannot open " + in_quotes(path),
                "check its permissions, and that no other program has locked it");
  }
  const auto near = nearest(as_text(file.filename()), names_in(file.parent_path()));
  throw Error("there is no file " + in_quotes(path),
              near ? "did you mean " + in_quotes(path_beside(path, *near)) + "?" : missing_hint);
}

std::string DiskStorage::read(const std::string& path) const { return read_file_bytes(path); }

std::vector<std::string> DiskStorage::matching(const std::string& pattern) const {
  return files_matching(*this, pattern);
}

PathKind DiskStorage::kind_of(const std::string& path) const {
  std::error_code error;
  const fs::file_status status = fs::status(as_path(path.empty() ? "." : path), error);
  if (error == std::errc::too_many_symbolic_link_levels) return PathKind::link;
  if (fs::is_regular_file(status)) return PathKind::file;
  if (fs::is_directory(status)) return PathKind::folder;
  return fs::exists(status) ? PathKind::other : PathKind::missing;
}

std::optional<std::vector<FolderItem>> DiskStorage::list(const std::string& folder) const {
  std::vector<FolderItem> items;
  std::error_code error;
  for (fs::directory_iterator each(as_path(folder.empty() ? "." : folder), error), end;
       !error && each != end && items.size() <= limits::folder_files; each.increment(error)) {
    items.push_back({as_text(each->path().filename()), kind_of_entry(*each)});
  }
  if (error) return std::nullopt;
  std::ranges::sort(items, {}, &FolderItem::name);
  return items;
}

std::string DiskStorage::real_path(const std::string& path) const {
  std::error_code error;
  const fs::path whole = fs::absolute(as_path(path.empty() ? "." : path), error);
  const fs::path real = fs::weakly_canonical(whole, error);
  const fs::path known = error ? whole.lexically_normal() : real;
  return as_text(known.has_filename() ? known : known.parent_path());
}

std::string MemoryStorage::read(const std::string& path) const {
  const auto file = files_.find(files_.contains(path) ? path : real_path(path));
  if (file == files_.end()) throw Error("there is no file " + in_quotes(path));
  return file->second;
}

std::vector<std::string> MemoryStorage::matching(const std::string& pattern) const {
  std::vector<std::string> paths;
  for (const auto& file : files_) {
    if (glob_matches(pattern, file.first)) paths.push_back(file.first);
  }
  return paths;
}

PathKind MemoryStorage::kind_of(const std::string& path) const {
  const std::string real = real_path(path);
  if (files_.contains(real)) return PathKind::file;
  const auto next = files_.lower_bound(path_in(real, ""));
  return next != files_.end() && is_within(real, next->first) ? PathKind::folder
                                                              : PathKind::missing;
}

std::optional<std::vector<FolderItem>> MemoryStorage::list(const std::string& folder) const {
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

std::string MemoryStorage::real_path(const std::string& path) const {
  const fs::path normal = as_path(path).lexically_normal();
  return normal == "." ? "" : as_text(normal.has_filename() ? normal : normal.parent_path());
}

std::string path_beside(const std::string& neighbour, const std::string& path) {
  std::string relative = path;
  std::ranges::replace(relative, '\\', '/');
  while (relative.starts_with("./")) relative.erase(0, relative.find_first_not_of('/', 1));
  return as_text(as_path(neighbour).parent_path() / as_path(relative));
}

std::string path_from(const std::string& neighbour, const std::string& path) {
  // Symbolic links in the folder are followed, since `..` leaves the folder that they lead to.
  const auto real_folder_of = [](const std::string& file) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(as_path(file), ignored).parent_path(), ignored);
  };
  const fs::path target = as_path(path).filename() == "."
                              ? real_folder_of(path)
                              : real_folder_of(path) / as_path(path).filename();
  const fs::path relative = target.lexically_relative(real_folder_of(neighbour));
  return as_text(relative.empty() ? target : relative);
}

std::string path_in(const std::string& folder, const std::string& name) {
  if (folder.empty() || folder == "." || folder == "./") return name == "-" ? "./-" : name;
  return folder.ends_with('/') ? folder + name : folder + '/' + name;
}

std::string folder_of(const std::string& path) { return as_text(as_path(path).parent_path()); }

bool is_within(const std::string& folder, const std::string& path) {
  return path == folder || path.starts_with(path_in(folder, ""));
}

std::string file_name_of(const std::string& path) { return as_text(as_path(path).filename()); }

std::string stem_of(const std::string& path) { return as_text(as_path(path).stem()); }

std::string extension_of(const std::string& path) {
  return fold(as_text(as_path(path).extension()));
}

}  // namespace perksim
