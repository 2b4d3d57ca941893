#include "cli/app/audit/log_copies.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <istream>
#include <map>
#include <string_view>

#include "sim/read/files/storage.hpp"

namespace perksim::cli {
namespace {

/// Some fifty hands. Two runs do not share that many by luck.
constexpr std::size_t telling_bytes = 4096;

/// Reads a log a block at a time, as it may be larger than memory.
class LogBlocks {
 public:
  explicit LogBlocks(const std::string& path) : stream_(open_file(path, "check the path")) {}

  /// Only the last block is shorter than `telling_bytes`. It holds until the next call.
  std::string_view next() {
    stream_->read(block_.data(), std::ssize(block_));
    return {block_.data(), static_cast<std::size_t>(stream_->gcount())};
  }

 private:
  std::unique_ptr<std::istream> stream_;
  std::array<char, telling_bytes> block_{};
};

struct ByteOrder {
  int order = 0;          ///< as of `std::string_view::compare`
  bool is_start = false;  ///< the second file starts with all of the first
};

ByteOrder compare_logs(const std::string& first, const std::string& second) {
  LogBlocks ones(first);
  LogBlocks others(second);
  while (true) {
    const std::string_view one = ones.next();
    const std::string_view other = others.next();
    if (one != other || one.empty()) return {one.compare(other), other.starts_with(one)};
  }
}

}  // namespace

std::vector<LogCopy> find_log_copies(std::span<const std::string> paths) {
  if (paths.size() < 2) return {};
  // By the hash of their first block, and whether that is all there is.
  std::map<std::pair<std::size_t, bool>, std::vector<std::size_t>> groups;
  for (std::size_t index = paths.size(); index-- > 0;) {
    if (paths[index] == "-" || DiskStorage().kind_of(paths[index]) != PathKind::file) continue;
    LogBlocks blocks(paths[index]);
    const std::string_view start = blocks.next();
    groups[{std::hash<std::string_view>()(start), start.size() < telling_bytes}].push_back(index);
  }

  std::map<std::size_t, LogCopy> found;
  for (auto& group : groups) {
    // Sorted by their bytes, a log stands right before one that starts with it, if there is any.
    std::vector<std::size_t>& alike = group.second;
    std::ranges::stable_sort(alike, [&](std::size_t one, std::size_t other) {
      return compare_logs(paths[one], paths[other]).order < 0;
    });
    std::size_t original = alike.back();
    for (std::size_t at = alike.size() - 1; at-- > 0;) {
      const std::size_t index = alike[at];
      if (compare_logs(paths[index], paths[original]).is_start) {
        found[index] = {paths[index], paths[original], group.first.second};
      } else {
        original = index;
      }
    }
  }
  std::vector<LogCopy> copies;
  copies.reserve(found.size());
  for (auto& each : found) copies.push_back(std::move(each.second));
  return copies;
}

}  // namespace perksim::cli
