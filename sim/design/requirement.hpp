#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/place.hpp"
#include "sim/design/types.hpp"

namespace perksim {

/// A condition on what a player owns. It is monotone: owning more never breaks it. The default, an
/// empty group, always holds.
struct Requirement {
  enum class Kind : std::uint8_t {
    group,     ///< at least `count` of `parts` hold: all of them, or 1 for an any-of
    name,      ///< some holder of the name `target` has rank `count` or more
    tag,       ///< `count` different owned entries have the tag `target`
    external,  ///< lives elsewhere in the game, and always holds
    broken,    ///< unknown or unreadable, and never holds; the reader has reported it
  };

  /// The `count` of "ember:max": each holder's own max_rank. An unlimited holder never meets it.
  static constexpr std::int32_t top_rank = -1;

  Kind kind = Kind::group;
  std::uint32_t target = none;
  std::int32_t count = 0;
  std::vector<Requirement> parts;
  std::string text;  ///< the id, name or tag of a leaf, as written and without rank or '#'
  Place place;
  bool is_implied = false;  ///< a leaf that an entry's `replaces` added, and nobody wrote

  /// The `target` of a leaf of kind `name`, and of kind `tag`.
  NameIndex name() const { return NameIndex{target}; }
  TagIndex tag() const { return TagIndex{target}; }

  bool is_empty() const { return kind == Kind::group && parts.empty() && count == 0; }
  /// Whether it is the leaf that keeps an entry with `is_unlinked` closed.
  bool is_missing_link() const { return kind == Kind::broken && text.empty(); }
  bool is_any_of() const { return kind == Kind::group && count < std::ssize(parts); }
};

/// Calls `visit` with each part that is not a group, in the order written.
template <class Visit>
void for_each_leaf(const Requirement& requirement, Visit&& visit) {
  if (requirement.kind != Requirement::Kind::group) visit(requirement);
  for (const auto& part : requirement.parts) for_each_leaf(part, visit);
}

/// The text for messages: `ember:3`, `#fire:2`, `a and (b or c)`, `2 of (a, b, c)`.
std::string describe(const Requirement& requirement);

}  // namespace perksim
