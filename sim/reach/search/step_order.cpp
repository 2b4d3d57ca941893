#include "sim/reach/search/step_order.hpp"

#include <algorithm>
#include <tuple>

#include "sim/reach/search/order_search.hpp"

namespace perksim {
namespace {

/// Some ranks of an entry that are taken in a row.
struct Stage {
  EntryIndex entry;
  Rank from;
  Rank to;
  std::int64_t due = PathCost::unlimited;  ///< in half levels; a smaller number is more urgent
  Level opens = 1;                         ///< the highest `min_level` on the way to it
  std::uint64_t tie_breaker = 0;           ///< breaks ties at random
  bool is_relied_on = false;               ///< also set for whatever is part of the path's cost
};

/// Sorts a path by urgency. It replays the order in which the search took the steps, and notes what
/// each relied on. A stage is never less urgent than one that relies on it, so the sorted order
/// still meets every requirement.
class UrgencySort {
 public:
  explicit UrgencySort(const PartialPath& path)
      : path_(path), rules_(path.rules()), owned_(path.base()) {}

  std::vector<Stage> run(Random* random) {
    const std::size_t base = owned_.gains().size();
    for (const Inventory::Gain& gain : path_.taken_steps()) {
      first_support_.push_back(supports_.size());
      note_supports_of(gain.entry);
      owned_.raise(gain.entry, gain.to);
    }
    first_support_.push_back(supports_.size());
    note_supports_of_query();
    owned_.undo_to(base);
    cut_into_stages();
    for (Stage& stage : stages_) stage.tie_breaker = random == nullptr ? 0 : random->bits();
    pass_on_urgency();
    std::erase_if(stages_, [](const Stage& stage) { return !stage.is_relied_on; });
    std::ranges::stable_sort(stages_, {}, [](const Stage& stage) {
      return std::tuple(stage.due, stage.opens, stage.tie_breaker);
    });
    rules_.count_steps(16 * std::ssize(stages_));
    return std::move(stages_);
  }

 private:
  void note_supports_of_query() {
    const PathQuery& query = rules_.query();
    if (rules_.model().is_build(query.goal)) {
      note_supports(rules_.graph().requirement_node(query.goal));
    } else {
      supports_.push_back({EntryIndex{query.goal}, query.rank});
    }
    if (query.extra_part != none) note_supports(query.extra_part);
  }

  void note_supports_of(EntryIndex entry) {
    note_supports(rules_.graph().requirement_node(entry));
    if (rules_.min_spent(entry) == 0) return;
    // The earliest purchases in the scope are the ones that reach its `min_spent`.
    const ScopeIndex scope = scope_of(rules_.entry(entry));
    Points spare = owned_.spent(scope) - rules_.min_spent(entry);
    const auto steps = path_.taken_steps().first(first_support_.size() - 1);
    for (std::size_t i = steps.size(); i-- > 0;) {
      const Inventory::Gain& gain = steps[i];
      const Points price = rules_.price(gain.entry, gain.from, gain.to).points;
      if (price == 0 || !is_in_scope(rules_.entry(gain.entry), scope)) continue;
      spare -= price;
      if (spare < 0) supports_.push_back({gain.entry, gain.to});
    }
    rules_.count_steps(std::ssize(steps));
  }

  /// For a part that is met.
  void note_supports(NodeIndex part) {
    if (rules_.is_waived(part)) return;
    const RequirementGraph::Node& node = rules_.graph()[part];
    const bool is_group = node.first_part != none;
    Points needed = node.part->kind == Requirement::Kind::tag ? node.part->count : node.threshold;
    for (const std::uint32_t option : rules_.bounds().options(part)) {
      if (needed <= 0) return;
      rules_.count_steps(1);
      if (is_group) {
        if (!rules_.meets(owned_, option)) continue;
        note_supports(option);
      } else {
        const PathStep step{EntryIndex{option}, rules_.rank_for(*node.part, EntryIndex{option})};
        if (step.rank == 0 || owned_.rank(step.entry) < step.rank) continue;
        supports_.push_back(step);
      }
      --needed;
    }
  }

