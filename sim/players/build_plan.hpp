#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "sim/players/build_section.hpp"
#include "sim/reach/finder/path_finder.hpp"

namespace perksim {

/// The steps for a search in the course of a run. They are far fewer than for the first plan, which
/// all runs share, and are enough for about five goals in a web.
std::int64_t steps_during_a_run(const BuildSection& section);

/// What the path search says about one section of a build in one situation. Wherever a function
/// takes the finder, that must have started from this situation.
class BuildPlans {
 public:
  struct Plan {
    std::vector<PathStep> steps;
    bool is_proved = true;
  };

  BuildPlans(PathFinder& finder, const BuildSection& section, std::int64_t max_steps);

  /// A cheapest path to all of the section.
  const Path& path() const { return whole_.path; }
  bool is_complete() const { return path().exists(); }
  /// Whether `draw` would always return `path()`.
  bool has_one_plan() const {
    return is_complete() ? whole_.ties.empty() && !has_order_to_draw_ : items_.empty();
  }

  /// One of the cheapest paths. If the section cannot be completed, it leads to as many of its
  /// items as fit, cheapest first, so that what a run ends without is the real obstacle.
  Plan draw(PathFinder& finder, Random& random) const;

  std::size_t bytes() const;

 private:
  using Items = std::vector<NodeIndex>;

  /// Those of the build's items that are not `kept`.
  Items all_but(const Items& kept) const;
  const CheapestPaths& paths_without(PathFinder& finder, const Items& waived, Aim aim) const;

  const BuildSection& section_;
  std::int64_t steps_for_each_part_;
  CheapestPaths whole_;
  bool has_order_to_draw_ = false;
  /// If there is no whole path: the items that have one by themselves, cheapest first.
  std::vector<std::pair<PathCost, NodeIndex>> items_;
  mutable std::map<std::pair<Aim, Items>, CheapestPaths> partial_;  ///< a cache, by waived items
};

}  // namespace perksim
