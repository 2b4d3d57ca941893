#include "sim/saved/merge.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/lint.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/saved/edits.hpp"
#include "sim/saved/saved_file.hpp"

namespace perksim {
namespace {

Error unusable_shard(const Shard& shard) {
  return Error(
      fmt::format("{} holds a design or sums that this perksim cannot use", in_quotes(shard.name)),
      fmt::format("merge with perksim {}, which wrote it", printable(shard.job.version)));
}

std::shared_ptr<Design> design_in_shard(const std::string& text, const Shard& shard) {
  Resolution resolved = resolve(read_bytes("design.json", text));
  const auto is_fatal = [](const Finding& finding) {
    // The design's `ignore` may have accepted such a reference, and it does not move any sum.
    return stops_simulation(finding) && finding.code != &codes::unknown_reference;
  };
  if (std::ranges::any_of(resolved.findings, is_fatal)) throw unusable_shard(shard);
  return std::make_shared<Design>(std::move(resolved.design));
}

/// Returns false if the two do not hold the same series at the same lengths.
bool add_shard_scenario(ShardScenario& total, const ShardScenario& more) {
  if (!total.sums.has_shape_of(more.sums) || !total.format_1_sums.add(more.format_1_sums))
    return false;
  total.sums.add(more.sums);
  return true;
}

std::string first_difference(const Shard& shard, const Shard& other) {
  const auto edits = edits_between(shard.identity, other.identity, "");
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
  if (shard.format != first_->format) {
    throw Error(
        fmt::format("{} is a shard of format {} and {} is one of format {}, and the formats cannot "
                    "be mixed",
                    in_quotes(first_->name), first_->format, in_quotes(shard.name), shard.format),
        fmt::format("make those of format {} again with this perksim",
                    std::min(shard.format, first_->format)));
  }
  if (shard.identity != first_->identity) {
    throw Error(
        fmt::format("{} and {} are shards of different jobs: {}", in_quotes(first_->name),
                    in_quotes(shard.name), first_difference(*first_, shard)),
        "leave out what is left over from another job, or make the shard that differs again");
  }
  if (const auto twin = names_.find(shard.number.index); twin != names_.end()) {
    throw Error(fmt::format("shard {} of {} is given twice: as {} and as {}", shard.number.index,
                            shard.number.count, in_quotes(twin->second), in_quotes(shard.name)),
                "give each shard once");
  }
}

void Merger::add(Shard shard) {
  auto scenarios = std::exchange(shard.scenarios, {});
  if (first_) {
    require_same_job(shard);
  } else {
    const SavedValue identity(shard.identity, shard.name);
    const auto design = design_in_shard(to_json(identity["design"].raw()), shard);
    if (identity.has("variants")) design->variants = identity["variants"].texts();
    job_.design = design;
    totals_.resize(point_count(shard.job.axes) * shard.scenarios_per_point);
    first_ = shard;
  }
  names_.emplace(shard.number.index, shard.name);
  if (names_.begin()->first == shard.number.index) {
    shard.job.design = job_.design;
    job_ = shard.job;
  }
  const WorkShare share = share_of(shard.job, shard.number);
  const std::size_t width = shard.scenarios_per_point;
  for (std::size_t i = 0; i < scenarios.size(); ++i) {
    ShardScenario& total =
        totals_[(share.first_point + i / width * share.stride) * width + i % width];
    if (total.sums.runs == 0) {
      total = std::move(scenarios[i]);
    } else if (!add_shard_scenario(total, scenarios[i])) {
      throw unusable_shard(shard);
    }
  }
}

std::vector<std::size_t> Merger::missing() const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 1; index <= shard_count(); ++index) {
    if (!names_.contains(index)) indices.push_back(index);
  }
  return indices;
}

std::vector<Scenario> Merger::scenarios_of(std::size_t point) const {
  const std::size_t width = first_->scenarios_per_point;
  std::vector<Scenario> scenarios;
  std::shared_ptr<const std::string> text;
  auto design = job_.design;
  for (const auto& saved_scenario : std::span(totals_).subspan(point * width, width)) {
    if (saved_scenario.design != text) {
      text = saved_scenario.design;
      design = text ? design_in_shard(*text, *first_) : job_.design;
    }

    Scenario& scenario = scenarios.emplace_back(saved_scenario.scenario);
    scenario.setup.design = design;
    scenario.setup.policy = policy_named(*design, saved_scenario.policy);
  }
  return scenarios;
}

Sums Merger::sums_of(const ShardScenario& saved_scenario, const Design& design) const {
  std::optional<Sums> sums = first_->format == 1
                                 ? to_named_series(saved_scenario.format_1_sums, design)
                                 : saved_scenario.sums;
  if (!sums || !sums_fit(design, *sums)) throw unusable_shard(*first_);
  sums->runs = saved_scenario.sums.runs;
  return std::move(*sums);
}

std::vector<std::string> Merger::uncounted_series() const {
  const auto counted = series_names(sums_of(totals_.front(), scenarios_of(0).front().design()));
  auto names = series_names(zero_sums(*job_.design));
  std::erase_if(names, [&](const auto& name) { return std::ranges::count(counted, name) > 0; });
  std::erase(names, series::cut_short_runs.name);  // no metric is computed from it
  return names;
}

void Merger::for_each_batch(unsigned threads, const BatchSink& sink) const {
  const std::size_t width = first_->scenarios_per_point;
  resolve_in_batches(
      point_count(job_.axes), threads, [&](std::size_t point) { return scenarios_of(point); },
      [&](std::size_t first_point, std::span<const Scenario> scenarios) {
        std::vector<Sums> sums;
        for (std::size_t i = 0; i < scenarios.size(); ++i) {
          sums.push_back(sums_of(totals_[first_point * width + i], scenarios[i].design()));
        }
        sink(scenarios, sums);
      });
}

}  // namespace perksim
