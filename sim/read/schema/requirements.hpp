#pragma once

#include <string>
#include <string_view>

#include "sim/base/json_value.hpp"
#include "sim/read/schema/resolver.hpp"

// Reads and writes requirements, in their text forms (`ember:2`, `#fire`, `a|b`) and as objects
// (`{"any": [...], "count": 2}`). One that cannot be read is reported, and becomes a broken one.

namespace perksim {

/// Reads one item of a list of requirements.
Requirement read_requirement(Resolver& in, const LocatedValue& item, const KeyInfo& key);

/// Reads a list as a group that needs all its items.
Requirement read_all_of(Resolver& in, const LocatedValue& list, const KeyInfo& key);

/// Writes the text form where it cannot be mistaken for an id, and otherwise an object.
JsonValue write_requirement(const Design& design, const Requirement& requirement);

/// Writes the parts of a group that `read_all_of` gave, without implied ones; null if it has none.
JsonValue write_all_of(const Design& design, const Requirement& all);

}  // namespace perksim
