#include "sim/saved/merge.hpp"

#include <algorithm>
#include <iterator>
#include <mutex>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/lint.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/saved/edits.hpp"

namespace perksim {
namespace {

/// Returns false if the two do not hold the same series at the same lengths.
bool add_shard_scenario(ShardScenario& total, const ShardScenario& more) {
  if (!total.sums.has_shape_of(more.sums) || !total.format_1_sums.add(more.format_1_sums))
    return false;
  total.sums.add(more.sums);
  return true;
}

std::string first_difference(const JsonValue& identity, const JsonValue& other) {
  const auto edits = edits_between(identity, other, "");
  if (edits.empty()) return "the order of --vary, or of something in the design, differs";
  const Edit& edit = edits.front();
  if (edit.path == "digests") return "a variant of the design differs";
  const auto shown = [](const JsonValue& value) {
    return value == JsonValue() ? "absent" : in_quotes(brief(value));
  };
  return fmt::format("{} is {} in the first and {} in the second", printable(edit.path),
                     shown(edit.before), shown(edit.after));
}

}  // namespace

void Merger::require_same_job(const Shard& shard) const {
  const int format = shard.scenarios.format;
  if (format != format_) {
    throw Error(
        fmt::format("{} is a shard of format {} (perksim {}) and {} is one of format {} (perksim "
                    "{}), and the formats cannot be mixed",
                    in_quotes(first_name_), format_, printable(job_.version), in_quotes(shard.name),
                    format, printable(shard.job.version)),
        fmt::format("make those of format {} again with this perksim", std::min(format, format_)));
  }
  if (shard.identity != identity_) {
    throw Error(
        fmt::format("{} and {} are shards of different jobs: {}", in_quotes(first_name_),
                    in_quotes(shard.name), first_difference(identity_, shard.identity)),
        "leave out what is left over from another job, or make the shard that differs again");
  }
  if (const auto twin = names_.find(shard.number.index); twin != names_.end()) {
    throw Error(fmt::format("shard {} of {} is given twice: as {} and as {}", shard.number.index,
                            shard.number.count, in_quotes(twin->second), in_quotes(shard.name)),
                "give each shard once");
  }
}

void Merger::add(Shard shard) {
  const bool is_first = names_.empty();
  if (!is_first) require_same_job(shard);
  const WorkShare share = share_of(shard.job, shard.number);
  if (shard.scenarios.list.size() > 0) parts_.push_back({share, shard.scenarios});
  names_.emplace(shard.number.index, shard.name);
  if (names_.begin()->first == shard.number.index) {
    shard.job.design = job_.design;
    job_ = std::move(shard.job);
  }
  if (!is_first) return;
  first_name_ = shard.name;
  identity_ = std::move(shard.identity);
  format_ = shard.scenarios.format;
  shard_count_ = shard.number.count;
  scenarios_per_point_ = shard.scenarios_per_point;
  const SavedValue identity(identity_, first_name_);
  const auto design = design_of(to_json(identity["design"].raw()));
  if (identity.has("variants")) design->variants = identity["variants"].texts();
  job_.design = design;
}

std::vector<std::size_t> Merger::missing() const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 1; index <= shard_count(); ++index) {
    if (!names_.contains(index)) indices.push_back(index);
  }
  return indices;
}

Error Merger::unusable(const std::string& name) const {
  return Error(
      fmt::format("{} holds a design or sums that this perksim cannot use", in_quotes(name)),
      fmt::format("merge with perksim {}, which wrote it", printable(job_.version)));
}

std::shared_ptr<Design> Merger::design_of(const std::string& text) const {
  Resolution resolved = resolve(read_bytes("design.json", text));
  const auto is_fatal = [](const Finding& finding) {
    // The design's `ignore` may have accepted such a reference, and it does not move any sum.
    return stops_simulation(finding) && finding.code != &codes::unknown_reference;
  };
  if (std::ranges::any_of(resolved.findings, is_fatal)) throw unusable(first_name_);
  return std::make_shared<Design>(std::move(resolved.design));
}

/// Adds up the first so many of the shards that played the point. The first of its scenarios has a
/// design unless it plays the job's own.
std::vector<ShardScenario> Merger::totals_of(std::size_t point, std::size_t most_parts) const {
  std::vector<ShardScenario> totals;
  for (const Part& part : parts_) {
    if (point % part.share.stride != part.share.first_point) continue;
    const std::size_t first = point / part.share.stride * scenarios_per_point_;
    for (std::size_t i = 0; i < scenarios_per_point_; ++i) {
      ShardScenario more = part.scenarios.read(first + i);
      if (i == totals.size()) {
        if (i == 0 && more.design.empty()) more.design = part.scenarios.design_at(first);
        totals.push_back(std::move(more));
      } else if (!add_shard_scenario(totals[i], more)) {
        throw unusable(part.scenarios.list.file_name());
      }
    }
    if (--most_parts == 0) break;
  }
  return totals;
}

Merger::Point Merger::resolve_point(std::vector<ShardScenario> totals) const {
  Point point;
  auto design = job_.design;
  for (ShardScenario& total : totals) {
    if (!total.design.empty()) design = design_of(total.design);
    Scenario& scenario = point.scenarios.emplace_back(std::move(total.scenario));
    scenario.setup.design = design;
    scenario.setup.policy = policy_named(*design, total.policy);
    const std::uint64_t runs = total.sums.runs;
    std::optional<Sums> sums =
        format_ == 1 ? to_named_series(total.format_1_sums, *design) : std::move(total.sums);
    if (!sums || !sums_fit(*design, *sums)) throw unusable(first_name_);
    sums->runs = runs;
    point.sums.push_back(std::move(*sums));
  }
  return point;
}

std::vector<std::string> Merger::uncounted_series() const {
  // With two shards, one that lacks what the other has is refused before this note is given.
  const auto counted = series_names(resolve_point(totals_of(0, 2)).sums.front());
  auto names = series_names(zero_sums(*job_.design));
  std::erase_if(names, [&](const auto& name) { return std::ranges::count(counted, name) > 0; });
  std::erase(names, series::cut_short_runs.name);  // no metric is computed from it
  return names;
}

void Merger::for_each_batch(unsigned threads, const BatchSink& sink) const {
  std::mutex mutex;
  std::map<std::size_t, std::vector<Sums>> waiting;  // by point, for the batch at hand
  resolve_in_batches(
      point_count(job_.axes), threads,
      [&](std::size_t index) {
        Point point = resolve_point(totals_of(index, parts_.size()));
        const std::scoped_lock lock(mutex);
        waiting.emplace(index, std::move(point.sums));
        return std::move(point.scenarios);
      },
      [&](std::size_t /*first*/, std::span<const Scenario> scenarios) {
        std::vector<Sums> sums;
        for (auto& point : waiting) std::ranges::move(point.second, std::back_inserter(sums));
        waiting.clear();
        sink(scenarios, sums);
      });
}

}  // namespace perksim
