#include "sim/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>
#include <system_error>
#include <vector>

namespace perksim {

void on_threads(std::size_t threads, const std::function<void()>& job) {
  std::vector<std::future<void>> helpers;  // their destructors wait, should this thread's job throw
  try {
    while (helpers.size() + 1 < threads) helpers.push_back(std::async(std::launch::async, job));
  } catch (const std::system_error&) {
    // The system allows no more threads; those that started do the work.
  }
  job();
  for (auto& helper : helpers) helper.get();
}

void for_each_index(std::size_t count, unsigned threads,
                    const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> end = count;  // drops to the lowest index that has thrown
  std::exception_ptr failure;
  std::mutex failure_lock;
  const auto worker = [&] {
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
  on_threads(std::min<std::size_t>(threads, count), worker);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace perksim
