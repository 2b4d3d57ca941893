#pragma once

#include <string>
#include <string_view>

#include "sim/base/json_value.hpp"
#include "sim/read/schema/resolver.hpp"

namespace perksim {

/// One item of a list of requirements, in text or as an object.
Requirement read_requirement(Resolver& in, const LocatedValue& item, const KeyInfo& key);

/// A group with a part for each item of the list, which needs them all.
Requirement read_all_of(Resolver& in, const LocatedValue& list, const KeyInfo& key);

/// Text where that reads back the same whatever ids a design has, and otherwise an object.
JsonValue write_requirement(const Design& design, const Requirement& requirement);

}  // namespace perksim
