#include "sim/players/build_advice.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <queue>
#include <set>
#include <utility>

#include "sim/players/build_plan.hpp"

namespace perksim {
namespace {

/// Finds the ranks that help toward the goal. It runs Dijkstra's algorithm down from the goal,
/// through the vertices that are still possible. The distance is the detour: how many more picks an
/// option is estimated to cost than the cheapest ones of its group.
class HelpfulRankSearch {
 public:
  HelpfulRankSearch(const BuildSection& section, const RemainingGraph& graph,
                    const PartialPath& path)
      : section_(section), graph_(graph), path_(path), detours_(graph.size(), -1) {
    const std::vector<bool> is_possible = graph.possible_vertices();
    estimates_ =
        graph.costs(RemainingGraph::Parts::added, [&](std::uint32_t vertex, PathCost before) {
          return is_possible[vertex] ? before + graph.unplanned_price(vertex) : PathCost::never();
        });
    if (!section.has_skills) return;
    by_points_alone_ =
        graph.costs(RemainingGraph::Parts::added, [&](std::uint32_t vertex, PathCost before) {
          const bool can_be_bought =
              is_possible[vertex] && path.rules().entry(graph[vertex].step.entry).is_skill;
          return can_be_bought ? before + graph.unplanned_price(vertex) : PathCost::never();
        });
  }

  /// `doubtful` gets the helpful entries that the goal could do without and that might not fit.
  BuildAdvice run(std::vector<EntryIndex>& doubtful) {
    for (queue_.emplace(0, graph_.required().front()); !queue_.empty();) {
      const auto [detour, vertex] = queue_.top();
      queue_.pop();
      if (detours_[vertex] < 0) visit(vertex, detour);
    }
    BuildAdvice advice;
    std::map<EntryIndex, std::size_t> positions;
    for (const std::uint32_t vertex : steps_) {
      const PathStep step = graph_[vertex].step;
      if (section_.entries[step.entry].role == BuildSection::Role::plain_member) continue;
      const auto [position, is_new] = positions.try_emplace(step.entry, advice.helpful.size());
      if (is_new) advice.helpful.push_back({step, detours_[vertex]});
      Rank& rank = advice.helpful[position->second].step.rank;
      rank = std::max(rank, step.rank);
      if (!is_new) continue;
      const bool is_skill = path_.rules().entry(step.entry).is_skill;
      const bool may_not_fit =
          section_.entries[step.entry].may_conflict || (is_skill && !section_.is_large);
      if (may_not_fit && path_.planned(step.entry) == 0) doubtful.push_back(step.entry);
      if (!is_skill && section_.has_skills) add_backups(step.entry, detours_[vertex], advice);
    }
    return advice;
  }

 private:
  using Visit = std::pair<std::int64_t, std::uint32_t>;

  /// The possible parts of a vertex, cheapest first.
  std::vector<std::uint32_t> open_parts(std::uint32_t vertex,
                                        const std::vector<PathCost>& costs) const {
    std::vector<std::uint32_t> parts = graph_[vertex].parts;
    std::erase_if(parts, [&](std::uint32_t part) { return !costs[part].is_possible(); });
    std::ranges::stable_sort(parts, {}, [&](std::uint32_t part) { return costs[part]; });
    return parts;
  }

  void visit(std::uint32_t vertex, std::int64_t detour) {
    detours_[vertex] = detour;
    if (graph_[vertex].has_step() && estimates_[vertex].is_possible()) steps_.push_back(vertex);
    const std::vector<std::uint32_t> parts = open_parts(vertex, estimates_);
    if (parts.empty()) return;
    const std::size_t needed = std::min<std::size_t>(graph_[vertex].needed, parts.size());
    const std::int64_t usual = estimates_[parts[needed - 1]].picks;
    for (const std::uint32_t part : parts) {
      const std::int64_t extra = std::max<std::int64_t>(0, estimates_[part].picks - usual);
      queue_.emplace(std::min(PathCost::unlimited, detour + extra), part);
    }
  }

