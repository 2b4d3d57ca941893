#include "sim/players/plan_progress.hpp"

#include <algorithm>
#include <utility>

namespace perksim {

PlanProgress::PlanProgress(const Holdings& holdings, const BuildSection& section)
    : holdings_(holdings),
      design_(holdings.design()),
      section_(section),
      last_step_(design_.entry_count(), none) {}

void PlanProgress::follow(std::span<const PathStep> steps) {
  for (const PathStep& step : steps_) last_step_[step.entry] = none;
  steps_.assign(steps.begin(), steps.end());
  earlier_step_.clear();
  skills_.positions.clear();
  cards_.positions.clear();
  first_left_ = skills_.first = cards_.first = 0;
  has_deadline_ = false;
  for (std::uint32_t position = 0; position < steps_.size(); ++position) {
    const EntryIndex entry = steps_[position].entry;
    earlier_step_.push_back(std::exchange(last_step_[entry], position));
    (design_.entries[entry].is_skill ? skills_ : cards_).positions.push_back(position);
    has_deadline_ = has_deadline_ || section_.entries[entry].deadline < design_.levels;
  }
  advance();
}

void PlanProgress::advance() {
  while (first_left_ < steps_.size() && is_taken(first_left_)) ++first_left_;
  for (Queue* queue : {&skills_, &cards_}) {
    while (queue->first < queue->positions.size() && is_taken(queue->positions[queue->first]))
      ++queue->first;
  }
}

Rank PlanProgress::rank_before(std::size_t position) const {
  const PathStep step = steps_[position];
  const Rank planned = earlier_step_[position] == none ? 0 : steps_[earlier_step_[position]].rank;
  return std::min(step.rank, std::max(planned, holdings_.rank(step.entry)));
}

std::int64_t PlanProgress::picks_left() const {
  std::int64_t picks = 0;
  for (const std::uint32_t position : std::span(cards_.positions).subspan(cards_.first))
    picks += steps_[position].rank - rank_before(position);
  return picks;
}

PathCost PlanProgress::cost_left(const SearchBounds& bounds) const {
  PathCost cost;
  for (std::size_t position = first_left_; position < steps_.size(); ++position) {
    const PathStep step = steps_[position];
    const Entry& entry = design_.entries[step.entry];
    if (entry.is_skill) {
      cost.points += entry.cost_between(rank_before(position), step.rank);
    } else {
      cost.picks += bounds.pick_price(step.entry) * (step.rank - rank_before(position));
    }
  }
  return cost;
}

std::optional<std::uint32_t> PlanProgress::turn_of(EntryIndex skill) const {
  std::uint32_t position = last_step_[skill];
  if (position == none || is_taken(position)) return std::nullopt;
  while (earlier_step_[position] != none && !is_taken(earlier_step_[position]))
    position = earlier_step_[position];
  const Points price = design_.entries[skill].cost_of(holdings_.rank(skill) + 1);
  if (has_deadline_ && !leaves_enough(price, position, false)) return std::nullopt;
  return position;
}

/// Looks at the first so many steps. Unless it `checks_all`, only deadlines before the end of the
/// run count. A step that would be late anyway is no reason to hold points back.
bool PlanProgress::leaves_enough(Points points, std::size_t steps, bool checks_all) const {
  if (points == 0 || !has_skills_left()) return true;
  Points spent = holdings_.spent(none);
  for (std::size_t position = first_left_; position < steps; ++position) {
    const PathStep step = steps_[position];
    const Entry& entry = design_.entries[step.entry];
    const Level deadline = section_.entries[step.entry].deadline;
    if (entry.is_skill) spent += entry.cost_between(rank_before(position), step.rank);
    if (is_taken(position) || (!checks_all && deadline == design_.levels)) continue;
    const Points spare = design_.points_per_level * deadline - spent;
    if (spare >= 0 && spare < points) return false;
  }
  return true;
}

}  // namespace perksim
