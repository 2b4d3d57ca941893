#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "sim/base/place.hpp"

namespace perksim {

/// The parts of a zip archive in memory. All that is read from it together is held to the limit on
/// a file's size. Each method throws a FatalFinding at `place` if the archive is damaged or too
/// large.
class ZipArchive {
 public:
  /// `bytes` must outlive it.
  ZipArchive(std::string_view bytes, Place place);

  /// Names match whatever their letter case.
  std::optional<std::string> read(std::string_view name);

  /// What minizip reads from.
  struct Cursor {
    std::string_view bytes;
    std::uint64_t at = 0;
  };

 private:
  [[noreturn]] void refuse_damaged() const;

  Cursor cursor_;
  Place place_;
  std::unique_ptr<void, int (*)(void*)> archive_;
  std::map<std::string, std::uint64_t> offsets_;  ///< in the archive's directory
  std::size_t unzipped_bytes_ = 0;
};

}  // namespace perksim