  /// Follows the cheapest parts of a card's requirement. If points alone can meet it, it takes that
  /// way, since no other card has to come first then. Otherwise it goes as far as the next card.
  void add_backups(EntryIndex card, std::int64_t detour, BuildAdvice& advice) const {
    const std::uint32_t requirement = graph_.vertex_of_requirement(card);
    const bool can_be_bought = by_points_alone_[requirement].is_possible();
    std::set<std::uint32_t> seen;
    for (std::vector<std::uint32_t> left{requirement}; !left.empty();) {
      const std::uint32_t vertex = left.back();
      left.pop_back();
      const PathStep step = graph_[vertex].step;
      if (!seen.insert(vertex).second) continue;
      if (step.entry != none) {
        if (!path_.rules().entry(step.entry).is_skill) continue;
        advice.backups.push_back({step, card, detour});
      }
      const auto parts = open_parts(vertex, can_be_bought ? by_points_alone_ : estimates_);
      left.insert(left.end(), parts.begin(), parts.begin() + graph_[vertex].needed);
    }
  }

  const BuildSection& section_;
  const RemainingGraph& graph_;
  const PartialPath& path_;
  std::vector<PathCost> estimates_;
  std::vector<PathCost> by_points_alone_;
  std::vector<std::int64_t> detours_;  ///< by vertex; negative until it is visited
  std::vector<std::uint32_t> steps_;   ///< the visited vertices that have one, lowest detour first
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> queue_;
};

/// What an entry replaces can have had all its useful ranks before.
void add_with_what_it_replaces(const Design& design, const BuildSection& section, EntryIndex entry,
                               Situation& situation) {
  add_rank(situation, {entry, 1});
  std::set<EntryIndex> seen{entry};
  for (std::vector<EntryIndex> left = design.entries[entry].replaces; !left.empty();) {
    const EntryIndex index = left.back();
    left.pop_back();
    if (!seen.insert(index).second) continue;
    const Entry& old = design.entries[index];
    add_rank(situation, {index, std::min(old.max_rank, section.entries[index].max_useful_rank)});
    left.insert(left.end(), old.replaces.begin(), old.replaces.end());
  }
}

}  // namespace

void add_rank(Situation& situation, PathStep step) {
  const auto at = std::ranges::lower_bound(situation.owned, step.entry, {}, &PathStep::entry);
  if (at != situation.owned.end() && at->entry == step.entry) {
    at->rank = step.rank;
  } else {
    situation.owned.insert(at, step);
  }
}

/// An option can look possible by itself and yet conflict with another part of the build, or cost
/// too many points. So this searches with a few such options taken, and stops counting as helpful
/// those that fail and whatever leads only to them.
BuildAdvice make_advice(PathFinder& finder, const BuildSection& section, Situation situation) {
  constexpr std::size_t most_checks = 8;
  BuildAdvice advice;
  std::vector<EntryIndex> doubtful;
  const auto look_ahead = [&] {
    finder.start_from(situation);
    finder.look_ahead(section.query(), [&](const RemainingGraph& graph, const PartialPath& path) {
      advice = HelpfulRankSearch(section, graph, path).run(doubtful);
    });
  };
  look_ahead();
  PathQuery any_path = section.query();
  any_path.aim = Aim::any;
  const std::int64_t max_steps = steps_during_a_run(section) / most_checks;
  if (doubtful.empty() || !finder.find(any_path, max_steps).exists()) return advice;

  doubtful.resize(std::min(doubtful.size(), most_checks));
  std::erase_if(doubtful, [&](EntryIndex entry) {
    Situation after = situation;
    add_with_what_it_replaces(finder.bounds().model().design(), section, entry, after);
    finder.start_from(after);
    return !finder.find(any_path, max_steps).is_impossible();
  });
  if (doubtful.empty()) return advice;
  situation.banished.insert(situation.banished.end(), doubtful.begin(), doubtful.end());
  look_ahead();
  return advice;
}

}  // namespace perksim
