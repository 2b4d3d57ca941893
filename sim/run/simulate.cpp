#include "sim/run/simulate.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "sim/base/parallel.hpp"
#include "sim/run/batch.hpp"

namespace perksim {
namespace {

/// Runs in a piece of work: enough that threads rarely meet, few enough that they end together and
/// that progress shows.
std::uint64_t runs_a_piece(std::span<const Setup> setups, RunRange range, unsigned threads) {
  constexpr std::uint64_t fewest_levels = 1 << 13;
  constexpr std::uint64_t most_levels = 1 << 18;
  constexpr std::uint64_t pieces_a_thread = 32;
  std::uint64_t levels = 1;
  for (const Setup& setup : setups) levels = std::max<std::uint64_t>(levels, setup.design->levels);
  const std::uint64_t even_share = range.count * setups.size() / (threads * pieces_a_thread);
  return std::clamp(even_share, 1 + fewest_levels / levels, 1 + most_levels / levels);
}

/// The pieces of all setups, handed out in order. A thread plays into sums of its own and adds them
/// to the shared ones only when it moves on to another setup.
class WorkList {
 public:
  WorkList(std::span<const Setup> setups, RunRange range, unsigned threads)
      : setups_(setups),
        range_(range),
        piece_size_(runs_a_piece(setups, range, threads)),
        pieces_a_setup_((range.count + piece_size_ - 1) / piece_size_),
        sums_(setups.size()) {}

  std::uint64_t piece_count() const { return pieces_a_setup_ * setups_.size(); }

  void work(const std::function<void(std::uint64_t)>& on_progress) {
    try {
      for (std::uint64_t piece = next_piece_++; piece < piece_count();) {
        piece = play_setup(piece, on_progress);
      }
    } catch (...) {
      next_piece_ = piece_count();  // so that the other threads stop too
      throw;
    }
  }

  std::vector<Sums> take_sums() { return std::move(sums_); }

 private:
  /// Plays this piece and further ones of its setup, and returns the first of another.
  std::uint64_t play_setup(std::uint64_t piece,
                           const std::function<void(std::uint64_t)>& on_progress) {
    const std::size_t setup = piece / pieces_a_setup_;
    const std::unique_ptr<Batch> batch = make_batch(setups_[setup]);
    for (; piece / pieces_a_setup_ == setup; piece = next_piece_++) {
      const std::uint64_t skipped = piece % pieces_a_setup_ * piece_size_;
      const std::uint64_t count = std::min(piece_size_, range_.count - skipped);
      batch->play({range_.seed, range_.first + skipped, count});
      const std::uint64_t done = runs_done_ += count;
      if (on_progress) on_progress(done);
    }
    const Sums& played = batch->sums();
    const std::scoped_lock lock(mutex_);
    sums_[setup].add(played);
    return piece;
  }

  std::span<const Setup> setups_;
  RunRange range_;
  std::uint64_t piece_size_;
  std::uint64_t pieces_a_setup_;
  std::atomic<std::uint64_t> next_piece_ = 0;
  std::atomic<std::uint64_t> runs_done_ = 0;
  std::mutex mutex_;
  std::vector<Sums> sums_;
};

}  // namespace

std::vector<Sums> simulate(std::span<const Setup> setups, RunRange range, const Workers& workers) {
  for (const Setup& setup : setups) require_playable(*setup.design, range.first + range.count);

  const unsigned threads = std::max(workers.threads, 1U);
  WorkList work(setups, range, threads);
  const std::thread::id caller = std::this_thread::get_id();
  on_threads(std::min<std::uint64_t>(threads, work.piece_count()), [&] {
    work.work(std::this_thread::get_id() == caller ? workers.on_progress : nullptr);
  });
  return work.take_sums();
}

}  // namespace perksim
