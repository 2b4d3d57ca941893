#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "sim/base/json_value.hpp"
#include "sim/read/formats/document.hpp"

namespace perksim {

/// JSON with comments and trailing commas, of up to 1 GiB; `Node(document)` is its top value.
/// Throws a FatalFinding at the first slip.
Document parse_json(std::shared_ptr<const SourceFile> file);

/// A number with no fraction or exponent becomes a whole one if it fits.
JsonValue to_value(Node node);

/// For reports and shards: `bytes` as the file `name`, in any encoding that a design may have.
/// Throws an Error that names the line.
JsonValue read_json(const std::string& name, std::string bytes);

/// The text of a well-formed JSON string, given with its quotes.
std::string unquote_json(std::string_view quoted);

}  // namespace perksim
