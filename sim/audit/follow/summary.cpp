#include "sim/audit/follow/summary.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "sim/audit/blind_spots.hpp"
#include "sim/audit/codes.hpp"
#include "sim/audit/follow/audit_notes.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// Keeps a list in the order in which its ids first come.
template <class Item>
class ListById {
 public:
  explicit ListById(std::vector<Item>& items) : items_(items) {}

  Item& operator[](const std::string& id) {
    const auto [known, is_new] = positions_.try_emplace(id, items_.size());
    if (is_new) items_.push_back({id});
    return items_[known->second];
  }

 private:
  std::vector<Item>& items_;
  std::map<std::string, std::size_t> positions_;
};

/// Sums from which something was taken back may be a hair below 0.
SeenAndExpected without_rounding_error(SeenAndExpected sums) {
  constexpr double rounding = 1e-9;
  if (sums.expected < rounding) sums.expected = 0;
  if (sums.variance < rounding) sums.variance = 0;
  return sums;
}

void add_cards(const std::deque<VariantLedger>& variants, AuditReport& report) {
  ListById cards(report.upgrades);
  ListById rarities(report.rarities);
  for (const VariantLedger& variant : variants) {
    const Design& design = variant.book.design();
    for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
      const Entry& entry = design.entries[upgrade];
      AuditedCard& card = cards[entry.id];
      if (card.name.empty()) card.name = entry.name;
      if (card.rarity.empty() && entry.rarities.size() == 1)
        card.rarity = design.rarities[entry.rarities[0]].id;
      card.shown += without_rounding_error(variant.cards[upgrade]);
      card.picked += variant.picked[upgrade];
      card.on_offer += variant.on_offer[upgrade];
    }
    for (RarityIndex rarity{0}; rarity < design.rarities.size(); ++rarity) {
      rarities[design.rarities[rarity].id].shown += variant.rarities[rarity];
    }
  }
}

void add_sources_and_pity(const std::deque<VariantLedger>& variants, AuditReport& report) {
  ListById sources(report.sources);
  std::map<int, PityPoint> points;
  for (const VariantLedger& variant : variants) {
    const Design& design = variant.book.design();
    for (SourceIndex index{0}; index < design.sources.size(); ++index) {
      const auto offers = static_cast<std::uint64_t>(std::llround(variant.offers[index]));
      if (offers == 0) continue;
      AuditedSource& source = sources[design.sources[index].id];
      source.offers += offers;
      const auto& sums = variant.evidence.rarities[index];
      for (RarityIndex rarity{0}; rarity < design.rarities.size(); ++rarity) {
        const std::string& id = design.rarities[rarity].id;
        auto known = std::ranges::find(source.rarities, id, &AuditedRarity::id);
        if (known == source.rarities.end()) known = source.rarities.insert(known, {id});
        if (!sums.empty()) known->shown += sums[rarity];
      }
    }
    for (const auto& [situation, bin] : variant.evidence.pity) {
      PityPoint& point = points[situation.misses];
      point.misses = situation.misses;
      point.draws += bin.draws;
      point.rare += bin.hits;
    }
  }
  for (const auto& [misses, point] : points) report.pity.push_back(point);
}

/// Where variants differ, the largest error is the one that could hide.
void join_blind_spots(std::vector<BlindSpot>& known, const std::vector<BlindSpot>& more) {
  std::map<std::pair<std::string, std::string>, std::size_t> positions;
  for (std::size_t index = 0; index < known.size(); ++index)
    positions[{known[index].id, known[index].source}] = index;
  for (const BlindSpot& spot : more) {
    const auto found = positions.find({spot.id, spot.source});
    if (found == positions.end()) {
      known.push_back(spot);
    } else {
      known[found->second].error = std::max(known[found->second].error, spot.error);
    }
  }
}

std::vector<AuditFinding> judge_variants(const std::deque<VariantLedger>& variants,
                                         BlindSpots& blind) {
  const auto is_used = [](const VariantLedger& variant) {
    return variant.first_places.hand.line > 0;
  };
  const auto used = static_cast<int>(std::ranges::count_if(variants, is_used));
  std::vector<AuditFinding> findings;
  for (const VariantLedger& variant : variants) {
    if (!is_used(variant)) continue;
    const OddsCase odds{variant.book.design(), variant.book.tricks(), variant.evidence,
                        variant.cards,         variant.first_places,  used};
    const Thresholds needed(odds);
    for (AuditFinding& finding : odds_findings(odds, needed)) {
      if (!variant.name.empty())
        finding.message =
            fmt::format("in the variant {}, {}", in_quotes(variant.name), finding.message);
      const auto is_same = [&](const AuditFinding& other) {
        return other.code == finding.code && other.id == finding.id;
      };
      if (used == 1 || std::ranges::none_of(findings, is_same))
        findings.push_back(std::move(finding));
    }
    const BlindSpots spots = blind_spots(odds, needed);
    join_blind_spots(blind.rarities, spots.rarities);
    join_blind_spots(blind.cards, spots.cards);
    join_blind_spots(blind.rules, spots.rules);
  }
  return findings;
}

bool is_of_another_game(const Ledger& ledger) {
  constexpr std::size_t telling_count = 8;
  const bool all_are_unknown = ledger.unknown_ids == ledger.ids;
  return ledger.has_mostly_unknown_ids() &&
         (all_are_unknown ? ledger.ids : ledger.findings.unknown_ids()) >= telling_count;
}

AuditFinding finding_of_another_game(const Ledger& ledger) {
  AuditFinding finding = ledger.findings.findings({}).front();
  finding.count = ledger.unknown_ids;
  finding.message = fmt::format(
      "this looks like the log of another game: {} of its {} are not in the design. For example, "
      "{}",
      ledger.unknown_ids == ledger.ids ? "all" : with_commas(ledger.unknown_ids),
      count_of(ledger.ids, "card"), finding.message);
  finding.hint =
      "Give the design that the game was built from. If this is it, make the log use the design's "
      "ids, which are exact: not names, and not numbers of instances.";
  return finding;
}

}  // namespace

AuditReport summarize_audit(Ledger& ledger, std::deque<VariantLedger>& variants,
                            bool is_unordered) {
  AuditReport report = ledger.counts;
  if (is_of_another_game(ledger)) {
    report.is_another_game = true;
    report.findings = {finding_of_another_game(ledger)};
    return report;
  }
  if (report.banishes == 0) {
    ledger.findings.add_all(ledger.findings_if_nobody_banishes);
    for (VariantLedger& variant : variants) variant.evidence += variant.evidence_if_nobody_banishes;
  } else {
    report.hands_checked_in_part += ledger.hands_if_nobody_banishes;
  }
  const std::vector<AuditFinding> by_statistics = judge_variants(variants, report.blind_spots);
  report.findings = ledger.findings.findings(by_statistics);
  report.findings.insert(report.findings.end(), by_statistics.begin(), by_statistics.end());
  std::ranges::stable_sort(report.findings, std::greater(), &AuditFinding::suggests_other_rarity);
  report.notes = audit_notes(ledger, variants[0].book, report.findings, is_unordered);
  if (runs_repeat(ledger)) {
    for (AuditFinding& finding : report.findings) finding.fit.clear();
  }
  add_cards(variants, report);
  add_sources_and_pity(variants, report);
  return report;
}

}  // namespace perksim
