#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/design/design.hpp"

namespace perksim {

/// Whatever has a requirement: the design's entries, then its builds.
using Subject = std::uint32_t;

/// More points than any run has, yet small enough to add up over every entry.
inline constexpr Points endless_points = 2 * limits::points * limits::levels;

/// What lint may take for granted about a design. Where the reader had to fill in a default, the
/// answer is the most hopeful one, so that one slip never earns a second finding.
class Facts {
 public:
  /// `rules_damaged`: the reader reported a fault outside the entries and builds.
  Facts(const Design& design, bool rules_damaged);

  const Design& design() const { return design_; }
  bool rules_damaged() const { return rules_damaged_; }

  Subject subject_count() const;
  bool is_build(Subject subject) const { return subject >= design_.entry_count(); }
  const std::string& id(Subject subject) const;
  const Place& place(Subject subject) const;
  const Requirement& requirement(Subject subject) const;
  /// For messages: `"ember"` or `build "pyro"`.
  std::string label(Subject subject) const;

  Rank start(Subject subject) const { return is_build(subject) ? 0 : start_[subject]; }
  Rank limit(EntryIndex entry) const;
  Points min_spent(Subject subject) const;
  /// Of all ranks above `start` up to `rank`; at most `endless_points`, and 0 for an upgrade.
  Points price(EntryIndex entry, Rank rank) const;
  Points points_of_run() const { return design_.points_per_level * design_.levels; }

  /// The rank of `holder` that meets a requirement on a name, or 0 if it has no such rank.
  Rank rank_meeting(const Requirement& leaf, EntryIndex holder) const;
  /// The holder of a name that has the highest limit; `none` if it has no holder.
  EntryIndex tallest_holder(NameIndex name) const { return tallest_[name]; }
  /// How many entries can help `asker` toward a tag: not itself, unless the run starts with it.
  std::size_t tag_supply(TagIndex tag, Subject asker) const;
  /// A leaf that asks for more than exists.
  bool is_impossible(const Requirement& leaf, Subject asker) const;

  Level levels_won(SourceIndex source) const { return levels_won_[source]; }
  /// No fewer than the levels at which an upgrade can be in a hand.
  Level chances(EntryIndex upgrade) const { return chances_[upgrade]; }
  /// False only for an upgrade that no hand can hold.
  bool is_on_offer(Subject subject) const {
    return subject >= design_.upgrade_count || chances_[subject] > 0;
  }

 private:
  const Build& build(Subject subject) const {
    return design_.builds[subject - design_.entry_count()];
  }
  void sum_prices();
  void index_names();
  void count_chances();

  const Design& design_;
  bool rules_damaged_;
  std::vector<Rank> start_;
  std::vector<std::vector<Points>> running_price_;  ///< by rank from 0, where costs are listed
  std::vector<EntryIndex> tallest_;
  std::vector<bool> has_top_rank_;  ///< by name
  std::vector<Level> levels_won_;
  std::vector<Level> chances_;
};

/// Calls `visit` with each name that an entry answers to: its id, then what it provides.
template <class Visit>
void for_each_name(const Design& design, EntryIndex entry, Visit visit) {
  visit(NameIndex{entry});
  for (const NameIndex name : design.entries[entry].provides) visit(name);
}

/// `"a", "b", "c" and 7 more`.
std::string listed(const Facts& facts, std::span<const Subject> subjects);
/// A requirement in quotes.
std::string quote(const Requirement& requirement);

}  // namespace perksim
