#include "sim/players/skill_buyer.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "sim/base/weighted_choice.hpp"
#include "sim/players/best_option.hpp"
#include "sim/rules/tree_machine.hpp"

namespace perksim {

namespace {

bool gives_room_or_points(const Entry& entry) {
  return !entry.replaces.empty() || entry.has_cost_below_zero() ||
         std::ranges::any_of(entry.changes, [](const RuleChange& change) {
           return change.rule == RuleChange::Rule::slot_capacity ||
                  change.rule == RuleChange::Rule::points;
         });
}

}  // namespace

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
      cheapest_(std::numeric_limits<Points>::max()),
      chooses_in_proportion_(strategy != nullptr && strategy->chooses_in_proportion()) {
  const Design& design = holdings.design();
  for (EntryIndex skill = design.upgrade_count; skill < design.entry_count(); ++skill) {
    cheapest_ = std::clamp<Points>(std::ranges::min(design.entries[skill].costs), 0, cheapest_);
    if (design.entries[skill].until_level < design.levels) has_closing_skill_ = true;
    if (is_open(holdings, skill)) add_open_skill(skill);
  }
  for (const Entry& entry : design.entries) {
    may_come_back_ = may_come_back_ || gives_room_or_points(entry);
  }
  open_.save_as_initial();
  free_.save_as_initial();
}

void SkillBuyer::restart() {
  open_.restart();
  free_.restart();
  changes_seen_ = 0;
  too_expensive_.clear();
  payouts_seen_ = 0;
  saving_for_ = last_paid_for_ = none;
}

[[gnu::flatten]] EntryIndex SkillBuyer::next_purchase(Points in_hand, Points to_come) {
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

/// A skill whose slot was full for a while may not have been removed from the lists meanwhile.
[[gnu::noinline]] void SkillBuyer::add_skill_in_slot(EntryIndex skill) {
  if (!open_.holds(skill)) open_.add(skill);
  if (next_price(holdings_, skill) == 0 && !free_.holds(skill)) free_.add(skill);
}

[[gnu::noinline]] void SkillBuyer::reconsider_after_payout() {
  const Points payouts = holdings_.paid_out(RuleChange::Rule::points);
  if (std::exchange(payouts_seen_, payouts) == payouts) return;
  for (const EntryIndex skill : too_expensive_) {
    if (holdings_.design().entries[skill].slot == none || !open_.holds(skill)) open_.add(skill);
  }
  too_expensive_.clear();
}

void SkillBuyer::remove_from(SkillList& list, std::size_t position) {
  if (may_come_back_ && &list == &open_) [[unlikely]] {
    const EntryIndex skill = list.skills()[position];
    if (is_open(holdings_, skill)) too_expensive_.push_back(skill);
  }
  list.remove_at(position);
}

void SkillBuyer::add_newly_opened() {
  const EntryIndex first_skill = holdings_.design().upgrade_count;
  for (const auto& change : holdings_.changes().subspan(changes_seen_)) {
    const bool opened = change.before != 0 && change.after == 0;
    if (!opened || change.entry < first_skill || !is_open(holdings_, change.entry)) continue;
    if (may_come_back_ && holdings_.design().entries[change.entry].slot != none) {
      add_skill_in_slot(change.entry);
    } else {
      add_open_skill(change.entry);
    }
  }
  if (may_come_back_) reconsider_after_payout();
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

/// A skill that cannot be bought is removed. Only a payout or room in its slot can bring it back.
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
    remove_from(list, position);
  }
  if (chooses_in_proportion_) return draw_in_proportion(list, budget);
  BestOption best;
  for (std::size_t position = skills.size(); position-- > 0;) {
    if (is_affordable(skills[position], budget)) {
      best.consider(skills[position], strategy_->score({skills[position], none}), random_);
    } else {
      remove_from(list, position);
    }
  }
  return EntryIndex{best.option()};
}

[[gnu::noinline]] EntryIndex SkillBuyer::draw_in_proportion(SkillList& list, Points budget) {
  const std::vector<EntryIndex>& skills = list.skills();
  for (std::size_t position = skills.size(); position-- > 0;) {
    const EntryIndex skill = skills[position];
    if (!is_affordable(skill, budget) || !strategy_->score({skill, none}))
      remove_from(list, position);
  }
  if (&list == &open_) drawn_among_ = skills.size();
  if (skills.empty()) return none;
  scores_.clear();
  for (const EntryIndex skill : skills)
    scores_.push_back(strategy_->score({skill, none}).value_or(0));
  return skills[weighted_choice(scores_, random_.unit())];
}

/// The player stays with the skill that it is saving for, unless that is merely acceptable and a
/// wanted one has come within reach. One that lost the draw does not count, or it would get a
/// second draw at every level.
bool SkillBuyer::keeps_saving(Points budget) const {
  if (saving_for_ == none || !is_affordable(saving_for_, budget)) return false;
  if (strategy_ == nullptr || strategy_->takes_any_skill() || strategy_->wants({saving_for_, none}))
    return true;
  return strategy_->score({saving_for_, none}) &&
         std::ranges::none_of(
             std::span(open_.skills()).subspan(drawn_among_), [&](EntryIndex skill) {
               return is_affordable(skill, budget) && strategy_->wants({skill, none});
             });
}

}  // namespace perksim
