#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace perksim {

/// A union-find structure over the numbers below a size, each of which starts in a set of its own.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : leaders_(size) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  /// The one member that stands for a member's set.
  std::uint32_t leader_of(std::uint32_t member) {
    while (leaders_[member] != member) {
      leaders_[member] = leaders_[leaders_[member]];
      member = leaders_[member];
    }
    return member;
  }
  void join(std::uint32_t one, std::uint32_t other) {
    const std::uint32_t leader = leader_of(other);
    leaders_[leader_of(one)] = leader;
  }

 private:
  std::vector<std::uint32_t> leaders_;
};

}  // namespace perksim