  /// Cuts each step at the ranks that something relies on.
  void cut_into_stages() {
    const auto key = [](PathStep step) { return std::pair(step.entry, step.rank); };
    std::vector<PathStep> cuts = supports_;
    std::ranges::sort(cuts, {}, key);
    for (const Inventory::Gain& gain : path_.taken_steps()) {
      first_stage_.push_back(stages_.size());
      auto cut = std::ranges::upper_bound(cuts, std::pair(gain.entry, gain.from), {}, key);
      for (Rank from = gain.from; from < gain.to; from = stages_.back().to) {
        while (cut != cuts.end() && key(*cut) <= std::pair(gain.entry, from)) ++cut;
        const bool is_cut = cut != cuts.end() && key(*cut) < std::pair(gain.entry, gain.to);
        stages_.push_back({gain.entry, from, is_cut ? cut->rank : gain.to});
        by_rank_.emplace_back(key({gain.entry, stages_.back().to}), stages_.size() - 1);
      }
    }
    first_stage_.push_back(stages_.size());
    std::ranges::sort(by_rank_);
  }

  /// The stage that ends with a step; null if the situation has that rank already.
  Stage* stage_of(EntryIndex entry, Rank rank) {
    const auto key = std::pair(entry, rank);
    const auto found = std::ranges::lower_bound(by_rank_, key, {}, &RankAndStage::first);
    return found != by_rank_.end() && found->first == key ? &stages_[found->second] : nullptr;
  }

  /// Calls `visit` with each stage and each stage that it relies on, in the order of the path or
  /// against it.
  template <class Visit>
  void for_each_reliance(bool is_forward, Visit visit) {
    const std::size_t count = stages_.size();
    std::size_t step = is_forward ? 0 : first_stage_.size() - 1;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t index = is_forward ? i : count - 1 - i;
      while (index < first_stage_[step]) --step;
      while (index >= first_stage_[step + 1]) ++step;
      Stage& stage = stages_[index];
      if (Stage* lower = stage_of(stage.entry, stage.from)) visit(stage, *lower);
      if (index != first_stage_[step]) continue;
      for (std::size_t at = first_support_[step]; at < first_support_[step + 1]; ++at) {
        if (Stage* support = stage_of(supports_[at].entry, supports_[at].rank))
          visit(stage, *support);
      }
    }
  }

  void pass_on_urgency() {
    for (Stage& stage : stages_) {
      const bool is_skill = rules_.entry(stage.entry).is_skill;
      stage.opens = rules_.is_timed() ? rules_.model().min_level(stage.entry) : 1;
      const bool is_enabler = rules_.model().enablers().is_enabler(stage.entry);
      stage.is_relied_on =
          !is_skill || is_enabler || rules_.price(stage.entry, stage.from, stage.to).points > 0;
      // A card needs levels at which it can come up, so it goes before a skill with its deadline.
      // So does a skill that a card might block.
      const bool can_be_blocked =
          rules_.design().upgrade_count > 0 && rules_.bounds().can_conflict(stage.entry);
      const std::int64_t picks = is_skill ? 0 : path_.planned(stage.entry) - stage.from;
      stage.due = 2 * (rules_.deadline(stage.entry) - std::max<std::int64_t>(picks - 1, 0)) -
                  (is_skill && !can_be_blocked ? 0 : 1);
      // The sooner an enabler is owned, the more it is worth.
      if (is_enabler && rules_.entry(stage.entry).replaces.empty()) stage.due -= 2;
    }
    for (std::size_t at = first_support_.back(); at < supports_.size(); ++at) {
      if (Stage* support = stage_of(supports_[at].entry, supports_[at].rank))
        support->is_relied_on = true;
    }
    for_each_reliance(false, [&](const Stage& stage, Stage& support) {
      const bool takes_a_level =
          !rules_.entry(support.entry).is_skill && support.entry != stage.entry;
      support.due = std::min(support.due, stage.due - (takes_a_level ? 2 : 0));
      support.tie_breaker = std::min(support.tie_breaker, stage.tie_breaker);
      support.is_relied_on = support.is_relied_on || stage.is_relied_on;
    });
    for_each_reliance(true, [](Stage& stage, const Stage& support) {
      stage.opens = std::max(stage.opens, support.opens);
    });
  }

  using RankAndStage = std::pair<std::pair<EntryIndex, Rank>, std::size_t>;

  const PartialPath& path_;
  const PathRules& rules_;
  Inventory& owned_;
  std::vector<PathStep> supports_;
  std::vector<std::size_t> first_support_;  ///< by taken step; then those of the query
  std::vector<Stage> stages_;
  std::vector<std::size_t> first_stage_;  ///< by taken step
  std::vector<RankAndStage> by_rank_;
};

/// Takes stages on the situation's inventory, and takes them back at the end.
class DryRun {
 public:
  explicit DryRun(const PartialPath& path)
      : rules_(path.rules()),
        owned_(path.base()),
        base_(owned_.gains().size()),
        clock_(path.base_clock()) {}
  DryRun(const DryRun&) = delete;
  DryRun& operator=(const DryRun&) = delete;
  ~DryRun() { owned_.undo_to(base_); }

