#include "cli/app/git/commit_storage.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/files/glob.hpp"
#include "sim/read/files/utf8_path.hpp"

namespace perksim::cli {
namespace {

constexpr std::string_view link_mode = "120000";
constexpr std::string_view submodule_mode = "160000";

bool differs_only_in_case(const std::string& one, const std::string& other) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(one, other, {}, lower, lower);
}

}  // namespace

CommitStorage::CommitStorage(const GitRepository& repository, const std::string& commit)
    : top_(repository.top()),
      here_(disk_.real_path(".")),
      ignores_case_(repository.ignores_case()) {
  add_commit(items_.emplace_back(), repository, commit);
}

void CommitStorage::add_commit(Item& top, const GitRepository& repository,
                               const std::string& commit) const {
  CommitFiles& files = commits_.emplace_back(repository, commit);
  // The search of a folder knows the top of a project by this name.
  (top.inner[".git"] = &items_.emplace_back())->kind = PathKind::other;
  for (std::size_t index = 0; index < files.entries().size(); ++index) {
    const TreeEntry& entry = files.entries()[index];
    Item* item = &top;
    for (std::size_t start = 0; start < entry.path.size();) {
      const std::size_t end = std::min(entry.path.find('/', start), entry.path.size());
      Item*& inner = item->inner[entry.path.substr(start, end - start)];
      if (inner == nullptr) inner = &items_.emplace_back();
      item = inner;
      start = end + 1;
    }
    item->files = &files;
    item->index = index;
    item->is_unopened_submodule = entry.mode == submodule_mode;
    if (!item->is_unopened_submodule)
      item->kind = entry.mode == link_mode ? PathKind::link : PathKind::file;
  }
}

const std::map<std::string, CommitStorage::Item*>& CommitStorage::inside(Item& folder) const {
  if (!folder.is_unopened_submodule) return folder.inner;
  const TreeEntry& entry = folder.files->entries()[folder.index];
  const GitRepository module(path_in(folder.files->repository().top(), entry.path));
  if (const auto today = disk_.list(module.top()); today && today->empty()) {
    absent_submodules_.insert(entry.path);
  } else if (disk_.kind_of(path_in(module.top(), ".git")) == PathKind::missing) {
    throw GitFailure{Error(
        fmt::format("the base has a submodule {}, which the working tree no longer has",
                    in_quotes(entry.path)),
        "check the base out in another folder, with its submodules, and compare the two: perksim "
        "diff OLD NEW")};
  } else if (!module.has_commit(entry.id)) {
    throw GitFailure{Error(fmt::format("the submodule {} lacks the commit {}, which the base uses",
                                       in_quotes(entry.path), entry.id),
                           "fetch it with: " + module.command("fetch origin " + entry.id))};
  } else {
    add_commit(folder, module, entry.id);
  }
  folder.is_unopened_submodule = false;
  return folder.inner;
}

CommitStorage::Item* CommitStorage::item_at(const std::string& path) const {
  Item* item = &items_.front();
  for (const auto& step : as_path(path.substr(top_.size())).relative_path()) {
    const std::string name = as_text(step);
    const auto& inner = inside(*item);
    auto found = inner.find(name);
    if (found == inner.end() && ignores_case_) {
      found = std::ranges::find_if(
          inner, [&](const auto& each) { return differs_only_in_case(each.first, name); });
    }
    if (found == inner.end()) return nullptr;
    item = found->second;
  }
  return item;
}

CommitStorage::Target CommitStorage::follow(const std::string& from, const std::string& path,
                                            int& links_left) const {
  const std::filesystem::path steps = as_path(path);
  std::string real = steps.has_root_path() ? disk_.real_path(as_text(steps.root_path())) : from;
  for (const auto& step : steps.relative_path()) {
    if (step.empty() || step == ".") continue;
    const std::string folder = real;
    real = step == ".." ? folder_of(folder) : path_in(folder, as_text(step));
    if (!is_within(top_, real)) real = disk_.real_path(real);
    const Item* item = is_within(top_, real) ? item_at(real) : nullptr;
    if (item == nullptr || item->kind != PathKind::link) continue;
    if (--links_left < 0) return {real, nullptr, true};
    Target target = follow(folder_of(real), item->files->read(item->index), links_left);
    if (target.loops) return target;
    real = std::move(target.path);
  }
  return {real, is_within(top_, real) ? item_at(real) : nullptr};
}

CommitStorage::Target CommitStorage::follow(const std::string& path) const {
  int links_left = 40;  // as on Linux
  return follow(here_, path, links_left);
}

std::string CommitStorage::read(const std::string& path) const {
  const Target target = follow(path);
  if (!is_within(top_, target.path)) {
    outside_files_.insert(path);
    return disk_.read(target.path);
  }
  if (target.item == nullptr || target.item->kind != PathKind::file)
    throw Error("there is no file " + in_quotes(path));
  return target.item->files->read(target.item->index);
}

std::vector<std::string> CommitStorage::matching(const std::string& pattern) const {
  return files_matching(*this, pattern);
}

PathKind CommitStorage::kind_of(const std::string& path) const {
  const Target target = follow(path);
  if (target.loops) return PathKind::link;
  if (!is_within(top_, target.path)) return disk_.kind_of(target.path);
  return target.item != nullptr ? target.item->kind : PathKind::missing;
}

std::optional<std::vector<FolderItem>> CommitStorage::list(const std::string& folder) const {
  const Target target = follow(folder);
  if (!is_within(top_, target.path)) return disk_.list(target.path);
  if (target.item == nullptr || target.item->kind != PathKind::folder) return std::nullopt;
  std::vector<FolderItem> items;
  for (const auto& each : inside(*target.item)) items.push_back({each.first, each.second->kind});
  return items;
}

std::string CommitStorage::real_path(const std::string& path) const { return follow(path).path; }

}  // namespace perksim::cli
