#pragma once

#include <span>
#include <string>
#include <vector>

namespace perksim {

/// The items of lists such as `easy,hard`, trimmed. A known name is one item whatever commas and
/// spaces it holds, and of two that fit the longer wins. Throws an Error for an empty item.
std::vector<std::string> split_names(std::span<const std::string> lists,
                                     std::span<const std::string> known);

}  // namespace perksim
