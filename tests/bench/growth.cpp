#include "tests/bench/growth.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/base/error.hpp"
#include "tests/bench/made_folder.hpp"
#include "tests/bench/made_sizes.hpp"

namespace perksim::bench {
namespace {

struct ProcessCost {
  double seconds = 0;
  double mib = 0;
};

/// Runs a line of `sh` in the folder, in which `perksim` is the program.
ProcessCost cost_of(const std::string& line, const TemporaryFolder& folder) {
  const char* named = std::getenv("PERKSIM");
  const std::string program =
      std::filesystem::absolute(named != nullptr ? named : "build/perksim").string();
  const std::string script =
      R"(cd "$1" && perksim() { "$0" "$@"; } && { )" + line + "; } >/dev/null 2>errors";
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    execl("/bin/sh", "sh", "-c", script.c_str(), program.c_str(), folder.path().c_str(), nullptr);
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  // A diff that finds a change exits with 1.
  if (child < 0 || wait4(child, &status, 0, &usage) != child || !WIFEXITED(status) ||
      WEXITSTATUS(status) > 1)
    throw Error("this failed: " + line);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
  };
  return {seconds(usage.ru_utime) + seconds(usage.ru_stime),
          static_cast<double>(usage.ru_maxrss) / 1024};
}

/// The least of as many tries as fit a second.
ProcessCost least_cost_of(const std::string& line, const TemporaryFolder& folder) {
  ProcessCost least = cost_of(line, folder);
  for (int tries = 1; tries < 5 && tries * least.seconds < 1; ++tries)
    least.seconds = std::min(least.seconds, cost_of(line, folder).seconds);
  return least;
}

struct TimedCommand {
  std::string_view title;
  std::string_view line;
};

constexpr std::array<TimedCommand, 7> design_commands{{
    {"run", "perksim run old.json --threads 1"},
    {"JSON", "perksim run old.json --threads 1 --runs 1000 --format json"},
    {"HTML", "perksim run old.json --threads 1 --runs 1000 --format html"},
    {"lint", "perksim lint old.json"},
    {"odds", "perksim odds old.json"},
    {"check", "perksim check old.json --threads 1 --runs 1000"},
    {"diff", "perksim diff old.json new.json --threads 1 --runs 500 --max-runs 2000"},
}};

/// In this order, since the later ones read what the earlier ones wrote.
constexpr std::array<TimedCommand, 9> sweep_commands{{
    {"sweep, a table", "sweep"},
    {"sweep, CSV", "sweep --output a.csv"},
    {"sweep, JSON", "sweep --output a.json"},
    {"sweep of an edit, JSON", "sweep --set rarities.uncommon=20 --output b.json"},
    {"sweep, four shards", "for i in 1 2 3 4; do sweep --shard $i/4 --output $i.shard; done"},
    {"merge, JSON", "perksim merge ?.shard --threads 1 --output merged.json"},
    {"diff, a table", "perksim diff a.json b.json --threads 1"},
    {"diff, JSON", "perksim diff a.json b.json --threads 1 --format json"},
    {"diff, CSV", "perksim diff a.json b.json --threads 1 --format csv"},
}};

}  // namespace

void print_growth_of_designs() {
  fmt::print("\n{:<28}", "10x to 1x, by CPU time");
  for (const TimedCommand& command : design_commands) fmt::print("{:>7}", command.title);
  fmt::print("{:>12}{:>12}{:>10}\n", "10x run, s", "slowest, s", "most MiB");
  for (const SizedDesign& design : sized_designs()) {
    const std::array<TemporaryFolder, 2> folders;
    for (std::size_t side = 0; side < folders.size(); ++side) {
      std::ofstream(folders.at(side).path() + "/old.json")
          << design.json(side == 0 ? design.size : 10 * design.size);
      cost_of("perksim show old.json --set upgrades.u0.weight=30 --output new.json",
              folders.at(side));
    }
    fmt::print("{:<28}", fmt::format("{} {}", design.size, design.name));
    ProcessCost most;
    double run_seconds = 0;
    for (const TimedCommand& command : design_commands) {
      const ProcessCost small = least_cost_of(std::string(command.line), folders[0]);
      const ProcessCost large = least_cost_of(std::string(command.line), folders[1]);
      fmt::print("{:>7.1f}", large.seconds / small.seconds);
      most = {std::max(most.seconds, large.seconds), std::max(most.mib, large.mib)};
      if (command.title == "run") run_seconds = large.seconds;
    }
    fmt::print("{:>12.2f}{:>12.1f}{:>10.0f}\n", run_seconds, most.seconds, most.mib);
  }
}

void print_growth_of_sweeps() {
  fmt::print("\n{:<28}{:>12}{:>12}{:>9}{:>7}{:>7}\n", "s for so many points", "1,000", "10,000",
             "ratio", "MiB", "MiB");
  const std::array<TemporaryFolder, 2> folders;
  for (const TimedCommand& command : sweep_commands) {
    const auto cost_with = [&](int steps, const TemporaryFolder& folder) {
      return cost_of(
          fmt::format(
              R"(sweep() {{ perksim sweep :demo --threads 1 --runs 100 --vary pity.step=0.04..4:0.04 )"
              R"(--vary rarities.rare=1..{} "$@"; }}; {})",
              steps, command.line),
          folder);
    };
    const ProcessCost small = cost_with(10, folders[0]);
    const ProcessCost large = cost_with(100, folders[1]);
    fmt::print("{:<28}{:>12.1f}{:>12.1f}{:>9.1f}{:>7.0f}{:>7.0f}\n", command.title, small.seconds,
               large.seconds, large.seconds / small.seconds, small.mib, large.mib);
  }
}

}  // namespace perksim::bench
