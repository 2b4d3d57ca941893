#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/names.hpp"
#include "sim/design/schedule.hpp"
#include "sim/design/used_rules.hpp"
#include "sim/lint/blocked_entries.hpp"
#include "sim/lint/checks.hpp"

namespace perksim {
namespace {

/// Finds the goals that need the cards of more sources than their slot has places, which the path
/// search does not see. A source takes its place only at the first pick, so a player who keeps
/// choices owed can overfill the slot, and so can two sources that occur at one level.
class SourcePlaceCheck {
 public:
  explicit SourcePlaceCheck(const LintContext& context)
      : context_(context),
        model_(context.model()),
        design_(context.design()),
        needs_(design_.entries.size()) {
    constexpr std::size_t most_sources = 64;
    for (SourceIndex source{0}; source < design_.sources.size(); ++source) {
      if (design_.sources[source].slot != none && with_slots_.size() < most_sources)
        with_slots_.push_back(source);
    }
    meets_.resize(with_slots_.size());
    for (Level level = 1; level <= design_.levels; ++level) note_meetings(level);
  }

  /// Everything that the goal cannot do without must have been checked before it.
  std::optional<Diagnosis> check(GoalIndex goal) {
    if (model_.starting_rank(goal) > 0) return std::nullopt;
    const SourceSet needs = sources_needed(model_.requirement(goal)) | own_source(goal);
    if (!model_.is_build(goal)) needs_[goal] = needs;
    // Those that cannot occur together each need a free place.
    std::map<SlotIndex, std::vector<std::string>> ids_by_slot;
    SourceSet counted = 0;
    for (SourceSet left = needs; left != 0; left &= left - 1) {
      const int bit = std::countr_zero(left);
      if ((meets_[bit] & counted) != 0) continue;
      counted |= SourceSet{1} << bit;
      const Source& source = design_.sources[with_slots_[bit]];
      ids_by_slot[source.slot].push_back(source.id);
    }
    for (const auto& [slot, ids] : ids_by_slot) {
      const std::int64_t room = context_.rule_bounds().most_room(slot);
      if (std::ssize(ids) <= room) continue;
      const std::string name = in_quotes(design_.slots[slot].id);
      return Diagnosis{
          fmt::format("needs cards of the sources {}, but the slot {} has room for only {} of "
                      "them, unless a choice is kept owed, which no simulated player does",
                      quoted_list(ids), name, room),
          fmt::format("give the slot {} more room in \"slots\", or offer one of those cards in "
                      "another source",
                      name)};
    }
    return std::nullopt;
  }

 private:
  using SourceSet = std::uint64_t;  ///< a bit for each of `with_slots_`

  void note_meetings(Level level) {
    SourceSet all = 0;
    SourceSet extras = 0;
    for (std::size_t bit = 0; bit < with_slots_.size(); ++bit) {
      const Source& source = design_.sources[with_slots_[bit]];
      if (!covers(source, level)) continue;
      all |= SourceSet{1} << bit;
      if (source.extra) extras |= SourceSet{1} << bit;
    }
    for (SourceSet left = all; left != 0; left &= left - 1) {
      const int bit = std::countr_zero(left);
      meets_[bit] |= design_.sources[with_slots_[bit]].extra ? all : extras;
    }
  }

  SourceSet own_source(GoalIndex goal) const {
    if (goal >= design_.upgrade_count) return 0;
    const auto found = std::ranges::find(with_slots_, model_.only_source_of(EntryIndex{goal}));
    return found == with_slots_.end() ? 0 : SourceSet{1} << (found - with_slots_.begin());
  }

  /// The sources that every way to meet a part has picked from.
  SourceSet sources_needed(const Requirement& part) const {
    SourceSet of_all = ~SourceSet{0};
    SourceSet of_any = 0;
    if (part.kind == Requirement::Kind::name || part.kind == Requirement::Kind::tag) {
      const std::vector<EntryIndex>& holders = holders_of(design_, part);
      if (part.count == 0 || holders.empty()) return 0;
      const bool needs_each =
          part.kind == Requirement::Kind::tag && part.count == std::ssize(holders);
      for (const EntryIndex holder : holders) {
        of_all &= needs_[holder];
        of_any |= needs_[holder];
        if (of_all == 0 && !needs_each) break;
      }
      return needs_each ? of_any : of_all;
    }
    for (const Requirement& each : part.parts) {
      const SourceSet needs = sources_needed(each);
      of_all &= needs;
      of_any |= needs;
    }
    if (!part.is_any_of()) return of_any;
    return part.count > 0 ? of_all : 0;
  }

  const LintContext& context_;
  const OptimisticModel& model_;
  const Design& design_;
  std::vector<SourceIndex> with_slots_;
  std::vector<SourceSet> meets_;  ///< for each of those, the ones that can occur at a level with it
  std::vector<SourceSet> needs_;  ///< by entry; none until it is checked
};

}  // namespace

void check_source_places(LintContext& context, const Reachability& reachable) {
  if (!context.final_gate().is_active() || !uses_source_slots(context.design())) return;
  SourcePlaceCheck places(context);
  report_owed_choices(context, reachable, [&](GoalIndex goal) { return places.check(goal); });
}

}  // namespace perksim
