#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace perksim {

/// What a finished process left behind.
struct Ran {
  int exit_code = 0;  ///< 128 + the signal, if one ended it
  std::string out;
  std::string err;
};

/// An empty folder, removed afterwards, in which to run the real program. The environment variable
/// PERKSIM says where that is.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return folder_; }
  /// Makes the folders on the way.
  void write(const std::string& name, std::string_view bytes) const;
  std::string read(const std::string& name) const;
  /// The names in the folder, hidden ones too, sorted.
  std::vector<std::string> files() const;

  Ran run(const std::vector<std::string>& arguments, std::string_view input = {}) const;
  /// Runs a script in `sh`, with `perksim` on the path.
  Ran shell(const std::string& script, std::string_view input = {}) const;

 private:
  std::filesystem::path root_;  ///< holds the folder and the captured streams
  std::filesystem::path folder_;
};

/// The absolute path of a file of the project, such as "data/demo.json".
std::string project_file(const std::string& name);
std::string contents_of(const std::filesystem::path& path);

bool contains(std::string_view text, std::string_view part);
/// The text's words with one space between them, so that a phrase is found wherever lines break.
std::string unwrapped(std::string_view text);
std::vector<std::string> lines_of(std::string_view text);

}  // namespace perksim
