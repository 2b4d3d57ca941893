#include "sim/audit/odds_findings.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "sim/audit/card_findings.hpp"
#include "sim/audit/pity_fit.hpp"
#include "sim/audit/rarity_findings.hpp"
#include "sim/audit/surprise.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

std::size_t rarity_tests(const OddsEvidence& evidence) {
  const auto is_used = [](const auto& sums) { return !sums.empty(); };
  const auto sources = static_cast<std::size_t>(std::ranges::count_if(evidence.rarities, is_used));
  if (sources == 0) return 0;
  // With several, there is also a test of them all together.
  return (sources > 1 ? sources + 1 : 1) * std::ranges::find_if(evidence.rarities, is_used)->size();
}

std::uint64_t whole(double count) {
  return static_cast<std::uint64_t>(std::llround(std::max(count, 0.0)));
}

}  // namespace

Thresholds::Thresholds(const OddsCase& odds)
    : rarity(surprise_needed(rarity_tests(odds.evidence), odds.variants)),
      card(surprise_needed(odds.design.upgrade_count, odds.variants)),
      card_at_moment(
          surprise_needed(odds.design.upgrade_count * card_moment::count, odds.variants)),
      pity(surprise_needed(PityFits::tests, odds.variants)),
      synergy(surprise_needed(2, odds.variants)) {}

std::vector<AuditFinding> odds_findings(const OddsCase& odds, const Thresholds& needed) {
  std::vector<AuditFinding> findings = card_and_synergy_findings(odds, needed);
  const bool doubts_rarities = std::ranges::any_of(findings, &AuditFinding::suggests_other_rarity);
  for (AuditFinding& finding : rarity_and_pity_findings(odds, needed)) {
    if (doubts_rarities) {
      finding.fit.clear();
      finding.hint = "A card at the wrong rarity causes this too, so settle that first.";
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

std::vector<Outlier> outliers_among(std::span<const SeenAndExpected> outcomes, double needed) {
  SeenAndExpected rest;
  std::vector<Outlier> suspects;
  for (std::size_t index = 0; index < outcomes.size(); ++index) {
    rest += outcomes[index];
    // Rounded, so that two outcomes that mirror each other come in the same order everywhere.
    const double surprise = to_significant_digits(surprise_of(outcomes[index]), 6);
    if (surprise >= needed) suspects.push_back({index, surprise});
  }
  std::ranges::stable_sort(suspects, std::greater(), &Outlier::surprise);
  std::vector<Outlier> outliers;
  for (const Outlier& suspect : suspects) {
    const SeenAndExpected& sums = outcomes[suspect.index];
    const double scale = outliers.empty() || rest.expected <= 0 ? 1 : rest.seen / rest.expected;
    if (surprise_of({sums.seen, sums.expected * scale, sums.variance * std::max(scale, 1.0)}) <
        needed)
      continue;
    outliers.push_back(suspect);
    rest.seen -= sums.seen;
    rest.expected -= sums.expected;
  }
  return outliers;
}

std::string seen_beside_expected(const SeenAndExpected& sums) {
  const std::string seen = count_of(whole(sums.seen), "time");
  if (sums.expected < 1) return seen + ", where it should hardly come at all";
  std::string text =
      fmt::format("{}, where about {} were expected", seen, with_commas(whole(sums.expected)));
  const double ratio = sums.seen / sums.expected;
  if (whole(sums.seen) == 0) return text;
  if (ratio >= 2)
    return text + fmt::format(" ({:g} times as often)", to_significant_digits(ratio, 2));
  return text + fmt::format(" ({:g}% {})", to_significant_digits(std::abs(ratio - 1) * 100, 2),
                            ratio > 1 ? "more" : "fewer");
}

AuditFinding finding_of_odds(const Code& code, std::string id, const SeenAndExpected& sums,
                             const LogPlace& place) {
  return {.code = &code,
          .id = std::move(id),
          .count = whole(sums.seen),
          .place = place,
          .expected = std::max(sums.expected, 0.0)};
}

}  // namespace perksim
