#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/error.hpp"
#include "sim/read/files/paths.hpp"
#include "sim/read/files/size_limits.hpp"

// This folder finds and opens files, on disk or elsewhere, and knows nothing of what is in them.
// It never writes, and follows no symbolic link out of a folder that it walks. Paths are UTF-8.

namespace perksim {

enum class PathKind : std::uint8_t {
  missing,
  file,
  folder,
  link,   ///< a symbolic link
  other,  ///< such as a pipe
};

struct FolderItem {
  std::string name;
  PathKind kind = PathKind::missing;
};

/// Thrown by a Storage for a file that is never input. The search of a folder skips it.
class UnwantedFile : public Error {
 public:
  using Error::Error;
};

/// Where the reader gets files from.
class Storage {
 public:
  virtual ~Storage() = default;

  /// A file's bytes, cut off soon after `limits::file_bytes`. Throws an Error if that fails.
  virtual std::string read(const std::string& path) const = 0;
  /// The ordinary files that a path or a glob names, in order.
  virtual std::vector<std::string> matching(const std::string& pattern) const = 0;
  /// What a path leads to; `link` only for a link that loops.
  virtual PathKind kind_of(const std::string& path) const = 0;
  /// What a folder holds, by name, without following links. Empty if it cannot be opened.
  virtual std::optional<std::vector<FolderItem>> list(const std::string& folder) const = 0;
  /// The path with no `..` and no symbolic link in it, whether or not there is such a file.
  virtual std::string real_path(const std::string& path) const = 0;

  bool is_folder(const std::string& path) const {
    return path != "-" && !path.empty() && kind_of(path) == PathKind::folder;
  }
};

/// The file system, with `-` for standard input. `**` in a glob is any number of folders.
class DiskStorage : public Storage {
 public:
  std::string read(const std::string& path) const override;
  std::vector<std::string> matching(const std::string& pattern) const override;
  PathKind kind_of(const std::string& path) const override;
  std::optional<std::vector<FolderItem>> list(const std::string& folder) const override;
  std::string real_path(const std::string& path) const override;
};

/// A file's bytes, or standard input's for `-`. Stops soon after `limit`, so a longer result means
/// that the file is past it. Throws an Error, with the nearest name, if it cannot be opened.
std::string read_file_bytes(const std::string& path, std::size_t limit = limits::file_bytes);
/// The same file, to be read a part at a time. `missing_hint` is for an Error with no near name.
std::unique_ptr<std::istream> open_file(const std::string& path, const std::string& missing_hint);

}  // namespace perksim
