#include "cli/app/git/lfs.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"

namespace perksim::cli {
namespace {

using ShaState = std::array<std::uint32_t, 8>;
constexpr std::size_t sha_block = 64;

/// One step of SHA-256, as in FIPS 180-4.
void add_sha_block(ShaState& state, std::string_view block) {
  static constexpr std::array<std::uint32_t, 64> constants{
      0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4,
      0xab1c5ed5, 0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe,
      0x9bdc06a7, 0xc19bf174, 0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f,
      0x4a7484aa, 0x5cb0a9dc, 0x76f988da, 0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7,
      0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967, 0x27b70a85, 0x2e1b2138, 0x4d2c6dfc,
      0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85, 0xa2bfe8a1, 0xa81a664b,
      0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070, 0x19a4c116,
      0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
      0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7,
      0xc67178f2};
  using std::rotr;
  std::array<std::uint32_t, 64> words{};
  for (std::size_t i = 0; i < sha_block; ++i)
    words[i / 4] = words[i / 4] << 8 | static_cast<unsigned char>(block[i]);
  for (std::size_t i = 16; i < words.size(); ++i) {
    const std::uint32_t early = words[i - 15];
    const std::uint32_t late = words[i - 2];
    words[i] = words[i - 16] + (rotr(early, 7) ^ rotr(early, 18) ^ early >> 3) + words[i - 7] +
               (rotr(late, 17) ^ rotr(late, 19) ^ late >> 10);
  }
  ShaState next = state;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto [a, b, c, d, e, f, g, h] = next;
    const std::uint32_t first = h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) +
                                ((e & f) ^ (~e & g)) + constants[i] + words[i];
    const std::uint32_t second =
        (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    next = {first + second, a, b, c, d + first, e, f, g};
  }
  for (std::size_t i = 0; i < state.size(); ++i) state[i] += next[i];
}

}  // namespace

std::string sha256(std::string_view bytes) {
  ShaState state{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
  const std::uint64_t bits = std::uint64_t{bytes.size()} * 8;
  for (; bytes.size() >= sha_block; bytes.remove_prefix(sha_block)) add_sha_block(state, bytes);
  std::string tail = std::string(bytes) + '\x80';
  while (tail.size() % sha_block != sha_block - 8) tail += '\0';
  for (int shift = 56; shift >= 0; shift -= 8) tail += static_cast<char>(bits >> shift);
  for (std::size_t start = 0; start < tail.size(); start += sha_block)
    add_sha_block(state, std::string_view(tail).substr(start));
  std::string digits;
  for (const std::uint32_t word : state) digits += fmt::format("{:08x}", word);
  return digits;
}

std::optional<LfsPointer> lfs_pointer_in(std::string_view bytes) {
  constexpr std::size_t longest = 1024;
  if (bytes.size() > longest || !(bytes.starts_with("version https://git-lfs.github.com/spec/") ||
                                  bytes.starts_with("version https://hawser.github.com/spec/"))) {
    return std::nullopt;
  }
  constexpr std::string_view hash_key = "oid sha256:";
  constexpr std::string_view size_key = "size ";
  LfsPointer pointer;
  for (const std::string& line : split(bytes, '\n')) {
    if (line.starts_with(hash_key)) pointer.hash = line.substr(hash_key.size());
    if (line.starts_with(size_key))
      std::from_chars(line.data() + size_key.size(), line.data() + line.size(), pointer.size);
  }
  if (pointer.hash.size() != 64 ||
      pointer.hash.find_first_not_of("0123456789abcdef") != std::string::npos) {
    return std::nullopt;
  }
  return pointer;
}

std::string lfs_object_name(const LfsPointer& pointer) {
  return fmt::format("{}/{}/{}", pointer.hash.substr(0, 2), pointer.hash.substr(2, 2),
                     pointer.hash);
}

std::optional<std::string> read_if_pointed_to(const std::string& path, const LfsPointer& pointer) {
  if (DiskStorage().kind_of(path) != PathKind::file) return std::nullopt;
  try {
    std::string bytes = read_file_bytes(path, pointer.size);
    if (bytes.size() != pointer.size || sha256(bytes) != pointer.hash) return std::nullopt;
    return bytes;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace perksim::cli
