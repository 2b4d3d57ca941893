#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/lint/rule_bounds.hpp"
#include "sim/reach/reachability.hpp"

namespace perksim {

/// Whether recipes, conditions on sources or changes have a say in which cards are dealt.
bool has_gated_offers(const OptimisticModel& model);

/// Which upgrades a hand can hold for a player who may own a growing set of entries. It adds to the
/// requirement graph what that leaves out: a weight, odds or a chance that must first be raised
/// from 0, a source's `requires` and `slot`, and the places of a recipe. Beyond the start, an entry
/// counts at its top rank and only with the changes that raise something, so the gate only ever
/// opens.
class OfferGate {
 public:
  /// A gate that lets everything through.
  OfferGate() = default;
  /// The gate at the start of a run. The model and the bounds must outlive it.
  OfferGate(const OptimisticModel& model, const RuleBounds& bounds);

  bool is_active() const { return model_ != nullptr; }
  /// Keeps a source from occurring, or lets it occur again.
  void set_barred(SourceIndex source, bool is_barred);
  /// Keeps an upgrade out of every hand.
  void switch_off(EntryIndex upgrade) { is_switched_off_[upgrade] = true; }

  /// Takes over a search that has run without this gate.
  void catch_up(const Reachability& reach);
  /// `Reachability::assume_reached` and `propagate`, where an upgrade also waits until it is dealt.
  void assume_reached(Reachability& reach, GoalIndex goal);
  void propagate(Reachability& reach, const Reachability::GoalFilter& accept);

  /// Whether some hand can give the goal its first rank above the start. True for all but upgrades.
  bool is_dealt(GoalIndex goal) const;
  /// Whether some hand can hold an upgrade that is owned.
  bool is_dealt_again(EntryIndex upgrade) const;

  // What those two are made of. The gate must be active.
  bool owns(EntryIndex entry) const { return ranks_[entry] > 0; }
  const ChangeTotals& rules() const { return *rules_; }
  /// Invalid leaves count as met.
  bool holds(const Requirement& part) const;
  bool has_room(SlotIndex slot) const { return room_[slot] > 0; }
  bool occurs(SourceIndex source) const { return sources_[source].occurs; }
  /// Whether a source occurs and gives a choice.
  bool deals(SourceIndex source) const;
  /// Whether one of the upgrade's rarities has odds in the source by its `until_level`.
  bool has_odds(SourceIndex source, const Entry& upgrade) const;
  /// Whether the source's hands have a place that it may take.
  bool has_place(SourceIndex source, const Entry& upgrade, bool is_owned) const;

 private:
  struct SourceState {
    bool occurs = false;
    std::size_t places = 0;    ///< how many of its recipe's a hand can have
    RaritySet at_best = 0;     ///< the rarities that have odds at some level
    RaritySet throughout = 0;  ///< those that changes give odds at every level

    bool operator==(const SourceState&) const = default;
  };

  const Design& design() const { return model_->design(); }
  void own(GoalIndex goal);
  void raise(EntryIndex entry, Rank rank);
  void wait(EntryIndex upgrade);
  SourceState state_of(SourceIndex source) const;
  void review_sources();
  bool is_dealt(EntryIndex upgrade, bool is_owned) const;

  const OptimisticModel* model_ = nullptr;
  const RuleBounds* bounds_ = nullptr;
  std::optional<ChangeTotals> rules_;
  std::vector<Rank> ranks_;
  std::vector<Rank> name_ranks_;     ///< by name, the highest of its holders
  std::vector<bool> name_is_maxed_;  ///< by name
  std::vector<int> tag_counts_;
  std::vector<std::int64_t> room_;
  std::vector<SourceState> sources_;
  std::vector<bool> is_barred_;
  std::vector<bool> is_switched_off_;  ///< by upgrade
  bool sources_are_stale_ = true;

  // Upgrades whose requirement is met and that no hand could hold then.
  std::vector<bool> is_waiting_;
  std::vector<EntryIndex> waiting_;
  std::vector<EntryIndex> to_retry_;
};

}  // namespace perksim
