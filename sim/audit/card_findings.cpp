#include "sim/audit/card_findings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "sim/audit/codes.hpp"
#include "sim/audit/surprise.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim {
namespace {

/// The upgrades that are off, the most surprising first. Cards compete with those of their rarity.
std::vector<Outlier> card_outliers(const Design& design, std::span<const SeenAndExpected> cards,
                                   double needed) {
  std::map<RaritySet, std::vector<EntryIndex>> rivals;
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    rivals[rarities_of(design.entries[upgrade])].push_back(upgrade);
  }
  std::vector<Outlier> found;
  for (const auto& [rarities, upgrades] : rivals) {
    std::vector<SeenAndExpected> sums;
    sums.reserve(upgrades.size());
    for (const EntryIndex upgrade : upgrades) sums.push_back(cards[upgrade]);
    for (const Outlier& outlier : outliers_among(sums, needed))
      found.push_back({upgrades[outlier.index], outlier.surprise});
  }
  std::ranges::stable_sort(found, std::greater(), &Outlier::surprise);
  return found;
}

/// By rarity, how often its middle card was shown; 0 if it has none.
std::vector<double> usual_showings(const OddsCase& odds) {
  std::vector<std::vector<double>> counts(odds.design.rarities.size());
  for (EntryIndex upgrade{0}; upgrade < odds.design.upgrade_count; ++upgrade) {
    const auto& rarities = odds.design.entries[upgrade].rarities;
    if (rarities.size() == 1) counts[rarities[0]].push_back(odds.cards_in_all_hands[upgrade].seen);
  }
  std::vector<double> usual;
  usual.reserve(counts.size());
  for (auto& of_rarity : counts) {
    std::ranges::sort(of_rarity);
    usual.push_back(of_rarity.empty() ? 0 : of_rarity[of_rarity.size() / 2]);
  }
  return usual;
}

/// The other rarities whose cards show as often as this one did, the nearest first, if the card is
/// far from its own.
std::vector<std::string> apparent_rarities(const Design& design, const Entry& card, double seen,
                                           std::span<const double> usual) {
  const auto distance = [&](RarityIndex rarity) {
    return (std::max(seen, usual[rarity]) + 1) / (std::min(seen, usual[rarity]) + 1);
  };
  constexpr double near = 1.4;
  if (card.rarities.size() != 1 || distance(card.rarities[0]) < near) return {};
  std::vector<RarityIndex> others;
  for (RarityIndex rarity{0}; rarity < usual.size(); ++rarity) {
    if (usual[rarity] > 0 && distance(rarity) < near) others.push_back(rarity);
  }
  std::ranges::stable_sort(others, {}, distance);
  std::vector<std::string> ids;
  ids.reserve(others.size());
  for (const RarityIndex rarity : others) ids.push_back(printable(design.rarities[rarity].id));
  return ids;
}

AuditFinding card_finding(const OddsCase& odds, EntryIndex upgrade, const SeenAndExpected& sums,
                          std::span<const double> usual) {
  const Entry& card = odds.design.entries[upgrade];
  const bool was_shown = odds.first.cards[upgrade].line > 0;
  AuditFinding finding = finding_of_odds(audit_code::card_odds, card.id, sums,
                                         was_shown ? odds.first.cards[upgrade] : odds.first.hand);
  if (!was_shown) {
    finding.message = fmt::format("{} was never shown, and should have come about {} times",
                                  in_quotes(card.id), with_commas(std::llround(sums.expected)));
    finding.hint =
        "Look for a card that is missing from the game's list, a condition that never holds, or a "
        "random index that cannot reach the first or the last place.";
    return finding;
  }
  finding.message = fmt::format("{} was drawn {}", in_quotes(card.id), seen_beside_expected(sums));
  finding.hint =
      "Compare the card's weight and rarity in the game and in the design, and look whether it is "
      "in the game's list twice, or has a condition that the design lacks.";
  const auto others =
      apparent_rarities(odds.design, card, odds.cards_in_all_hands[upgrade].seen, usual);
  const double ratio =
      std::max(sums.seen, sums.expected) / (std::min(sums.seen, sums.expected) + 1);
  constexpr double least_ratio = 1.3;
  if (!others.empty() && ratio > least_ratio) {
    finding.message +=
        fmt::format(". It is {} in the design, but comes as often as a card that is {}",
                    printable(odds.design.rarities[card.rarities[0]].id), join(others, " or "));
    finding.suggests_other_rarity = true;
  }
  return finding;
}

