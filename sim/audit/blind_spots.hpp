#pragma once

#include "sim/audit/odds_findings.hpp"

namespace perksim {

/// How large an error the tests of odds could have missed, with as many draws as the log has.
BlindSpots blind_spots(const OddsCase& odds, const Thresholds& needed);

}  // namespace perksim
