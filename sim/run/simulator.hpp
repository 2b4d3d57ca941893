#pragma once

#include <memory>

#include "sim/rules/holdings.hpp"
#include "sim/run/simulate.hpp"

namespace perksim {

/// Plays runs of one setup on one thread, and adds them up. The interface hides which sampler the
/// loop was compiled for.
class Simulator {
 public:
  virtual ~Simulator() = default;
  virtual void play(RunRange range) = 0;
  /// As the last run left them.
  virtual const Holdings& holdings() const = 0;
  virtual const Sums& sums() = 0;
  /// The same, after which it counts from no runs again.
  virtual Sums take_sums() = 0;
};

/// Uses the fast sampler, unless that does not suit the design.
std::unique_ptr<Simulator> make_simulator(const Setup& setup);
/// The same with Streams::by_level, for playing two designs on the same luck.
std::unique_ptr<Simulator> make_paired_simulator(const Setup& setup);
/// Uses the plain sampler, for tests and the benchmark to compare with.
std::unique_ptr<Simulator> make_plain_simulator(const Setup& setup);

/// Throws an Error if a run of the design would not end in reasonable time, or if so many runs of
/// it could not be added up exactly.
void require_playable(const Design& design, std::uint64_t runs);

}  // namespace perksim
