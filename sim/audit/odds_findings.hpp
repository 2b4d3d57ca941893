#pragma once

#include <span>
#include <vector>

#include "sim/audit/audit_report.hpp"
#include "sim/audit/evidence.hpp"

// The findings by statistics. One fault moves many sums, so each kind first names the likeliest
// cause, and then asks of the other sums whether that explains them.

namespace perksim {

/// Where things first showed; at line 0 if they never did.
struct FirstPlaces {
  LogPlace hand;
  std::vector<LogPlace> cards;
  std::vector<LogPlace> sources;
};

/// All that a log says about the odds of one variant.
struct OddsCase {
  const Design& design;
  Tricks tricks;
  const OddsEvidence& evidence;
  std::span<const SeenAndExpected> cards_in_all_hands;
  const FirstPlaces& first;
  int variants = 1;  ///< how many share the chance of a false alarm
};

/// The surprise that each kind of finding needs.
struct Thresholds {
  explicit Thresholds(const OddsCase& odds);

  double rarity;
  double card;
  double card_at_moment;
  double pity;
  double synergy;
};

std::vector<AuditFinding> odds_findings(const OddsCase& odds, const Thresholds& needed);

/// One of several outcomes of the same draws that is too far from its expectation.
struct Outlier {
  std::size_t index = 0;
  double surprise = 0;
};
/// The most surprising first. An outcome that is off only because earlier ones are is left out.
std::vector<Outlier> outliers_among(std::span<const SeenAndExpected> outcomes, double needed);

/// "212 times, where about 106 were expected (2 times as often)".
std::string seen_beside_expected(const SeenAndExpected& sums);
AuditFinding finding_of_odds(const Code& code, std::string id, const SeenAndExpected& sums,
                             const LogPlace& place);

}  // namespace perksim
