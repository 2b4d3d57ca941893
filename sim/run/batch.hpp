#pragma once

#include <memory>

#include "sim/run/simulate.hpp"

namespace perksim {

/// Plays runs of one setup on one thread, and adds them up.
class Batch {
 public:
  virtual ~Batch() = default;
  virtual void play(RunRange range) = 0;
  virtual const Sums& sums() = 0;
};

/// On the fast sampler, unless that does not suit the design.
std::unique_ptr<Batch> make_batch(const Setup& setup);
/// On the plain sampler, for tests and the benchmark to compare with.
std::unique_ptr<Batch> make_plain_batch(const Setup& setup);

/// Throws an Error if a run of the design would not end in reasonable time, or if so many runs of
/// it could not be added up exactly.
void require_playable(const Design& design, std::uint64_t runs);

}  // namespace perksim
