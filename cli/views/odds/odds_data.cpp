#include "cli/views/odds/odds_data.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "cli/views/common/json_fields.hpp"
#include "cli/views/odds/odds_explanation.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/draw_rules.hpp"
#include "sim/stats/metric_id.hpp"

namespace perksim::cli {
namespace {

std::vector<EntryIndex> upgrades_asked_for(const OddsAnswer& answer) {
  if (!answer.explained.empty()) return answer.explained;
  std::vector<EntryIndex> all(answer.hand.upgrades.size());
  std::iota(all.begin(), all.end(), EntryIndex{0});
  return all;
}

/// What JSON and CSV say of an upgrade; a fact that does not apply is left out.
JsonValue upgrade_odds_json(const OddsAnswer& answer, EntryIndex upgrade) {
  const OddsQuery& query = answer.query;
  const Entry& entry = answer.design().entries[upgrade];
  const UpgradeOdds& odds = answer.hand.upgrades[upgrade];
  JsonValue json =
      JsonValue::object({{"chance", odds.absence ? JsonValue(0) : JsonValue(odds.chance)}});
  if (odds.absence) {
    json.add("reason", absence_names[static_cast<std::size_t>(*odds.absence)]);
    json.add("why", why_absent(answer, upgrade));
    return json;
  }
  if (!entry.fallback) {
    if (const auto hands = static_cast<double>(answer.hand.simulated_hands); hands > 0) {
      json.add("se", std::sqrt(odds.chance * (1 - odds.chance) / hands));
    }
    json.add("first_card", odds.first_card);
    json.add("rarities", JsonValue::list(rarity_ids(answer.design(), entry)));
    json.add("weight", base_weight(entry.weight, query.tricks));
    json.add("synergy",
             synergy_factor(answer.design(), query.tricks, query.holdings.has_owned_tag(upgrade)));
  }
  if (!query.holdings.is_live(upgrade)) {
    json.add("dead",
             dead_cause_names[static_cast<std::size_t>(query.holdings.dead_cause(upgrade))]);
  }
  return json;
}

JsonValue odds_state_json(const OddsQuery& query) {
  JsonValue owned = JsonValue::object();
  for (const EntryIndex entry : query.holdings.owned()) {
    owned.add(query.design().entries[entry].id, query.holdings.rank(entry));
  }
  return JsonValue::object({{"level", query.holdings.level()},
                            {"misses", query.pity.misses},
                            {"drought", query.pity.drought},
                            {"ranks", std::move(owned)}});
}

JsonValue source_odds_json(const OddsAnswer& answer, const SourceOdds& source) {
  JsonValue rarities = JsonValue::object();
  for (RarityIndex rarity{0}; rarity < source.rarities.size(); ++rarity) {
    const RarityOdds& odds = source.rarities[rarity];
    rarities.add(answer.design().rarities[rarity].id,
                 JsonValue::object({{"stated", odds.stated},
                                    {"with_pity", odds.with_pity},
                                    {"candidates", odds.candidates},
                                    {"weight", odds.weight},
                                    {"first_card", odds.first_card}}));
  }
  return JsonValue::object({{"chance", source.chance},
                            {"offer_size", source.offer_size},
                            {"cards_drawn", source.cards_drawn},
                            {"pity_bonus", source.pity_bonus.value_or(0)},
                            {"guaranteed", source.is_guaranteed},
                            {"rarities", std::move(rarities)}});
}

void add_exactness(std::uint64_t simulated_hands, JsonValue& json) {
  json.add("exact", simulated_hands == 0);
  if (simulated_hands > 0) json.add("simulated_hands", simulated_hands);
}

JsonValue steady_state_json(const OddsAnswer& answer) {
  const SteadyState& figures = answer.steady_state;
  JsonValue json = JsonValue::object();
  add_exactness(figures.simulated_hands, json);
  for (RarityIndex rarity{0}; rarity < figures.shares.size(); ++rarity) {
    json.add(MetricId(metrics::rarity_share, answer.design().rarities[rarity].id).name(),
             figures.shares[rarity]);
  }
  if (figures.rare_offer_rate)
    json.add(MetricId(metrics::rare_offer_rate).name(), *figures.rare_offer_rate);
  if (figures.cards_per_rare) json.add("cards_per_rare", *figures.cards_per_rare);
  return json;
}

}  // namespace

JsonValue odds_json(const OddsAnswer& answer, std::string_view version) {
  const Design& design = answer.design();
  JsonValue json = JsonValue::object({{"format", 1}, {"kind", "odds"}, {"version", version}});
  json.add("design", design.name);
  json.add("scenario", answer.scenario.id);
  json.add("variant", value_or_null(answer.scenario.variant));
  json.add("state", odds_state_json(answer.query));
  add_exactness(answer.hand.simulated_hands, json);
  if (design.rare_tier != none) json.add("rare_offer_chance", answer.hand.rare_offer);

  JsonValue sources = JsonValue::object();
  for (const SourceOdds& source : answer.hand.sources) {
    sources.add(design.sources[source.source].id, source_odds_json(answer, source));
  }
  json.add("sources", std::move(sources));
  JsonValue upgrades = JsonValue::object();
  for (const EntryIndex upgrade : upgrades_asked_for(answer)) {
    upgrades.add(design.entries[upgrade].id, upgrade_odds_json(answer, upgrade));
  }
  json.add("upgrades", std::move(upgrades));
  json.add("long_run", steady_state_json(answer));
  return json;
}

CsvRows odds_records(const OddsAnswer& answer) {
  constexpr std::array<std::string_view, 9> columns{
      "chance", "se", "first_card", "rarities", "weight", "synergy", "dead", "reason", "why"};
  CsvRows records{{"upgrade"}};
  records[0].insert(records[0].end(), columns.begin(), columns.end());
  for (const EntryIndex upgrade : upgrades_asked_for(answer)) {
    const Entry& entry = answer.design().entries[upgrade];
    const JsonValue facts = upgrade_odds_json(answer, upgrade);
    JsonValue::List& row = records.emplace_back(JsonValue::List{entry.id});
    for (const std::string_view column : columns) {
      const JsonValue* fact = facts.find(column);
      if (column == "rarities") {
        row.emplace_back(join(rarity_ids(answer.design(), entry), ", "));
      } else {
        row.push_back(fact != nullptr ? *fact : JsonValue());
      }
    }
  }
  return records;
}

}  // namespace perksim::cli
