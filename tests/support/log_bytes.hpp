#pragma once

#include <sstream>
#include <string>
#include <string_view>

#include "sim/read/log/log_reader.hpp"

namespace perksim {

/// Reads a log that exists only in memory.
inline std::vector<LogNote> read_log_bytes(const std::string& name, std::string_view bytes,
                                           std::span<const LogField> fields, const OnLogRow& on_row,
                                           std::size_t block_bytes = log_block_bytes,
                                           const Design* design = nullptr) {
  std::istringstream stream{std::string(bytes)};
  return read_log_stream(name, stream, fields, on_row, design, block_bytes);
}

}  // namespace perksim
