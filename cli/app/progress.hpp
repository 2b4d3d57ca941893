#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "sim/run/simulate.hpp"

namespace perksim::cli {

/// A progress bar on standard error, shown if that is a terminal and the work takes a while. It is
/// erased when this goes out of scope, which must be before the result is written.
class ProgressBar {
 public:
  /// `total` counts runs, over all scenarios.
  explicit ProgressBar(std::uint64_t total = 0);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(std::uint64_t done);
  /// For work whose total is not known: shows "120,000 rows" in place of a bar.
  void count(std::uint64_t done, std::string_view noun);
  /// Workers that report to this bar.
  Workers workers(unsigned threads);

 private:
  using Clock = std::chrono::steady_clock;

  /// Whether it is time to draw again. If so, the caller must.
  bool is_due();

  std::uint64_t total_;
  bool wanted_;
  bool shown_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_;
};

}  // namespace perksim::cli
