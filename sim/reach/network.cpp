#include "sim/reach/network.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <tuple>

namespace perksim {

Network::Network(const Facts& facts) : gates_(facts.subject_count()) {
  constexpr Points never = std::numeric_limits<Points>::max();
  const Design& design = facts.design();
  add_nodes(2 * std::size_t{gates_}, 1);
  first_tag_ = add_nodes(design.tags.size(), never);
  first_spending_ = add_nodes(design.branches.size() + 1, never);
  after_meters_ = size();

  for (Subject subject = 0; subject < gates_; ++subject) {
    add_part(facts, root(subject), facts.requirement(subject), subject);
    links_.push_back({root(subject), subject});
  }
  for (EntryIndex entry = 0; entry < design.entry_count(); ++entry) {
    for (const TagIndex tag : design.entries[entry].tags) {
      if (facts.start(entry) > 0) {
        ++nodes_[first_tag_ + tag].given;
      } else {
        links_.push_back({entry, first_tag_ + tag});
      }
    }
    if (design.entries[entry].is_skill) add_spending(facts, entry);
  }
  link_names(facts);
  index_links();
}

NodeIndex Network::add_nodes(std::size_t count, Points need) {
  const NodeIndex first = size();
  nodes_.resize(nodes_.size() + count, {need});
  return first;
}

void Network::add_part(const Facts& facts, NodeIndex node, const Requirement& part, Subject owner) {
  nodes_[node].part = &part;
  nodes_[node].owner = owner;
  if (part.kind == Requirement::Kind::group) {
    const NodeIndex first = add_nodes(part.parts.size(), 1);
    nodes_[node].need = std::min<Points>(part.count, std::ssize(part.parts));
    nodes_[node].first_part = first;
    for (NodeIndex i = 0; i < part.parts.size(); ++i) {
      add_part(facts, first + i, part.parts[i], owner);
      links_.push_back({first + i, node});
    }
  } else if (part.kind == Requirement::Kind::broken || facts.is_impossible(part, owner)) {
    faulty_leaves_.push_back(node);
  } else if (part.kind == Requirement::Kind::external || part.count == 0) {
    nodes_[node].need = 0;
  } else if (part.kind == Requirement::Kind::tag) {
    links_.push_back({first_tag_ + part.target, node, 1, part.count});
  } else {
    name_leaves_.push_back(node);
  }
}

void Network::add_spending(const Facts& facts, EntryIndex skill) {
  const Entry& entry = facts.design().entries[skill];
  const Points worth = entry.damaged ? endless_points : facts.price(skill, entry.max_rank);
  if (worth > 0) links_.push_back({skill, spending(none), worth});
  if (worth > 0 && entry.branch != none) links_.push_back({skill, spending(entry.branch), worth});
  if (facts.min_spent(skill) == 0) return;

  const NodeIndex toll = add_nodes(1, 1);
  tolls_.push_back(toll);
  links_.push_back({spending(entry.branch), toll, 1, entry.min_spent});
  links_.push_back({toll, skill});
  ++nodes_[skill].need;
}

void Network::link_names(const Facts& facts) {
  const auto asked = [&](NodeIndex leaf) {
    return std::tuple(nodes_[leaf].part->target, nodes_[leaf].part->count, leaf);
  };
  std::ranges::sort(name_leaves_, {}, asked);
  for (auto first = name_leaves_.begin(); first != name_leaves_.end();) {
    const NameIndex name = nodes_[*first].part->target;
    const auto last = std::find_if(first, name_leaves_.end(), [&](NodeIndex leaf) {
      return nodes_[leaf].part->target != name;
    });
    const auto numbered = std::find_if(first, last, [&](NodeIndex leaf) {
      return nodes_[leaf].part->count != Requirement::top_rank;
    });
    if (first != numbered) link_top_ranks(facts, name, {first, numbered});
    if (numbered != last) link_ranks(facts, name, {numbered, last});
    first = last;
  }
}

/// A ladder with a rung for each rank that is asked. Each rung feeds the one below, so a holder
/// needs only one link, to the highest that it reaches.
void Network::link_ranks(const Facts& facts, NameIndex name, std::span<const NodeIndex> leaves) {
  const NodeIndex lowest = size();
  std::vector<Rank> rungs;
  for (const NodeIndex leaf : leaves) {
    const Rank rank = nodes_[leaf].part->count;
    if (rungs.empty() || rungs.back() != rank) {
      const NodeIndex rung = add_nodes(1, 1);
      if (rung > lowest) links_.push_back({rung, rung - 1});
      rungs.push_back(rank);
    }
    links_.push_back({size() - 1, leaf});
  }
  const auto rungs_within = [&](Rank rank) {
    return static_cast<NodeIndex>(std::ranges::upper_bound(rungs, rank) - rungs.begin());
  };
  for (const EntryIndex holder : facts.design().names[name].holders) {
    const NodeIndex at_start = rungs_within(facts.start(holder));
    const NodeIndex at_limit = rungs_within(facts.limit(holder));
    if (at_start > 0) nodes_[lowest + at_start - 1].need = 0;
    if (at_limit > at_start) links_.push_back({holder, lowest + at_limit - 1});
  }
}

void Network::link_top_ranks(const Facts& facts, NameIndex name,
                             std::span<const NodeIndex> leaves) {
  const NodeIndex top = add_nodes(1, 1);
  for (const NodeIndex leaf : leaves) links_.push_back({top, leaf});
  for (const EntryIndex holder : facts.design().names[name].holders) {
    const Rank rank = facts.rank_meeting(*nodes_[leaves.front()].part, holder);
    if (rank == 0) continue;
    if (facts.start(holder) >= rank) nodes_[top].need = 0;
    links_.push_back({holder, top});
  }
}

void Network::index_links() {
  first_link_.resize(nodes_.size() + 1);
  for (const Link& link : links_) ++first_link_[link.from + 1];
  std::partial_sum(first_link_.begin(), first_link_.end(), first_link_.begin());

  std::vector<std::uint32_t> next = first_link_;
  std::vector<Link> sorted(links_.size());
  for (const Link& link : links_) sorted[next[link.from]++] = link;
  for (NodeIndex meter = first_tag_; is_meter(meter); ++meter) {
    std::stable_sort(sorted.begin() + first_link_[meter], sorted.begin() + first_link_[meter + 1],
                     [](const Link& a, const Link& b) { return a.at < b.at; });
  }
  links_ = std::move(sorted);
}

}  // namespace perksim
