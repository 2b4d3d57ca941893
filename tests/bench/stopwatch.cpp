#include "tests/bench/stopwatch.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <stdexcept>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace perksim::bench {
double seconds_of(const std::function<void()>& job, Clock clock) {
  const auto now = [&] {
    timespec time{};
    clock_gettime(clock == Clock::wall ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
  };
  const double start = now();
  job();
  return now() - start;
}

double best_seconds(const std::function<void()>& job, Clock clock) {
  constexpr int tries = 5;
  double best = seconds_of(job, clock);
  for (int again = 1; again < tries; ++again) best = std::min(best, seconds_of(job, clock));
  return best;
}

double seconds_per_round(const std::function<void(std::uint64_t)>& job, Clock clock) {
  const double enough_seconds = clock == Clock::wall ? 0.3 : 0.02;
  std::uint64_t rounds = 1;
  const auto all_rounds = [&] { job(rounds); };
  while (seconds_of(all_rounds, clock) < enough_seconds) rounds *= 2;
  return best_seconds(all_rounds, clock) / static_cast<double>(rounds);
}

void in_own_process(const std::function<void()>& job) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    job();
    std::exit(EXIT_SUCCESS);  // not _exit: a profile is written on the way out
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
    throw std::runtime_error("a case failed");
  }
}

double peak_mib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace perksim::bench
