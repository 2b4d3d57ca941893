#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/app/git/repository.hpp"

namespace perksim::cli {

/// The entries of one commit of one repository, and their bytes. Whatever fails throws GitFailure.
class CommitFiles {
 public:
  CommitFiles(GitRepository repository, std::string commit);

  const GitRepository& repository() const { return repository_; }
  const std::vector<TreeEntry>& entries() const { return entries_; }
  /// A file's bytes, or where a link leads. For a pointer of Git LFS it is the file itself.
  std::string read(std::size_t index);

 private:
  /// Asks git for an entry and for those that are likely to be wanted next, so that a folder of
  /// thousands of files takes a few dozen processes.
  void load_from(std::size_t index);
  /// Loads the first of the blobs, and as many of the others as fit. False if git lacks any.
  bool load(std::vector<std::string> ids, std::string& complaint);
  std::string file_behind(const TreeEntry& entry, const std::string& bytes);

  GitRepository repository_;
  std::string commit_;
  std::vector<TreeEntry> entries_;
  /// By id. One that is past the limit of a file's size is not kept.
  std::map<std::string, std::optional<std::string>> blobs_;
  std::size_t kept_bytes_ = 0;
  std::map<std::string, std::size_t> batch_sizes_;  ///< by extension
  std::optional<std::string> lfs_objects_;
};

}  // namespace perksim::cli
