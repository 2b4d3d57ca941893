#include "sim/reach/steiner/remaining_graph.hpp"

#include <algorithm>
#include <queue>
#include <utility>

namespace perksim {

/// Works outward from the goal as Dijkstra's algorithm does, so it can leave out an entry that is
/// too far both from the start and from the goal. If the steps run out, the requirements that it
/// has not come to count as met.
RemainingGraph::RemainingGraph(const PartialPath& path, const Inventory& owned,
                               std::function<bool(PathStep)> is_useful)
    : path_(path),
      rules_(path.rules()),
      owned_(owned),
      vertices_{{0}, {1}},
      is_useful_(std::move(is_useful)) {
  const PathQuery& query = rules_.query();
  required_.push_back(rules_.model().is_build(query.goal)
                          ? add_part(rules_.graph().requirement_node(query.goal))
                          : add_step({EntryIndex{query.goal}, query.rank}));
  if (query.extra_part != none) required_.push_back(add_part(query.extra_part));
  for (const EntryIndex entry : path.raised())
    required_.push_back(add_step({entry, path.planned(entry)}));
  while (!queue_.empty() && !rules_.is_out_of_steps()) {
    rules_.count_steps(48);
    const auto [points, arrival, entry] = queue_.top();
    queue_.pop();
    points_after_ = points;
    const std::uint32_t requirement = add_part(rules_.graph().requirement_node(entry));
    requirements_[entry] = requirement;
  }
  connect();
}

std::uint32_t RemainingGraph::vertex_of_need(NodeIndex part) const {
  const auto found = watched_parts_.find(part);
  return found == watched_parts_.end() ? met : found->second;
}

std::uint32_t RemainingGraph::vertex_of_requirement(EntryIndex entry) const {
  const auto found = requirements_.find(entry);
  return found == requirements_.end() ? met : found->second;
}

std::uint32_t RemainingGraph::add_part(NodeIndex part) {
  if (rules_.meets(owned_, part)) return met;
  const bool is_watched = path_.is_watched(part);
  if (is_watched && watched_parts_.contains(part)) return watched_parts_[part];
  const std::uint32_t vertex =
      rules_.graph()[part].first_part != none ? add_group(part) : add_leaf(part);
  if (is_watched) watched_parts_[part] = vertex;
  return vertex;
}

std::uint32_t RemainingGraph::add_group(NodeIndex part) {
  std::vector<std::uint32_t> parts;
  for (const NodeIndex option : rules_.bounds().options(part)) parts.push_back(add_part(option));
  const RequirementGraph::Node& group = rules_.graph()[part];
  return add_vertex(static_cast<std::int32_t>(group.threshold), std::move(parts),
                    !group.part->is_any_of());
}

std::uint32_t RemainingGraph::add_leaf(NodeIndex part) {
  const Requirement& leaf = *rules_.graph()[part].part;
  const auto holders = rules_.bounds().options(part);
  const auto step_of = [&](std::uint32_t holder) {
    const Rank rank = rules_.rank_for(leaf, EntryIndex{holder});
    return rank == 0 ? impossible : add_step({EntryIndex{holder}, rank});
  };
  const std::int32_t needed = leaf.kind == Requirement::Kind::tag ? leaf.count : 1;
  if (holders.size() == 1 && needed == 1) return step_of(holders.front());

  const auto [shared, is_new] = shared_leaves_.try_emplace({leaf.kind, leaf.target, leaf.count});
  if (is_new) {
    std::vector<std::uint32_t> parts;
    for (const std::uint32_t holder : holders) parts.push_back(step_of(holder));
    shared->second = add_vertex(needed, std::move(parts), false);
  }
  return shared->second;
}

std::uint32_t RemainingGraph::add_step(PathStep step) {
  if (step.rank <= owned_.rank(step.entry)) return met;
  rules_.count_steps(2);
  const auto [found, is_new] = steps_.try_emplace(key_of(step), impossible);
  if (!is_new || !path_.allows(step, points_after_)) return found->second;
  if (is_useful_ && !is_useful_(step)) return impossible;
  found->second = size();
  vertices_.push_back({.step = step, .from = owned_.rank(step.entry)});
  if (requirements_.try_emplace(step.entry).second) {
    const Rank owned = owned_.rank(step.entry);
    const bool is_first = owned == path_.base().rank(step.entry);
    queue_.emplace(
        points_after_ + (is_first ? rules_.price(step.entry, owned, owned + 1).points : 0), size(),
        step.entry);
  }
  return found->second;
}

std::uint32_t RemainingGraph::add_vertex(std::int32_t needed, std::vector<std::uint32_t> parts,
                                         bool is_all_of) {
  needed -= static_cast<std::int32_t>(std::erase(parts, met));
  std::erase(parts, impossible);
  if (needed == 1 && parts.size() == 1) return parts.front();
  vertices_.push_back({.needed = needed, .parts = std::move(parts), .is_all_of = is_all_of});
  return size() - 1;
}

void RemainingGraph::connect() {
  std::vector<std::uint32_t> steps;
  for (std::uint32_t vertex = 0; vertex < size(); ++vertex) {
    if (vertices_[vertex].has_step()) steps.push_back(vertex);
  }
  std::ranges::sort(steps, {}, [&](std::uint32_t vertex) {
    return std::pair(vertices_[vertex].step.entry, vertices_[vertex].step.rank);
  });
  std::uint32_t previous = met;
  for (const std::uint32_t index : steps) {
    Vertex& vertex = vertices_[index];
    const bool follows = vertices_[previous].step.entry == vertex.step.entry;
    if (follows) vertex.from = vertices_[previous].step.rank;
    vertex.parts = {follows ? previous : requirements_[vertex.step.entry]};
    previous = index;
  }
  for (std::uint32_t vertex = 0; vertex < size(); ++vertex) {
    for (const std::uint32_t part : vertices_[vertex].parts)
      vertices_[part].users.push_back(vertex);
  }
}

PathCost RemainingGraph::unplanned_price(std::uint32_t vertex) const {
  const Vertex& found = vertices_[vertex];
  if (!found.has_step()) return {};
  const EntryIndex entry = found.step.entry;
  return rules_.price(entry, std::max(found.from, path_.planned(entry)), found.step.rank);
}

std::vector<PathCost> RemainingGraph::costs(Parts counted, const StepCost& step_cost) const {
  using Queued = std::pair<PathCost, std::uint32_t>;
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> queue;
  std::vector<PathCost> costs(size(), PathCost::never());
  std::vector<PathCost> sums(size());
  std::vector<std::int32_t> settled_parts(size());
  for (queue.emplace(PathCost{}, met); !queue.empty();) {
    const auto [cost, vertex] = queue.top();
    queue.pop();
    costs[vertex] = cost;
    for (const std::uint32_t user : vertices_[vertex].users) {
      sums[user] = counted == Parts::added ? sums[user] + cost : cost;
      if (++settled_parts[user] != vertices_[user].needed) continue;
      const PathCost own = vertices_[user].has_step() ? step_cost(user, sums[user]) : sums[user];
      if (own.is_possible()) queue.emplace(own, user);
    }
  }
  rules_.count_steps(10 * std::int64_t{size()});
  return costs;
}

/// Finds the fewest points that any chain to a vertex takes, and then the earliest level for what
/// follows it.
std::vector<bool> RemainingGraph::possible_vertices() const {
  const auto own_points = [&](const Vertex& vertex) {
    return rules_.price(vertex.step.entry, vertex.from, vertex.step.rank).points;
  };
  const std::vector<PathCost> points =
      costs(Parts::most_expensive, [&](std::uint32_t index, PathCost before) {
        const Vertex& vertex = vertices_[index];
        const Points total =
            std::max(before.points, rules_.shortfall(path_.base(), vertex.step.entry)) +
            own_points(vertex);
        return total <= path_.limit().points ? PathCost{0, total} : PathCost::never();
      });
  const auto level_of = [&](std::uint32_t index, PathCost before) {
    if (!points[index].is_possible()) return PathCost::never();
    const Vertex& vertex = vertices_[index];
    RunClock clock = path_.base_clock();
    clock.level = std::max(clock.level, static_cast<Level>(before.points));
    clock.spent += points[index].points - own_points(vertex);
    const bool is_in_time = rules_.advance(clock, vertex.step.entry, vertex.from, vertex.step.rank);
    const Level next = rules_.query().pace == Pace::prompt ? rules_.next_level(clock) : clock.level;
    return is_in_time ? PathCost{0, next} : PathCost::never();
  };
  std::vector<bool> is_possible;
  for (const PathCost& cost : rules_.is_timed() ? costs(Parts::most_expensive, level_of) : points)
    is_possible.push_back(cost.is_possible());
  return is_possible;
}

}  // namespace perksim
