#include "tests/bench/audits.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>
#include <unistd.h>

#include "sim/audit/follow/auditor.hpp"
#include "sim/audit/learn.hpp"
#include "sim/base/error.hpp"
#include "sim/read/draft.hpp"
#include "sim/read/log/log_reader.hpp"
#include "sim/read/log/log_writer.hpp"
#include "sim/run/run_log.hpp"
#include "tests/bench/made_designs.hpp"
#include "tests/bench/stopwatch.hpp"

namespace perksim::bench {
namespace {

/// The log of the random player on disk, removed afterwards. It ends with the run that reaches the
/// number of hands.
class MadeLog {
 public:
  MadeLog(const Setup& setup, std::uint64_t hands)
      : path_((std::filesystem::temp_directory_path() / "perksim-XXXXXX.jsonl").string()) {
    const int made = mkstemps(path_.data(), 6);
    if (made < 0 || close(made) != 0) throw Error("cannot make the file " + path_);
    std::ofstream file(path_);
    std::uint64_t written = 0;
    for (std::uint64_t first = 0; written < hands; first += batch) {
      trace_runs(setup, {1, first, batch}, [&](std::uint64_t run, std::vector<Event>& events) {
        if (written >= hands) return;
        for (const LogRow& row : log_of_run(*setup.design, events, run, {})) {
          file << log_line(row);
          if (!row.hand.empty()) ++written;
        }
      });
    }
  }
  MadeLog(const MadeLog&) = delete;
  MadeLog& operator=(const MadeLog&) = delete;
  ~MadeLog() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  static constexpr std::uint64_t batch = 100;
  std::string path_;
};

struct AuditCase {
  enum class Work : std::uint8_t { read, audit, audit_unordered, learn };

  std::string name;
  std::string design;  ///< JSON, or empty for the demo
  Work work = Work::audit;
  bool grows_by_levels = false;  ///< both logs have 1,000 runs
};

void work_through(const MadeLog& log, const Setup& setup, AuditCase::Work work) {
  if (work == AuditCase::Work::read) {
    read_log(log.path(), {}, [](const LogRow& /*row*/) {});
    return;
  }
  PickCounts picks;
  AuditOptions options{.is_unordered = work == AuditCase::Work::audit_unordered};
  if (work == AuditCase::Work::learn)
    options.on_pick = [&](const LoggedPick& pick) { picks.add(pick); };
  Auditor auditor(
      [&](const std::string& /*variant*/) {
        return AuditedDesign{setup.design, setup.tricks};
      },
      options);
  read_log(log.path(), {}, [&](const LogRow& row) { auditor.add(row); });
  const AuditReport report = auditor.finish();
  if (!report.findings.empty()) throw Error("a sound log: " + report.findings.front().message);
  if (work == AuditCase::Work::learn) learn_player(picks);
}

double seconds_to_audit(const AuditCase& tried, int hands) {
  const std::string demo = "data/demo.json";
  Design design =
      resolve(tried.design.empty() ? read_files({&demo, 1}) : read_bytes("made.json", tried.design))
          .design;
  if (tried.grows_by_levels) design.levels = hands / 1000;
  const auto shared = std::make_shared<const Design>(std::move(design));
  const Setup setup{shared, shared->tricks, Policy{}};
  const MadeLog log(setup, hands);
  const auto one_try = [&] { return seconds_of([&] { work_through(log, setup, tried.work); }); };
  return std::min({one_try(), one_try(), one_try()});
}

}  // namespace

void print_audits() {
  using Work = AuditCase::Work;
  fmt::print("\n{:<28}{:>12}{:>12}{:>9}{:>7}{:>7}\n", "ms for so many hands", "100,000",
             "1,000,000", "ratio", "MiB", "MiB");
  for (const AuditCase& tried :
       {AuditCase{"demo, only reading", "", Work::read}, AuditCase{"demo", ""},
        AuditCase{"demo, unordered", "", Work::audit_unordered},
        AuditCase{"demo, learning", "", Work::learn}, AuditCase{"pool 500", pool_json(500)},
        AuditCase{"card rewards", card_rewards_json()},
        AuditCase{"card rewards, 1,000 runs", card_rewards_json(), Work::audit, true}}) {
    in_own_process([&] {
      const double small = 1000 * seconds_to_audit(tried, 100'000);
      const double small_mib = peak_mib();
      const double large = 1000 * seconds_to_audit(tried, 1'000'000);
      fmt::print("{:<28}{:>12.0f}{:>12.0f}{:>9.1f}{:>7.0f}{:>7.0f}\n", tried.name, small, large,
                 large / small, small_mib, peak_mib());
    });
  }
}

}  // namespace perksim::bench
