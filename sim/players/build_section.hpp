#pragma once

#include <cstdint>
#include <vector>

#include "sim/reach/search_bounds.hpp"

namespace perksim {

/// Some items of a build that have nothing to do with its other items, and so are planned by
/// themselves. A build has at most two sections: the items that skills bear on, and those that only
/// cards do. So a lucky card never makes the player search a web of skills again.
struct BuildSection {
  /// What an entry has to do with the section.
  enum class Role : std::uint8_t {
    nothing,
    fills_slot,  ///< it cannot help, and goes into the same slot as a member
    rival,       ///< it cannot help, and it excludes a member or replaces a member or a rival
    member,      ///< it could help, however indirectly
    /// A member skill that has no bearing on which cards help. Buying one needs no new advice.
    plain_member,
  };
  struct EntryFacts {
    Role role = Role::nothing;
    bool may_conflict =
        false;  ///< it has an exclusion, a slot or a `replaces` that involves a member
    bool opens_skill = false;  ///< a card that a member skill asks for
    bool is_enabler = false;   ///< a member that gives points or room, or lets a card be dealt
    /// How many times more urgent a card of the plan is than its scarcity says. An evolution that
    /// only some levels offer goes first, then what it needs and the enablers, which others wait
    /// for.
    std::uint8_t haste = 1;
    /// In a large section, a card that only opens skills of a web. Nearly any such card might help,
    /// so the player takes notice of them only while its plan needs one.
    bool is_shortcut = false;
    Rank max_useful_rank = 1;  ///< higher ranks of a card change nothing
    Level deadline = 0;        ///< of a member: the last level at which it can be taken
  };

  bool is_member(EntryIndex entry) const { return entries[entry].role >= Role::member; }
  /// For the cheapest path to the section. It refers to the section.
  PathQuery query() const {
    return {.goal = build, .pace = Pace::prompt, .last_level = levels, .waived_parts = other_items};
  }

  GoalIndex build = none;
  Level levels = 0;
  std::vector<NodeIndex> items;        ///< parts of the build's requirement, cheapest first
  std::vector<NodeIndex> other_items;  ///< ascending
  std::vector<EntryFacts> entries;
  std::vector<EntryIndex> cards;  ///< the members that are upgrades
  std::vector<Level> deadlines;   ///< those of the members, sorted and without repeats
  std::size_t member_count = 0;
  /// It has so many skills that searching them takes far longer than a run.
  bool is_large = false;
  bool has_skills = false;
  bool has_cards_at_risk = false;  ///< see build_hazards.hpp
  bool can_lose_cards = false;     ///< to a source that shows its cards only `once`
  /// False if the members are all cards that conflict with nothing and need no enabler, so that any
  /// order will do.
  bool needs_plan = false;
};

std::vector<BuildSection> sections_of(const SearchBounds& bounds, BuildIndex build);

}  // namespace perksim
