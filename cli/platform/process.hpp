#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace perksim::cli {

/// How another program ended, and what it wrote to standard output and standard error.
struct ProcessResult {
  enum class Outcome : std::uint8_t { done, missing, failed, timed_out };

  Outcome outcome = Outcome::done;
  std::string out;
  std::string err;
};

/// Runs the program that the first word names, with `input` as its standard input. It is looked up
/// on the PATH and started without a shell, and is killed if it takes longer than `timeout`.
ProcessResult run_process(std::span<const std::string> words, std::string_view input,
                          std::chrono::seconds timeout);

}  // namespace perksim::cli
