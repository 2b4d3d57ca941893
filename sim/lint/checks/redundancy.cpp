#include <algorithm>
#include <queue>

#include <fmt/format.h>

#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/step_budget.hpp"

namespace perksim {
namespace {

/// A part of a requirement to which there is no alternative: one entry at one rank.
struct Prerequisite {
  EntryIndex entry;
  Rank rank;
  const Requirement* leaf;
};

void collect_prerequisites(const OptimisticModel& model, const Requirement& part,
                           std::vector<Prerequisite>& prerequisites) {
  if (part.kind == Requirement::Kind::name) {
    const std::vector<EntryIndex>& holders = model.design().names[part.name()].holders;
    if (holders.size() != 1 || model.design().entries[holders[0]].damaged) return;
    const Rank rank = model.required_rank(part, holders[0]);
    if (rank > 0) prerequisites.push_back({holders[0], rank, &part});
  } else if (!part.is_any_of()) {
    for (const Requirement& inner : part.parts) collect_prerequisites(model, inner, prerequisites);
  }
}

/// Finds the prerequisites that a transitive reduction would remove, taking ranks into account.
class RedundancyCheck {
 public:
  RedundancyCheck(LintContext& context, const Reachability& fixed)
      : context_(context),
        model_(context.model()),
        fixed_(fixed),
        budget_(context.graph()),
        prerequisites_(model_.design().entries.size()),
        marks_(model_.design().entries.size()) {
    for (EntryIndex entry{0}; entry < prerequisites_.size(); ++entry) {
      collect_prerequisites(model_, model_.requirement(entry), prerequisites_[entry]);
    }
  }

  void run() {
    std::vector<GoalIndex> cut_short;
    for (EntryIndex entry{0}; entry < prerequisites_.size(); ++entry) {
      if (prerequisites_[entry].size() < 2 || !fixed_.is_reached(entry)) continue;
      if (!check(entry)) cut_short.push_back(entry);
    }
    context_.report_cut_short("redundant requirements", cut_short);
  }

 private:
  /// The highest rank of an entry that `owner` is known to need, and the leaf of its own
  /// requirement through which it needs it. A mark left by an earlier owner counts as empty.
  struct Mark {
    EntryIndex owner = none;
    Rank rank = 0;
    const Requirement* through = nullptr;
  };

  /// Walks back from the owner through its prerequisites, in reverse topological order (the reverse
  /// of the order in which they were reached). An entry's mark is then final when its turn comes,
  /// and the walk can stop at the owner's earliest prerequisite. Returns false if it gave up.
  bool check(EntryIndex owner) {
    std::vector<Prerequisite> own = prerequisites_[owner];
    std::ranges::stable_sort(own, [&](const Prerequisite& a, const Prerequisite& b) {
      return std::pair(order(a.entry), a.rank) > std::pair(order(b.entry), b.rank);
    });
    frontier_ = {};
    const std::int64_t allowance = budget_.allowance();
    std::int64_t steps = 0;
    for (const Prerequisite& needed : own) {
      while (!is_implied(owner, needed) && !frontier_.empty() &&
             frontier_.top().first > order(needed.entry) && steps < allowance) {
        steps += expand(owner, allowance - steps);
      }
      if (is_implied(owner, needed) && !needed.leaf->is_implied) report(owner, needed);
      mark(owner, needed, needed.leaf);
    }
    budget_.spend(steps);
    return steps < allowance;
  }

  std::uint32_t order(EntryIndex entry) const { return fixed_.order(entry); }

  bool is_implied(EntryIndex owner, const Prerequisite& needed) const {
    return marks_[needed.entry].owner == owner && marks_[needed.entry].rank >= needed.rank;
  }

  void mark(EntryIndex owner, const Prerequisite& needed, const Requirement* through) {
    if (is_implied(owner, needed)) return;
    const bool was_bought =
        is_implied(owner, {needed.entry, model_.starting_rank(needed.entry) + 1});
    marks_[needed.entry] = {owner, needed.rank, through};
    // A starting rank implies nothing, and nor does an entry that was only assumed reached.
    const bool implies_more =
        needed.rank > model_.starting_rank(needed.entry) &&
        fixed_.order(context_.graph().requirement_node(needed.entry)) < order(needed.entry) &&
        order(needed.entry) < order(owner);
    if (implies_more && !was_bought) frontier_.emplace(order(needed.entry), needed.entry);
  }

  std::int64_t expand(EntryIndex owner, std::int64_t max_steps) {
    const EntryIndex entry = frontier_.top().second;
    frontier_.pop();
    const std::int64_t count = std::min<std::int64_t>(std::ssize(prerequisites_[entry]), max_steps);
    for (const Prerequisite& needed : std::span(prerequisites_[entry]).first(count)) {
      mark(owner, needed, marks_[entry].through);
    }
    return count + 1;
  }

  void report(EntryIndex owner, const Prerequisite& needed) {
    const Requirement& through = *marks_[needed.entry].through;
    context_.report(
        codes::redundant_requirement, owner, needed.leaf->place,
        fmt::format("{} needs {}, which {}{} already implies", label_of(model_, owner),
                    quote(*needed.leaf), through.is_implied ? "replacing " : "", quote(through)),
        "you can remove it without changing how the game plays");
  }

  LintContext& context_;
  const OptimisticModel& model_;
  const Reachability& fixed_;
  StepBudget budget_;
  std::vector<std::vector<Prerequisite>> prerequisites_;
  std::vector<Mark> marks_;
  std::priority_queue<std::pair<std::uint32_t, EntryIndex>> frontier_;  ///< latest reached first
};

}  // namespace

void check_redundancy(LintContext& context, const Reachability& fixed) {
  RedundancyCheck(context, fixed).run();
}

}  // namespace perksim
