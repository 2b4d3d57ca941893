#include "sim/study/build_needs.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "sim/design/names.hpp"

namespace perksim {
namespace {

class NeedsFinder {
 public:
  NeedsFinder(const Design& design, const Build& build)
      : design_(design), is_on_path_(design.entry_count()) {
    follow(build.requirement);
    follow_pending();
    for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
      if (helps(design.entries[entry])) add(entry);
    }
    follow_pending();
  }

  BuildNeeds found() && { return {std::move(is_on_path_), needs_skill_}; }

 private:
  bool has(EntryIndex entry) const { return is_on_path_[entry]; }

  void add(EntryIndex entry) {
    if (!is_on_path_[entry]) pending_.push_back(entry);
    is_on_path_[entry] = true;
  }

  void follow(const Requirement& requirement) {
    for_each_leaf(requirement, [&](const Requirement& leaf) {
      if (leaf.kind != Requirement::Kind::name && leaf.kind != Requirement::Kind::tag) return;
      const std::vector<EntryIndex>& holders = holders_of(design_, leaf);
      if (!followed_.insert(&holders).second) return;
      for (const EntryIndex holder : holders) add(holder);
    });
  }

  void follow_pending() {
    while (!pending_.empty()) {
      const Entry& entry = design_.entries[pending_.back()];
      pending_.pop_back();
      needs_skill_ = needs_skill_ || entry.is_skill;
      if (entry.slot != none) slots_.insert(entry.slot);
      follow(entry.requirement);
      for (const SourceIndex source : entry.sources) {
        follow(design_.sources[source].requirement);
        sources_.insert(source);
        if (design_.sources[source].slot != none) slots_.insert(design_.sources[source].slot);
      }
      if (entry.min_spent == 0 || !counted_branches_.insert(entry.branch).second) continue;
      for (EntryIndex skill = design_.upgrade_count; skill < design_.entry_count(); ++skill) {
        if (entry.branch == none || design_.entries[skill].branch == entry.branch) add(skill);
      }
    }
  }

  bool helps(const Entry& entry) const {
    const auto bears_on_path = [&](const RuleChange& change) {
      return slots_.contains(change.slot) ||
             (needs_skill_ && change.rule == RuleChange::Rule::points) ||
             std::ranges::any_of(change.upgrades, [&](EntryIndex each) { return has(each); }) ||
             std::ranges::any_of(change.sources,
                                 [&](SourceIndex each) { return sources_.contains(each); });
    };
    const auto frees_room = [&](EntryIndex replaced) {
      return has(replaced) || slots_.contains(design_.entries[replaced].slot);
    };
    return (needs_skill_ && entry.has_cost_below_zero()) ||
           std::ranges::any_of(entry.changes, bears_on_path) ||
           std::ranges::any_of(entry.replaces, frees_room);
  }

  const Design& design_;
  std::vector<bool> is_on_path_;
  std::vector<EntryIndex> pending_;
  std::set<const std::vector<EntryIndex>*> followed_;
  std::set<BranchIndex> counted_branches_;
  std::set<SlotIndex> slots_;
  std::set<SourceIndex> sources_;  ///< those to which some entry on the path is limited
  bool needs_skill_ = false;
};

}  // namespace

BuildNeeds needs_of(const Design& design, const Build& build) {
  return NeedsFinder(design, build).found();
}

}  // namespace perksim
