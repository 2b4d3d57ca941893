#include "sim/read/folder/groups.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "sim/base/text.hpp"
#include "sim/read/folder/group_score.hpp"
#include "sim/read/formats/formats.hpp"
#include "sim/read/import/field_names.hpp"

namespace perksim {
namespace {

template <class Item>
std::size_t count_shared(const std::set<Item>& a, const std::set<Item>& b) {
  if (a.size() > b.size()) return count_shared(b, a);
  return std::ranges::count_if(a, [&](const Item& item) { return b.contains(item); });
}

std::string shared_folder(std::string folder, const std::string& path) {
  while (!is_within(folder, path) && folder_of(folder) != folder) folder = folder_of(folder);
  return folder;
}

/// The field of an entry that a key suggests; null if there is none.
const KeyInfo* field_suggested_by(const std::string& key) {
  if (is_comment_key(key)) return nullptr;
  if (const KeyInfo* settled = match_field(key).key) return settled;
  for (const Meaning* meaning : meanings_of(key)) {
    const bool is_vague = (meaning->has_wildcard() && !is_link(*meaning)) ||
                          meaning->trust == Trust::suspect || meaning->field == "root" ||
                          meaning->field == "branch" || meaning->values == Values::given_names;
    if (!is_vague) return entry_key(meaning->field);
  }
  return nullptr;
}

/// A group while it grows.
struct Cluster {
  FileGroup group;
  std::set<std::string> deciding_keys;  ///< the main keys that change results
  std::set<std::string> folders;
  std::set<std::string> type_names;
  std::set<std::size_t> ids;
  std::set<std::size_t> mentions;

  const DataFile& first() const { return *group.files[0]; }

  void take(Cluster& other) {
    group.files.insert(group.files.end(), other.group.files.begin(), other.group.files.end());
    group.keys.merge(other.group.keys);
    group.main_keys.merge(other.group.main_keys);
    group.fields.merge(other.group.fields);
    group.records += other.group.records;
    deciding_keys.merge(other.deciding_keys);
    folders.merge(other.folders);
    type_names.merge(other.type_names);
    ids.merge(other.ids);
    mentions.merge(other.mentions);
  }
};

/// Whether the two stand where one would keep things of one kind.
bool are_near(const Cluster& a, const Cluster& b) {
  const DataFile& one = a.first();
  const DataFile& other = b.first();
  if (one.is_one_record && other.is_one_record && count_shared(a.folders, b.folders) > 0) {
    return true;
  }
  if (!one.at.empty() && one.at == other.at && speaks_of_entries(one.at)) return true;
  const std::string folder = file_name_of(folder_of(one.path));
  return speaks_of_entries(file_name_of(shared_folder(folder_of(one.path), other.path))) ||
         (speaks_of_entries(folder) && folder == file_name_of(folder_of(other.path)));
}

/// A list that repeats another's ids is its copy, its translation or another version of it.
bool is_copy(const Cluster& a, const Cluster& b) {
  const std::size_t shared = count_shared(a.ids, b.ids);
  if (shared <= 2) return false;
  if (!b.first().is_one_record) return 10 * shared > b.ids.size();
  return 2 * shared > b.ids.size() && !are_near(a, b);
}

bool are_alike(const Cluster& a, const Cluster& b) {
  const DataFile& one = a.first();
  const DataFile& other = b.first();
  if (one.is_design || other.is_design || a.group.is_unrelated != b.group.is_unrelated ||
      !have_one_format(one.path, other.path)) {
    return false;
  }
  if (count_shared(a.type_names, b.type_names) > 0) return !is_copy(a, b);
  if (one.lists_files() != other.lists_files() &&
      count_shared(a.deciding_keys, b.deciding_keys) == 0)
    return false;
  const std::size_t keys = count_shared(a.group.keys, b.group.keys);
  if (keys == 0 || is_copy(a, b)) return false;
  const std::size_t fewer_keys = std::min(a.group.keys.size(), b.group.keys.size());
  const std::size_t main = count_shared(a.group.main_keys, b.group.main_keys);
  const auto mains = std::minmax({a.group.main_keys.size(), b.group.main_keys.size()});
  const bool share_deciding = count_shared(a.deciding_keys, b.deciding_keys) > 0;
  const bool is_linked = one.has_links && count_shared(a.mentions, b.ids) > 0;
  // A root may have nothing but its id.
  if (other.is_one_record && main > 0 && keys == b.group.keys.size() &&
      count_shared(a.folders, b.folders) > 0)
    return true;
  const std::size_t all_keys = a.group.keys.size() + b.group.keys.size() - keys;
  // A whole list shows all its keys, where a single record has only those of its own kind.
  const bool may_be_alike =
      one.is_one_record || other.is_one_record || share_deciding || 2 * keys >= all_keys;
  const bool has_most_keys = 3 * keys >= 2 * fewer_keys;
  const bool is_enough_nearby =
      3 * main >= 2 * mains.first &&
      ((main > 1 && share_deciding) || (has_most_keys && (keys > 1 || main == mains.second)) ||
       (main == mains.second && main > 1 && keys > main));
  const bool is_enough_anywhere =
      (share_deciding && main == mains.second && main > 2 && 2 * keys > fewer_keys) ||
      (keys > 2 && 4 * keys >= 3 * all_keys);
  // Judging the words of paths costs most, so it comes last.
  if (!is_enough_nearby && !is_enough_anywhere) return false;
  if (may_be_alike && (is_linked || are_near(a, b))) return is_enough_nearby;
  const auto kind_of = [](const DataFile& file) {
    return suggests_skills(file.path + "." + file.at);
  };
  // A list has a name of its own, which says more than that of a record's folder.
  const bool are_lists = !one.is_one_record && !other.is_one_record;
  if ((are_lists || (kind_of(one) && kind_of(other))) && kind_of(one) != kind_of(other))
    return false;
  return is_enough_anywhere;
}

class Grouper {
 public:
  explicit Grouper(const Survey& survey) : survey_(survey) {}

