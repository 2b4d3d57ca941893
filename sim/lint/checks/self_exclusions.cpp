#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {

void check_self_exclusions(LintContext& context) {
  constexpr std::size_t most_apart = 4;  // more than these are one habit, not separate slips
  const Design& design = context.design();
  std::vector<GoalIndex> entries;
  std::vector<Place> places;
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    const Entry& entry = design.entries[index];
    const auto own = std::ranges::find(entry.excludes, name_of(index), &Exclusion::name);
    // An id that others provide is the name of a group, and shuts those out.
    const bool is_group = design.names[name_of(index)].holders.size() > 1;
    if (own == entry.excludes.end() || is_group || entry.is_unlinked) continue;
    entries.push_back(index);
    places.push_back(own->place);
  }
  const std::string hint =
      R"(name the entry that was meant; if it may be taken only once, write "max_rank": 1 instead)";
  if (entries.size() > most_apart) {
    context
        .report(codes::self_exclusion, entries.front(), places.front(),
                fmt::format("{} exclude themselves, which does nothing: {}",
                            count_of(entries.size(), "entry", "entries"),
                            labels_of(context.model(), entries)),
                hint)
        .culprits = entries;
    return;
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    context.report(codes::self_exclusion, entries[i], places[i],
                   {"excludes itself, which does nothing", hint});
  }
}

}  // namespace perksim
