#pragma once

#include <cstddef>
#include <memory>
#include <unordered_map>

#include "sim/base/random.hpp"
#include "sim/reach/path.hpp"

namespace perksim {

/// Remembers what has been worked out for a Situation, since most runs pass through the same few.
/// It is emptied when it reaches its memory limit. What it holds only saves time, and never changes
/// an answer. A value says its rough size with `bytes()`.
template <class Value>
class SituationCache {
 public:
  template <class Compute>
  std::shared_ptr<const Value> get(const Situation& situation, Compute compute) {
    if (const auto known = values_.find(situation); known != values_.end()) return known->second;
    constexpr std::size_t max_bytes = std::size_t{16} << 20;
    constexpr std::size_t bytes_for_each = 400;
    if (bytes_ > max_bytes) {
      values_.clear();
      bytes_ = 0;
    }
    auto value = std::make_shared<const Value>(compute());
    bytes_ += bytes_for_each + sizeof(PathStep) * situation.owned.size() + value->bytes();
    values_.emplace(situation, value);
    return value;
  }

 private:
  struct Hash {
    std::size_t operator()(const Situation& situation) const {
      auto hash = static_cast<std::uint64_t>(situation.points_gone);
      const auto add = [&](std::uint64_t number) { hash = (hash + number + 1) * 0x100000001B3; };
      add(situation.level);
      for (const PathStep& owned : situation.owned) {
        add(owned.entry);
        add(owned.rank);
      }
      for (const EntryIndex upgrade : situation.banished) add(upgrade);
      for (const SlotIndex slot : situation.places_taken) add(slot);
      return mix(hash);
    }
  };

  std::unordered_map<Situation, std::shared_ptr<const Value>, Hash> values_;
  std::size_t bytes_ = 0;
};

}  // namespace perksim
