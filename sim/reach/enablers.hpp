#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/rules/rarity_set.hpp"

namespace perksim {

/// The entries that can help a path although no requirement on it names them: they give points,
/// make room in a slot, or let a card be dealt. A change that lowers something is left out, since
/// the search assumes the kindest values. Every list is ascending.
class Enablers {
 public:
  explicit Enablers(const Design& design);

  /// Whether the design has any of them, any `replaces`, or a source with a requirement. If not,
  /// the entries of a path can block each other only by being owned, and never by their order.
  bool make_order_matter() const { return make_order_matter_; }
  bool is_enabler(EntryIndex entry) const { return make_order_matter_ && is_enabler_[entry]; }

  /// Those that pay points, through a change or a cost below 0.
  std::span<const EntryIndex> payers() const { return payers_; }
  /// Those that enlarge a slot, or replace something in it.
  std::span<const EntryIndex> room_makers(SlotIndex slot) const { return room_makers_[slot]; }
  /// Those of them that can leave it with more room than they found. One that only takes the place
  /// of what it replaces cannot.
  std::span<const EntryIndex> relievers(SlotIndex slot) const { return relievers_[slot]; }
  std::span<const EntryIndex> replacers_of(EntryIndex entry) const {
    return listed(replacers_, entry);
  }
  /// Whether something that replaces can be replaced itself.
  bool has_chains() const { return has_chains_; }
  bool has_replacers() const { return !replacers_.empty(); }

  /// Those that add to the weight of an upgrade that states a weight of 0.
  std::span<const EntryIndex> weight_raisers(EntryIndex upgrade) const {
    return listed(weight_raisers_, upgrade);
  }
  /// Those that add to the weight or the chance of a source that states one of 0.
  std::span<const EntryIndex> source_raisers(SourceIndex source) const {
    return source_raisers_[source];
  }
  /// Those that add to the odds of a rarity in a source.
  std::span<const EntryIndex> odds_raisers(SourceIndex source, RarityIndex rarity) const {
    return listed(odds_raisers_, {odds_owner(source), rarity});
  }
  RaritySet raised_rarities(SourceIndex source) const { return raised_[odds_owner(source)]; }

 private:
  template <class Key>
  using Lists = std::map<Key, std::vector<EntryIndex>>;

  template <class Key>
  static std::span<const EntryIndex> listed(const Lists<Key>& lists, const Key& key) {
    const auto found = lists.find(key);
    return found == lists.end() ? std::span<const EntryIndex>() : found->second;
  }
  /// `level-up` stands for all the sources that use the design's odds.
  SourceIndex odds_owner(SourceIndex source) const {
    return design_.sources[source].odds.empty() ? level_up_source : source;
  }
  void add(std::vector<EntryIndex>& list, EntryIndex entry);
  void add_change(EntryIndex entry, const RuleChange& change);
  void add_odds_raiser(EntryIndex entry, SourceIndex source, RarityIndex rarity);

  const Design& design_;
  bool make_order_matter_ = false;
  bool has_chains_ = false;
  std::vector<bool> is_enabler_;
  std::vector<EntryIndex> payers_;
  std::vector<std::vector<EntryIndex>> room_makers_;
  std::vector<std::vector<EntryIndex>> relievers_;
  std::vector<std::vector<EntryIndex>> source_raisers_;
  std::vector<RaritySet> raised_;
  Lists<EntryIndex> replacers_;
  Lists<EntryIndex> weight_raisers_;
  Lists<std::pair<SourceIndex, RarityIndex>> odds_raisers_;
};

/// The places that a change of a slot adds with each rank. No slot has a use for more than there
/// are entries, and sums over all ranks must not overflow.
inline std::int64_t places_given(const RuleChange& change) {
  return static_cast<std::int64_t>(std::min<double>(change.addition, limits::entries));
}
/// The same for all that an entry does to one slot.
std::int64_t places_given(const Entry& entry, SlotIndex slot);

/// How many of the entries that an entry replaces are in a slot.
int replaced_in(const Design& design, const Entry& entry, SlotIndex slot);
/// How many more places an entry can free in a slot than it takes there.
int most_relief(const Design& design, const Entry& entry, SlotIndex slot);

/// Whether a source never occurs until a change adds to its weight or its chance.
inline bool starts_at_zero(const Source& source) {
  return source.weight == 0 || source.chance == 0;
}

}  // namespace perksim
