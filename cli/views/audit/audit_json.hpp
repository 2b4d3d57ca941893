#pragma once

#include "cli/views/audit/audit_result.hpp"
#include "sim/base/json_value.hpp"

namespace perksim::cli {

/// The whole audit, as docs/json.md describes it. Every figure is rounded well short of its last
/// digit, so that the bytes are the same on every platform.
JsonValue audit_json(const AuditResult& audit);

}  // namespace perksim::cli
