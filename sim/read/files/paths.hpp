#pragma once

#include <string>

// Takes paths apart and puts them together. They are UTF-8, with forward slashes.

namespace perksim {

/// Resolves `path` against the folder of the file `neighbour`. The result has forward slashes.
std::string path_beside(const std::string& neighbour, const std::string& path);
/// The reverse: the path by which the file `neighbour` can name the file at `path`.
std::string path_from(const std::string& neighbour, const std::string& path);
/// The path of a name in a folder, with no `./` in front.
std::string path_in(const std::string& folder, const std::string& name);
/// The folder that holds a file or folder; empty for the current one.
std::string folder_of(const std::string& path);
/// Whether a path is a folder or lies below it. Both must be real paths.
bool is_within(const std::string& folder, const std::string& path);
/// Whether a shell would hide the name, or it is the lock file that Excel keeps beside a workbook.
inline bool is_hidden_name(const std::string& name) {
  return name.starts_with('.') || name.starts_with("~$");
}
/// A file's name without its folder.
std::string file_name_of(const std::string& path);
/// A file's name without its folder and extension.
std::string stem_of(const std::string& path);
/// A file's extension, in lower case and with its dot.
std::string extension_of(const std::string& path);

}  // namespace perksim
