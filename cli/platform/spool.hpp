#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cli/platform/platform.hpp"

namespace perksim::cli {

/// Holds bytes of any length for later: a few megabytes in memory, and more in a scratch file. If
/// none can be made, it keeps them all in memory.
class Spool {
 public:
  static constexpr std::size_t block_bytes = std::size_t{4} << 20;

  /// `beside` is as for `open_scratch_file`.
  explicit Spool(std::optional<std::string> beside = {}) : beside_(std::move(beside)) {}

  std::uint64_t size() const { return filed_ + latest_.size(); }
  void append(std::string_view bytes);
  /// Gives fewer at the end, and none if the disk fails. Several threads may read at once.
  std::string read(std::uint64_t offset, std::size_t count) const;

  /// Hands everything from `offset` on to `write`, which returns 0 or a code that stops it. Returns
  /// that code, or `if_unreadable`.
  template <class Code, class Write>
  Code copy_to(Write write, Code if_unreadable, std::uint64_t offset = 0) const {
    for (; offset < size(); offset += block_bytes) {
      const std::string block = read(offset, block_bytes);
      if (block.empty()) return if_unreadable;
      if (const Code failure = write(block); failure != Code{}) return failure;
    }
    return {};
  }

 private:
  std::optional<std::string> beside_;
  std::unique_ptr<ScratchFile> file_;
  bool has_tried_file_ = false;
  std::uint64_t filed_ = 0;
  std::string latest_;  ///< what follows the bytes in the file
};

}  // namespace perksim::cli
