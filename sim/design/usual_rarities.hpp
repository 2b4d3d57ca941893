#pragma once

#include <array>
#include <string_view>

namespace perksim {

/// The rarity names whose order everyone knows, commonest first and folded.
inline constexpr std::array<std::string_view, 6> usual_rarity_names{
    "common", "uncommon", "rare", "epic", "legendary", "mythic"};

}  // namespace perksim
