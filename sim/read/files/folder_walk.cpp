#include "sim/read/files/folder_walk.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

bool has_item(const std::vector<FolderItem>& items, std::string_view name) {
  return std::ranges::count(items, name, &FolderItem::name) > 0;
}

/// Whether a folder's name shows that tools fill it. A game may well call a folder of its own
/// `library` or `builds`, so those count only at the top of a project, beside its `siblings`.
bool is_made_by_tools(const std::string& name, const std::vector<FolderItem>& siblings) {
  static constexpr std::array<std::string_view, 3> anywhere{"node_modules", "bower_components",
                                                            "__MACOSX"};
  static constexpr std::array<std::string_view, 11> in_unity{
      "library",         "temp",           "obj",       "logs",
      "build",           "builds",         "packages",  "usersettings",
      "projectsettings", "memorycaptures", "recordings"};
  static constexpr std::array<std::string_view, 6> in_others{"build", "dist",   "out",
                                                             "obj",   "target", "coverage"};
  static constexpr std::array<std::string_view, 8> project_marks{
      ".git",       "project.godot", "package.json", "CMakeLists.txt",
      "Cargo.toml", "build.gradle",  "pom.xml",      "main.lua"};
  if (std::ranges::count(anywhere, name) > 0) return true;
  if (std::ranges::count(in_unity, fold(name)) > 0 && has_item(siblings, "Assets")) return true;
  return std::ranges::count(in_others, fold(name)) > 0 &&
         std::ranges::any_of(project_marks, [&](auto mark) { return has_item(siblings, mark); });
}

class FolderWalker {
 public:
  FolderWalker(const Storage& storage, const std::string& top)
      : storage_(storage), top_(top), real_top_(storage.real_path(top)) {}

  void walk(const std::string& folder, std::size_t depth) {
    if (depth > limits::nesting) {
      throw Error(fmt::format("the folders in {} are nested past the limit of {} deep",
                              in_quotes(top_), limits::nesting),
                  "name the folder that holds the upgrades or skills");
    }
    const auto items = storage_.list(folder);
    if (!items) return contents.closed.push_back(folder);
    if ((seen_ += items->size()) > limits::folder_files) {
      throw Error(fmt::format("{} holds more than the limit of {} files", in_quotes(top_),
                              with_commas(limits::folder_files)),
                  "name the folder that holds the upgrades or skills");
    }
    // CMake leaves this file in a folder of its output, whatever that is called.
    if (depth > 0 && has_item(*items, "CMakeCache.txt")) return;
    for (const FolderItem& item : *items) {
      if (is_hidden_name(item.name) || item.name.ends_with('~')) continue;
      std::string path = path_in(folder, item.name);
      if (item.kind == PathKind::file) {
        contents.files.push_back(std::move(path));
      } else if (item.kind != PathKind::other && !is_made_by_tools(item.name, *items)) {
        item.kind == PathKind::link ? add_link(path) : walk(path, depth + 1);
      }
    }
  }

  FolderContents contents;

 private:
  /// What a link within the folder leads to is found under its own name.
  void add_link(const std::string& path) {
    const std::string target = storage_.real_path(path);
    if (storage_.kind_of(path) == PathKind::link ||
        is_within(target, storage_.real_path(folder_of(path)))) {
      contents.loops.push_back(path);
    } else if (!is_within(real_top_, target)) {
      contents.outside_links.push_back(path);
    }
  }

  const Storage& storage_;
  std::string top_;
  std::string real_top_;
  std::size_t seen_ = 0;
};

}  // namespace

bool is_side_file(const Storage& storage, const std::string& path) {
  const std::string extension = extension_of(path);
  return (extension == ".meta" || extension == ".import" || extension == ".uid") &&
         storage.kind_of(path.substr(0, path.rfind('.'))) != PathKind::missing;
}

FolderContents walk_folder(const Storage& storage, const std::string& folder) {
  FolderWalker walker(storage, folder);
  walker.walk(folder, 0);
  return std::move(walker.contents);
}

}  // namespace perksim
