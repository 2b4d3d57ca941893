#include "sim/run/simulator.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/run/run_loop.hpp"
#include "sim/run/tally/tally.hpp"
#include "sim/sampling/sampler_choice.hpp"
#include "sim/stats/bounds.hpp"

namespace perksim {
namespace {

template <Sampler CardSampler>
class SimulatorOn final : public Simulator {
 public:
  SimulatorOn(const Setup& setup, Streams streams) : loop_(setup, streams) {}

  // Inlining everything makes the layers of rules one loop. Code that seldom runs is marked
  // noinline.
  [[gnu::flatten]] void play(RunRange range) override {
    for (std::uint64_t stream = range.first; stream < range.first + range.count; ++stream) {
      loop_.play(range.seed, stream);
      if (loop_.was_cut_short()) loop_.observer().on_search_cut_short();
      loop_.observer().end_run(stream + 1, loop_.tree().points());
    }
  }

  const Holdings& holdings() const override { return loop_.holdings(); }
  const Sums& sums() override { return loop_.observer().sums(); }
  Sums take_sums() override { return loop_.observer().take_sums(); }

 private:
  RunLoop<CardSampler, Tally> loop_;
};

std::unique_ptr<Simulator> make_fast_simulator(const Setup& setup, Streams streams) {
  const auto make = [&]<Sampler CardSampler>() -> std::unique_ptr<Simulator> {
    return std::make_unique<SimulatorOn<CardSampler>>(setup, streams);
  };
  const Design& design = *setup.design;
  switch (narrowest_scope(design, setup.tricks)) {
    case Scope::basics: return with_sampler<Scope::basics>(design, setup.tricks, make);
    case Scope::basics_and_changes:
      return with_sampler<Scope::basics_and_changes>(design, setup.tricks, make);
    case Scope::everything: break;
  }
  return with_sampler(design, setup.tricks, make);
}

}  // namespace

std::unique_ptr<Simulator> make_simulator(const Setup& setup) {
  return make_fast_simulator(setup, Streams::by_run);
}

std::unique_ptr<Simulator> make_paired_simulator(const Setup& setup) {
  return make_fast_simulator(setup, Streams::by_level);
}

std::unique_ptr<Simulator> make_plain_simulator(const Setup& setup) {
  return std::make_unique<SimulatorOn<PlainSampler>>(setup, Streams::by_run);
}

void require_playable(const Design& design, std::uint64_t runs) {
  constexpr std::uint64_t purchase_limit = 10'000'000;
  if (most_purchases(design) > purchase_limit) {
    throw Error(
        fmt::format("one run could buy more than {} ranks of skills", with_commas(purchase_limit)),
        "lower points_per_level, or give the skills a max_rank");
  }
  const Bounds value = bounds_of(design, Quantity::value);
  const double largest = std::max(value.most, -value.least) * millionths_per_unit;
  if (largest * largest * static_cast<double>(runs) >= 0x1p124) {
    throw Error(fmt::format("the entries' values are too large to add up exactly over {}",
                            count_of(runs, "run")),
                "divide every value by a thousand, or ask for fewer runs");
  }
}

}  // namespace perksim
