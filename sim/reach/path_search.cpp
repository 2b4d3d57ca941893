#include "sim/reach/path_search.hpp"

#include <algorithm>

namespace perksim {
namespace {

/// Something still to do. Goals form linked lists that share their tails, so a choice can be taken
/// back by remembering one index, and a long path needs no deep recursion.
struct Goal {
  enum class Kind : std::uint8_t { meet, take, pay, finish };
  Kind kind;
  std::uint32_t target = none;  ///< the node to meet, or the entry to take or pay the toll of
  std::uint32_t next = none;
  std::int32_t amount = 0;  ///< the rank to take, or the parts of a group that are met already
  std::uint32_t tried = 0;  ///< parts, holders or payers that have been dealt with
};

class PathSearch {
 public:
  PathSearch(const Atlas& atlas, Basket& basket, const Question& question)
      : atlas_(atlas), facts_(atlas.facts), basket_(basket), question_(question) {}

  Answer run(std::int64_t most_steps) {
    if (question_.also != none) push({Goal::Kind::meet, question_.also});
    if (facts_.is_build(question_.subject)) {
      push({Goal::Kind::meet, atlas_.network.root(question_.subject)});
    } else {
      push({Goal::Kind::take, question_.subject, none, 1});
    }
    while (agenda_ != none && answer_.steps++ < most_steps) {
      const Goal goal = goals_[agenda_];
      agenda_ = goal.next;
      if (pursue(goal) || backtrack()) continue;
      answer_.kind = Answer::Kind::no;
      undo_to(0);
      return answer_;
    }
    if (agenda_ == none) answer_.kind = Answer::Kind::yes;
    answer_.spent = basket_.spent();
    if (agenda_ != none) undo_to(0);
    return answer_;
  }

 private:
  struct Choice {
    Goal other_way;
    std::size_t goal_count;
    std::size_t move_count;
  };

  void push(Goal goal) {
    goal.next = agenda_;
    agenda_ = static_cast<std::uint32_t>(goals_.size());
    goals_.push_back(goal);
  }

  /// Remembers that the goal could also go on without its next part or holder.
  void allow_passing_over(Goal goal) {
    ++goal.tried;
    choices_.push_back({goal, goals_.size(), moves_.size()});
    answer_.had_choices = true;
  }

  bool backtrack() {
    if (choices_.empty()) return false;
    const Choice choice = choices_.back();
    choices_.pop_back();
    undo_to(choice.move_count);
    goals_.resize(choice.goal_count);
    agenda_ = choice.other_way.next;
    push(choice.other_way);
    return true;
  }

  void undo_to(std::size_t move_count) {
    for (; moves_.size() > move_count; moves_.pop_back()) {
      moves_.back() == Goal::Kind::finish ? basket_.undo_finish() : basket_.undo_begin();
    }
  }

  bool fail_at(const Obstacle& obstacle) {
    if (!answer_.obstacle) answer_.obstacle = obstacle;
    return false;
  }

  bool fits(const Spend& spend) const {
    return spend.points <= question_.most.points && spend.picks <= question_.most.picks;
  }

  bool is_met(NodeIndex node) {
    ++answer_.steps;
    const Network::Node& found = atlas_.network[node];
    if (found.first_part == none) {
      if (question_.excused != nullptr && !question_.excused->holds(node)) return true;
      return facts_.is_impossible(*found.part, found.owner) || basket_.meets(*found.part);
    }
    Points met = 0;
    for (NodeIndex i = 0; i < found.part->parts.size() && met < found.need; ++i) {
      if (is_met(found.first_part + i)) ++met;
    }
    return met >= found.need;
  }

  bool pursue(const Goal& goal) {
    if (goal.kind == Goal::Kind::take) return take(goal.target, goal.amount);
    if (goal.kind == Goal::Kind::pay) return pay_toll(goal);
    if (goal.kind == Goal::Kind::finish) {
      basket_.finish();
      moves_.push_back(Goal::Kind::finish);
      return fits(basket_.spent());
    }
    const Requirement& part = *atlas_.network[goal.target].part;
    const bool is_group = part.kind == Requirement::Kind::group;
    // Owning more never helps with a conflict or a budget, so what is met needs no choice.
    if ((!is_group || (part.is_any_of() && goal.tried == 0)) && is_met(goal.target)) return true;
    if (is_group) return meet_group(goal);
    return part.kind == Requirement::Kind::tag ? meet_tag(goal, part) : meet_name(goal, part);
  }

