#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/audit/audit.hpp"
#include "sim/audit/hand/possessions.hpp"
#include "sim/base/slips.hpp"
#include "sim/odds/candidates.hpp"

namespace perksim {

/// One design, ready to be asked about any state of any run. All runs share its one Holdings, which
/// it moves from state to state.
class Rulebook {
 public:
  explicit Rulebook(const AuditedDesign& audited);

  /// Its `levels` grow with those of the log. That ends the life of every earlier answer.
  const Design& design() const { return machines_->design; }
  void allow_level(Level level);
  Level designed_levels() const { return designed_levels_; }
  Tricks tricks() const { return tricks_; }

  /// `none` for an unknown name.
  EntryIndex entry_named(const std::string& id) const;
  SourceIndex source_named(const std::string& id) const;
  RarityIndex rarity_named(const std::string& id) const;
  /// Whether an unknown id looks like a slip for an entry's.
  bool is_slip(const std::string& id);

  /// The answer holds until the next call.
  const Holdings& holdings(const Possessions& owned, Level level);
  OfferSchedule& schedule() { return machines_->schedule; }
  /// The rules in force for a source at the latest `holdings`, whether or not it covers the level.
  OfferRules offer_rules(SourceIndex source);
  /// The chance that a choice from the source would have a card at the latest `holdings`. It is a
  /// half where that depends on whether a guarantee is due.
  double chance_of_offer(SourceIndex source);

  const std::vector<EntryIndex>& fallbacks() const { return fallbacks_; }
  /// The highest values of pity's counters that differ in their effect.
  const PityState& settled_pity() const { return settled_pity_; }
  /// Whether what a player owns can change what is offered or allowed.
  bool depends_on_holdings() const { return depends_on_holdings_; }
  /// Whether the level can.
  bool depends_on_level() const { return depends_on_level_; }
  /// Whether a choice can leave more behind than its pick: through `once`, or a source's slot.
  bool choices_leave_traces() const { return choices_leave_traces_; }
  bool has_one_choice_a_level() const { return has_one_choice_a_level_; }
  /// Whether some source states its `choices`.
  bool has_choice_counts() const { return has_choice_counts_; }
  bool has_changes() const { return has_changes_; }

 private:
  struct Machines {
    Machines(Design its_design, Tricks tricks)
        : design(std::move(its_design)), holdings(design), schedule(design, tricks) {}

    Design design;
    Holdings holdings;
    OfferSchedule schedule;
    std::unordered_map<std::uint64_t, const OfferRules*> uncovered;  ///< by source and level
  };

  bool gain_what_is_live(const Possessions& owned);

  Tricks tricks_;
  Level designed_levels_;
  std::unique_ptr<Machines> machines_;
  Possessions loaded_;
  std::unordered_map<std::string, EntryIndex> entries_;
  std::unordered_map<std::string, SourceIndex> sources_;
  std::unordered_map<std::string, RarityIndex> rarities_;  ///< folded
  std::optional<SlipIndex> slips_;                         ///< made when first needed
  std::vector<EntryIndex> fallbacks_;
  PityState settled_pity_;
  bool depends_on_holdings_ = false;
  bool depends_on_level_ = false;
  bool choices_leave_traces_ = false;
  bool has_one_choice_a_level_ = true;
  bool has_choice_counts_ = false;
  bool has_changes_ = false;
};

}  // namespace perksim
