#pragma once

#include <optional>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/tune/tunable_rule.hpp"

// Lists the numbers of a design that --set can change, by walking the tables of keys in
// sim/read/schema, so that a new numeric rule is tried without being named here. Each gets a range
// within which it stays the same kind of rule: a weight never reaches 0, and a hand stays a choice.

namespace perksim {

/// The numeric rules, with those inside pity, the rarities, the sources and the slots.
std::vector<TunableRule> numbers_of_rules(const Design& design);
/// The numeric fields of one upgrade or skill.
std::vector<TunableRule> numbers_of_entry(const Design& design, EntryIndex index);
/// `upgrades.#fire.weight`, if the upgrades with the tag are several and have the same weight.
std::optional<TunableRule> weight_of_tag(const Design& design, TagIndex tag);

/// The number of `design` that is `one_value` in `one` and `other_value` in `other`, which are the
/// design after two edits. That finds a path's present value however the path is spelled. For a
/// glob or a tag it is the first such number, which counts as not stated if they differ.
std::optional<TunableRule> edited_number(const Design& design, const Design& one, double one_value,
                                         const Design& other, double other_value);

}  // namespace perksim
