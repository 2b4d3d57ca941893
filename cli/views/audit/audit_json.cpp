#include "cli/views/audit/audit_json.hpp"

#include <cmath>
#include <span>

#include "cli/views/audit/audit_verdict.hpp"

namespace perksim::cli {
namespace {

/// Adding 0 turns -0 into 0.
JsonValue in_thousandths(double number) { return std::round(1000 * number) / 1000 + 0.0; }

JsonValue in_thousandths(const std::optional<double>& number) {
  return number ? in_thousandths(*number) : JsonValue();
}

JsonValue shown_and_expected_json(const SeenAndExpected& count) {
  return JsonValue::object(
      {{"shown", std::llround(count.seen)}, {"expected", in_thousandths(count.expected)}});
}

JsonValue audited_rarities_json(std::span<const AuditedRarity> rarities) {
  JsonValue json = JsonValue::object();
  for (const AuditedRarity& rarity : rarities)
    json.add(rarity.id, shown_and_expected_json(rarity.shown));
  return json;
}

JsonValue audit_findings_json(std::span<const AuditFinding> findings) {
  JsonValue json = JsonValue::list();
  for (const AuditFinding& finding : findings) {
    JsonValue fit = JsonValue::list();
    for (const FittedRule& rule : finding.fit) {
      fit.push(JsonValue::object(
          {{"path", rule.path}, {"designed", rule.designed}, {"fitted", rule.fitted}}));
    }
    json.push(JsonValue::object({{"code", finding.code->name},
                                 {"id", finding.id},
                                 {"count", finding.count},
                                 {"file", finding.place.file},
                                 {"line", finding.place.line},
                                 {"message", finding.message},
                                 {"sheet", finding.place.sheet},
                                 {"hint", finding.hint},
                                 {"expected", in_thousandths(finding.expected)},
                                 {"fit", std::move(fit)}}));
  }
  return json;
}

JsonValue audited_cards_json(std::span<const AuditedCard> cards) {
  JsonValue json = JsonValue::object();
  for (const AuditedCard& card : cards) {
    JsonValue counts = shown_and_expected_json(card.shown);
    counts.add("picked", card.picked);
    counts.add("on_offer", card.on_offer);
    json.add(card.id, std::move(counts));
  }
  return json;
}

JsonValue audited_sources_json(std::span<const AuditedSource> sources) {
  JsonValue json = JsonValue::object();
  for (const AuditedSource& source : sources) {
    json.add(source.id, JsonValue::object({{"offers", source.offers},
                                           {"rarities", audited_rarities_json(source.rarities)}}));
  }
  return json;
}

JsonValue audited_pity_json(std::span<const PityPoint> points) {
  JsonValue json = JsonValue::list();
  for (const PityPoint& point : points) {
    json.push(JsonValue::object({{"misses", point.misses},
                                 {"draws", in_thousandths(point.draws)},
                                 {"rare", in_thousandths(point.rare.seen)},
                                 {"expected", in_thousandths(point.rare.expected)}}));
  }
  return json;
}

JsonValue blind_spots_json(const BlindSpots& spots) {
  JsonValue json = JsonValue::list();
  const auto add = [&](const char* of, std::span<const BlindSpot> some) {
    for (const BlindSpot& spot : some) {
      json.push(JsonValue::object({{"of", of},
                                   {"id", spot.id},
                                   {"source", spot.source},
                                   {"error", in_thousandths(spot.error)}}));
    }
  };
  add("rarity", spots.rarities);
  add("card", spots.cards);
  add("rule", spots.rules);
  return json;
}

JsonValue audit_notes_json(std::span<const AuditNote> notes) {
  JsonValue json = JsonValue::list();
  for (const AuditNote& note : notes)
    json.push(JsonValue::object({{"message", note.message}, {"hint", note.hint}}));
  return json;
}

JsonValue prediction_json(const std::optional<Prediction>& test) {
  if (!test) return {};
  return JsonValue::object({{"picks", test->picks},
                            {"favourite_taken", test->favourite_taken},
                            {"favourite_taken_by_chance", test->favourite_taken_by_chance},
                            {"mean_probability", test->mean_probability},
                            {"mean_probability_by_chance", test->mean_probability_by_chance},
                            {"beats_chance", test->beats_chance}});
}

JsonValue learning_json(const std::optional<Learning>& learning) {
  if (!learning) return {};
  return JsonValue::object({{"player", learning->name},
                            {"file", learning->file},
                            {"picks", learning->player.picks},
                            {"picks_fitted", learning->player.picks_fitted},
                            {"prediction", prediction_json(learning->player.prediction)}});
}

const char* audit_verdict_name(const AuditResult& audit) {
  const AuditReport& report = audit.report;
  if (report.is_another_game) return "another-game";
  if (!report.findings.empty()) return "faults";
  if (report.hands_checked_in_part > 0) return "checked-in-part";
  return audit.design.upgrade_count > 0 && is_too_short_for_odds(report) ? "too-short" : "clean";
}

}  // namespace

JsonValue audit_json(const AuditResult& audit) {
  const AuditReport& report = audit.report;
  return JsonValue::object({{"format", 1},
                            {"kind", "audit"},
                            {"verdict", audit_verdict_name(audit)},
                            {"runs", report.runs},
                            {"offers", report.offers},
                            {"hands", report.hands},
                            {"hands_checked_in_part", report.hands_checked_in_part},
                            {"rerolls", report.rerolls},
                            {"banishes", report.banishes},
                            {"skips", report.skips},
                            {"purchases", report.purchases},
                            {"gaps", report.gaps},
                            {"findings", audit_findings_json(report.findings)},
                            {"notes", audit_notes_json(report.notes)},
                            {"upgrades", audited_cards_json(report.upgrades)},
                            {"rarities", audited_rarities_json(report.rarities)},
                            {"sources", audited_sources_json(report.sources)},
                            {"pity", audited_pity_json(report.pity)},
                            {"blind_spots", blind_spots_json(report.blind_spots)},
                            {"learning", learning_json(audit.learning)}});
}

}  // namespace perksim::cli
