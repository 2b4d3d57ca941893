#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/stats/sums.hpp"

// sim/run plays a design many times. A RunLoop plays one run with a simulated player, a Tally adds
// runs up, `simulate` spreads them over threads, and scenarios and grids say which setups to play.
// Run i always draws from random stream i of the seed, and the sums are whole numbers, so a result
// never depends on the number of threads or shards, and any run can be replayed alone (trace.hpp).

namespace perksim {

/// A design and a way to play it. The tricks and the policy replace the design's own.
struct Setup {
  std::shared_ptr<const Design> design;
  Tricks tricks;
  Policy policy;
};

/// The runs `first + 1` to `first + count` of a seed.
struct RunRange {
  std::uint64_t seed = 1;
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

/// How often a run starts new random streams.
enum class Streams : std::uint8_t {
  by_run,  ///< once, as in every report and replay
  /// At each level too. Two designs then get the same luck again right after a level in which they
  /// used different amounts of it, so that their runs differ by little but what the edit did.
  by_level,
};

/// How many threads to use, and whom to tell of progress.
struct Workers {
  unsigned threads = 1;
  /// Called now and then, on the calling thread, with the runs done so far over all setups.
  std::function<void(std::uint64_t)> on_progress;
};

/// Plays the range in every setup, sharing the threads among them. The result, one Sums for each
/// setup, does not depend on the workers.
std::vector<Sums> simulate(std::span<const Setup> setups, RunRange range, const Workers& workers);

}  // namespace perksim
