// The benchmark. Its arguments are patterns that choose cases by name: bench 'pool*' demo

#include <algorithm>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <memory>
#include <set>
#include <thread>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/random.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/lint.hpp"
#include "sim/reach/finder/explained_path.hpp"
#include "sim/run/scenario.hpp"
#include "sim/run/simulator.hpp"
#include "sim/run/trace.hpp"
#include "sim/saved/format_1_sums.hpp"
#include "sim/stats/measure.hpp"
#include "tests/bench/audits.hpp"
#include "tests/bench/growth.hpp"
#include "tests/bench/made_designs.hpp"
#include "tests/bench/made_folder.hpp"
#include "tests/bench/made_webs.hpp"
#include "tests/bench/pairing.hpp"
#include "tests/bench/stopwatch.hpp"

namespace perksim::bench {
namespace {

constexpr double nanoseconds = 1e9;
constexpr std::uint64_t sampled_runs = 200;

Draft draft_of_file(const std::string& path) { return read_files({&path, 1}); }

std::vector<Setup> setups_for(const Draft& draft, const std::string& scenario = "designed",
                              const std::string& policy = "random") {
  const Resolution resolved = resolve(draft);
  if (stops_simulation(resolved.findings)) throw Error(resolved.findings.front().message);
  const ResolvedVariant resolved_variant{std::make_shared<const Design>(resolved.design)};
  return setups_of(expand_scenarios(resolved_variant, {&scenario, 1}, {&policy, 1}));
}

double seconds_per_run(const Setup& setup,
                       std::unique_ptr<Simulator> (*make)(const Setup&) = make_simulator) {
  const std::unique_ptr<Simulator> simulator = make(setup);
  simulator->play({1, 0, 1});  // the build player makes its first plan
  return seconds_per_round([&](std::uint64_t runs) { simulator->play({1, 0, runs}); });
}

/// What an average run does, and a hash of its sums that changes whenever a result does.
struct Sample {
  double offers = 0;
  double cards = 0;  ///< in offers; those of rerolls come on top
  double purchases = 0;
  std::uint64_t signature = 0;

  explicit Sample(const Setup& setup) {
    const Sums sums = simulate({&setup, 1}, {1, 0, sampled_runs}, {}).front();
    for (const Int128 cell : format_1_cells(sums, *setup.design))
      signature = mix(signature + static_cast<std::uint64_t>(cell) + 1);
    const Measurements measured = measure(*setup.design, sums);
    offers = static_cast<double>(measured.count(Quantity::offers)) / sampled_runs;
    cards = static_cast<double>(measured.count(Quantity::cards)) / sampled_runs;
    for (std::uint64_t run = 1; offers == 0 && run <= sampled_runs; ++run) {
      const auto bought =
          std::ranges::count(trace_run(setup, 1, run), Event::Kind::buy, &Event::kind);
      purchases += static_cast<double>(bought) / sampled_runs;
    }
  }
};

class Benchmark {
 public:
  explicit Benchmark(std::vector<std::string> patterns)
      : patterns_(std::move(patterns)), demo_(draft_of_file("data/demo.json")) {}

  void time_play() {
    fmt::print("{:<28}{:>12}{:>11}{:>9}{:>14}{:>7}  signature\n", "one thread, all metrics",
               "ns an offer", "ns a card", "to demo", "x plain scan", "MiB");
    play("demo", [&] { return setups_for(demo_); });
    for (const int size : {19, 75, 500, 5000})
      play_text(fmt::format("pool {}", size), [=] { return pool_json(size); });
    play_text("pool 500, hostile", [] { return pool_json(500, PoolShape::hostile); });
    play_text("pool 150, draining", [] { return pool_json(150, PoolShape::draining); });
    play_text("card rewards", card_rewards_json);
    std::set<std::filesystem::path> examples;
    for (const auto& file : std::filesystem::directory_iterator("data/examples"))
      examples.insert(file);
    for (const auto& path : examples) {
      play("example " + path.stem().string(),
           [&] { return setups_for(draft_of_file(path.string())); });
    }
    play("demo, plain", [&] { return setups_for(demo_, "plain"); });
    play("demo, slowest of matrix", [&] { return setups_for(demo_, "matrix"); });
    for (const std::string policy : {"synergy", "greedy", "build:pyro"}) {
      play("demo, " + policy, [&] { return setups_for(demo_, "designed", policy); });
    }
    for (const int size : {50, 5000})
      play_text(fmt::format("tree {}", size), [=] { return tree_json(size); });
  }

