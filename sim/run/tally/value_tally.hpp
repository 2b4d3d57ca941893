#pragma once

#include <cstdint>
#include <vector>

#include "sim/run/tally/narrow_sums.hpp"

namespace perksim {

/// The part of the Tally that follows a run's value, in millionths, from level to level.
class ValueTally {
 public:
  explicit ValueTally(const Design& design);

  /// The value so far, once a level is over. Level 0 is allowed, and ignored.
  void end_level(Level level, std::int64_t value) {
    LevelValue& at = levels_[level];
    at.latest = value;
    if (__builtin_add_overflow(at.sum, value, &at.sum)) [[unlikely]]
      overflows_[level] += value < 0 ? -1 : 1;
    at.squares += Int128{value} * value;
  }
  /// After `end_level` of the last level.
  void end_run(std::uint64_t run);
  void flush(const SumMover& sums);

 private:
  /// Counts the runs in each bin of value at one level. It is a hash table with linear probing, in
  /// which a value that has a bin to itself is mostly found without working out its bin.
  class BinCounts {
   public:
    explicit BinCounts(Level level) : level_(level) {}

    Level level() const { return level_; }
    void add(std::int64_t value) {
      Slot& slot = slots_[home_of(value)];
      if (slot.value == value) [[likely]] {
        ++slot.runs;
      } else {
        add_to_bin(value);
      }
    }
    /// Appends the counts, and starts again from 0.
    void move_to(std::vector<Frequency>& frequencies);

   private:
    /// No run has this value, since `require_playable` keeps them under 2^62.
    static constexpr std::int64_t vacant = INT64_MIN;
    static constexpr int first_bits = 5;

    struct Slot {
      std::int64_t value = vacant;
      std::uint64_t runs = 0;
    };

    /// Fibonacci hashing by 0.618034618034, which is near the golden ratio both for millionths and,
    /// modulo 1, for whole values. Neighbouring values then hardly ever share a slot.
    std::size_t home_of(std::int64_t value) const {
      return static_cast<std::uint64_t>(value) * 0x9E378448407828FA >> shift_;
    }
    Slot& slot_of(std::int64_t value);
    void add_to_bin(std::int64_t value);

    Level level_;
    int shift_ = 64 - first_bits;
    std::size_t used_ = 0;
    std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << first_bits);
  };

  struct LevelValue {
    Int128 squares = 0;
    std::int64_t sum = 0;     ///< modulo 2^64
    std::int64_t latest = 0;  ///< of this run
  };

  // The runs since the last flush.
  std::vector<LevelValue> levels_;
  std::vector<std::int32_t> overflows_;  ///< by how many times 2^64 each `sum` falls short
  std::vector<BinCounts> bins_;
  Peak highest_;
  Peak lowest_;
};

}  // namespace perksim
