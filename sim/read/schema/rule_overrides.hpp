#pragma once

#include "sim/read/schema/edited_draft.hpp"

namespace perksim {

/// Applies a change whose path starts with a rule, such as `pity.step` or `sources.boss.every`.
void change_rule(EditedDraft& draft, const LocatedValue& change);

}  // namespace perksim
