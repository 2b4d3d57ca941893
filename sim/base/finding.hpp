#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/place.hpp"

namespace perksim {

enum class Severity : std::uint8_t { note, warning, error };

/// A lint code. Each is one constant, declared beside the layer that raises it, and is compared by
/// address.
struct Code {
  const char* name;
  Severity severity;
  const char* summary;      ///< one line
  const char* explanation;  ///< for --explain: what it means, an example and the cure
};

/// One fault in a design.
struct Finding {
  const Code* code;
  Place place;
  std::string id;  ///< of the entry or build in which the fault is written; empty for a rule
  std::string message;
  std::vector<std::string> hints;  ///< what else it closes off, then the cure
  Severity severity = code->severity;

  // Lint fills these with positions in the design's entries; its builds are numbered after them.
  std::vector<std::uint32_t> culprits;  ///< whose text is at fault: for a loop, all its members
  std::vector<std::uint32_t> closes;    ///< what else it keeps a player from, ascending
};

}  // namespace perksim
