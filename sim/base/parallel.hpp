#pragma once

#include <cstddef>
#include <functional>

namespace perksim {

/// Runs the job on the calling thread and, up to `threads` in all, on as many more as the system
/// gives. If one throws, that is thrown again once all have ended.
void on_threads(std::size_t threads, const std::function<void()>& job);

/// Calls `work` once with each index below `count`, on up to `threads` threads. If calls throw, the
/// exception of the lowest index comes out, so that an error does not depend on timing.
void for_each_index(std::size_t count, unsigned threads,
                    const std::function<void(std::size_t)>& work);

}  // namespace perksim
