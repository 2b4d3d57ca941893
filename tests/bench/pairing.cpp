#include "tests/bench/pairing.hpp"

#include <algorithm>
#include <array>
#include <thread>

#include <fmt/format.h>

#include "sim/diff/diff.hpp"
#include "tests/bench/stopwatch.hpp"

namespace perksim::bench {
namespace {

using DiffVerdict = MetricChange::Kind;

struct SmallEdit {
  const char* path;
  const char* value;
};

constexpr auto small_edits = std::to_array<SmallEdit>({
    {"pity.step", "1.01"},
    {"pity.step", "1.1"},
    {"rarities.rare", "3.3"},
    {"rarities.common", "61"},
    {"synergy_multiplier", "2.2"},
    {"owned_chance", "0.02"},
    {"upgrades.ember.weight", "1.01"},
    {"upgrades.ember.weight", "1.1"},
    {"upgrades.echo.weight", "1.1"},
    {"upgrades.whetstone.max_rank", "6"},
    {"sources.elite.rarities.rare", "11"},
});

Scenario demo_with(const std::vector<Override>& overrides = {}) {
  const Draft draft = read_files(std::vector<std::string>{"data/demo.json"});
  return expand_scenarios({std::make_shared<const Design>(resolve(draft, {}, overrides).design)},
                          {}, {})
      .front();
}

DiffVerdict verdict_of(const Measurements& before, const Measurements& after,
                       const ChangeEvidence& evidence) {
  constexpr int usual_looks = 8;
  const Standard standard =
      standard_for(DiffOptions().min_change, after.metrics.size(), usual_looks);
  DiffVerdict verdict = DiffVerdict::same;
  for_each_metric_pair(
      before.metrics, after.metrics, [&](const Metric* old_one, const Metric* new_one) {
        if (old_one == nullptr || new_one == nullptr) return;
        verdict = std::max(verdict, judge_change(*old_one, *new_one, evidence, standard).kind);
      });
  return verdict;
}

/// Adds a quarter more runs until there is a verdict. `play_more` gets how many, and the total.
template <class PlayMore>
std::pair<DiffVerdict, std::uint64_t> runs_for_verdict(PlayMore play_more) {
  constexpr std::uint64_t most_runs = 3'000'000;
  for (std::uint64_t runs = 0;;) {
    const std::uint64_t more = std::max<std::uint64_t>(1000, runs / 4);
    runs += more;
    const DiffVerdict verdict = play_more(more, runs);
    if (verdict != DiffVerdict::unsure || runs >= most_runs) return {verdict, runs};
  }
}

/// Returns how many times fewer runs pairing needs.
double print_edit(const SmallEdit& edit, const Workers& workers) {
  const std::array setups{demo_with().setup, demo_with({{edit.path, edit.value}}).setup};
  PairedPlay play(setups[0], setups[1], 1);
  const auto paired = runs_for_verdict([&](std::uint64_t more, std::uint64_t runs) {
    play.play(more, workers);
    return verdict_of(play.before(), play.after(), {runs, runs, true, &play});
  });
  std::array<Sums, 2> sums;
  const auto apart = runs_for_verdict([&](std::uint64_t more, std::uint64_t runs) {
    for (std::size_t side = 0; side < 2; ++side) {
      sums[side].add(simulate({&setups[side], 1}, {1 + side, runs - more, more}, workers).front());
    }
    return verdict_of(measure(*setups[0].design, sums[0]), measure(*setups[1].design, sums[1]),
                      {runs, runs});
  });
  constexpr std::array names{"same", "unsure", "changed"};
  const double ratio = static_cast<double>(apart.second) / static_cast<double>(paired.second);
  fmt::print("{:<36}{:>9} {:<8}{:>9} {:<8}{:>6.1f}\n", fmt::format("{}={}", edit.path, edit.value),
             paired.second, names.at(static_cast<std::size_t>(paired.first)), apart.second,
             names.at(static_cast<std::size_t>(apart.first)), ratio);
  return ratio;
}

double seconds_of_diff(const Override& edit, const Workers& workers) {
  const auto input_of = [](const Scenario& scenario) {
    return input_of_design("demo", scenario.design(), {&scenario, 1});
  };
  const DiffInput before = input_of(demo_with());
  const DiffInput after = input_of(demo_with({edit}));
  return seconds_of([&] { compare(before, after, {}, workers); }, Clock::wall);
}

}  // namespace

void print_pairing() {
  const Workers workers{std::max(1U, std::thread::hardware_concurrency())};
  fmt::print("\n{:<36}{:>9}{:>18}{:>15}\n", "runs for diff's verdict", "paired", "apart", "ratio");
  std::vector<double> ratios;
  ratios.reserve(small_edits.size());
  for (const SmallEdit& edit : small_edits) ratios.push_back(print_edit(edit, workers));
  std::ranges::sort(ratios);
  fmt::print("{:<72}{:>6.1f}\n", "median", ratios[ratios.size() / 2]);

  std::vector<double> times;
  times.reserve(small_edits.size());
  for (const SmallEdit& edit : small_edits)
    times.push_back(seconds_of_diff({edit.path, edit.value}, workers));
  std::ranges::sort(times);
  fmt::print(
      "seconds for a whole diff of these, on {} threads: least {:.1f}, median {:.1f}, most "
      "{:.1f}\n",
      workers.threads, times.front(), times[times.size() / 2], times.back());
}

}  // namespace perksim::bench
