#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "sim/read/values/codes.hpp"
#include "sim/read/values/located_value.hpp"

// The steps along a --set path that changes to rules and to entries have in common.

namespace perksim {

/// A path's first step and what follows it.
std::pair<std::string_view, std::string_view> first_step(std::string_view path);

/// Throws the FatalFinding for a change whose path leads nowhere.
[[noreturn]] void refuse_path(const LocatedValue& change, const std::string& hint,
                              const Code& code = codes::bad_value);

/// The member of an object, which is added if it is not there. Unless the key `is_exact`, its
/// letter case and separators do not matter.
LocatedValue& member_to_change(LocatedValue& object, std::string_view key,
                               const LocatedValue& change, bool is_exact);

/// Puts the change's value in the place of another, which keeps its key.
void replace_value(LocatedValue& target, const LocatedValue& change);

}  // namespace perksim
