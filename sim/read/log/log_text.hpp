#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "sim/read/formats/encoding.hpp"

namespace perksim {

/// The part of a log that has been read and not yet used. Its lines end in LF, and UTF-16 and
/// UTF-32 are decoded. Windows-1252 is left for whole rows, so that the blocks' size cannot matter.
class LogText {
 public:
  /// Gives up to so many further bytes; none at the end of the file.
  using ReadBytes = std::function<std::string(std::size_t count)>;

  /// `start` was read already, and is enough for a WideDecoder.
  LogText(std::string start, ReadBytes read, std::size_t block_bytes);

  std::string_view pending() const { return text_; }
  /// Adds a block. Returns false at the end of the file, and then drops what a crash or DOS leaves
  /// there.
  bool read_more();
  /// Reads on until that much is pending. Returns false if the file ends first.
  bool read_up_to(std::size_t size);
  void drop(std::size_t count) { text_.erase(0, count); }

 private:
  void append(std::string bytes);

  ReadBytes read_;
  std::size_t block_bytes_;
  WideDecoder decoder_;
  std::string text_;
  bool follows_return_ = false;  ///< the last byte was a CR
};

/// UTF-8, with each line that is not yet that taken for Windows-1252.
std::string with_lines_decoded(std::string text);

}  // namespace perksim
