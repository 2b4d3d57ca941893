#pragma once

#include <cstdint>

#include "sim/design/design.hpp"

namespace perksim {

/// A spending scope is the part of the skill tree whose spent points a `min_spent` counts: the
/// skill's own branch, or the whole tree if it has no branch. The whole tree is scope 0, and branch
/// b is scope b + 1.
///
/// The path search calls a skill a filler when it is bought only to reach another's `min_spent`.
enum ScopeIndex : std::uint32_t {};

inline constexpr ScopeIndex whole_tree{0};

inline ScopeIndex scope_count(const Design& design) {
  return static_cast<ScopeIndex>(design.branches.size() + 1);
}

/// The scope that a skill's `min_spent` counts.
inline ScopeIndex scope_of(const Entry& skill) {
  return skill.branch == none ? whole_tree : ScopeIndex{skill.branch + 1};
}

/// Whether the points spent on a skill count in a scope.
inline bool is_in_scope(const Entry& skill, ScopeIndex scope) {
  return scope == whole_tree || scope == scope_of(skill);
}

/// Calls `visit` with each scope in which the points spent on a skill count: the whole tree, and
/// then its branch if it has one.
template <class Visit>
void for_each_scope(const Entry& skill, Visit visit) {
  visit(whole_tree);
  if (skill.branch != none) visit(scope_of(skill));
}

}  // namespace perksim
