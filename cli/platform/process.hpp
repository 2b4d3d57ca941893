#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace perksim::cli {

/// What another program made of its input.
struct ProcessResult {
  enum class Outcome : std::uint8_t { done, missing, failed, timed_out };

  Outcome outcome = Outcome::done;
  std::string out;
  std::string err;
};

/// Runs the program that the first word names, found on the PATH and with no shell between, and
/// ends it if it takes longer than `timeout`.
ProcessResult run_process(std::span<const std::string> words, std::string_view input,
                          std::chrono::seconds timeout);

}  // namespace perksim::cli
