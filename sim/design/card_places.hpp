#pragma once

#include <string>

#include "sim/design/design.hpp"

// Which places of a hand an upgrade can take, going by the design alone.

namespace perksim {

/// As a recipe writes it: "owned", "#fire".
std::string card_filter_text(const Design& design, CardFilter filter);

/// Whether an upgrade passes a recipe's filter, for a player who owns it or does not.
bool passes(CardFilter filter, const Entry& upgrade, bool is_owned);

/// Whether a guarantee can force the upgrade into a source's hand, if the tricks let it act. Such a
/// card takes the first place, whatever the recipe says.
bool may_be_guaranteed(const Design& design, SourceIndex source, const Entry& upgrade);

/// False if neither the source's recipe nor a guarantee gives the upgrade a place, whatever the
/// player owns. A fallback needs none.
bool may_take_a_place(const Design& design, SourceIndex source, const Entry& upgrade);

}  // namespace perksim
