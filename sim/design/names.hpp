#pragma once

#include <algorithm>
#include <vector>

#include "sim/design/design.hpp"

namespace perksim {

// Requirements and exclusions refer to names, not to entries. An entry holds a name if that is its
// id or if it provides it. These functions look that up in either direction.

/// Calls `visit` with each name that an entry holds: its id, then what it provides.
template <class Visit>
void for_each_name(const Design& design, EntryIndex entry, Visit visit) {
  visit(name_of(entry));
  for (const NameIndex name : design.entries[entry].provides) visit(name);
}

/// The entries that can count toward a leaf on a name or a tag, ascending.
inline const std::vector<EntryIndex>& holders_of(const Design& design, const Requirement& leaf) {
  return leaf.kind == Requirement::Kind::tag ? design.tags[leaf.tag()].holders
                                             : design.names[leaf.name()].holders;
}

inline bool holds_name(const Design& design, EntryIndex entry, NameIndex name) {
  return std::ranges::binary_search(design.names[name].holders, entry);
}

/// The first exclusion written on `excluder` that covers `other`, or null if there is none.
inline const Exclusion* find_exclusion(const Design& design, EntryIndex excluder,
                                       EntryIndex other) {
  for (const Exclusion& exclusion : design.entries[excluder].excludes) {
    if (holds_name(design, other, exclusion.name)) return &exclusion;
  }
  return nullptr;
}

/// Whether two different entries cannot be owned together, whichever of them states the exclusion.
inline bool exclude_each_other(const Design& design, EntryIndex a, EntryIndex b) {
  return a != b &&
         (find_exclusion(design, a, b) != nullptr || find_exclusion(design, b, a) != nullptr);
}

/// By entry, whether some exclusion names it, by its id or by what it provides.
inline std::vector<bool> excluded_entries(const Design& design) {
  std::vector<bool> is_excluded_name(design.names.size());
  for (const Entry& entry : design.entries) {
    for (const Exclusion& exclusion : entry.excludes) is_excluded_name[exclusion.name] = true;
  }
  std::vector<bool> is_excluded(design.entries.size());
  for (NameIndex name{0}; name < design.names.size(); ++name) {
    if (!is_excluded_name[name]) continue;
    for (const EntryIndex holder : design.names[name].holders) is_excluded[holder] = true;
  }
  return is_excluded;
}

}  // namespace perksim
