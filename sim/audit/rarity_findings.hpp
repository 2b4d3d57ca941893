#pragma once

#include <vector>

#include "sim/audit/odds_findings.hpp"

namespace perksim {

/// `rarity-odds` and `pity-odds`. Wrong odds and wrong pity both change how many rare cards come,
/// so the one that fits the log better is named, and both where the log cannot tell.
std::vector<AuditFinding> rarity_and_pity_findings(const OddsCase& odds, const Thresholds& needed);

}  // namespace perksim
