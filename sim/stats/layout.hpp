#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/base/int128.hpp"
#include "sim/design/design.hpp"
#include "sim/stats/quantity.hpp"

namespace perksim {

/// The sums over runs from which a ratio x / y gets its value and its standard error. Those of y
/// are the Moments of the denominator.
template <class Number>
struct Moments {
  Number x{};
  Number xx{};
  Number xy{};

  template <class Count>
  void add(Count count, Count denominator) {
    x += count;
    xx += static_cast<Number>(count) * count;
    xy += static_cast<Number>(count) * denominator;
  }

  /// To their three cells of Sums.
  void add_to(Int128* cells) const {
    cells[0] += x;
    cells[1] += xx;
    cells[2] += xy;
  }
};

/// What is true or not of one level of a run.
enum class LevelFact : std::uint8_t { empty, dead_offer, short_offer, rare_offer };
inline constexpr std::size_t level_fact_count = 4;

/// Where each sum of a design stands in Sums::cells. Moments take three cells; what counts runs
/// takes one. Shards store the cells in this order.
class Layout {
 public:
  explicit Layout(const Design& design);

  std::size_t size() const { return size_; }

  // Moments.
  static std::size_t total(Quantity quantity) { return 3 * index_of(quantity); }
  std::size_t rarity(RarityIndex rarity) const { return rarities_ + 3 * std::size_t{rarity}; }
  std::size_t cards_of(EntryIndex upgrade) const { return upgrades_ + 4 * std::size_t{upgrade}; }
  std::size_t drawn_at(Level level) const { return level_start(level) + level_fact_count; }
  std::size_t rarity_at(Level level, RarityIndex rarity) const {
    return drawn_at(level) + 3 * (std::size_t{rarity} + 1);
  }

  // Runs.
  std::size_t seen(EntryIndex upgrade) const { return cards_of(upgrade) + 3; }
  std::size_t taken(EntryIndex entry) const { return taken_ + entry; }
  std::size_t fact_at(Level level, LevelFact fact) const {
    return level_start(level) + static_cast<std::size_t>(fact);
  }
  std::size_t done_at(BuildIndex build, Level level) const { return builds_[build] + level - 1; }
  std::size_t missing(BuildIndex build, std::size_t part) const {
    return builds_[build] + level_count_ + part;
  }

 private:
  std::size_t level_start(Level level) const { return levels_ + (level - 1) * level_size_; }

  std::size_t level_count_;
  std::size_t level_size_;
  std::size_t rarities_;
  std::size_t upgrades_;
  std::size_t taken_;
  std::size_t levels_;
  std::vector<std::size_t> builds_;
  std::size_t size_;
};

/// Sums::peaks has one for each Quantity: a height and a run, packed so that the greater height
/// wins and then the earlier run. A fault's height is 1 and a streak's its length. 0 is no peak.
struct Peak {
  std::int64_t height = 0;
  std::uint64_t run = 0;  ///< from 1

  static constexpr int run_bits = 48;
  static constexpr std::uint64_t last_run = (std::uint64_t{1} << run_bits) - 1;

  std::int64_t packed() const {
    return (height << run_bits) + static_cast<std::int64_t>(last_run - run);
  }
  static Peak unpack(std::int64_t packed) {
    return {packed >> run_bits, last_run - (static_cast<std::uint64_t>(packed) & last_run)};
  }
};

}  // namespace perksim
