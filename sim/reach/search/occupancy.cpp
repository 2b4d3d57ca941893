#include "sim/reach/search/occupancy.hpp"

#include "sim/design/names.hpp"

namespace perksim {

void Occupancy::Members::add(EntryIndex entry, int sign) {
  if (sign > 0 && count == 0) first = entry;
  if (sign > 0 && count == 1) second = entry;
  count += sign;
}

EntryIndex Occupancy::Members::other_than(EntryIndex entry) const {
  if (count > 0 && first != entry) return first;
  return count > 1 ? second : none;
}

Occupancy::Occupancy(const OptimisticModel& model)
    : model_(model),
      holders_(model.design().names.size()),
      excluders_(model.design().names.size()),
      room_(model) {}

void Occupancy::change(EntryIndex entry, Rank from, Rank to) {
  room_.change(entry, from, to);
  if (from > 0 && to > 0) return;
  const int sign = to > 0 ? 1 : -1;
  const Entry& owned = model_.design().entries[entry];
  for_each_name(model_.design(), entry, [&](NameIndex name) { holders_[name].add(entry, sign); });
  for (const Exclusion& exclusion : owned.excludes) excluders_[exclusion.name].add(entry, sign);
}

EntryIndex Occupancy::rival_of(EntryIndex entry) const {
  const Design& design = model_.design();
  const Entry& candidate = design.entries[entry];
  EntryIndex rival = none;
  const auto look_among = [&](const Members& members) {
    if (rival == none) rival = members.other_than(entry);
  };
  for (const Exclusion& exclusion : candidate.excludes) look_among(holders_[exclusion.name]);
  for_each_name(design, entry, [&](NameIndex name) { look_among(excluders_[name]); });
  return rival;
}

}  // namespace perksim
