#include "sim/players/plan_progress.hpp"

#include <algorithm>
#include <utility>

#include "sim/reach/enablers.hpp"

namespace perksim {
namespace {

/// What some ranks beyond the holdings would do to the slots.
class SlotForecast {
 public:
  explicit SlotForecast(const Holdings& holdings)
      : holdings_(holdings), design_(holdings.design()) {}

  /// Returns false if play would refuse them.
  bool take(EntryIndex index, Rank from, Rank to) {
    if (to <= from) return true;
    const Entry& entry = design_.entries[index];
    if (is_replaced(index)) return false;
    if (from == 0 && !enter(entry)) return false;
    for (const RuleChange& change : entry.changes) {
      if (change.slot != none) room_in(change.slot) += places_given(change) * (to - from);
    }
    return true;
  }

 private:
  bool is_replaced(EntryIndex entry) const {
    return (holdings_.blocks(entry) & block::replaced) != 0 ||
           std::ranges::count(replaced_, entry) > 0;
  }

  std::int64_t& room_in(SlotIndex slot) {
    for (auto& [each, room] : rooms_) {
      if (each == slot) return room;
    }
    return rooms_.emplace_back(slot, holdings_.room_in(slot)).second;
  }

  bool enter(const Entry& entry) {
    bool has_place = entry.slot == none || room_in(entry.slot) > 0;
    for (const EntryIndex old : entry.replaces) {
      if (is_replaced(old)) continue;
      replaced_.push_back(old);
      const SlotIndex slot = design_.entries[old].slot;
      if (slot != none) ++room_in(slot);
      has_place = has_place || slot == entry.slot;
    }
    if (entry.slot != none) --room_in(entry.slot);
    return has_place;
  }

  const Holdings& holdings_;
  const Design& design_;
  std::vector<std::pair<SlotIndex, std::int64_t>> rooms_;
  std::vector<EntryIndex> replaced_;
};

}  // namespace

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
  has_deadline_ = has_order_ = has_payout_ = false;
  for (std::uint32_t position = 0; position < steps_.size(); ++position) {
    const EntryIndex entry = steps_[position].entry;
    earlier_step_.push_back(std::exchange(last_step_[entry], position));
    (design_.entries[entry].is_skill ? skills_ : cards_).positions.push_back(position);
    has_deadline_ = has_deadline_ || section_.entries[entry].deadline < design_.levels;
    has_order_ = has_order_ || section_.entries[entry].is_enabler ||
                 !design_.entries[entry].replaces.empty();
    has_payout_ =
        has_payout_ || (section_.entries[entry].is_enabler &&
                        design_.entries[entry].points_paid_between(0, steps_[position].rank) > 0);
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
  if ((has_deadline_ || has_payout_) && !leaves_enough(price, position, has_payout_))
    return std::nullopt;
  if (has_order_ && !keeps_its_places_after(skill)) return std::nullopt;
  return position;
}

bool PlanProgress::keeps_its_places_after(EntryIndex taken) const {
  SlotForecast forecast(holdings_);
  const Rank raised = taken == none ? 0 : holdings_.rank(taken) + 1;
  if (taken != none && !forecast.take(taken, raised - 1, raised)) return false;
  for (std::size_t position = first_left_; position < steps_.size(); ++position) {
    const PathStep step = steps_[position];
    const BuildSection::EntryFacts& facts = section_.entries[step.entry];
    if (!facts.may_conflict && !facts.is_enabler) continue;
    const Rank from = std::max(rank_before(position), step.entry == taken ? raised : 0);
    if (!forecast.take(step.entry, from, step.rank)) return false;
  }
  return true;
}

/// Looks at the first so many steps. Unless it `checks_all`, only deadlines before the end of the
/// run count. A step that would be late anyway is no reason to hold points back.
bool PlanProgress::leaves_enough(Points points, std::size_t steps, bool checks_all) const {
  if (points == 0 || !has_skills_left()) return true;
  Points spent = holdings_.spent(none) - holdings_.paid_out(RuleChange::Rule::points);
  for (std::size_t position = first_left_; position < steps; ++position) {
    if (is_taken(position)) continue;
    const PathStep step = steps_[position];
    const Entry& entry = design_.entries[step.entry];
    const Rank from = rank_before(position);
    // A rank must be paid for before it pays out, so the most is owed at the first or the last.
    Points most_owed = spent + (entry.is_skill ? entry.cost_of(from + 1) : 0);
    if (entry.is_skill) spent += entry.cost_between(from, step.rank);
    if (has_payout_) spent -= entry.points_paid_between(from, step.rank);
    most_owed = std::max(most_owed, spent + (has_payout_ ? entry.points_paid_by(step.rank) : 0));
    const Level deadline = section_.entries[step.entry].deadline;
    if (!checks_all && deadline == design_.levels) continue;
    const Points spare = design_.points_per_level * deadline - most_owed;
    if (spare >= 0 && spare < points) return false;
  }
  return true;
}

}  // namespace perksim