  /// The designs take turns, and each keeps its best time, since a machine's speed drifts.
  void time_rules() const {
    if (!is_chosen("rules")) return;
    fmt::print("\n{:<28}{:>12}{:>12}{:>12}{:>20}\n", "a card, to one without", "ns without",
               "ungained", "all rules", "recipe everywhere");
    for (const int size : {48, 480, 4800}) {
      std::vector<Setup> setups;
      for (const PoolRules rules :
           {PoolRules::none, PoolRules::ungained, PoolRules::all, PoolRules::recipe_everywhere}) {
        setups.push_back(setups_for(read_bytes("made.json", game_json(size, rules))).front());
      }
      std::vector<double> best(setups.size(), 1);
      for (std::size_t turn = 0; turn < 3 * setups.size(); ++turn) {
        double& seconds = best[turn % setups.size()];
        seconds = std::min(seconds, seconds_per_card(setups[turn % setups.size()]));
      }
      fmt::print("{:<28}{:>12.1f}{:>12.2f}{:>12.2f}{:>20.2f}\n", fmt::format("pool {}", size),
                 nanoseconds * best[0], best[1] / best[0], best[2] / best[0], best[3] / best[0]);
    }
  }

  void time_webs() const {
    if (!is_chosen("webs")) return;
    fmt::print("\n{:<28}{:>12}{:>12}{:>12}{:>9}{:>9}\n", "a web, and a build of", "ms to plan",
               "us a run", "random run", "ratio", "ms lint");
    print_web(38, 2, 100, "u1:3");
    print_web(38, 8, 200, "u1:3");
    print_web(55, 8, 300, "u1:3");
    print_web(38, 2, 100, "u2|n700");
  }

  void time_pairing() const {
    if (is_chosen("pairing")) print_pairing();
  }

  void time_audits() const {
    if (is_chosen("audit")) print_audits();
  }

  void time_growth() const {
    if (is_chosen("growth") || is_chosen("growth of designs")) print_growth_of_designs();
    if (is_chosen("growth") || is_chosen("growth of sweeps")) print_growth_of_sweeps();
  }

  void time_paths() const {
    if (!is_chosen("paths")) return;
    constexpr int webs = 20;
    fmt::print("\n{:<28}{:>12}{:>12}{:>12}\n", "8 goals in 3,025 skills", "exact", "median ms",
               "worst ms");
    for (const std::string_view rule : web_rules) {
      std::vector<double> times;
      int exact = 0;
      for (int seed = 1; seed <= webs; ++seed) {
        const Design design =
            resolve(read_bytes("made.json", web_with_rule_json(rule, seed))).design;
        times.push_back(1e3 * seconds_of([&] {
                          exact += explain_path(design, design.tricks, Situation::at_start(design),
                                                design.entry_count())
                                           .path.is_proved
                                       ? 1
                                       : 0;
                        }));
      }
      std::ranges::sort(times);
      fmt::print("{:<28}{:>12}{:>12.0f}{:>12.0f}\n", rule, fmt::format("{} of {}", exact, webs),
                 times[webs / 2], times.back());
    }
  }

  void time_threads() const {
    if (!is_chosen("threads")) return;
    const std::vector<Setup> setups = setups_for(demo_);
    const auto seconds_on = [&](unsigned threads) {
      return seconds_per_round(
          [&](std::uint64_t runs) {
            simulate(setups, {1, 0, runs}, {threads});
          },
          Clock::wall);
    };
    const unsigned cores = std::thread::hardware_concurrency();
    const double alone = seconds_on(1);
    fmt::print("\nthreads: {} give {:.2f} times the speed of one\n", cores,
               alone / seconds_on(cores));
  }

  void time_reading() const {
    fmt::print("\n{:<28}{:>12}{:>12}{:>9}{:>7}\n", "ms for so many skills", "10,000", "100,000",
               "ratio", "MiB");
    const auto read = [](const Draft& draft) { resolve(draft); };
    const auto check = [](const Draft& draft) { lint(draft); };
    scale("read JSON", "tree.json", tree_json, read);
    scale("read a table", "tree.csv", tree_csv, read);
    scale("read 50 fields, JSON", "tree.json", wide_game_json, read);
    scale("read 50 fields, a table", "tree.csv", wide_game_csv, read);
    scale("read a list of edges", "tree.json", edges_json, read);
    scale("lint a table", "tree.csv", tree_csv, check);
    scale("lint a chain", "tree.json", chain_json, check);
    scale("lint one slot", "tree.json", one_slot_json, check);
  }

  void time_folder() const {
    const std::string name = "lint a folder";
    if (!is_chosen(name)) return;
    fmt::print("\n{:<28}{:>12}{:>12}{:>9}{:>7}\n", "ms for so many files", "5,000", "50,000",
               "ratio", "MiB");
    print_growth(name, 5000, [](int files) {
      const MadeFolder folder(files);
      return best_seconds([&] {
        if (std::ssize(lint(draft_of_file(folder.path())).design.entries) != files / 100)
          throw Error("the folder was misread");
      });
    });
  }

