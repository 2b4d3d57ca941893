#pragma once

#include <functional>
#include <string_view>

#include <pugixml.hpp>

#include "sim/base/place.hpp"

namespace perksim {

/// Calls `visit` with each element of this name, whatever its prefix. Each is parsed on its own,
/// since the tree of a whole sheet would take ten times the sheet's size in memory.
/// Throws a FatalFinding at `place` for one that is not well-formed.
void for_each_element(std::string_view xml, std::string_view name, const Place& place,
                      const std::function<void(pugi::xml_node)>& visit);

/// `row` for `x:row`.
std::string_view local_name(std::string_view name);

}  // namespace perksim
