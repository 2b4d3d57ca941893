#include "sim/read/files/paths.hpp"

#include <algorithm>
#include <filesystem>

#include "sim/base/text.hpp"
#include "sim/read/files/utf8_path.hpp"

namespace perksim {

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
    return std::filesystem::weakly_canonical(
        std::filesystem::absolute(as_path(file), ignored).parent_path(), ignored);
  };
  const std::filesystem::path target = as_path(path).filename() == "."
                                           ? real_folder_of(path)
                                           : real_folder_of(path) / as_path(path).filename();
  const std::filesystem::path relative = target.lexically_relative(real_folder_of(neighbour));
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