 private:
  bool is_chosen(const std::string& name) const {
    return patterns_.empty() || std::ranges::any_of(patterns_, [&](const auto& pattern) {
             return glob_matches(pattern, name);
           });
  }

  void play_text(const std::string& name, const std::function<std::string()>& text) {
    play(name, [&] { return setups_for(read_bytes("made.json", text())); });
  }

  /// Of several setups, prints the one that costs most for a card.
  void play(const std::string& name, const std::function<std::vector<Setup>()>& make_setups) {
    if (!is_chosen(name)) return;
    in_own_process([&] {
      const std::vector<Setup> setups = make_setups();
      std::vector<double> costs;
      costs.reserve(setups.size());
      // Which setup is the slowest varies from one benchmark to the next, so all are signed.
      std::uint64_t signature = 0;
      for (const Setup& setup : setups) {
        costs.push_back(setups.size() > 1 ? seconds_per_card(setup) : 0);
        signature += Sample(setup).signature;
      }
      print_row(name, setups[std::max_element(costs.begin(), costs.end()) - costs.begin()],
                signature);
    });
  }

  static double seconds_per_card(const Setup& setup) {
    return seconds_per_run(setup) / Sample(setup).cards;
  }

  /// What a ratio compares with is timed anew beside each case, since a machine's speed drifts.
  void print_row(const std::string& name, const Setup& setup, std::uint64_t signature) const {
    const Sample sample(setup);
    const double seconds = seconds_per_run(setup);
    const double memory = peak_mib();
    if (sample.offers == 0) {
      const Setup small = setups_for(read_bytes("made.json", tree_json(50))).front();
      const double each = seconds / sample.purchases;
      const double to_small = each / (seconds_per_run(small) / Sample(small).purchases);
      fmt::print("{:<28}{:>12.0f} {:<33}", name, nanoseconds * each,
                 fmt::format("a purchase, {:.2f} to tree 50", to_small));
    } else {
      const double to_demo = seconds / sample.cards / seconds_per_card(setups_for(demo_).front());
      fmt::print("{:<28}{:>12.0f}{:>11.1f}{:>9.2f}{:>14.1f}", name,
                 nanoseconds * seconds / sample.offers, nanoseconds * seconds / sample.cards,
                 to_demo, seconds_per_run(setup, make_plain_simulator) / seconds);
    }
    fmt::print("{:>7.0f}  {:08x}\n", memory, signature >> 32);
  }

  /// The first plan is made once for all runs, so it is timed apart from them.
  static void print_web(int side, int goals, int levels, std::string_view cards) {
    const std::string text = web_and_cards_json(side, goals, levels, cards);
    const Draft draft = read_bytes("made.json", text);
    const Setup aiming = setups_for(draft, "designed", "build:goal").front();
    const double first = best_seconds([&] { make_simulator(aiming)->play({1, 0, 1}); });
    const double run = seconds_per_run(aiming);
    const double random_run = seconds_per_run(setups_for(draft).front());
    const double linting = best_seconds([&] { lint(read_bytes("made.json", text)); });
    fmt::print("{:<28}{:>12.0f}{:>12.0f}{:>12.0f}{:>9.1f}{:>9.0f}\n",
               fmt::format("{}: {} skills, {}", side * side, goals, cards), 1e3 * first, 1e6 * run,
               1e6 * random_run, run / random_run, 1e3 * linting);
  }

  void scale(const std::string& name, const std::string& file, std::string (*make)(int),
             void (*use)(const Draft&)) const {
    if (!is_chosen(name)) return;
    print_growth(name, 10'000, [&](int size) {
      const std::string text = make(size);
      return best_seconds([&] { use(read_bytes(file, text)); });
    });
  }

  /// Times a size and ten times that.
  static void print_growth(const std::string& name, int size,
                           const std::function<double(int)>& seconds_for) {
    in_own_process([&] {
      const double small = 1000 * seconds_for(size);
      const double large = 1000 * seconds_for(10 * size);
      fmt::print("{:<28}{:>12.0f}{:>12.0f}{:>9.1f}{:>7.0f}\n", name, small, large, large / small,
                 peak_mib());
    });
  }

  std::vector<std::string> patterns_;
  Draft demo_;
};

}  // namespace
}  // namespace perksim::bench

int main(int count, char** arguments) {
  try {
    perksim::bench::Benchmark benchmark({arguments + 1, arguments + count});
    benchmark.time_play();
    benchmark.time_rules();
    benchmark.time_webs();
    benchmark.time_paths();
    benchmark.time_pairing();
    benchmark.time_threads();
    benchmark.time_reading();
    benchmark.time_folder();
    benchmark.time_audits();
    benchmark.time_growth();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
  }
}
