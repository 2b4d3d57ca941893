#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/names.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/step_budget.hpp"

namespace perksim {
namespace {

/// Finds exclusions that only one of the two entries states. Many entries may share a name, so the
/// pairs that it compares are limited by a StepBudget.
class OneWayCheck {
 public:
  explicit OneWayCheck(LintContext& context)
      : context_(context),
        design_(context.design()),
        budget_(context.graph()),
        excluders_(design_.names.size()),
        is_mutual_(design_.names.size()) {
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) {
      for (const Exclusion& exclusion : design_.entries[entry].excludes) {
        excluders_[exclusion.name].push_back(entry);
      }
    }
    for (NameIndex name{0}; name < design_.names.size(); ++name) {
      is_mutual_[name] = excluders_[name] == design_.names[name].holders;
    }
  }

  void run() {
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) {
      for (const Exclusion& exclusion : design_.entries[entry].excludes) {
        const EntryIndex other_side =
            is_mutual_[exclusion.name] ? none : first_one_way(entry, exclusion);
        if (other_side == none) continue;
        const OptimisticModel& model = context_.model();
        context_.report(
            codes::one_way_exclusion, entry, exclusion.place,
            fmt::format("{} excludes {}, which does not exclude it in return",
                        label_of(model, entry), label_of(model, other_side)),
            fmt::format("if the game checks only one side, add {} to its excludes ({})",
                        label_of(model, entry), file_and_line(model.place(other_side))));
      }
    }
    context_.report_cut_short("one-way exclusions", cut_short_);
  }

 private:
  /// Of the entries that an exclusion covers, the first that does not exclude `entry` in return.
  EntryIndex first_one_way(EntryIndex entry, const Exclusion& exclusion) {
    std::int64_t steps_left = budget_.allowance();
    for (const EntryIndex other : design_.names[exclusion.name].holders) {
      if (steps_left <= 0) {
        cut_short_.push_back(entry);
        break;
      }
      bool is_returned = other == entry || design_.entries[other].damaged;
      for_each_name(design_, entry, [&](NameIndex name) {
        is_returned = is_returned || std::ranges::binary_search(excluders_[name], other);
        budget_.spend(1);
        --steps_left;
      });
      if (!is_returned) return other;
    }
    return none;
  }

  LintContext& context_;
  const Design& design_;
  StepBudget budget_;
  std::vector<std::vector<EntryIndex>> excluders_;  ///< by name, who excludes it, sorted
  std::vector<bool> is_mutual_;  ///< by name: whether exactly its holders exclude it
  std::vector<GoalIndex> cut_short_;
};

}  // namespace

void check_one_way_exclusions(LintContext& context) { OneWayCheck(context).run(); }

}  // namespace perksim
