#include "sim/reach/steiner/random_tree.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

#include "sim/design/names.hpp"
#include "sim/reach/search/shortages.hpp"

namespace perksim {
namespace {

bool needs_several(const Requirement& requirement) {
  const bool counts = requirement.kind != Requirement::Kind::name;
  return (counts && requirement.count > 1) || std::ranges::any_of(requirement.parts, needs_several);
}

std::vector<EntryIndex> rivals_in(const PartialPath& path, const Obstacle& conflict) {
  if (conflict.kind == Obstacle::Kind::exclusion)
    return {EntryIndex{conflict.other}, conflict.entry};
  std::vector<EntryIndex> rivals;
  const SlotIndex slot = path.rules().entry(conflict.entry).slot;
  for (const EntryIndex entry : path.raised()) {
    if (path.rules().entry(entry).slot == slot) rivals.push_back(entry);
  }
  rivals.push_back(conflict.entry);
  return rivals;
}

SteinerTrees::Way random_way(const Relaxation& relaxation, const SteinerTrees::Fork& fork,
                             const PartialPath& path, Random& random) {
  SteinerTrees::Way chosen = fork.ways.front();
  if (fork.ways.size() == 1) return chosen;
  std::uint32_t open_ways = 0;
  for (const SteinerTrees::Way& way : fork.ways) {
    const PathStep step =
        way.first == none ? PathStep{} : relaxation.steps[relaxation.trees.forks[way.first].vertex];
    if ((step.entry == none || path.allows(step)) && random.below(++open_ways) == 0) chosen = way;
  }
  return chosen;
}

/// Returns whether the step fits.
bool add_and_note_flaws(PathStep step, PartialPath& path, TreeFlaws& flaws) {
  if (step.entry == none || step.rank <= path.planned(step.entry)) return true;
  if (const auto conflict = path.conflict_of(step.entry)) {
    const bool lacks_room = conflict->kind == Obstacle::Kind::slot;
    const SlotIndex slot = path.rules().entry(step.entry).slot;
    if (lacks_room) flaws.full_slot = slot;
    // Where a slot can get more room, its occupants need not be rivals in every path.
    if (!lacks_room || path.rules().model().enablers().relievers(slot).empty())
      flaws.rivals = rivals_in(path, *conflict);
    return false;
  }
  const PathRules& rules = path.rules();
  const bool is_demanding = rules.shortfall(path.taken(), step.entry) > 0 ||
                            (needs_several(rules.entry(step.entry).requirement) &&
                             !rules.meets_requirement(path.taken(), step.entry));
  if (is_demanding && !flaws.demanding) flaws.demanding = step;
  const bool was_late = path.totals().is_late;
  const bool fits = path.add(step);
  if (!was_late && path.totals().is_late && rules.deadline(step.entry) < rules.query().last_level)
    flaws.doubtful = step;
  return fits;
}

/// One of the `added` entries that counts toward a need of several parts which is still unmet.
std::optional<PathStep> step_toward_a_count(const PartialPath& path,
                                            std::span<const EntryIndex> added) {
  const Design& design = path.rules().design();
  std::optional<PathStep> found;
  for (const auto* need = path.unmet_need_before(nullptr); need != nullptr && !found;
       need = path.unmet_need_before(need)) {
    const Requirement& part = *path.rules().graph()[need->part].part;
    if (!needs_several(part)) continue;
    for_each_leaf(part, [&](const Requirement& leaf) {
      const bool is_tag = leaf.kind == Requirement::Kind::tag;
      if (found || (!is_tag && leaf.kind != Requirement::Kind::name)) return;
      const auto& holders = holders_of(design, leaf);
      const auto entry = std::ranges::find_if(
          added, [&](EntryIndex each) { return std::ranges::binary_search(holders, each); });
      path.rules().count_steps(std::ssize(added));
      if (entry != added.end()) found = PathStep{*entry, path.planned(*entry)};
    });
  }
  return found;
}

}  // namespace

double count_trees(const SteinerTrees& trees) {
  constexpr double most = 1e100;
  if (trees.root == none) return 1;
  std::vector<double> counts(trees.forks.size());  // 0 until known
  for (std::vector<std::uint32_t> left{trees.root}; !left.empty();) {
    const std::uint32_t fork = left.back();
    const std::size_t waiting = left.size();
    const auto count_of_next = [&](std::uint32_t next) {
      if (next != none && counts[next] == 0) left.push_back(next);
      return next == none ? 1 : counts[next];
    };
    double count = counts[fork];
    if (count == 0) {
      for (const SteinerTrees::Way& way : trees.forks[fork].ways) {
        const double first = count_of_next(way.first);
        count += first * count_of_next(way.second);
      }
    }
    if (left.size() > waiting) continue;
    counts[fork] = std::clamp(count, 1.0, most);
    left.pop_back();
  }
  return counts[trees.root];
}

TreeFlaws add_random_tree(const Relaxation& relaxation, PartialPath& path, Random& random) {
  TreeFlaws flaws;
  if (relaxation.trees.root == none) return flaws;
  const std::size_t raised = path.raised().size();
  // The most urgent fork comes first, so that the steps are taken in an order that is in time.
  // Among equals, the order is random, so that none is always the first to claim a slot.
  using Queued = std::tuple<Level, std::uint64_t, std::uint32_t>;
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> left;
  for (left.emplace(0, 0, relaxation.trees.root); !left.empty() && flaws.fits;) {
    const auto [urgency, tie_breaker, index] = left.top();
    left.pop();
    const SteinerTrees::Fork& fork = relaxation.trees.forks[index];
    flaws.fits = add_and_note_flaws(relaxation.steps[fork.vertex], path, flaws);
    const SteinerTrees::Way way = random_way(relaxation, fork, path, random);
    for (const std::uint32_t next : {way.first, way.second}) {
      if (next != none)
        left.emplace(relaxation.trees.forks[next].urgency,
                     way.second == none ? tie_breaker : random.bits(), next);
    }
  }
  if (flaws.fits) flaws.full_slot = overfilled_slot(path);
  if (flaws.fits && !flaws.doubtful)
    flaws.doubtful = step_toward_a_count(path, path.raised().subspan(raised));
  return flaws;
}

}  // namespace perksim
