#include "sim/run/batch.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/run/run_loop.hpp"
#include "sim/run/tally.hpp"
#include "sim/sampling/sampler_choice.hpp"
#include "sim/stats/bounds.hpp"

namespace perksim {
namespace {

template <Sampler Cards>
class BatchOn final : public Batch {
 public:
  explicit BatchOn(const Setup& setup) : loop_(setup) {}

  // Inlined whole, the layers of rules cost no more than one loop; what is seldom run is noinline.
  [[gnu::flatten]] void play(RunRange range) override {
    for (std::uint64_t stream = range.first; stream < range.first + range.count; ++stream) {
      loop_.play(range.seed, stream);
      loop_.observer().end_run(stream + 1, loop_.tree().points());
    }
  }

  const Sums& sums() override { return loop_.observer().sums(); }

 private:
  RunLoop<Cards, Tally> loop_;
};

}  // namespace

std::unique_ptr<Batch> make_batch(const Setup& setup) {
  const auto make = [&]<Sampler Cards>() -> std::unique_ptr<Batch> {
    return std::make_unique<BatchOn<Cards>>(setup);
  };
  if (needs_only_basics(*setup.design, setup.tricks))
    return with_sampler<Scope::basics>(*setup.design, setup.tricks, make);
  return with_sampler(*setup.design, setup.tricks, make);
}

std::unique_ptr<Batch> make_plain_batch(const Setup& setup) {
  return std::make_unique<BatchOn<PlainSampler>>(setup);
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
