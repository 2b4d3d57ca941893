#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/read/draft.hpp"

namespace perksim {

/// Where the reader gets files from.
class Storage {
 public:
  virtual ~Storage() = default;

  /// Stops soon after the limit on a file's size. Throws an Error if it cannot be opened.
  virtual std::string read(const std::string& path) const = 0;
  /// The ordinary files that a path or a glob names, in order.
  virtual std::vector<std::string> matching(const std::string& pattern) const = 0;
};

/// The file system, with `-` for standard input. `**` in a glob is any number of folders.
class DiskStorage : public Storage {
 public:
  std::string read(const std::string& path) const override;
  std::vector<std::string> matching(const std::string& pattern) const override;
};

/// Files that exist only in memory, so that reading them can touch nothing else.
class MemoryStorage : public Storage {
 public:
  explicit MemoryStorage(std::map<std::string, std::string> files) : files_(std::move(files)) {}

  std::string read(const std::string& path) const override;
  std::vector<std::string> matching(const std::string& pattern) const override;

 private:
  std::map<std::string, std::string> files_;
};

/// A file's bytes, or standard input's for `-`. Stops soon after `limit`, so a longer result means
/// that the file is past it. Throws an Error, with the nearest name, if it cannot be opened.
std::string read_file_bytes(const std::string& path, std::size_t limit = limits::file_bytes);

Draft read_files(const Storage& storage, std::span<const std::string> paths,
                 const ReadOptions& options = {});

/// `path` as seen from the folder of the file `neighbour`, with forward slashes.
std::string path_beside(const std::string& neighbour, const std::string& path);
std::string stem_of(const std::string& path);
/// In lower case, with its dot.
std::string extension_of(const std::string& path);

}  // namespace perksim
