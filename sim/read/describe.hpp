#pragma once

#include <string>
#include <string_view>

#include "sim/base/json_value.hpp"
#include "sim/design/design.hpp"
#include "sim/read/draft.hpp"

namespace perksim {

/// One self-contained design file that reads back to an equal design, but for its variants.
JsonValue design_file(const Design& design);
/// The same with the variants, which only the draft knows.
JsonValue design_file(const Design& design, const Draft& draft);

/// An object from each variant's name to its changes, as they are written.
JsonValue describe_variants(const Draft& draft);

// What decides a design's results, and nothing else: no names, descriptions or paths.

/// Every rule in force, defaults included, under the keys of a design file.
JsonValue describe_rules(const Design& design);
/// An object from each id to the fields that differ from their defaults.
JsonValue describe_entries(const Design& design);
/// 16 hexadecimal digits that change with the two above.
std::string design_digest(const Design& design);

/// 16 hexadecimal digits that show a change by accident; they are no defence against a forger.
std::string digest_of(std::string_view text);

}  // namespace perksim
