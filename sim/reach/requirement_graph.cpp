#include "sim/reach/requirement_graph.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <tuple>

namespace perksim {

RequirementGraph::RequirementGraph(const OptimisticModel& model) : goal_count_(model.goal_count()) {
  constexpr Points never = std::numeric_limits<Points>::max();
  const Design& design = model.design();
  add_nodes(2 * std::size_t{goal_count_}, 1);  // the goals, then their whole requirements
  first_tag_counter_ = add_nodes(design.tags.size(), never);
  first_spending_counter_ = add_nodes(scope_count(design), never);
  end_of_counters_ = size();

  for (GoalIndex goal = 0; goal < goal_count_; ++goal) {
    add_part(model, requirement_node(goal), model.requirement(goal), goal);
    edges_.push_back({requirement_node(goal), goal});
  }
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
    for (const TagIndex tag : design.entries[entry].tags) {
      if (model.starting_rank(entry) > 0) {
        ++nodes_[first_tag_counter_ + tag].initial_count;
      } else {
        edges_.push_back({entry, first_tag_counter_ + tag});
      }
    }
    if (design.entries[entry].is_skill) add_spending(model, entry);
  }
  connect_names(model);
  index_edges();
}

NodeIndex RequirementGraph::add_nodes(std::size_t count, Points threshold) {
  const NodeIndex first = size();
  nodes_.resize(nodes_.size() + count, {threshold});
  return first;
}

void RequirementGraph::add_part(const OptimisticModel& model, NodeIndex node,
                                const Requirement& part, GoalIndex owner) {
  nodes_[node].part = &part;
  nodes_[node].owner = owner;
  if (part.kind == Requirement::Kind::group) {
    const NodeIndex first = add_nodes(part.parts.size(), 1);
    nodes_[node].threshold = std::min<Points>(part.count, std::ssize(part.parts));
    nodes_[node].first_part = first;
    for (NodeIndex i = 0; i < part.parts.size(); ++i) {
      add_part(model, first + i, part.parts[i], owner);
      edges_.push_back({first + i, node});
    }
  } else if (part.kind == Requirement::Kind::broken || model.is_impossible(part, owner)) {
    invalid_leaves_.push_back(node);
  } else if (part.kind == Requirement::Kind::external || part.count == 0) {
    nodes_[node].threshold = 0;
  } else if (part.kind == Requirement::Kind::tag) {
    edges_.push_back({first_tag_counter_ + part.target, node, 1, part.count});
  } else {
    name_leaves_.push_back(node);
  }
}

void RequirementGraph::add_spending(const OptimisticModel& model, EntryIndex skill) {
  const Entry& entry = model.design().entries[skill];
  const Points capacity = entry.damaged ? unlimited_points : model.price(skill, entry.max_rank);
  if (capacity > 0) {
    for_each_scope(entry, [&](ScopeIndex scope) {
      edges_.push_back({skill, spending_counter(scope), capacity});
    });
  }
  if (model.min_spent(skill) == 0) return;

  const NodeIndex node = add_nodes(1, 1);
  min_spent_nodes_.push_back(node);
  edges_.push_back({spending_counter(scope_of(entry)), node, 1, entry.min_spent});
  edges_.push_back({node, skill});
  ++nodes_[skill].threshold;
}

void RequirementGraph::connect_names(const OptimisticModel& model) {
  const auto asked = [&](NodeIndex leaf) {
    return std::tuple(nodes_[leaf].part->target, nodes_[leaf].part->count, leaf);
  };
  std::ranges::sort(name_leaves_, {}, asked);
  for (auto first = name_leaves_.begin(); first != name_leaves_.end();) {
    const NameIndex name = nodes_[*first].part->name();
    const auto last = std::find_if(first, name_leaves_.end(), [&](NodeIndex leaf) {
      return nodes_[leaf].part->name() != name;
    });
    const auto numbered = std::find_if(first, last, [&](NodeIndex leaf) {
      return nodes_[leaf].part->count != Requirement::top_rank;
    });
    if (first != numbered) connect_top_ranks(model, name, {first, numbered});
    if (numbered != last) connect_ranks(model, name, {numbered, last});
    first = last;
  }
}

/// Adds a rank node for each rank that is asked of the name. Each has an edge to the next lower
/// one, so a holder needs only one edge, to the highest rank that it can reach.
void RequirementGraph::connect_ranks(const OptimisticModel& model, NameIndex name,
                                     std::span<const NodeIndex> leaves) {
  const NodeIndex lowest = size();
  std::vector<Rank> ranks;
  for (const NodeIndex leaf : leaves) {
    const Rank rank = nodes_[leaf].part->count;
    if (ranks.empty() || ranks.back() != rank) {
      const NodeIndex rank_node = add_nodes(1, 1);
      if (rank_node > lowest) edges_.push_back({rank_node, rank_node - 1});
      ranks.push_back(rank);
    }
    edges_.push_back({size() - 1, leaf});
  }
  const auto ranks_up_to = [&](Rank rank) {
    return static_cast<NodeIndex>(std::ranges::upper_bound(ranks, rank) - ranks.begin());
  };
  for (const EntryIndex holder : model.design().names[name].holders) {
    const NodeIndex at_start = ranks_up_to(model.starting_rank(holder));
    const NodeIndex at_limit = ranks_up_to(model.max_rank(holder));
    if (at_start > 0) nodes_[lowest + at_start - 1].threshold = 0;
    if (at_limit > at_start) edges_.push_back({holder, lowest + at_limit - 1});
  }
}

void RequirementGraph::connect_top_ranks(const OptimisticModel& model, NameIndex name,
                                         std::span<const NodeIndex> leaves) {
  const NodeIndex top = add_nodes(1, 1);
  for (const NodeIndex leaf : leaves) edges_.push_back({top, leaf});
  for (const EntryIndex holder : model.design().names[name].holders) {
    const Rank rank = model.required_rank(*nodes_[leaves.front()].part, holder);
    if (rank == 0) continue;
    if (model.starting_rank(holder) >= rank) nodes_[top].threshold = 0;
    edges_.push_back({holder, top});
  }
}

/// Groups the edges by their origin with a counting sort.
void RequirementGraph::index_edges() {
  first_edge_.resize(nodes_.size() + 1);
  for (const Edge& edge : edges_) ++first_edge_[edge.from + 1];
  std::partial_sum(first_edge_.begin(), first_edge_.end(), first_edge_.begin());

  std::vector<std::uint32_t> next = first_edge_;
  std::vector<Edge> sorted(edges_.size());
  for (const Edge& edge : edges_) sorted[next[edge.from]++] = edge;
  for (NodeIndex counter = first_tag_counter_; is_counter(counter); ++counter) {
    std::stable_sort(sorted.begin() + first_edge_[counter],
                     sorted.begin() + first_edge_[counter + 1],
                     [](const Edge& a, const Edge& b) { return a.from_count < b.from_count; });
  }
  edges_ = std::move(sorted);
}

}  // namespace perksim
