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

}  // namespace perksim
