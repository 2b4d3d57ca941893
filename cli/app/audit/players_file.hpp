#pragma once

#include <string>
#include <vector>

#include "sim/base/json_value.hpp"
#include "sim/design/design.hpp"

namespace perksim::cli {

/// Throws an Error if a file of players could not have this name, or could then not be given beside
/// the design.
void check_player_name(const std::string& name, const Design& design);

/// The players that the file holds; none if it does not exist or is empty. Throws an Error if it
/// holds anything else, which writing to it would lose.
JsonValue::Object players_saved_in(const std::string& path);

/// The text of a file with the `earlier` players and those of `learned`, which is
/// `{"players": {...}}`. A learned player takes the place of an earlier one of the same name.
std::string joined_players_text(JsonValue::Object earlier, const JsonValue& learned);

}  // namespace perksim::cli
