#include "sim/players/build_pursuit.hpp"

#include <algorithm>

#include "sim/design/names.hpp"
#include "sim/players/build_hazards.hpp"

namespace perksim {

using Role = BuildSection::Role;

BuildPursuit::BuildPursuit(const Holdings& holdings, const BuildSection& section,
                           PathFinder& finder, Random& random)
    : holdings_(holdings),
      design_(holdings.design()),
      section_(section),
      finder_(finder),
      random_(random),
      plan_(holdings, section),
      uses_(design_.entry_count()) {
  note_changes();
  read_situation(true);
  first_situation_ = situation_;
  restart();
}

void BuildPursuit::restart() {
  has_begun_ = was_cut_short_ = false;
  seeks_shortcuts_ = true;
  owned_seen_ = deadlines_passed_ = 0;
  cards_lost_ = 0;
  watched_.clear();
  plain_.clear();
  plans_ = nullptr;
  plan_.follow({});
}

void BuildPursuit::update() {
  const Changes changes = note_changes();
  const bool is_first = !std::exchange(has_begun_, true);
  const bool has_bought =
      std::exchange(spent_at_last_update_, holdings_.spent(none)) != holdings_.spent(none);
  if (is_first || has_bought || changes.for_advice) impacts_.clear();
  plan_.advance();
  if (!is_first && !changes.for_advice) return;
  if (section_.needs_plan) {
    const bool keeps_working = !is_first && (!changes.may_block_plan || plan_survives(none));
    // Nothing that a player gains brings back a build that is lost.
    if (!keeps_working || (changes.for_plan && !is_impossible())) replan(keeps_working);
  }
  if (!section_.cards.empty()) take_advice();
}

BuildPursuit::Changes BuildPursuit::note_changes() {
  Changes changes;
  for (PathStep& seen : watched_) {
    if (std::exchange(seen.rank, holdings_.rank(seen.entry)) != seen.rank)
      note_gain(seen.entry, false, changes);
  }
  for (const EntryIndex entry : holdings_.owned().subspan(owned_seen_)) {
    const Role role = section_.entries[entry].role;
    if (role == Role::plain_member) plain_.push_back(entry);
    if (role == Role::plain_member || role == Role::nothing) continue;
    watched_.push_back({entry, holdings_.rank(entry)});
    note_gain(entry, true, changes);
  }
  owned_seen_ = holdings_.owned().size();
  const std::vector<Level>& deadlines = section_.deadlines;
  for (; deadlines_passed_ < deadlines.size() && deadlines[deadlines_passed_] < holdings_.level();
       ++deadlines_passed_)
    changes.for_advice = changes.may_block_plan = true;
  if (section_.can_lose_cards) {
    const auto lost =
        std::ranges::count_if(section_.cards, [&](EntryIndex card) { return is_banished(card); });
    if (std::exchange(cards_lost_, lost) != lost)
      changes.for_advice = changes.may_block_plan = true;
  }
  return changes;
}

void BuildPursuit::note_gain(EntryIndex entry, bool is_new, Changes& changes) const {
  const BuildSection::EntryFacts& facts = section_.entries[entry];
  const Rank rank = holdings_.rank(entry);
  const bool is_useful = facts.role == Role::member &&
                         (design_.entries[entry].is_skill || rank <= facts.max_useful_rank);
  if ((!is_useful && !is_new) || is_idle(entry)) return;
  changes.for_advice = true;
  if (rank <= plan_.rank_in_plan(entry)) {
    // A step that is taken out of turn may call for another order of the rest.
    const bool minds_order = finder_.bounds().model().enablers().make_order_matter();
    changes.may_block_plan =
        changes.may_block_plan || (minds_order && is_new && facts.may_conflict);
    return;
  }
  changes.for_plan = changes.for_plan || is_useful;
  changes.may_block_plan = changes.may_block_plan || (is_new && facts.may_conflict);
}

/// The level is rounded down to the last deadline that has passed, so that players at different
/// levels share a situation. Without the plain members, their points count as not yet spent.
void BuildPursuit::read_situation(bool with_plain_members, EntryIndex after_taking) {
  situation_.owned.clear();
  situation_.banished.clear();
  situation_.places_taken.clear();
  situation_.level = deadlines_passed_ == 0 ? 1 : section_.deadlines[deadlines_passed_ - 1] + 1;
  const auto price_of = [&](EntryIndex entry, Rank rank) {
    return finder_.bounds().model().price(entry, rank);
  };
  Points spent = holdings_.spent(none);
  for (const PathStep& owned : watched_) add_to_situation(owned.entry, owned.rank, after_taking);
  for (SourceIndex source{0}; source < design_.sources.size(); ++source) {
    if (holdings_.has_place(source)) add_place(design_.sources[source].slot);
  }
  for (const EntryIndex skill : plain_) {
    const Rank rank = with_plain_members ? holdings_.rank(skill) : holdings_.starting_rank(skill);
    if (rank > 0) add_rank(situation_, {skill, rank});
    spent -= price_of(skill, holdings_.rank(skill)) - price_of(skill, rank);
  }
  if (after_taking != none) {
    const Rank rank = holdings_.rank(after_taking);
    if (rank == 0 || section_.is_member(after_taking))
      add_to_situation(after_taking, rank + 1, none);
    spent += price_of(after_taking, rank + 1) - price_of(after_taking, rank);
  }
  for (const PathStep& owned : situation_.owned) spent -= price_of(owned.entry, owned.rank);
  situation_.points_gone = section_.has_skills ? spent : 0;
  for (const EntryIndex card : section_.cards) {
    if (is_banished(card)) situation_.banished.push_back(card);
  }
}

void BuildPursuit::add_place(SlotIndex slot) {
  std::vector<SlotIndex>& places = situation_.places_taken;
  places.insert(std::ranges::upper_bound(places, slot), slot);
}

void BuildPursuit::add_to_situation(EntryIndex entry, Rank rank, EntryIndex after_taking) {
  const BuildSection::EntryFacts& facts = section_.entries[entry];
  if (facts.role == Role::fills_slot) {
    const bool is_replaced =
        (holdings_.blocks(entry) & block::replaced) != 0 ||
        (after_taking != none &&
         std::ranges::binary_search(design_.entries[after_taking].replaces, entry));
    if (!is_replaced) add_place(design_.entries[entry].slot);
  } else if (facts.role != Role::nothing) {
    const bool all_ranks_count = section_.is_member(entry) && design_.entries[entry].is_skill;
    add_rank(situation_, {entry, all_ranks_count ? rank : std::min(rank, facts.max_useful_rank)});
  }
}

/// A lower bound on the rest of any plan: the least for a player with the same cards who has yet to
/// buy its skills, less what this one has paid. Few such situations exist, so each gets more steps.
PathCost BuildPursuit::least_cost_left() {
  read_situation(false);
  const OptimisticModel& model = finder_.bounds().model();
  for (PathStep& owned : situation_.owned) {
    const bool can_be_bought_again = section_.is_member(owned.entry) &&
                                     design_.entries[owned.entry].is_skill &&
                                     section_.entries[owned.entry].deadline == design_.levels;
    if (can_be_bought_again) owned.rank = model.starting_rank(owned.entry);
  }
  Points paid = holdings_.spent(none) - situation_.points_gone;
  for (const PathStep& owned : situation_.owned) paid -= model.price(owned.entry, owned.rank);
  std::erase_if(situation_.owned, [](PathStep owned) { return owned.rank == 0; });
  const auto outlook = bound_cache_.get(situation_, [&] {
    finder_.start_from(situation_);
    return Outlook{finder_.find(section_.query(), 8 * steps_during_a_run(section_)).lower_bound};
  });
  const PathCost least = outlook->cost;
  return {least.picks, std::max<Points>(0, least.points - paid)};
}

/// Looks for a cheapest path that needs no skill outside the plan. That spares a search of a large
/// tree or web when only the cards of the plan have to change.
bool BuildPursuit::repair_plan() {
  if (!section_.is_large || !plans_->is_complete()) return false;
  const PathCost least = least_cost_left();
  if (!least.is_possible()) return false;
  if (plan_.cost_left(finder_.bounds()) <= least) return true;
  std::vector<EntryIndex> skills;
  for (const PathStep& step : plan_.steps_left()) skills.push_back(step.entry);
  std::ranges::sort(skills);
  PathQuery query = section_.query();
  query.only_skills = &skills;
  read_situation(true);
  finder_.start_from(situation_);
  const auto steps = finder_.try_for(query, least, random_);
  if (steps) plan_.follow(*steps);
  return steps.has_value();
}

void BuildPursuit::replan(bool keeps_working) {
  if (keeps_working && repair_plan()) return;
  read_situation(true);
  const auto plans_within = [&](std::int64_t max_steps) {
    finder_.start_from(situation_);
    return BuildPlans(finder_, section_, max_steps);
  };
  const bool is_first = situation_ == first_situation_;
  if (is_first && !first_plans_)
    first_plans_ = std::make_shared<const BuildPlans>(plans_within(default_search_steps));
  auto plans = is_first ? first_plans_ : plan_cache_.get(situation_, [&] {
    return plans_within(steps_during_a_run(section_));
  });
  was_cut_short_ = was_cut_short_ || !plans->path().is_proved;
  const bool is_no_better =
      !plans->is_complete() || plans->path().cost >= plan_.cost_left(finder_.bounds());
  if (keeps_working && plans_->is_complete() && !plans->path().is_proved && is_no_better) return;

  plans_ = std::move(plans);
  if (plans_->has_one_plan()) return plan_.follow(plans_->path().steps);
  finder_.start_from(situation_);
  const BuildPlans::Plan drawn = plans_->draw(finder_, random_);
  was_cut_short_ = was_cut_short_ || !drawn.is_proved;
  plan_.follow(drawn.steps);
}

void BuildPursuit::take_advice() {
  if (advice_) {
    for (const BuildAdvice::Help& help : advice_->helpful) uses_[help.step.entry] = {};
    for (const BuildAdvice::Backup& backup : advice_->backups) uses_[backup.step.entry] = {};
  }
  for (const EntryIndex card : stand_ins_) uses_[card] = {};
  stand_ins_.clear();
  seeks_shortcuts_ =
      !plans_ || !plans_->is_complete() ||
      std::ranges::any_of(plan_.steps_left(), [&](PathStep step) {
        return section_.entries[step.entry].is_shortcut && holdings_.rank(step.entry) < step.rank;
      });
  read_situation(false);
  if (!seeks_shortcuts_) {
    std::erase_if(situation_.owned, [&](PathStep owned) {
      return is_idle(owned.entry) && plan_.rank_in_plan(owned.entry) == 0;
    });
    std::erase_if(situation_.banished, [&](EntryIndex card) { return is_idle(card); });
  }
  advice_ =
      advice_cache_.get(situation_, [&] { return make_advice(finder_, section_, situation_); });
  has_skill_options_ = false;
  for (const BuildAdvice::Help& help : advice_->helpful) {
    if (is_unwanted_shortcut(help.step.entry)) continue;
    uses_[help.step.entry] = {help.step.rank, 0, help.detour};
    has_skill_options_ = has_skill_options_ || design_.entries[help.step.entry].is_skill;
  }
  for (const BuildAdvice::Backup& backup : advice_->backups) {
    if (is_unwanted_shortcut(backup.card)) continue;
    Use& use = uses_[backup.step.entry];
    use.detour = use.backup == 0 ? backup.detour : std::min(use.detour, backup.detour);
    use.backup = std::max(use.backup, backup.step.rank);
  }
  if (plans_ && plans_->is_complete() && !section_.is_large) find_stand_ins();
}

/// No requirement names an enabler, so the advice has none. While the plan waits for one, any other
/// is wanted too that would leave fewer picks to make.
void BuildPursuit::find_stand_ins() {
  const auto is_awaited = [&](PathStep step) {
    return section_.entries[step.entry].is_enabler && step.entry < design_.upgrade_count &&
           holdings_.rank(step.entry) < step.rank;
  };
  if (std::ranges::none_of(plan_.steps_left(), is_awaited)) return;
  const std::int64_t picks = plan_.cost_left(finder_.bounds()).picks;
  int searches_left = 16;
  for (const EntryIndex card : section_.cards) {
    const Rank rank = holdings_.rank(card);
    if (!section_.entries[card].is_enabler || rank < use_of(card).helpful ||
        (holdings_.blocks(card) & (block::dead | block::banished) & ~block::level) != 0)
      continue;
    if (searches_left-- == 0) return;
    if (outlook_after(card)->cost.picks >= picks) continue;
    uses_[card] = {rank + 1, 0, 1};
    stand_ins_.push_back(card);
  }
}

BuildPursuit::Use BuildPursuit::use_of(EntryIndex entry) const {
  Use use = uses_[entry];
  const Rank planned = plan_.rank_in_plan(entry);
  use.helpful = std::max(use.helpful, planned);
  if (holdings_.rank(entry) < planned) use.detour = 0;
  return use;
}

bool BuildPursuit::needs_points() const {
  return plan_.has_skills_left() || (has_skill_options_ && plan_.has_cards_left());
}

bool BuildPursuit::rules_out(EntryIndex taken, PathStep other) const {
  const Entry& entry = design_.entries[taken];
  const Rank rank = holdings_.rank(other.entry);
  if (rank < other.rank && std::ranges::binary_search(entry.replaces, other.entry)) return true;
  if (other.entry == taken || rank > 0) return false;
  const auto needs_a_place = [&](const Entry& each) {
    return each.slot == entry.slot && replaced_in(design_, each, entry.slot) == 0;
  };
  return exclude_each_other(design_, taken, other.entry) ||
         (entry.slot != none && needs_a_place(design_.entries[other.entry]) &&
          needs_a_place(entry) && holdings_.room_in(entry.slot) <= 1);
}

/// Whether the rest of the plan could still be taken after an entry's first rank, or with `none` as
/// things are.
bool BuildPursuit::plan_survives(EntryIndex taken) const {
  for (const PathStep& step : plan_.steps_left()) {
    if (holdings_.rank(step.entry) >= step.rank) continue;
    if (section_.entries[step.entry].deadline < holdings_.level()) return false;
    if (section_.can_lose_cards && is_banished(step.entry)) return false;
    if (!section_.entries[step.entry].may_conflict || step.entry == taken) continue;
    if ((holdings_.blocks(step.entry) & block::excluded) != 0) return false;
    if (taken != none && exclude_each_other(design_, taken, step.entry)) return false;
  }
  return plan_.keeps_its_places_after(taken);
}

Impact BuildPursuit::impact(EntryIndex entry) {
  const bool is_hazard =
      section_.has_cards_at_risk && shuts_out_a_planned_card(holdings_, plan_, entry);
  return std::max(impact_on_paths(entry), is_hazard ? Impact::raises_cost : Impact::harmless);
}

std::shared_ptr<const BuildPursuit::Outlook> BuildPursuit::outlook_after(EntryIndex entry) {
  read_situation(true, entry);
  auto outlook = outlook_cache_.get(situation_, [&] {
    finder_.start_from(situation_);
    const Path rest = finder_.find(section_.query(), steps_during_a_run(section_));
    return Outlook{rest.cost, rest.is_proved};
  });
  was_cut_short_ = was_cut_short_ || !outlook->is_proved;
  return outlook;
}

Impact BuildPursuit::impact_on_paths(EntryIndex entry) {
  const PathStep step{entry, holdings_.rank(entry) + 1};
  const bool may_conflict = step.rank == 1 && section_.entries[entry].may_conflict;
  const bool costs_points = design_.entries[entry].is_skill && section_.has_skills;
  if (!plans_ || is_impossible() || (!may_conflict && !costs_points)) return Impact::harmless;
  const auto known = std::ranges::find(impacts_, step, &std::pair<PathStep, Impact>::first);
  if (known != impacts_.end()) return known->second;
  const Impact computed = compute_impact(entry);
  if (may_conflict || plan_.has_skills_left()) impacts_.emplace_back(step, computed);
  return computed;
}

Impact BuildPursuit::compute_impact(EntryIndex entry) {
  const Rank rank = holdings_.rank(entry);
  const Entry& taken = design_.entries[entry];
  const bool may_conflict = rank == 0 && section_.entries[entry].may_conflict;
  const bool removes_option = may_conflict && advice_ && plan_.has_cards_left() &&
                              std::ranges::any_of(advice_->helpful, [&](const auto& help) {
                                return rules_out(entry, help.step);
                              });
  const Impact at_best = removes_option ? Impact::removes_option : Impact::harmless;
  const Points price =
      taken.is_skill && rank >= plan_.rank_in_plan(entry) ? taken.cost_of(rank + 1) : 0;
  if (plans_->is_complete() && (!may_conflict || plan_survives(entry)) && plan_.can_spare(price))
    return at_best;
  // A search that has just been cut short would only be cut short again.
  if (!plans_->is_complete() && !may_conflict) return at_best;

  const auto outlook = outlook_after(entry);
  if (!outlook->cost.is_possible())
    return outlook->is_proved || plans_->is_complete() ? Impact::makes_impossible : at_best;
  const PathCost now = plan_.cost_left(finder_.bounds());
  const bool costs_more = now.picks > 0 ? outlook->cost.picks > now.picks : outlook->cost > now;
  return plans_->is_complete() && costs_more ? Impact::raises_cost : at_best;
}

}  // namespace perksim