/// The moment at which a card that does come at other times never came, though it was bound to.
std::optional<AuditFinding> vanished_card_finding(const OddsCase& odds, EntryIndex upgrade,
                                                  double needed) {
  const Entry& card = odds.design.entries[upgrade];
  if (odds.first.cards[upgrade].line == 0) return std::nullopt;
  const auto& at = odds.evidence.cards_at_moments[upgrade];
  const auto is_missing = [&](const SeenAndExpected& sums) {
    return sums.seen < 0.5 && sums.expected >= needed;
  };
  // Of those that apply, the one that covers the most draws says the most.
  const auto* const widest = std::ranges::max_element(
      at, {}, [&](const SeenAndExpected& sums) { return is_missing(sums) ? sums.expected : 0; });
  if (!is_missing(*widest)) return std::nullopt;
  // A card that is far too scarce at other times as well has another fault, such as its rarity.
  const SeenAndExpected& all = odds.evidence.cards[upgrade];
  const SeenAndExpected rest{all.seen, all.expected - widest->expected,
                             all.variance - widest->variance};
  if (rest.seen < rest.expected / 2 && surprise_of(rest) >= needed) return std::nullopt;
  static constexpr std::array<std::pair<const char*, const char*>, card_moment::count> wordings{{
      {"at the first level that allows it", "its min_level"},
      {"at the last level that allows it", "its until_level"},
      {"while its slot had one place left", "the size of its slot"},
      {"for its top rank", "its max_rank"},
      {"once the player had it", "its max_rank"},
  }};
  const auto& wording = wordings[static_cast<std::size_t>(widest - at.data())];
  AuditFinding finding = finding_of_odds(audit_code::card_odds, card.id, *widest, odds.first.hand);
  finding.message =
      fmt::format("{} was never shown {}, where it should have come about {} times",
                  in_quotes(card.id), wording.first, with_commas(std::llround(widest->expected)));
  finding.hint = fmt::format(
      "Compare {} in the game and in the design, and look for an off-by-one, such as > in place of "
      ">=.",
      wording.second);
  return finding;
}

AuditFinding multiplier_finding(const OddsCase& odds, const DrawsByChance& draws) {
  const SeenAndExpected sums = draws.total();
  const double designed = synergy_factor(odds.design, odds.tricks, true);
  const double fitted = to_significant_digits(designed * odds_factor_for(draws, sums.seen), 2);
  AuditFinding finding =
      finding_of_odds(audit_code::synergy_odds, "synergy_multiplier", sums, odds.first.hand);
  finding.fit = {{"synergy_multiplier", designed, fitted}};
  finding.message = fmt::format(
      "cards with an owned tag came {}: the log fits a synergy_multiplier of about {:g} (the "
      "design has {:g})",
      seen_beside_expected(sums), fitted, designed);
  finding.hint =
      "Look at the game's multiplier, whether it is applied once or for each shared tag, and "
      "whether the cards have the same tags there.";
  return finding;
}

AuditFinding owned_finding(const OddsCase& odds) {
  const SeenAndExpected sums = odds.evidence.owned.total();
  AuditFinding finding =
      finding_of_odds(audit_code::synergy_odds, "owned_chance", sums, odds.first.hand);
  finding.message = "cards that the player already owned came " + seen_beside_expected(sums);
  finding.hint =
      "Look how the game favours or avoids owned cards, and compare that with the design's "
      "owned_chance and \"hand\".";
  return finding;
}

}  // namespace

std::vector<AuditFinding> card_and_synergy_findings(const OddsCase& odds,
                                                    const Thresholds& needed) {
  const OddsEvidence& evidence = odds.evidence;
  std::vector<Outlier> outliers = card_outliers(odds.design, evidence.cards, needed.card);
  const std::vector<Outlier> among_like =
      card_outliers(odds.design, evidence.cards_among_like, needed.card);
  // What the cards can explain: the worst of them, or all that are wrong whatever synergy does.
  double of_cards = 0;
  for (const Outlier& outlier : among_like) of_cards += outlier.surprise;
  if (!outliers.empty()) of_cards = std::max(of_cards, outliers[0].surprise);
  const auto is_cause = [&](const DrawsByChance& draws) {
    return surprise_of(draws.total()) >= std::max(needed.synergy, of_cards);
  };

  std::vector<AuditFinding> findings;
  std::vector<bool> has_vanished(odds.design.upgrade_count);
  for (EntryIndex upgrade{0}; upgrade < odds.design.upgrade_count; ++upgrade) {
    auto finding = vanished_card_finding(odds, upgrade, needed.card_at_moment);
    has_vanished[upgrade] = finding.has_value();
    if (!finding) continue;
    // Each card that is missing when it should come makes its kind seem to weigh less.
    of_cards += *finding->expected;
    findings.push_back(std::move(*finding));
  }

  const bool blames_owned = is_cause(evidence.owned);
  if (blames_owned) findings.push_back(owned_finding(odds));
  const DrawsByChance& tags = blames_owned ? evidence.owned_tag_among_new : evidence.owned_tag;
  const bool blames_multiplier = is_cause(tags);
  if (blames_multiplier) findings.push_back(multiplier_finding(odds, tags));

  const bool blames_synergy = blames_owned || blames_multiplier;
  const std::vector<double> usual = usual_showings(odds);
  for (const Outlier& outlier : blames_synergy ? among_like : outliers) {
    const auto upgrade = static_cast<EntryIndex>(outlier.index);
    if (has_vanished[upgrade]) continue;
    findings.push_back(card_finding(
        odds, upgrade, (blames_synergy ? evidence.cards_among_like : evidence.cards)[upgrade],
        usual));
  }
  return findings;
}

}  // namespace perksim
