#include "sim/design/used_rules.hpp"

#include <algorithm>

#include "sim/design/schedule.hpp"

namespace perksim {
namespace {

template <class Test>
bool holds_for_any_source(const Design& design, Test test) {
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    if (test(source)) return true;
  }
  return false;
}

}  // namespace

bool uses_several_picks(const Design& design) {
  return holds_for_any_source(design,
                              [&](SourceIndex source) { return picks_of(design, source) > 1; });
}

bool uses_free_rerolls(const Design& design) {
  return holds_for_any_source(
      design, [&](SourceIndex source) { return free_rerolls_of(design, source) > 0; });
}

bool uses_once(const Design& design) {
  return holds_for_any_source(design,
                              [&](SourceIndex source) { return shows_once(design, source); });
}

bool uses_recipe(const Design& design) {
  return holds_for_any_source(
      design, [&](SourceIndex source) { return !recipe_of(design, source).empty(); });
}

bool may_give_no_choice(const Design& design, Level level) {
  return std::ranges::any_of(possible_sources_at(design, level), [&](SourceIndex index) {
    const Source& source = design.sources[index];
    return !source.extra && std::ranges::any_of(source.choices, [](const ChoiceCount& each) {
      return each.count == 0 && each.odds > 0;
    });
  });
}

bool uses_conditional_sources(const Design& design) {
  return std::ranges::any_of(design.sources, is_conditional);
}

bool uses_source_slots(const Design& design) {
  return std::ranges::any_of(design.sources,
                             [](const Source& source) { return source.slot != none; });
}

bool uses_replaces(const Design& design) {
  return std::ranges::any_of(design.entries,
                             [](const Entry& entry) { return !entry.replaces.empty(); });
}

bool uses_changes(const Design& design) {
  return std::ranges::any_of(design.entries,
                             [](const Entry& entry) { return !entry.changes.empty(); });
}

bool uses_changes_to(const Design& design, std::initializer_list<RuleChange::Rule> rules) {
  return std::ranges::any_of(design.entries, [&](const Entry& entry) {
    return std::ranges::any_of(entry.changes, [&](const RuleChange& change) {
      return std::ranges::count(rules, change.rule) > 0;
    });
  });
}

bool uses_guarantees(const Design& design, Tricks tricks) {
  return design.pity && !design.pity->guarantees.empty() && tricks.rarity_weights;
}

}  // namespace perksim