  RunClock& clock() { return clock_; }
  /// Moves any clock past the first ranks of the next stage, and takes nothing.
  bool try_out(RunClock& clock, const Stage& stage, Rank to) const {
    return rules_.minds_order() ? rules_.advance_with(owned_, clock, {stage.entry, to})
                                : rules_.advance(clock, stage.entry, stage.from, to);
  }
  /// Returns whether the stage is in time and unhindered.
  bool take(const Stage& stage) {
    const bool fits = try_out(clock_, stage, stage.to);
    if (rules_.minds_order()) owned_.raise(stage.entry, stage.to);
    return fits;
  }

 private:
  const PathRules& rules_;
  Inventory& owned_;
  std::size_t base_;
  RunClock clock_;
};

bool is_in_time(const PartialPath& path, const std::vector<Stage>& stages) {
  DryRun dry_run(path);
  return std::ranges::all_of(stages, [&](const Stage& stage) { return dry_run.take(stage); });
}

/// If the stages are in time with no choice owed, the last card after whose pick they buy a skill.
std::optional<OwedChoice> find_purchase_after_pick(const PartialPath& path,
                                                   const std::vector<Stage>& stages) {
  const PathRules& rules = path.rules();
  const PickSchedule& picks = rules.model().picks();
  std::optional<OwedChoice> found;
  EntryIndex card = none;
  DryRun dry_run(path);
  RunClock& clock = dry_run.clock();
  for (const Stage& stage : stages) {
    if (!rules.entry(stage.entry).is_skill) {
      card = stage.entry;
      const Level level = std::max(clock.level, rules.model().min_level(card));
      clock.choice = std::max(clock.choice, picks.first_turn(level));
    }
    if (!dry_run.take(stage)) return std::nullopt;
    if (stage.entry != card && clock.choice > picks.first_turn(clock.level))
      found = {card, clock.level, clock.level, OwedChoice::Cause::purchase};
  }
  return found;
}

/// Prefers a card that no level offers any more by the time that it is taken, since that is the
/// cause.
std::optional<OwedChoice> find_owed_choice(const PartialPath& path,
                                           const std::vector<Stage>& stages) {
  if (const auto purchase = find_purchase_after_pick(path, stages)) return purchase;
  const PathRules& rules = path.rules();
  std::optional<OwedChoice> first;
  DryRun dry_run(path);
  for (const Stage& stage : stages) {
    if (!rules.entry(stage.entry).is_skill) {
      RunClock after = dry_run.clock();
      dry_run.try_out(after, stage, stage.from + 1);
      OwedChoice owed{stage.entry, rules.model().picks().level_of(after.choice - 1), after.level,
                      OwedChoice::Cause::crowding};
      const Level offer = rules.model().next_offer(stage.entry, owed.taken);
      if (offer == no_limit || offer > rules.deadline(stage.entry)) {
        const bool opens_then = rules.model().min_level(stage.entry) == owed.taken;
        owed.cause = opens_then ? OwedChoice::Cause::min_level : OwedChoice::Cause::requirement;
        return owed;
      }
      if (!first && owed.earned < owed.taken) first = owed;
    }
    dry_run.take(stage);
  }
  return first;
}

}  // namespace

StepOrder order_steps(const PartialPath& path, std::int64_t max_steps, Random* random) {
  StepOrder order;
  std::vector<Stage> stages = UrgencySort(path).run(random);
  if (!is_in_time(path, stages)) {
    std::vector<Inventory::Gain> gains(path.taken_steps().begin(), path.taken_steps().end());
    if (path.totals().is_late) {
      std::vector<EntryIndex> by_urgency;
      by_urgency.reserve(stages.size());
      for (const Stage& stage : stages) by_urgency.push_back(stage.entry);
      order.outcome = search_for_order(path, by_urgency, max_steps, gains);
      if (order.outcome != StepOrder::Outcome::fits) return order;
    }
    stages.clear();
    for (const Inventory::Gain& gain : gains) stages.push_back({gain.entry, gain.from, gain.to});
  }
  if (path.rules().query().pace == Pace::patient)
    order.owed_choice = find_owed_choice(path, stages);
  for (const Stage& stage : stages) {
    if (!order.steps.empty() && order.steps.back().entry == stage.entry) order.steps.pop_back();
    order.steps.push_back({stage.entry, stage.to});
  }
  return order;
}

}  // namespace perksim
