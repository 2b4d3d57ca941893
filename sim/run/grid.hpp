#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/read/draft.hpp"
#include "sim/run/axis.hpp"
#include "sim/run/report.hpp"

// Plays a design at every point of a grid of settings, for `sweep`, `tune` and `merge`. Points are
// resolved and played in batches, so that memory does not grow with their number.

namespace perksim {

/// One scenario beyond those that a grid's names and policies combine to.
struct AddedScenario {
  std::optional<std::string> variant;
  std::string id;
  std::string policy;

  bool operator==(const AddedScenario&) const = default;
};

/// A design with some of its rules varied. Every point has the same list of scenarios, and a grid
/// without axes has one point.
struct Grid {
  Draft draft;
  std::vector<Override> overrides;  ///< applied before a point's own values
  std::vector<Axis> axes;
  std::vector<std::optional<std::string>> variants{std::nullopt};
  std::vector<std::string> scenarios;  ///< as `expand_scenarios` takes them, like the policies
  std::vector<std::string> policies;
  /// For a variant, the policies to play in place of `policies`.
  std::map<std::optional<std::string>, std::vector<std::string>> variant_policies;
  std::vector<AddedScenario> added_scenarios;
};

/// Thrown for a point whose values give the design errors that stop a simulation.
struct InvalidPoint {
  std::vector<Override> values;
  std::vector<Finding> findings;
};

/// Throws an Error for a value that does not fit its rule, or a InvalidPoint.
std::vector<Scenario> scenarios_at(const Grid& grid, std::size_t point);
/// Throws for the first point that cannot be played, before any time is spent on the others.
void check_points(const Grid& grid, unsigned threads);

/// The part of a grid's work that one process does: some runs of every `stride`-th point.
struct WorkShare {
  RunRange runs;
  std::size_t first_point = 0;
  std::size_t stride = 1;

  /// How many of a grid's points it plays.
  std::size_t points_among(std::size_t points) const {
    return first_point < points ? (points - first_point - 1) / stride + 1 : 0;
  }
};

/// Takes the scenarios of some whole points, in order, and one Sums for each.
using BatchSink = std::function<void(std::span<const Scenario>, std::span<const Sums>)>;

/// Plays the share's points, and hands them to the sink in order.
void play_grid(const Grid& grid, const WorkShare& share, const Workers& workers,
               const BatchSink& sink);

/// Resolves the points below `points` in parallel, as many at a time as fit a few megabytes.
/// `use_batch` gets the first point of each batch and all its scenarios, in order.
void resolve_in_batches(
    std::size_t points, unsigned threads,
    const std::function<std::vector<Scenario>(std::size_t)>& resolve_point,
    const std::function<void(std::size_t, std::span<const Scenario>)>& use_batch);
/// Workers for one stage of a longer job, whose progress continues from `runs_done`. Both arguments
/// must outlive them.
Workers workers_counting_from(const std::uint64_t& runs_done, const Workers& workers);

/// Such as `pity.step=2, offer_size=3`.
std::string point_name(std::span<const Override> values);
/// A value of --vary as a report holds it: what it means as JSON, or else as text.
JsonValue point_value(const std::string& text);

}  // namespace perksim
