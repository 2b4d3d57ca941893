#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "sim/base/error.hpp"
#include "sim/base/place.hpp"
#include "sim/base/text.hpp"
#include "sim/read/files/size_limits.hpp"

namespace perksim {

/// A file cannot be parsed. The design loader turns this into a finding; to any other caller it is
/// an Error whose text starts with the file and line.
class ParseError : public Error {
 public:
  enum class Cause : std::uint8_t {
    syntax,
    unclosed,       ///< it is sound as far as it goes, but ends within a bracket or a quote
    too_large,      ///< past `limits::file_bytes`
    too_many_rows,  ///< past a limit of the ParseOptions, on rows or on tables
  };

  ParseError(Place place, std::string message, std::string hint, Cause cause = Cause::syntax)
      : Error(file_and_line(place) + ": " + message, std::move(hint)),
        place_(std::move(place)),
        message_(std::move(message)),
        cause_(cause) {}

  const Place& place() const { return place_; }
  /// The problem, without the file and line.
  const std::string& message() const { return message_; }
  Cause cause() const { return cause_; }

 private:
  Place place_;
  std::string message_;
  Cause cause_;
};

/// `what` names the thing that is too large, such as "the file".
[[noreturn]] inline void refuse_size(const Place& place, const std::string& what) {
  throw ParseError(
      place, what + " is past the limit of " + std::to_string(limits::file_bytes >> 20) + " MiB",
      "split it into smaller files", ParseError::Cause::too_large);
}

[[noreturn]] inline void refuse_value_count(const Place& place) {
  throw ParseError(place,
                   "the file has more than the limit of " + with_commas(limits::values) +
                       " keys and values, counting those that it repeats",
                   "split it into smaller files", ParseError::Cause::too_large);
}

[[noreturn]] inline void refuse_row_count(const Place& place) {
  throw ParseError(place, "the file has too many rows or sheets", "split it into smaller files",
                   ParseError::Cause::too_many_rows);
}

/// `unclosed` names what may have been left open.
[[noreturn]] inline void refuse_nesting(const Place& place,
                                        const std::string& unclosed = "brackets") {
  throw ParseError(place,
                   "nesting is past the limit of " + std::to_string(limits::nesting) + " deep",
                   "flatten the data, or look for " + unclosed + " that are never closed");
}

/// Refuses a file that has a zero byte.
inline void refuse_zero_bytes(const std::shared_ptr<const SourceFile>& file,
                              const std::string& hint = "save it again as UTF-8") {
  if (const std::size_t zero = file->text().find('\0'); zero != std::string::npos) {
    throw ParseError({file, static_cast<std::uint32_t>(zero), 1},
                     "the file holds a zero byte, so it is not text", hint);
  }
}

/// Refuses the few lines that Git leaves in place of a large file until that is downloaded.
inline void refuse_lfs_pointer(const Place& place, std::string_view bytes) {
  if (bytes.starts_with("version https://git-lfs.github.com/spec/")) {
    throw ParseError(place,
                     "this is only a Git LFS pointer, and the file itself was not downloaded",
                     "install Git LFS and run `git lfs pull`; in CI, turn on LFS for the checkout");
  }
}

/// For a workbook whose zip archive, XML or structure is broken.
[[noreturn]] inline void refuse_damaged_workbook(const Place& place, const std::string& message) {
  throw ParseError(place, message,
                   "open it in a spreadsheet program and save it again, as .xlsx or CSV");
}

}  // namespace perksim
