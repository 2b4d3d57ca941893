#include "sim/reach/search/option_picker.hpp"

#include <algorithm>

#include "sim/reach/search/shortages.hpp"

namespace perksim {

OptionPicker::OptionPicker(const PartialPath& path)
    : path_(path), rules_(path.rules()), last_walk_(rules_.design().entry_count()) {}

/// Fillers come last, since whatever else the path needs may reach a `min_spent` by itself.
std::optional<PathStep> OptionPicker::next_option(Random* random) {
  random_ = random;
  if (path_.meets_all_needs()) return option_for_shortage();
  shuffled_.clear();
  first_walk_ = walks_ + 1;
  for (const auto* need = path_.unmet_need_before(nullptr); need != nullptr;
       need = path_.unmet_need_before(need)) {
    const WalkEnd end = walk(need->part, true);
    if (!end.waits_for_points) return end.option;
  }
  return option_for_min_spent();
}

/// Looks for an option depth first. One that is planned but waiting leads on to its own
/// requirement, so the walk covers every way into a set of entries that wait for each other.
OptionPicker::WalkEnd OptionPicker::walk(NodeIndex need, bool stops_at_min_spent) {
  ++walks_;
  frames_.clear();
  enter(need);
  while (!frames_.empty()) {
    rules_.count_steps(1);
    Frame& frame = frames_.back();
    if (frame.options.empty()) {
      frames_.pop_back();
      continue;
    }
    const std::uint32_t option = frame.options.front();
    frame.options = frame.options.subspan(1);
    const Requirement& part = *rules_.graph()[frame.part].part;
    if (part.kind == Requirement::Kind::group) {
      enter(option);
      continue;
    }
    const EntryIndex holder{option};
    const PathStep step{holder, rules_.rank_for(part, holder)};
    if (step.rank <= path_.taken().rank(holder) || !path_.allows(step)) continue;
    if (step.rank > path_.planned(holder)) return {step};

    const std::uint64_t seen_in = std::exchange(last_walk_[holder], walks_);
    if (seen_in == walks_) continue;
    const NodeIndex requirement = rules_.graph().requirement_node(holder);
    const bool is_gated = !path_.is_watched(requirement) || path_.is_met(requirement);
    // An earlier walk of this call that came by here can only have ended at a `min_spent`.
    if (stops_at_min_spent && (is_gated || seen_in >= first_walk_)) return {std::nullopt, true};
    if (!is_gated) enter(requirement);
  }
  return {};
}

void OptionPicker::enter(NodeIndex part) {
  if (path_.is_met(part)) return;
  std::span<const std::uint32_t> options = rules_.bounds().options(part);
  if (random_ != nullptr && options.size() > 1) {
    std::vector<std::uint32_t>& copy = shuffled_.emplace_back(options.begin(), options.end());
    for (std::size_t left = copy.size(); left > 1; --left)
      std::swap(copy[left - 1], copy[random_->below(left)]);
    rules_.count_steps(std::ssize(copy));
    options = copy;
  }
  frames_.push_back({part, options});
}

std::optional<PathStep> OptionPicker::option_for_min_spent() {
  std::vector<EntryIndex> gated;
  for (const EntryIndex skill : path_.gated()) {
    if (path_.is_waiting(skill)) gated.push_back(skill);
  }
  // Points in a branch count for the whole tree too, so the branches go first.
  std::ranges::sort(gated, {}, [&](EntryIndex skill) {
    return std::tuple(rules_.entry(skill).branch == none, rules_.min_spent(skill),
                      rules_.bounds().position(skill));
  });
  for (const EntryIndex skill : gated) {
    bool has_enough = false;
    const std::optional<PathStep> filler = filler_for(skill, has_enough);
    if (!has_enough) return std::nullopt;
    if (filler) return filler;
  }
  for (const auto* need = path_.unmet_need_before(nullptr); need != nullptr;
       need = path_.unmet_need_before(need)) {
    if (const WalkEnd end = walk(need->part, false); end.option) return end.option;
  }
  return std::nullopt;
}

/// Prefers a filler that is open and does not overshoot. `has_enough` is set to whether the ranks
/// that are still allowed could reach the skill's `min_spent` at all.
std::optional<PathStep> OptionPicker::filler_for(EntryIndex skill, bool& has_enough) {
  const ScopeIndex scope = scope_of(rules_.entry(skill));
  const Points shortfall = rules_.shortfall(path_.taken(), skill);
  const auto fillers = rules_.bounds().fillers(scope);
  has_enough = true;
  if (const auto drawn = random_filler(fillers, shortfall)) return drawn;

  std::optional<PathStep> best;
  std::uint32_t fitting = 0;
  Points supply = 0;
  for (const EntryIndex filler : fillers) {
    rules_.count_steps(1);
    if (scope_of(rules_.entry(filler)) == scope &&
        rules_.min_spent(filler) >= rules_.min_spent(skill)) {
      continue;
    }
    const std::optional<PathStep> step = filler_step(filler, shortfall);
    const Rank top = step ? path_.rank_cap(filler) : path_.planned(filler);
    supply += rules_.price(filler, path_.taken().rank(filler), top).points;
    if (step && fits_at_once(*step, shortfall)) {
      if (++fitting == 1 || (random_ != nullptr && random_->below(fitting) == 0)) best = step;
    } else if (!best) {
      best = step;
    }
    if (random_ == nullptr && fitting > 0 && supply >= shortfall) break;
  }
  has_enough = supply >= shortfall;
  return best;
}

/// Rejection sampling, which spares a pass over a large tree.
std::optional<PathStep> OptionPicker::random_filler(std::span<const EntryIndex> fillers,
                                                    Points shortfall) {
  for (std::size_t tries = random_ == nullptr ? 0 : fillers.size() / 2; tries > 0; --tries) {
    const EntryIndex filler = fillers[random_->below(fillers.size())];
    if (!rules_.meets_requirement(path_.taken(), filler)) continue;
    const std::optional<PathStep> step = filler_step(filler, shortfall);
    if (step && fits_at_once(*step, shortfall)) return step;
  }
  return std::nullopt;
}

/// A skill's next rank that is not free or, if all its ranks cost the same, as many as fit into the
/// shortfall.
std::optional<PathStep> OptionPicker::filler_step(EntryIndex skill, Points shortfall) const {
  const Entry& entry = rules_.entry(skill);
  const Rank cap = path_.rank_cap(skill);
  Rank rank = path_.planned(skill);
  for (; rank < cap && entry.cost_of(rank + 1) == 0; rules_.count_steps(1)) ++rank;
  if (rank >= cap || !path_.allows({skill, rank + 1})) return std::nullopt;
  // Where points are no object, only the first rank is a choice, and the rest are harmless.
  const bool is_unlimited = rules_.query().aim == Aim::any && !rules_.is_timed();
  if (is_unlimited && path_.planned(skill) == path_.base().rank(skill))
    return PathStep{skill, rank + 1};
  if (entry.costs.size() == 1) {
    const Points more = std::clamp<Points>(shortfall / entry.costs[0], 1, cap - rank);
    const PathStep most{skill, rank + static_cast<Rank>(more)};
    if (path_.allows(most)) return most;
  }
  return PathStep{skill, rank + 1};
}

bool OptionPicker::fits_at_once(PathStep filler, Points shortfall) const {
  const EntryIndex skill = filler.entry;
  return rules_.price(skill, path_.planned(skill), filler.rank).points <= shortfall &&
         rules_.shortfall(path_.taken(), skill) <= 0 &&
         rules_.meets_requirement(path_.taken(), skill);
}

std::optional<PathStep> OptionPicker::option_for_shortage() {
  if (!rules_.minds_order()) return std::nullopt;
  const Shortage shortage = first_shortage(path_);
  const std::optional<PathStep> remedy = best_allowed(shortage.remedies);
  if (remedy) return remedy;
  // An opener that the path excludes says more than that the card is not dealt.
  if (shortage.obstacle && shortage.obstacle->kind == Obstacle::Kind::not_dealt) {
    for (const PathStep& opener : shortage.remedies) path_.fail_at(path_.conflict_of(opener.entry));
  }
  path_.fail_at(shortage.obstacle);
  return std::nullopt;
}

/// The unplanned step that looks cheapest or, in a draw, a random one.
std::optional<PathStep> OptionPicker::best_allowed(std::span<const PathStep> steps) {
  const auto expense = [&](PathStep step) {
    return std::pair(rules_.bounds().position(step.entry), step.rank);
  };
  std::optional<PathStep> best;
  std::uint32_t allowed = 0;
  for (const PathStep& step : steps) {
    if (step.rank <= path_.planned(step.entry) || !path_.allows(step)) continue;
    ++allowed;
    if (!best ||
        (random_ != nullptr ? random_->below(allowed) == 0 : expense(step) < expense(*best)))
      best = step;
  }
  return best;
}

/// Any order that fits would still fit without the steps that no planned entry makes direct use of.
/// So if there is no such step to add, no larger path fits either.
std::optional<PathStep> OptionPicker::next_shortcut() {
  const GoalIndex goal = rules_.query().goal;
  const auto in_requirement = [&](GoalIndex owner) {
    return unplanned_option(rules_.graph().requirement_node(owner));
  };
  if (const auto step = in_requirement(goal)) return step;
  for (const EntryIndex entry : path_.raised()) {
    if (const auto step = in_requirement(entry)) return step;
  }
  for (const EntryIndex entry : path_.raised()) {
    if (rules_.shortfall(path_.base(), entry) <= 0) continue;
    for (const EntryIndex filler : rules_.bounds().fillers(scope_of(rules_.entry(entry)))) {
      rules_.count_steps(1);
      if (const auto step = filler_step(filler, 1)) return step;
    }
  }
  random_ = nullptr;
  return rules_.minds_order() ? best_allowed(enablers_for_an_order(path_)) : std::nullopt;
}

std::optional<PathStep> OptionPicker::unplanned_option(NodeIndex part) const {
  if (rules_.meets(path_.base(), part)) return std::nullopt;
  const Requirement& requirement = *rules_.graph()[part].part;
  for (const std::uint32_t option : rules_.bounds().options(part)) {
    rules_.count_steps(1);
    if (requirement.kind == Requirement::Kind::group) {
      if (const auto step = unplanned_option(option)) return step;
      continue;
    }
    const PathStep step{EntryIndex{option}, rules_.rank_for(requirement, EntryIndex{option})};
    if (step.rank > path_.planned(step.entry) && path_.allows(step)) return step;
  }
  return std::nullopt;
}

}  // namespace perksim
