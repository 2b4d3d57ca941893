#include "sim/read/folder/unimported.hpp"

#include <algorithm>

#include "sim/read/folder/group_score.hpp"
#include "sim/read/folder/groups.hpp"

namespace perksim {
namespace {

std::size_t keys_in_both(const std::set<std::string>& a, const std::set<std::string>& b) {
  return std::ranges::count_if(a, [&](const std::string& key) { return b.contains(key); });
}

bool looks_like(const FileGroup& group, const FileGroup& model) {
  if (&group == &model) return true;
  if (group.is_unrelated || group.files[0]->is_design) return false;
  const std::size_t main = keys_in_both(group.main_keys, model.main_keys);
  if (main < 2) return false;
  const std::size_t keys = keys_in_both(group.keys, model.keys);
  const std::size_t all_keys = group.keys.size() + model.keys.size() - keys;
  return 4 * keys >= 3 * all_keys ||
         (main > 2 && (group.score >= likely_score || keys == group.keys.size()));
}

/// A table's "ids" are its first column, which says nothing unless it tells the rows apart.
bool has_only_ids_of(const DataFile& file, const std::set<std::size_t>& known) {
  return file.ids.size() >= file.records &&
         std::ranges::all_of(file.ids, [&](std::size_t id) { return known.contains(id); });
}

}  // namespace

std::vector<Lookalike> find_lookalikes(const Storage& storage, const Survey& survey,
                                       const std::set<std::string>& read) {
  std::set<const DataFile*> imported;
  std::set<std::size_t> ids;
  for (const DataFile& file : survey.files) {
    if (!read.contains(storage.real_path(file.path))) continue;
    imported.insert(&file);
    ids.insert(file.ids.begin(), file.ids.end());
  }
  if (imported.empty() || imported.size() == survey.files.size()) return {};
  const std::vector<FileGroup> groups = group_files(survey);
  std::vector<std::pair<const FileGroup*, const DataFile*>> models;
  for (const FileGroup& group : groups) {
    const auto file = std::ranges::find_if(
        group.files, [&](const DataFile* each) { return imported.contains(each); });
    if (file != group.files.end()) models.emplace_back(&group, *file);
  }
  std::vector<Lookalike> found;
  for (const FileGroup& group : groups) {
    const auto model = std::ranges::find_if(
        models, [&](const auto& each) { return looks_like(group, *each.first); });
    if (model == models.end()) continue;
    std::vector<Lookalike> files;
    for (const DataFile* file : group.files) {
      if (!imported.contains(file) && !has_only_ids_of(*file, ids))
        files.push_back({file->path, model->second->path});
    }
    const std::string folder = common_folder(group);
    const auto is_inside = [&](const DataFile* file) { return is_within(folder, file->path); };
    if (files.size() > 1 && std::ranges::none_of(imported, is_inside))
      files = {{folder, model->second->path}};
    found.insert(found.end(), files.begin(), files.end());
  }
  return found;
}

}  // namespace perksim
