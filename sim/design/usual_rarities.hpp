#pragma once

#include <array>
#include <string_view>

namespace perksim {

/// The rarity names that games use in a conventional order, commonest first. Compare them with the
/// `fold` of a design's name.
inline constexpr std::array<std::string_view, 6> usual_rarity_names{
    "common", "uncommon", "rare", "epic", "legendary", "mythic"};

}  // namespace perksim