  /// Records of one type in one folder belong together, so only such clusters need comparing.
  std::vector<Cluster> first_clusters() {
    std::vector<Cluster> clusters;
    std::map<std::tuple<std::string, std::string, std::set<std::string>>, std::size_t> known;
    for (const DataFile& file : survey_.files) {
      Cluster cluster = cluster_of(file);
      const std::tuple kind(folder_of(file.path), extension_of(file.path) + file.type_name,
                            file.type_name.empty() ? file.keys : std::set<std::string>());
      const std::size_t index =
          file.is_one_record ? known.emplace(kind, clusters.size()).first->second : clusters.size();
      if (index < clusters.size()) {
        clusters[index].take(cluster);
      } else {
        clusters.push_back(std::move(cluster));
      }
    }
    return clusters;
  }

  void sort_by_score(std::vector<Cluster>& clusters) const {
    for (Cluster& cluster : clusters) {
      std::ranges::sort(cluster.group.files);
      const bool name_each_other =
          3 * count_shared(cluster.mentions, cluster.ids) >= cluster.group.records;
      cluster.group.score = score_of(cluster.group, name_each_other, survey_);
    }
    std::ranges::stable_sort(clusters, std::greater(), [](const Cluster& cluster) {
      return std::pair(cluster.group.score, cluster.group.records);
    });
  }

 private:
  Cluster cluster_of(const DataFile& file) {
    Cluster cluster{.group = {.files = {&file}, .records = file.records},
                    .folders = {folder_of(file.path)},
                    .ids = file.ids,
                    .mentions = file.mentions};
    const auto unrelated = is_unrelated_.try_emplace(folder_of(file.path));
    if (unrelated.second)
      unrelated.first->second = is_unrelated_folder(unrelated.first->first, survey_.folder);
    cluster.group.is_unrelated = unrelated.first->second || is_test_file(file.path);
    if (!file.type_name.empty()) cluster.type_names.insert(file.type_name);
    for (const std::string& key : file.keys) {
      const auto known = fields_.try_emplace(key);
      if (known.second) known.first->second = field_suggested_by(key);
      const KeyInfo* field = known.first->second;
      cluster.group.keys.insert(fold(key));
      if (field == nullptr) continue;
      cluster.group.main_keys.insert(fold(key));
      cluster.group.fields.insert(field->name);
      if (field->decides_results && field->name != "id") cluster.deciding_keys.insert(fold(key));
    }
    return cluster;
  }

  const Survey& survey_;
  std::unordered_map<std::string, const KeyInfo*> fields_;  ///< by key
  std::unordered_map<std::string, bool> is_unrelated_;      ///< by folder
};

}  // namespace

std::vector<FileGroup> group_files(const Survey& survey) {
  Grouper grouper(survey);
  std::vector<Cluster> clusters = grouper.first_clusters();
  grouper.sort_by_score(clusters);
  // Only the likeliest groups grow, so that the cost stays in step with the number of files.
  constexpr std::size_t most_growing = 64;
  std::vector<Cluster> joined;
  for (Cluster& cluster : clusters) {
    const auto end = joined.begin() + std::min<std::ptrdiff_t>(std::ssize(joined), most_growing);
    const auto alike = std::find_if(joined.begin(), end,
                                    [&](const Cluster& each) { return are_alike(each, cluster); });
    if (alike != end) {
      alike->take(cluster);
    } else {
      joined.push_back(std::move(cluster));
    }
  }
  grouper.sort_by_score(joined);
  // A group that shares links and another field with the best one may be a part of it, so it counts
  // as likely however small it is.
  for (Cluster& other : std::span(joined).subspan(joined.empty() ? 0 : 1)) {
    if (other.first().has_links && !other.group.is_unrelated &&
        count_shared(other.deciding_keys, joined[0].deciding_keys) > 1) {
      other.group.score =
          std::min(joined[0].group.score, std::max(other.group.score, likely_score));
    }
  }
  std::ranges::stable_sort(joined, std::greater(),
                           [](const Cluster& each) { return each.group.score; });
  std::vector<FileGroup> groups;
  groups.reserve(joined.size());
  for (Cluster& cluster : joined) groups.push_back(std::move(cluster.group));
  return groups;
}

std::string common_folder(const FileGroup& group) {
  std::string folder = folder_of(group.files[0]->path);
  for (const DataFile* file : group.files) folder = shared_folder(folder, file->path);
  return folder;
}

}  // namespace perksim
