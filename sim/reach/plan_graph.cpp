#include "sim/reach/plan_graph.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "sim/design/schedule.hpp"
#include "sim/rules/offer_schedule.hpp"

namespace perksim {
namespace {

/// Adds the goal, then the requirement of each member in turn, so a long chain needs no recursion.
class PlanGraphBuilder {
 public:
  explicit PlanGraphBuilder(PlanGraph& graph) : graph_(graph), design_(*graph.design) {}

  void build(const Requirement& goal) {
    graph_.goal = add(goal);
    for (MemberIndex member = 0; member < graph_.member_count(); ++member) {
      const Entry& entry = graph_.entry(member);
      const NodeIndex requirement = add(entry.requirement);
      graph_.nodes[requirement].opens = member;
      graph_.members[member].requirement = requirement;
      if (entry.min_spent > 0) add_fillers(purse_of(entry));
      (entry.is_skill ? graph_.has_skills : graph_.has_upgrades) = true;
    }
  }

 private:
  NodeIndex add(const Requirement& requirement) {
    using Kind = Requirement::Kind;
    if (requirement.kind == Kind::external) return add_group(0, {});
    if (requirement.kind == Kind::broken) return add_group(1, {});
    if (requirement.kind == Kind::group) {
      std::vector<NodeIndex> parts;
      for (const Requirement& part : requirement.parts) parts.push_back(add(part));
      return add_group(requirement.count, std::move(parts));
    }
    const auto [leaf, is_new] =
        leaves_.try_emplace({requirement.kind, requirement.target, requirement.count});
    if (is_new) {
      leaf->second = requirement.kind == Kind::tag ? add_tag(requirement) : add_name(requirement);
    }
    return leaf->second;
  }

  NodeIndex add_tag(const Requirement& leaf) {
    std::vector<NodeIndex> parts;
    for (const EntryIndex holder : design_.tags[leaf.target].holders) {
      parts.push_back(add_rank(holder, 1));
    }
    const NodeIndex node = add_group(leaf.count, std::move(parts));
    graph_.nodes[node].is_tag = true;
    return node;
  }

  NodeIndex add_name(const Requirement& leaf) {
    std::vector<NodeIndex> parts;
    for (const EntryIndex holder : design_.names[leaf.target].holders) {
      const Rank rank = design_.rank_asked(leaf, holder);
      if (rank != no_limit) parts.push_back(add_rank(holder, rank));
    }
    return parts.size() == 1 ? parts[0] : add_group(1, std::move(parts));
  }

  NodeIndex add_group(std::int32_t count, std::vector<NodeIndex> parts) {
    const auto node = static_cast<NodeIndex>(graph_.nodes.size());
    for (const NodeIndex part : parts) graph_.nodes[part].parents.push_back(node);
    graph_.nodes.push_back({.count = count, .parts = std::move(parts)});
    return node;
  }

  NodeIndex add_rank(EntryIndex entry, Rank rank) {
    const auto node = static_cast<NodeIndex>(graph_.nodes.size());
    const MemberIndex member = add_member(entry, rank);
    graph_.members[member].rank_nodes.push_back(node);
    graph_.nodes.push_back({.member = member, .count = rank});
    return node;
  }

  MemberIndex add_member(EntryIndex entry, Rank useful) {
    MemberIndex& member = graph_.member_of[entry];
    if (member == none) {
      member = graph_.member_count();
      graph_.members.push_back({.entry = entry});
    }
    graph_.members[member].most_useful = std::max(graph_.members[member].most_useful, useful);
    return member;
  }

  void add_fillers(PurseIndex purse) {
    if (!graph_.fillers[purse].empty()) return;
    if (skills_by_purse_.empty()) sort_skills_by_purse();
    for (const EntryIndex skill : skills_by_purse_[purse]) {
      graph_.fillers[purse].push_back(add_member(skill, design_.entries[skill].max_rank));
    }
  }

