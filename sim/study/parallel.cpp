#include "sim/study/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace perksim {

void for_each_index(std::size_t count, unsigned threads,
                    const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> end = count;  // drops to the lowest index that has thrown
  std::exception_ptr failure;
  std::mutex failure_lock;
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < end; index = next++) {
      try {
        work(index);
      } catch (...) {
        const std::lock_guard guard(failure_lock);
        if (index >= end) return;
        end = index;
        failure = std::current_exception();
      }
    }
  };
  std::vector<std::thread> helpers;
  try {
    while (helpers.size() + 1 < std::min<std::size_t>(threads, count)) {
      helpers.emplace_back(take_turns);
    }
  } catch (const std::system_error&) {
    // The system allows no more threads; those that started do the work.
  }
  take_turns();
  for (auto& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace perksim
