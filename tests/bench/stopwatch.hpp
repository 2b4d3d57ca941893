#pragma once

#include <cstdint>
#include <functional>

namespace perksim::bench {

enum class Clock : std::uint8_t { processor, wall };

/// One try, for a job that is long enough to need no more.
double seconds_of(const std::function<void()>& job, Clock clock = Clock::processor);

/// The least that the job takes in a few tries: other work on the machine only ever adds time.
double best_seconds(const std::function<void()>& job, Clock clock = Clock::processor);

/// The same for one of the job's rounds, of which it is asked for enough to be measurable.
double seconds_per_round(const std::function<void(std::uint64_t rounds)>& job,
                         Clock clock = Clock::processor);

/// Runs the job in a process of its own, so that `peak_mib` tells of that job alone.
void in_own_process(const std::function<void()>& job);
double peak_mib();

}  // namespace perksim::bench
