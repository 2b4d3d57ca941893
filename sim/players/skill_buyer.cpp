#include "sim/players/skill_buyer.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "sim/players/best_option.hpp"
#include "sim/rules/tree_machine.hpp"

namespace perksim {

void SkillBuyer::SkillList::remove_at(std::size_t position) {
  skills_[position] = skills_.back();
  skills_.pop_back();
  if (position < initial_.size()) overwritten_.push_back(position);
  if (skills_.size() < initial_.size()) overwritten_.push_back(skills_.size());
}

void SkillBuyer::SkillList::restart() {
  skills_.resize(initial_.size());
  for (const std::size_t position : overwritten_) skills_[position] = initial_[position];
  overwritten_.clear();
}

SkillBuyer::SkillBuyer(const Holdings& holdings, Strategy* strategy, Random& random)
    : holdings_(holdings),
      strategy_(strategy),
      random_(random),
      cheapest_(std::numeric_limits<Points>::max()) {
  const Design& design = holdings.design();
  for (EntryIndex skill = design.upgrade_count; skill < design.entry_count(); ++skill) {
    cheapest_ = std::min(cheapest_, std::ranges::min(design.entries[skill].costs));
    if (design.entries[skill].until_level < design.levels) has_closing_skill_ = true;
    if (is_open(holdings, skill)) add_open_skill(skill);
  }
  open_.save_as_initial();
  free_.save_as_initial();
}

void SkillBuyer::restart() {
  open_.restart();
  free_.restart();
  changes_seen_ = 0;
  saving_for_ = last_paid_for_ = none;
}

EntryIndex SkillBuyer::next_purchase(Points in_hand, Points to_come) {
  const Points budget = in_hand + to_come;
  if (budget < cheapest_) return none;
  add_newly_opened();
  if (strategy_ != nullptr) strategy_->update();

  if (!free_.skills().empty()) {
    if (const EntryIndex skill = choose(free_, 0); skill != none) return skill;
  }
  if (!keeps_saving(budget)) saving_for_ = choose(open_, budget);
  if (saving_for_ == none || next_price(holdings_, saving_for_) > in_hand) return none;
  return last_paid_for_ = std::exchange(saving_for_, none);
}

void SkillBuyer::add_open_skill(EntryIndex skill) {
  open_.add(skill);
  if (cheapest_ == 0 && next_price(holdings_, skill) == 0) free_.add(skill);
}

void SkillBuyer::add_newly_opened() {
  const EntryIndex first_skill = holdings_.design().upgrade_count;
  for (const auto& change : holdings_.changes().subspan(changes_seen_)) {
    const bool opened = change.before != 0 && change.after == 0;
    if (opened && change.entry >= first_skill && is_open(holdings_, change.entry))
      add_open_skill(change.entry);
  }
  changes_seen_ = holdings_.changes().size();

  const EntryIndex paid_for = std::exchange(last_paid_for_, none);
  if (cheapest_ == 0 && paid_for != none && is_affordable(paid_for, 0)) free_.add(paid_for);
}

[[gnu::noinline]] Points SkillBuyer::budget_in_time(EntryIndex skill, Points budget) const {
  const Design& design = holdings_.design();
  return std::max<Points>(0, budget - design.points_too_late_for(design.entries[skill]));
}

inline bool SkillBuyer::is_affordable(EntryIndex skill, Points budget) const {
  if (!is_open(holdings_, skill)) return false;
  if (has_closing_skill_) [[unlikely]]
    budget = budget_in_time(skill, budget);
  return next_price(holdings_, skill) <= budget;
}

/// The budget only falls and a closed skill never opens again, so a skill that cannot be bought is
/// removed for the rest of the run.
EntryIndex SkillBuyer::choose(SkillList& list, Points budget) {
  const std::vector<EntryIndex>& skills = list.skills();
  const bool chooses_at_random = strategy_ == nullptr || strategy_->takes_any_skill();
  if (const EntryIndex favourite = chooses_at_random ? none : strategy_->favourite_skill();
      favourite != none && is_affordable(favourite, budget)) {
    return favourite;
  }
  while (chooses_at_random && !skills.empty()) {
    const std::size_t position = random_.below(skills.size());
    if (is_affordable(skills[position], budget)) return skills[position];
    list.remove_at(position);
  }
  BestOption best;
  for (std::size_t position = skills.size(); position-- > 0;) {
    if (is_affordable(skills[position], budget)) {
      best.consider(skills[position], strategy_->score({skills[position], none}), random_);
    } else {
      list.remove_at(position);
    }
  }
  return EntryIndex{best.option()};
}

/// The player stays with the skill that it is saving for, unless that is merely acceptable and a
/// wanted one has come within reach.
bool SkillBuyer::keeps_saving(Points budget) const {
  if (saving_for_ == none || !is_affordable(saving_for_, budget)) return false;
  if (strategy_ == nullptr || strategy_->takes_any_skill() || strategy_->wants({saving_for_, none}))
    return true;
  return strategy_->score({saving_for_, none}) &&
         std::ranges::none_of(open_.skills(), [&](EntryIndex skill) {
           return is_affordable(skill, budget) && strategy_->wants({skill, none});
         });
}

}  // namespace perksim
