#include "sim/audit/rarity_findings.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "sim/audit/codes.hpp"
#include "sim/audit/pity_fit.hpp"
#include "sim/audit/surprise.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// Two explanations whose gains are this close are both named.
constexpr double too_close_to_call = 3;

struct RarityOutlier {
  SourceIndex source = none;  ///< `none` for all together
  RarityIndex rarity = none;
  SeenAndExpected sums;
  double draws = 0;
};

std::vector<RarityOutlier> rarity_outliers(const OddsCase& odds, double needed) {
  std::vector<RarityOutlier> found;
  const auto test = [&](SourceIndex source, const std::vector<SeenAndExpected>& sums,
                        double unknown_cards) {
    double draws = 0;
    for (const SeenAndExpected& each : sums) draws += each.seen;
    // The rarest come first, so that of two that mirror each other the rarer is named.
    std::vector<SeenAndExpected> reversed(sums.rbegin(), sums.rend());
    // The cards that the design lacks may be of any rarity.
    for (SeenAndExpected& each : reversed)
      each.seen += std::clamp(each.expected - each.seen, -unknown_cards, unknown_cards);
    for (const Outlier& outlier : outliers_among(reversed, needed)) {
      const auto rarity = static_cast<RarityIndex>(sums.size() - 1 - outlier.index);
      found.push_back({source, rarity, sums[rarity], draws});
    }
  };
  double unknown_in_all = 0;
  std::vector<SeenAndExpected> all(odds.design.rarities.size());
  for (SourceIndex source{0}; source < odds.design.sources.size(); ++source) {
    const auto& sums = odds.evidence.rarities[source];
    test(source, sums, odds.evidence.unknown_cards[source]);
    unknown_in_all += odds.evidence.unknown_cards[source];
    for (std::size_t rarity = 0; rarity < sums.size(); ++rarity) all[rarity] += sums[rarity];
  }
  if (found.empty()) test(none, all, unknown_in_all);
  return found;
}

/// The design's other rules that move the same odds, as a sentence to follow a hint.
std::string other_causes(const Design& design) {
  const auto changes_odds = [](const Entry& entry) {
    return std::ranges::any_of(entry.changes,
                               [](const RuleChange& change) { return change.rarity != none; });
  };
  std::string text;
  if (design.pity && (design.pity->guarantee || !design.pity->guarantees.empty()))
    text += " Look also for a guarantee that acts too soon.";
  if (std::ranges::any_of(design.entries, changes_odds))
    text += " Look also whether the entries that change the odds do so in the game.";
  return text;
}

std::string as_percent(double part, double whole) {
  return fmt::format("{:g}%", to_significant_digits(100 * part / whole, 3));
}

/// One finding for each rarity, about the first source where it is off.
std::vector<AuditFinding> rarity_findings(const OddsCase& odds,
                                          std::span<const RarityOutlier> outliers) {
  const Design& design = odds.design;
  std::vector<AuditFinding> findings;
  for (const RarityOutlier& outlier : outliers) {
    const std::string& id = design.rarities[outlier.rarity].id;
    const bool names_source = outlier.source != none && design.sources.size() > 1;
    const std::string from =
        names_source ? " from " + in_quotes(design.sources[outlier.source].id) : "";
    const std::string shares = fmt::format("{} of the cards{} in place of {}",
                                           as_percent(outlier.sums.seen, outlier.draws), from,
                                           as_percent(outlier.sums.expected, outlier.draws));
    if (const auto known = std::ranges::find(findings, id, &AuditFinding::id);
        known != findings.end()) {
      known->message += "; and " + shares;
      continue;
    }
    AuditFinding& finding = findings.emplace_back(finding_of_odds(
        audit_code::rarity_odds, id, outlier.sums,
        outlier.source != none ? odds.first.sources[outlier.source] : odds.first.hand));
    finding.message = fmt::format("the rarity {} came {}: {}", in_quotes(id),
                                  seen_beside_expected(outlier.sums), shares);
    finding.hint =
        "Compare the game's table of odds with the design's, and look at how it rolls: < in place "
        "of <=, thresholds that do not add up, or luck that the design lacks." +
        other_causes(design);
  }
  return findings;
}

