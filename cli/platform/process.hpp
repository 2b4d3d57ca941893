#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace perksim::cli {

/// What another program made of its input.
struct Filtered {
  enum class Outcome : std::uint8_t { done, missing, failed, too_slow };

  Outcome outcome = Outcome::done;
  std::string out;
  std::string err;
};

/// Runs the program that the first word names, found on the PATH and with no shell between, and
/// ends it if it takes longer than `patience`.
Filtered run_filter(std::span<const std::string> words, std::string_view input,
                    std::chrono::seconds patience);

}  // namespace perksim::cli
