#pragma once

#include <string>
#include <string_view>

#include "sim/base/json_value.hpp"
#include "sim/design/design.hpp"
#include "sim/read/draft.hpp"

// Writes a Design back out as JSON: as a design file for `show`, and as the descriptions and
// digests by which reports and shards record which design they were made from.

namespace perksim {

/// One self-contained design file that reads back as an equal design, except for its variants.
JsonValue design_file(const Design& design);
/// The same with the variants, which only the draft knows.
JsonValue design_file(const Design& design, const Draft& draft);

/// An object from each variant's name to its changes, as they are written.
JsonValue describe_variants(const Draft& draft);

// The next three cover only what decides a design's results, so no names, descriptions or paths.

/// Every rule in force, defaults included, under the keys of a design file.
JsonValue describe_rules(const Design& design);
/// An object from each id to the fields that differ from their defaults.
JsonValue describe_entries(const Design& design);
/// A hash of the two above, as 16 hexadecimal digits.
std::string design_digest(const Design& design);
std::string digest_of_description(const JsonValue& rules, const JsonValue& entries);

/// A hash as 16 hexadecimal digits. It detects accidental changes, and is not cryptographic.
std::string digest_of(std::string_view text);

}  // namespace perksim