  void sort_skills_by_purse() {
    skills_by_purse_.resize(graph_.fillers.size());
    for (EntryIndex skill = design_.upgrade_count; skill < design_.entry_count(); ++skill) {
      skills_by_purse_[0].push_back(skill);
      const PurseIndex purse = purse_of(design_.entries[skill]);
      if (purse != 0) skills_by_purse_[purse].push_back(skill);
    }
  }

  PlanGraph& graph_;
  const Design& design_;
  std::map<std::tuple<Requirement::Kind, std::uint32_t, std::int32_t>, NodeIndex> leaves_;
  std::vector<std::vector<EntryIndex>> skills_by_purse_;
};

/// The last level at which each source offers a hand, and at which it offers each rarity.
class LastOffers {
 public:
  LastOffers(const Design& design, Tricks tricks)
      : tricks_(tricks),
        hands_(design.sources.size()),
        rarities_(design.sources.size(), std::vector<Level>(design.rarities.size())) {
    const OfferSchedule schedule(design, tricks);
    for (Level level = 1; level <= design.levels; ++level) {
      for (const OfferRules& offer_rules : schedule.at(level)) {
        hands_[offer_rules.source] = level;
        for (RarityIndex rarity = 0; rarity < design.rarities.size(); ++rarity) {
          // A design whose odds are missing can still be planned for.
          if (contains(offer_rules.rarities, rarity) || design.odds_origin == OddsOrigin::missing) {
            rarities_[offer_rules.source][rarity] = level;
          }
        }
      }
    }
  }

  Level of(const Entry& upgrade) const {
    Level last = 0;
    for (SourceIndex source = 0; source < hands_.size(); ++source) {
      if (!belongs_to(upgrade, source)) continue;
      if (upgrade.fallback && tricks_.no_dead_picks) last = std::max(last, hands_[source]);
      if (!upgrade.is_drawn()) continue;
      for (const RarityIndex rarity : upgrade.rarities) {
        last = std::max(last, rarities_[source][rarity]);
      }
    }
    return last;
  }

 private:
  Tricks tricks_;
  std::vector<Level> hands_;
  std::vector<std::vector<Level>> rarities_;
};

}  // namespace

PlanGraph::PlanGraph(const Design& whole, Tricks tricks, const Requirement& requirement)
    : design(&whole), member_of(whole.entry_count(), none), fillers(whole.branches.size() + 1) {
  PlanGraphBuilder(*this).build(requirement);
  const LastOffers last_offers(whole, tricks);
  for (Member& member : members) {
    const Entry& taken = whole.entries[member.entry];
    const Level last = taken.is_skill ? whole.levels : last_offers.of(taken);
    member.last_chance = taken.min_level <= last ? last : 0;
  }
}

void NodeTally::reset(const std::vector<Rank>& ranks) {
  lacking_.resize(graph_->nodes.size());
  for (NodeIndex index = 0; index < lacking_.size(); ++index) {  // parts come before their group
    const PlanGraph::Node& node = graph_->nodes[index];
    int lacking = node.count;
    if (node.member != none) lacking = ranks[node.member] < node.count ? 1 : 0;
    for (const NodeIndex part : node.parts) lacking -= holds(part) ? 1 : 0;
    lacking_[index] = lacking;
  }
}

void NodeTally::set_rank(MemberIndex member, Rank rank, std::vector<MemberIndex>* opened) {
  for (const NodeIndex node : graph_->members[member].rank_nodes) {
    const bool is_reached = rank >= graph_->nodes[node].count;
    if (is_reached != holds(node)) adjust(node, is_reached ? -1 : 1, opened);
  }
}

void NodeTally::adjust(NodeIndex node, int change, std::vector<MemberIndex>* opened) {
  const bool held = holds(node);
  lacking_[node] += change;
  if (holds(node) == held) return;
  const PlanGraph::Node& changed = graph_->nodes[node];
  if (opened != nullptr && changed.opens != none && !held) opened->push_back(changed.opens);
  for (const NodeIndex parent : changed.parents) adjust(parent, change, opened);
}

}  // namespace perksim
