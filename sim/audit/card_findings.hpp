#pragma once

#include <vector>

#include "sim/audit/odds_findings.hpp"

namespace perksim {

/// `card-odds` and `synergy-odds`. Wrong synergy makes every tagged card look wrong, and one wrong
/// card can make synergy look wrong, so the larger surprise is named first.
std::vector<AuditFinding> card_and_synergy_findings(const OddsCase& odds, const Thresholds& needed);

}  // namespace perksim
