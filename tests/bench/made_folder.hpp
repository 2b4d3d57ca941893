#pragma once

#include <string>

namespace perksim::bench {

/// An empty folder on disk, removed afterwards.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// A Godot project. One file in a hundred is a skill. Of the others, half are art and scenes, and
/// half are data: resources, scripts and JSON.
class MadeFolder : public TemporaryFolder {
 public:
  explicit MadeFolder(int files);
};

}  // namespace perksim::bench