AuditFinding pity_finding(const OddsCase& odds, const PityFit& fit) {
  SeenAndExpected rare;
  for (const auto& [situation, bin] : odds.evidence.pity) rare += bin.hits;
  const std::string& tier = odds.design.rarities[odds.design.rare_tier].id;
  AuditFinding finding =
      finding_of_odds(audit_code::pity_odds, tier, rare,
                      odds.first.sources[odds.evidence.pity.begin()->first.source]);
  if (finding.place.line == 0) finding.place = odds.first.hand;
  finding.fit = fit.rules;
  std::vector<std::string> values;
  values.reserve(fit.rules.size());
  for (const FittedRule& rule : fit.rules) {
    values.push_back(fmt::format("{} of about {:g} (the design has {:g})", rule.path, rule.fitted,
                                 rule.designed));
  }
  finding.message = fmt::format(
      "the chance of {} cards does not follow the pity counter: the log fits a {}", printable(tier),
      values.empty() ? "counter that is not reset by such a card" : join_with_and(values));
  const auto is_zero = [](const FittedRule& rule) { return rule.fitted == 0; };
  const bool lacks_step = std::ranges::count(fit.rules, "pity.step", &FittedRule::path) > 0 &&
                          std::ranges::all_of(fit.rules, is_zero);
  if (lacks_step) finding.message += ", so the counter seems to do nothing";
  finding.hint =
      values.empty()
          ? "Look whether every rare card resets the counter, in rerolls and from each source too."
          : "Look at pity's numbers in the game, at which cards raise the counter, and at whether "
            "it rises with each card, not each hand, and starts afresh in each run.";
  finding.hint += other_causes(odds.design);
  return finding;
}

}  // namespace

std::vector<AuditFinding> rarity_and_pity_findings(const OddsCase& odds, const Thresholds& needed) {
  const Design& design = odds.design;
  std::vector<RarityOutlier> outliers = rarity_outliers(odds, needed.rarity);
  if (odds.evidence.pity.empty()) return rarity_findings(odds, outliers);

  const PityFits fits = fit_pity(*design.pity, odds.evidence);
  const auto pity_can_move = [&](const RarityOutlier& outlier) {
    return outlier.rarity <= design.rare_tier &&
           (outlier.source == none || design.sources[outlier.source].pity);
  };
  // Another `start` trades only the commonest rarity for the rare tier.
  const bool start_explains = std::ranges::all_of(outliers, [&](const RarityOutlier& outlier) {
    return pity_can_move(outlier) && (outlier.rarity == 0 || outlier.rarity == design.rare_tier);
  });
  const bool is_start = fits.start.gain > fits.curve.gain;
  const PityFit& best = is_start ? fits.start : fits.curve;
  // Each source's own odds fit some of its noise, too.
  const double lead = best.gain - fits.gain_of_other_odds + static_cast<double>(fits.sources - 1);
  const bool blames_odds = std::ranges::any_of(outliers, pity_can_move);
  if (fits.surprise < needed.pity ||
      (blames_odds && (lead < -too_close_to_call || (is_start && !start_explains)))) {
    return rarity_findings(odds, outliers);
  }

  AuditFinding of_pity = pity_finding(odds, best);
  const bool is_settled = is_start ? fits.only_start_fits : lead > too_close_to_call;
  if (is_settled) {
    std::erase_if(outliers, pity_can_move);
  } else {
    of_pity.message += ". Other rarity odds would fit about as well";
  }
  std::vector<AuditFinding> findings = rarity_findings(odds, outliers);
  findings.push_back(std::move(of_pity));
  return findings;
}

}  // namespace perksim