  bool meet_group(const Goal& goal) {
    const Network::Node& group = atlas_.network[goal.target];
    const Points missing = group.need - goal.amount;
    if (missing <= 0) return true;
    if (std::ssize(group.part->parts) - goal.tried > missing) allow_passing_over(goal);
    if (missing > 1) push({Goal::Kind::meet, goal.target, none, goal.amount + 1, goal.tried + 1});
    push({Goal::Kind::meet, atlas_.parts[group.first_part + goal.tried]});
    return true;
  }

  bool meet_name(const Goal& goal, const Requirement& leaf) {
    const std::vector<EntryIndex>& holders = atlas_.holders[leaf.target];
    if (goal.tried == holders.size()) return false;
    if (goal.tried + 1 < holders.size()) allow_passing_over(goal);
    const Rank rank = facts_.rank_meeting(leaf, holders[goal.tried]);
    return rank > 0 && take(holders[goal.tried], rank);
  }

  bool meet_tag(const Goal& goal, const Requirement& leaf) {
    const Atlas::TagBounds& tag = atlas_.tags[leaf.target];
    if (leaf.count > tag.most_owned) {
      return fail_at({Obstacle::Kind::crowded_tag, tag.crowded, leaf.target, leaf.count});
    }
    const Points missing = leaf.count - basket_.owned_with_tag(leaf.target);
    const Points left = std::ssize(tag.holders) - goal.tried;
    if (left < missing) return false;
    if (!fits({basket_.bought().points + missing * tag.least_each.points,
               basket_.bought().picks + missing * tag.least_each.picks})) {
      return false;
    }
    const EntryIndex holder = tag.holders[goal.tried];
    if (basket_.rank(holder) == 0 && left > missing) allow_passing_over(goal);
    push({Goal::Kind::meet, goal.target, none, 0, goal.tried + 1});
    return take(holder, 1);
  }

  bool pay_toll(const Goal& goal) {
    const Entry& gated = facts_.design().entries[goal.target];
    const Points missing = facts_.min_spent(goal.target) - basket_.finished_in(gated.branch);
    if (missing <= 0) return true;
    const std::vector<Atlas::Payer>& payers = atlas_.payers_in(gated.branch);
    if (goal.tried == payers.size() || payers[goal.tried].from_here_on < missing) return false;
    const EntryIndex payer = payers[goal.tried].skill;
    const Rank top = facts_.limit(payer);
    if (basket_.rank(payer) < top) allow_passing_over(goal);
    push({Goal::Kind::pay, goal.target, none, 0, goal.tried + 1});
    return take(payer, top);
  }

  std::optional<Obstacle> obstacle_in_time(EntryIndex entry, Rank rank) const {
    const Entry& wanted = facts_.design().entries[entry];
    if (!question_.minds_levels || wanted.damaged) return std::nullopt;
    if (wanted.min_level > facts_.design().levels) return Obstacle{Obstacle::Kind::level, entry};
    if (wanted.is_skill || rank - facts_.start(entry) <= facts_.chances(entry)) return std::nullopt;
    return Obstacle{Obstacle::Kind::chances, entry, none, rank};
  }

  bool take(EntryIndex entry, Rank rank) {
    if (basket_.rank(entry) >= rank) return true;
    if (basket_.is_begun(entry)) return false;  // it would have to come before itself
    if (const auto obstacle = basket_.obstacle_to(entry)) return fail_at(*obstacle);
    if (const auto obstacle = obstacle_in_time(entry, rank)) return fail_at(*obstacle);

    const bool is_first = basket_.rank(entry) == facts_.start(entry);
    const Spend& least = atlas_.least[entry];
    const Spend& waiting = basket_.waiting();
    if (is_first && !fits({waiting.points + least.points, waiting.picks + least.picks}))
      return false;

    basket_.begin(entry, rank);
    moves_.push_back(Goal::Kind::take);
    push({Goal::Kind::finish});
    if (is_first && question_.pays_tolls) push({Goal::Kind::pay, entry});
    if (is_first) push({Goal::Kind::meet, atlas_.network.root(entry)});
    return fits(basket_.spent());
  }

  const Atlas& atlas_;
  const Facts& facts_;
  Basket& basket_;
  const Question& question_;
  Answer answer_;
  std::vector<Goal> goals_;
  std::uint32_t agenda_ = none;
  std::vector<Choice> choices_;
  std::vector<Goal::Kind> moves_;  ///< what has been done to the basket
};

}  // namespace

Answer search_path(const Atlas& atlas, Basket& basket, const Question& question,
                   std::int64_t most_steps) {
  return PathSearch(atlas, basket, question).run(most_steps);
}

}  // namespace perksim
