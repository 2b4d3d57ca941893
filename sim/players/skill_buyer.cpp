#include "sim/players/skill_buyer.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "sim/rules/tree_machine.hpp"

namespace perksim {

void SkillBuyer::Shelf::remove_at(std::size_t place) {
  skills_[place] = skills_.back();
  skills_.pop_back();
  if (place < first_.size()) disturbed_.push_back(place);
  if (skills_.size() < first_.size()) disturbed_.push_back(skills_.size());
}

void SkillBuyer::Shelf::restart() {
  skills_.resize(first_.size());
  for (const std::size_t place : disturbed_) skills_[place] = first_[place];
  disturbed_.clear();
}

SkillBuyer::SkillBuyer(const Holdings& holdings, Strategy* strategy, Random& random)
    : holdings_(holdings),
      strategy_(strategy),
      random_(random),
      cheapest_(std::numeric_limits<Points>::max()) {
  const Design& design = holdings.design();
  for (EntryIndex skill = design.upgrade_count; skill < design.entry_count(); ++skill) {
    cheapest_ = std::min(cheapest_, std::ranges::min(design.entries[skill].costs));
    if (is_open(holdings, skill)) shelve(skill);
  }
  open_.keep_as_first();
  free_.keep_as_first();
}

void SkillBuyer::restart() {
  open_.restart();
  free_.restart();
  changes_seen_ = 0;
  goal_ = last_paid_for_ = none;
}

EntryIndex SkillBuyer::next_purchase(Points in_hand, Points to_come) {
  const Points budget = in_hand + to_come;
  if (budget < cheapest_) return none;
  catch_up();
  if (strategy_ != nullptr) strategy_->update(budget);

  if (!free_.skills().empty()) {
    if (const EntryIndex skill = choose(free_, 0); skill != none) return skill;
  }
  if (!keeps_goal(budget)) goal_ = choose(open_, budget);
  if (goal_ == none || next_price(holdings_, goal_) > in_hand) return none;
  return last_paid_for_ = std::exchange(goal_, none);
}

void SkillBuyer::shelve(EntryIndex skill) {
  open_.add(skill);
  if (cheapest_ == 0 && next_price(holdings_, skill) == 0) free_.add(skill);
}

void SkillBuyer::catch_up() {
  const EntryIndex first_skill = holdings_.design().upgrade_count;
  for (const auto& change : holdings_.changes().subspan(changes_seen_)) {
    const bool opened = change.before != 0 && change.after == 0;
    if (opened && change.entry >= first_skill && is_open(holdings_, change.entry))
      shelve(change.entry);
  }
  changes_seen_ = holdings_.changes().size();

  const EntryIndex paid_for = std::exchange(last_paid_for_, none);
  if (cheapest_ == 0 && paid_for != none && is_within(paid_for, 0)) free_.add(paid_for);
}

bool SkillBuyer::is_within(EntryIndex skill, Points budget) const {
  return is_open(holdings_, skill) && next_price(holdings_, skill) <= budget;
}

/// Budgets only fall and a closed skill never opens again, so what does not fit can go for good.
EntryIndex SkillBuyer::choose(Shelf& shelf, Points budget) {
  const std::vector<EntryIndex>& skills = shelf.skills();
  while (strategy_ == nullptr && !skills.empty()) {
    const std::size_t place = random_.below(skills.size());
    if (is_within(skills[place], budget)) return skills[place];
    shelf.remove_at(place);
  }
  Favourite favourite;
  for (std::size_t place = skills.size(); place-- > 0;) {
    if (is_within(skills[place], budget)) {
      favourite.consider(skills[place], strategy_->appeal({skills[place], none}), random_);
    } else {
      shelf.remove_at(place);
    }
  }
  return favourite.option();
}

bool SkillBuyer::keeps_goal(Points budget) const {
  if (goal_ == none || !is_within(goal_, budget)) return false;
  if (strategy_ == nullptr || strategy_->wants({goal_, none})) return true;
  return strategy_->appeal({goal_, none}) &&
         std::ranges::none_of(open_.skills(), [&](EntryIndex skill) {
           return is_within(skill, budget) && strategy_->wants({skill, none});
         });
}

}  // namespace perksim
