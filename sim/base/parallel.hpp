#pragma once

#include <cstddef>
#include <functional>

// Runs work on several threads, and brings their exceptions back to the caller.

namespace perksim {

/// Runs the same job on up to `threads` threads, the calling one included, or on fewer if the
/// system allows no more. An exception from any of them is rethrown once all have ended.
void on_threads(std::size_t threads, const std::function<void()>& job);

/// Calls `work` once with each index below `count`, on up to `threads` threads. If calls throw, the
/// exception of the lowest index is rethrown, so that an error does not depend on timing.
void for_each_index(std::size_t count, unsigned threads,
                    const std::function<void(std::size_t)>& work);

}  // namespace perksim
