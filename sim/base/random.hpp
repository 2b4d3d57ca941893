#pragma once

#include <cstdint>

#include "sim/base/int128.hpp"

namespace perksim {

/// The finaliser of SplitMix64: a bijection in which each input bit affects every output bit.
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

/// The random number generator of all simulation: wyrand (Wang Yi), seeded through SplitMix64's
/// finaliser. Its one word of state stays in a register, and a number costs one multiplication. The
/// distributions of <random> differ between standard libraries, so none of them is used.
class Random {
 public:
  /// Each (seed, stream) starts at an unrelated point of a cycle of 2^64; run i plays stream i.
  explicit Random(std::uint64_t seed = 1, std::uint64_t stream = 0)
      : state_(mix(mix(seed + 0x9E3779B97F4A7C15) + stream)) {}

  std::uint64_t bits() {
    state_ += 0xA0761D6478BD642F;
    const UInt128 product = UInt128{state_} * (state_ ^ 0xE7037ED1A0B428DB);
    return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
  }

  /// Uniform in [0, 1).
  double unit() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53; }

  /// Uniform in [0, count), to within count / 2^64.
  std::uint32_t below(std::uint64_t count) {
    return static_cast<std::uint32_t>((UInt128{bits()} * count) >> 64);
  }

 private:
  std::uint64_t state_;
};

}  // namespace perksim
