#pragma once

#include <string>
#include <string_view>

#include "sim/read/schema/edited_draft.hpp"

// Changes to a draft, from --set or from a variant. Each is a dotted path such as `pity.step`, and
// the value to put there.

namespace perksim {

/// Whether a --set path takes only whole numbers: true of `offer_size` and `skills.grit.cost`,
/// false of `pity.step` and of a path that is unknown.
bool is_whole_setting(std::string_view path);

/// Whether a --set path is the weight of a rarity, an upgrade, a source or a rarity in a source, or
/// the most that a rarity's odds may be. A value of 0 then switches that thing off.
bool is_weight_setting(std::string_view path);

/// The change that `--set path=value` asks for. As in a variant, a change is a value whose key is
/// its path; its place is the option's own text. Throws a FatalFinding for JSON that cannot be
/// parsed.
LocatedValue parse_change(const std::string& path, const std::string& value);

/// Throws a FatalFinding if the path leads nowhere. The value is checked only by `resolve`.
void apply_change(EditedDraft& draft, const LocatedValue& change);

}  // namespace perksim
