#include "sim/rules/holdings_invariants.hpp"

#include <algorithm>
#include <vector>

#include "sim/base/invariant.hpp"
#include "sim/design/names.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {
namespace {

/// How many different owned entries have each tag, fill each slot, and hold or exclude each name.
struct OwnerCounts {
  explicit OwnerCounts(const Holdings& holdings)
      : of_tag(holdings.design().tags.size()),
        of_slot(holdings.design().slots.size()),
        holding_name(holdings.design().names.size()),
        excluding_name(holding_name.size()),
        is_replaced(holdings.design().entries.size()) {
    for (const EntryIndex index : holdings.owned()) {
      const Entry& entry = holdings.design().entries[index];
      for (const EntryIndex old : entry.replaces) is_replaced[old] = true;
      for (const RuleChange& change : entry.changes) {
        if (change.slot == none) continue;
        of_slot[change.slot] -= static_cast<std::int64_t>(change.addition) * holdings.rank(index);
      }
    }
    for (SourceIndex source{0}; source < holdings.design().sources.size(); ++source) {
      if (holdings.has_place(source)) ++of_slot[holdings.design().sources[source].slot];
    }
    for (const EntryIndex index : holdings.owned()) {
      const Entry& entry = holdings.design().entries[index];
      for (const TagIndex tag : entry.tags) ++of_tag[tag];
      if (entry.slot != none && !is_replaced[index]) ++of_slot[entry.slot];
      for_each_name(holdings.design(), index, [&](NameIndex name) { ++holding_name[name]; });
      for (const Exclusion& exclusion : entry.excludes) ++excluding_name[exclusion.name];
    }
  }

  std::vector<int> of_tag;
  std::vector<std::int64_t> of_slot;  ///< with the places of sources, less those that were added
  std::vector<int> holding_name;
  std::vector<int> excluding_name;
  std::vector<bool> is_replaced;
};

/// Whether the entry and some other owned one exclude each other.
bool is_excluded_by_recount(const Holdings& holdings, const OwnerCounts& owners, EntryIndex index) {
  const Entry& entry = holdings.design().entries[index];
  const bool is_owned = holdings.rank(index) > 0;
  const auto others_exclude = [&](NameIndex name) {
    const bool excludes_it = std::ranges::count(entry.excludes, name, &Exclusion::name) > 0;
    return owners.excluding_name[name] > (is_owned && excludes_it ? 1 : 0);
  };
  const auto others_hold = [&](NameIndex name) {
    const bool holds_it = holds_name(holdings.design(), index, name);
    return owners.holding_name[name] > (is_owned && holds_it ? 1 : 0);
  };
  return others_exclude(name_of(index)) || std::ranges::any_of(entry.provides, others_exclude) ||
         std::ranges::any_of(entry.excludes, others_hold, &Exclusion::name);
}

void check_entry(const Holdings& holdings, const OwnerCounts& owners, EntryIndex index) {
  const Entry& entry = holdings.design().entries[index];
  const Rank rank = holdings.rank(index);
  const auto require_block = [&](Blocks flag, bool is_due, const char* invariant) {
    require_invariant(((holdings.blocks(index) & flag) != 0) == is_due, invariant);
  };
  require_invariant(rank >= 0 && rank <= entry.max_rank, "a rank is within its limit");
  require_block(block::maxed, rank == entry.max_rank, "an entry is maxed at its top rank");
  require_block(block::requirement, !holdings.holds(entry.requirement),
                "an entry is blocked until its requirement holds");
  require_block(block::excluded, is_excluded_by_recount(holdings, owners, index),
                "an entry is blocked by an exclusion with what is owned");
  const auto gives_up_place = [&](EntryIndex old) {
    return holdings.design().entries[old].slot == entry.slot && holdings.rank(old) > 0 &&
           !owners.is_replaced[old];
  };
  require_block(block::replaced, owners.is_replaced[index], "what is replaced is blocked");
  require_block(block::slot,
                rank == 0 && entry.slot != none &&
                    std::ranges::none_of(entry.replaces, gives_up_place) &&
                    owners.of_slot[entry.slot] >= holdings.design().slots[entry.slot].capacity,
                "a full slot blocks its other members");
  require_block(block::level,
                std::max(holdings.level(), 1) < entry.min_level || holdings.is_past(index),
                "an entry is blocked below its min_level and above its until_level");
  require_block(block::gate, holdings.spent(entry.branch) < entry.min_spent,
                "a skill is blocked below its min_spent");
  const auto is_owned_tag = [&](TagIndex tag) { return owners.of_tag[tag] > 0; };
  require_invariant(holdings.has_owned_tag(index) == std::ranges::any_of(entry.tags, is_owned_tag),
                    "an entry has synergy if one of its tags is owned");
}

}  // namespace

void check_invariants(const Holdings& holdings) {
  const Design& design = holdings.design();
  std::vector<int> times_listed(design.entries.size());
  for (const EntryIndex entry : holdings.owned()) ++times_listed[entry];
  const OwnerCounts owners(holdings);
  for (TagIndex tag{0}; tag < design.tags.size(); ++tag) {
    require_invariant(holdings.owned_with_tag(tag) == owners.of_tag[tag],
                      "a tag's counter counts its owners");
  }
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
    require_invariant(times_listed[entry] == (holdings.rank(entry) > 0 ? 1 : 0),
                      "each owned entry is listed once");
    check_entry(holdings, owners, entry);
  }
}

}  // namespace perksim
