#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "sim/base/wide.hpp"

namespace perksim {

/// The finaliser of SplitMix64: a bijection in which each input bit affects every output bit.
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

/// xoshiro256++ (Blackman and Vigna), seeded through SplitMix64. The distributions of <random>
/// differ between standard libraries, so none of them is used.
class Random {
 public:
  /// Each (seed, stream) gives a sequence of its own; run i plays stream i.
  explicit Random(std::uint64_t seed = 1, std::uint64_t stream = 0) {
    constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;
    std::uint64_t counter = mix(mix(seed + golden_gamma) + stream);
    for (auto& word : state_) word = mix(counter += golden_gamma);
  }

  std::uint64_t bits() {
    const std::uint64_t result = std::rotl(state_[0] + state_[3], 23) + state_[0];
    const std::uint64_t shifted = state_[1] << 17;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = std::rotl(state_[3], 45);
    return result;
  }

  /// Uniform in [0, 1).
  double unit() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53; }

  /// Uniform in [0, count), to within count / 2^64.
  std::uint32_t below(std::uint64_t count) {
    return static_cast<std::uint32_t>((UnsignedWide{bits()} * count) >> 64);
  }

 private:
  std::array<std::uint64_t, 4> state_{};
};

}  // namespace perksim
