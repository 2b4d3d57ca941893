#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <set>
#include <string>

#include "cli/app/git/commit_files.hpp"
#include "sim/read/files/storage.hpp"

namespace perksim::cli {

/// The file system as it would be with a commit checked out: within the repository the commit's
/// files, links and submodules, and outside it the disk. Any function may throw GitFailure.
class CommitStorage : public Storage {
 public:
  CommitStorage(const GitRepository& repository, const std::string& commit);

  std::string read(const std::string& path) const override;
  std::vector<std::string> matching(const std::string& pattern) const override;
  PathKind kind_of(const std::string& path) const override;
  std::optional<std::vector<FolderItem>> list(const std::string& folder) const override;
  std::string real_path(const std::string& path) const override;

  /// The files outside the repository that were read, which can only be read as they are today.
  const std::set<std::string>& outside_files() const { return outside_files_; }
  /// The submodules that were looked into and seemed empty, as they are not checked out.
  const std::set<std::string>& absent_submodules() const { return absent_submodules_; }

 private:
  struct Item {
    PathKind kind = PathKind::folder;
    CommitFiles* files = nullptr;  ///< with `index`, its entry; none for an ordinary folder
    std::size_t index = 0;
    bool is_unopened_submodule = false;
    std::map<std::string, Item*> inner;
  };
  /// Where a path leads.
  struct Target {
    std::string path;
    Item* item = nullptr;  ///< none if the commit does not have it
    bool loops = false;
  };

  void add_commit(Item& top, const GitRepository& repository, const std::string& commit) const;
  /// What a folder holds. A submodule's commit is listed when it is first looked into.
  const std::map<std::string, Item*>& inside(Item& folder) const;
  /// The item at a real path, if the commit has it.
  Item* item_at(const std::string& path) const;
  Target follow(const std::string& from, const std::string& path, int& links_left) const;
  Target follow(const std::string& path) const;

  DiskStorage disk_;
  std::string top_;
  std::string here_;
  bool ignores_case_;
  mutable std::deque<CommitFiles> commits_;
  mutable std::deque<Item> items_;  ///< the first is the top
  mutable std::set<std::string> outside_files_;
  mutable std::set<std::string> absent_submodules_;
};

}  // namespace perksim::cli
