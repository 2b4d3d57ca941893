#include "sim/run/simulate.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "sim/base/parallel.hpp"
#include "sim/run/simulator.hpp"

namespace perksim {
namespace {

/// A chunk has enough runs that threads rarely compete for the queue, and few enough that they
/// finish together and that progress shows.
std::uint64_t runs_per_chunk(std::span<const Setup> setups, RunRange range, unsigned threads) {
  constexpr std::uint64_t fewest_levels = 1 << 13;
  constexpr std::uint64_t most_levels = 1 << 18;
  constexpr std::uint64_t chunks_per_thread = 32;
  std::uint64_t levels = 1;
  for (const Setup& setup : setups) levels = std::max<std::uint64_t>(levels, setup.design->levels);
  const std::uint64_t even_share = range.count * setups.size() / (threads * chunks_per_thread);
  return std::clamp(even_share, 1 + fewest_levels / levels, 1 + most_levels / levels);
}

/// The chunks of all setups, handed out in order. A thread plays into sums of its own and adds them
/// to the shared ones only when it moves on to another setup.
class WorkQueue {
 public:
  WorkQueue(std::span<const Setup> setups, RunRange range, unsigned threads)
      : setups_(setups),
        range_(range),
        chunk_size_(runs_per_chunk(setups, range, threads)),
        chunks_per_setup_((range.count + chunk_size_ - 1) / chunk_size_),
        sums_(setups.size()) {}

  std::uint64_t chunk_count() const { return chunks_per_setup_ * setups_.size(); }

  void work(const std::function<void(std::uint64_t)>& on_progress) {
    try {
      for (std::uint64_t chunk = next_chunk_++; chunk < chunk_count();) {
        chunk = play_setup(chunk, on_progress);
      }
    } catch (...) {
      next_chunk_ = chunk_count();  // so that the other threads stop too
      throw;
    }
  }

  std::vector<Sums> take_sums() { return std::move(sums_); }

 private:
  /// Plays this chunk and further ones of its setup, and returns the first chunk of another setup.
  std::uint64_t play_setup(std::uint64_t chunk,
                           const std::function<void(std::uint64_t)>& on_progress) {
    const std::size_t setup = chunk / chunks_per_setup_;
    const std::unique_ptr<Simulator> simulator = make_simulator(setups_[setup]);
    for (; chunk / chunks_per_setup_ == setup; chunk = next_chunk_++) {
      const std::uint64_t skipped = chunk % chunks_per_setup_ * chunk_size_;
      const std::uint64_t count = std::min(chunk_size_, range_.count - skipped);
      simulator->play({range_.seed, range_.first + skipped, count});
      const std::uint64_t done = runs_done_ += count;
      if (on_progress) on_progress(done);
    }
    const Sums& played = simulator->sums();
    const std::scoped_lock lock(mutex_);
    sums_[setup].add(played);
    return chunk;
  }

  std::span<const Setup> setups_;
  RunRange range_;
  std::uint64_t chunk_size_;
  std::uint64_t chunks_per_setup_;
  std::atomic<std::uint64_t> next_chunk_ = 0;
  std::atomic<std::uint64_t> runs_done_ = 0;
  std::mutex mutex_;
  std::vector<Sums> sums_;
};

}  // namespace

std::vector<Sums> simulate(std::span<const Setup> setups, RunRange range, const Workers& workers) {
  for (const Setup& setup : setups) require_playable(*setup.design, range.first + range.count);

  const unsigned threads = std::max(workers.threads, 1U);
  WorkQueue work(setups, range, threads);
  const std::thread::id caller = std::this_thread::get_id();
  on_threads(std::min<std::uint64_t>(threads, work.chunk_count()), [&] {
    work.work(std::this_thread::get_id() == caller ? workers.on_progress : nullptr);
  });
  return work.take_sums();
}

}  // namespace perksim
