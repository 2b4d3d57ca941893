#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/schedule.hpp"
#include "sim/design/used_rules.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {
namespace {

/// Finds the changes whose rule is the same for every player, or that no offer goes by.
class IdleChangeCheck {
 public:
  explicit IdleChangeCheck(LintContext& context)
      : design_(context.design()),
        bounds_(context.rule_bounds()),
        highest_(bounds_.highest()),
        lowest_(bounds_.lowest()),
        slot_members_(design_.slots.size()) {
    for (const Entry& entry : design_.entries) {
      if (entry.slot != none) ++slot_members_[entry.slot];
    }
    for (SourceIndex index{0}; index < design_.sources.size(); ++index) {
      const Source& source = design_.sources[index];
      if (source.slot != none) ++slot_members_[source.slot];
      if (!bounds_.may_deal(index)) continue;
      if (!source.offer_size) with_designs_size_.push_back(index);
      if (source.odds.empty()) with_designs_odds_.push_back(index);
    }
  }

  std::optional<Diagnosis> why_idle(const RuleChange& change) const {
    using Rule = RuleChange::Rule;
    switch (change.rule) {
      case Rule::offer_size:
        if (with_designs_size_.empty()) return all_state_their_own("offer_size", change);
        return of_hands(change, with_designs_size_);
      case Rule::source_offer_size: return of_hands(change, change.sources);
      case Rule::rarity_odds:
        if (with_designs_odds_.empty()) return all_state_their_own("rarities", change);
        return of_odds(change, with_designs_odds_);
      case Rule::source_rarity_odds: return of_odds(change, change.sources);
      case Rule::source_weight:
      case Rule::source_chance: return of_frequencies(change);
      case Rule::upgrade_weight: return of_weights(change);
      case Rule::slot_capacity: return of_slot(change.slot);
      case Rule::points:
        if (design_.skill_count() > 0) break;
        return Diagnosis{"the design has no skills to spend points on",
                         "add the skills, or remove the change"};
      case Rule::rerolls:
      case Rule::banishes: break;
    }
    return std::nullopt;
  }

 private:
  std::optional<Diagnosis> all_state_their_own(std::string_view key,
                                               const RuleChange& change) const {
    if (design_.upgrade_count == 0) return std::nullopt;
    return Diagnosis{fmt::format("every source that deals a hand states its own \"{}\"", key),
                     "to reach those, change " + in_quotes("sources.*." + change.path)};
  }

  static Diagnosis stays_zero(std::string_view subject, const RuleChange& change) {
    return {fmt::format("{} 0, and {}", subject,
                        change.addition < 0 ? "cannot go lower" : "a factor leaves 0 at 0"),
            change.raises() ? R"(add to it instead, as in "+1", or let it start above 0)"
                            : "let it start above 0, or remove the change"};
  }

  std::optional<Diagnosis> of_hands(const RuleChange& change,
                                    std::span<const SourceIndex> sources) const {
    const auto is_fixed = [&](SourceIndex source) {
      return highest_.offer_size(source) == lowest_.offer_size(source);
    };
    if (!std::ranges::all_of(sources, is_fixed)) return std::nullopt;
    if (change.lowers())
      return Diagnosis{"a hand always holds at least one card", "raise the offer_size"};
    if (highest_.offer_size(sources[0]) == limits::offer_size) {
      return Diagnosis{fmt::format("a hand holds at most {} cards", limits::offer_size),
                       "lower the offer_size"};
    }
    return Diagnosis{"the size of a hand is rounded down, and all ranks together add no whole card",
                     R"(add more with each rank, as in "+1")"};
  }

  std::optional<Diagnosis> of_odds(const RuleChange& change,
                                   std::span<const SourceIndex> sources) const {
    // A source that deals nothing has a finding of its own.
    const auto has_no_odds = [&](SourceIndex source) {
      return bounds_.may_deal(source) && !bounds_.may_have_odds(source, change.rarity);
    };
    if (!std::ranges::all_of(sources, has_no_odds)) return std::nullopt;
    return stays_zero("those odds are", change);
  }

  std::optional<Diagnosis> of_frequencies(const RuleChange& change) const {
    const auto is_settled = [&](SourceIndex source) {
      if (bounds_.of(source).last == 0) return false;
      return design_.sources[source].extra
                 ? lowest_.frequency(source) >= 1
                 : !bounds_.of(source).has_rival && lowest_.frequency(source) > 0;
    };
    if (!std::ranges::all_of(change.sources, is_settled)) return std::nullopt;
    if (change.rule == RuleChange::Rule::source_chance) {
      return Diagnosis{"that chance is 1 already, and cannot go higher",
                       R"(give the source a "chance" below 1)"};
    }
    return Diagnosis{
        "no other source with a weight competes for the same level",
        R"(give it a rival with a "weight", or make it "extra" and change its chance)"};
  }

  std::optional<Diagnosis> of_weights(const RuleChange& change) const {
    const auto has_no_weight = [&](EntryIndex upgrade) { return highest_.weight(upgrade) == 0; };
    if (!std::ranges::all_of(change.upgrades, has_no_weight)) return std::nullopt;
    return stays_zero(change.upgrades.size() == 1 ? "that weight is" : "each of those weights is",
                      change);
  }

  std::optional<Diagnosis> of_slot(SlotIndex index) const {
    const Slot& slot = design_.slots[index];
    if (slot_members_[index] > slot.capacity) return std::nullopt;
    return Diagnosis{fmt::format("the slot {} holds {}, which is room for all that can go in it",
                                 in_quotes(slot.id), slot.capacity),
                     "make the slot smaller, or put more entries in it"};
  }

  const Design& design_;
  const RuleBounds& bounds_;
  const ChangeTotals& highest_;
  const ChangeTotals& lowest_;
  std::vector<int> slot_members_;
  // The sources that may deal a hand and state no such rule of their own.
  std::vector<SourceIndex> with_designs_size_;
  std::vector<SourceIndex> with_designs_odds_;
};

}  // namespace

void check_idle_changes(LintContext& context) {
  const Design& design = context.design();
  if (!uses_changes(design) || context.model().is_anything_damaged()) return;
  const IdleChangeCheck check(context);
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    const Entry& entry = design.entries[index];
    for (const RuleChange& change : entry.changes) {
      const bool is_neutral = !change.raises() && !change.lowers();
      const std::optional<Diagnosis> idle =
          is_neutral
              ? Diagnosis{"it adds 0 or multiplies by 1", "if that is not intended, correct it"}
              : check.why_idle(change);
      if (!idle || !context.record_and_confirm(Defect::no_effect,
                                               fmt::format("{} {}", entry.id, change.path)))
        continue;
      Finding& finding =
          context.report(codes::no_effect, index, change.place,
                         fmt::format("the change of {} to {} does nothing: {}", in_quotes(entry.id),
                                     in_quotes(change.path), idle->problem),
                         idle->hint);
      if (is_neutral) finding.severity = Severity::note;
    }
  }
}

}  // namespace perksim
