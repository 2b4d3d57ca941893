#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

// Runs work on several threads, and brings their exceptions back to the caller.

namespace perksim {

/// Runs the same job on up to `threads` threads, the calling one included, or on fewer if the
/// system allows no more. An exception from any of them is rethrown once all have ended.
void on_threads(std::size_t threads, const std::function<void()>& job);

/// Calls `work` once with each index below `count`, on up to `threads` threads. If calls throw, the
/// exception of the lowest index is rethrown, so that an error does not depend on timing.
void for_each_index(std::size_t count, unsigned threads,
                    const std::function<void(std::size_t)>& work);

/// Makes an item for each index below `count` in parallel, a few at a time, and hands them to `use`
/// in order and on the calling thread.
template <class Item, class Make, class Use>
void in_order(std::size_t count, unsigned threads, Make make, Use use) {
  const std::size_t batch_size = std::size_t{16} * std::max(threads, 1U);
  for (std::size_t first = 0; first < count; first += batch_size) {
    std::vector<Item> items(std::min(batch_size, count - first));
    for_each_index(items.size(), threads, [&](std::size_t i) { items[i] = make(first + i); });
    for (std::size_t i = 0; i < items.size(); ++i) use(first + i, std::move(items[i]));
  }
}

}  // namespace perksim
