#pragma once

#include <optional>
#include <string_view>

#include "sim/design/rule_change.hpp"
#include "sim/read/schema/edited_draft.hpp"

namespace perksim {

/// Applies a change to upgrades or to skills. `path` is what follows `upgrades.` or `skills.`: an
/// id, a glob or a #tag, and then a field.
void change_entries(EditedDraft& draft, bool skills, std::string_view path,
                    const LocatedValue& change);

/// The rule in a path such as `upgrades.clover.changes.offer_size`.
std::optional<RuleChange::Rule> changed_rule_in(std::string_view path);

}  // namespace perksim
