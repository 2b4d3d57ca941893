#include "cli/app/git/commit_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/app/git/lfs.hpp"
#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"

namespace perksim::cli {
namespace {

/// Stands for a file that is too large, of which the reader needs to know no more than that.
std::string oversized_file() {
  std::string bytes(limits::file_bytes + 1, '\0');
  return bytes;
}

}  // namespace

CommitFiles::CommitFiles(GitRepository repository, std::string commit)
    : repository_(std::move(repository)),
      commit_(std::move(commit)),
      entries_(repository_.entries_of(commit_)) {}

std::string CommitFiles::read(std::size_t index) {
  const TreeEntry& entry = entries_[index];
  if (!blobs_.contains(entry.id)) load_from(index);
  const auto& bytes = blobs_.at(entry.id);
  return bytes ? file_behind(entry, *bytes) : oversized_file();
}

void CommitFiles::load_from(std::size_t index) {
  constexpr std::size_t largest_batch = 4096;
  if (kept_bytes_ > 2 * limits::file_bytes) {
    blobs_.clear();
    kept_bytes_ = 0;
  }
  const TreeEntry& first = entries_[index];
  const std::string extension = extension_of(first.path);
  std::size_t& batch_size = batch_sizes_[extension];
  batch_size = std::clamp(4 * batch_size, std::size_t{1}, largest_batch);
  std::vector<std::string> ids{first.id};
  for (std::size_t i = index + 1; i < entries_.size() && ids.size() < batch_size; ++i) {
    const TreeEntry& next = entries_[i];
    if (next.mode[1] == first.mode[1] && !blobs_.contains(next.id) &&
        extension_of(next.path) == extension) {
      ids.push_back(next.id);
    }
  }
  std::string complaint;
  if (load(ids, complaint)) return;
  // The fault may lie with a file that nobody will ask for.
  batch_size = 0;
  if (ids.size() > 1 && load({first.id}, complaint)) return;
  throw repository_.unreadable(in_quotes(first.path), commit_, complaint);
}

bool CommitFiles::load(std::vector<std::string> ids, std::string& complaint) {
  const auto sizes = repository_.sizes_of(ids, complaint);
  if (!sizes) return false;
  if (sizes->front() > limits::file_bytes) {
    blobs_[ids.front()] = std::nullopt;
    return true;
  }
  std::size_t count = 1;
  std::size_t total = sizes->front();
  while (count < ids.size() && total + (*sizes)[count] <= limits::file_bytes / 4)
    total += (*sizes)[count++];
  ids.resize(count);
  auto contents = repository_.contents_of(ids, complaint);
  if (!contents) return false;
  for (std::size_t i = 0; i < count; ++i) blobs_[ids[i]] = std::move((*contents)[i]);
  kept_bytes_ += total;
  return true;
}

std::string CommitFiles::file_behind(const TreeEntry& entry, const std::string& bytes) {
  const auto pointer = lfs_pointer_in(bytes);
  if (!pointer) return bytes;
  if (pointer->size > limits::file_bytes) return oversized_file();
  if (!lfs_objects_) lfs_objects_ = repository_.lfs_objects();
  const std::string object = path_in(*lfs_objects_, lfs_object_name(*pointer));
  if (auto file = read_lfs_object(object, *pointer)) return std::move(*file);
  const bool is_damaged = DiskStorage().kind_of(object) != PathKind::missing;
  throw GitFailure{
      Error(fmt::format("{} of the commit {} is kept in Git LFS, and {}", in_quotes(entry.path),
                        commit_, is_damaged ? "the copy here is damaged" : "has not been fetched"),
            (is_damaged ? "delete " + printable(shell_word(object)) + "\nthen " : "") +
                "fetch it with: " + repository_.command("lfs fetch origin " + commit_))};
}

}  // namespace perksim::cli
