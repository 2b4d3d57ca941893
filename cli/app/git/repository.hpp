#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/platform/process.hpp"
#include "sim/base/error.hpp"

// cli/app/git reads the files of a git commit, for `diff --base`. It runs the installed git, and
// only such commands as write nothing: it checks nothing out, runs no filter and fetches nothing.

namespace perksim::cli {

/// Thrown when git cannot hand over what a commit holds. It is no Error, since the reader skips
/// a file that gives one, and a file that git has lost must not pass for a design's fault.
struct GitFailure {
  Error error;
};

/// A file, symbolic link or submodule of a commit.
struct TreeEntry {
  std::string mode;  ///< as git writes it: "100644"
  std::string id;
  std::string path;  ///< from the top of the repository
};

/// Whatever fails here throws GitFailure.
class GitRepository {
 public:
  /// The repository that holds a real path. For a path in a submodule it is the repository around
  /// that, unless the current folder is in the submodule too.
  static GitRepository around(const std::string& path);
  /// `top` is the real path of its working tree.
  explicit GitRepository(std::string top) : top_(std::move(top)) {}

  const std::string& top() const { return top_; }
  /// The id of the commit that a user's word names.
  std::string commit_named(const std::string& ref) const;
  bool has_commit(const std::string& id) const;
  /// All that a commit holds, in git's order.
  std::vector<TreeEntry> entries_of(const std::string& commit) const;
  /// The sizes of blobs. Empty, with git's words in `complaint`, unless it has them all.
  std::optional<std::vector<std::size_t>> sizes_of(std::span<const std::string> ids,
                                                   std::string& complaint) const;
  /// The same for their bytes.
  std::optional<std::vector<std::string>> contents_of(std::span<const std::string> ids,
                                                      std::string& complaint) const;
  /// The Error for an object that git cannot read, with the cure. `what` names it for the user.
  GitFailure unreadable(const std::string& what, const std::string& commit,
                        std::string_view complaint) const;

  /// Whether git has found that the file system takes `A` and `a` for the same name.
  bool ignores_case() const;
  /// The folder in which Git LFS keeps the files that it has fetched.
  std::string lfs_objects() const;
  /// A git command to suggest, which works from the current folder. `words` are quoted already.
  std::string command(std::string_view words) const;

 private:
  ProcessResult run(std::vector<std::string> words, std::string_view input = {}) const;
  /// The one line that a command prints; empty if it fails.
  std::string answer(std::vector<std::string> words) const;

  std::string top_;
};

}  // namespace perksim::cli
