#include "cli/views/odds/odds_data.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/json_fields.hpp"
#include "cli/views/odds/odds_absence.hpp"
#include "cli/views/odds/odds_explanation.hpp"
#include "cli/views/odds/odds_rules.hpp"
#include "cli/views/rules/holdings_lists.hpp"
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

/// Adds a list of changes under a key, unless it is empty.
void add_changes_json(const Design& design, std::string key,
                      const std::vector<EntryChange>& changes, JsonValue& json) {
  if (changes.empty()) return;
  JsonValue list = JsonValue::list();
  for (const EntryChange& change : changes) {
    list.push(JsonValue::object({{"entry", design.entries[change.entry].id},
                                 {"ranks", change.ranks},
                                 {"path", change.change->path},
                                 {change.is_factor() ? "factor" : "addition", change.each()},
                                 {"total", change.total()}}));
  }
  json.add(std::move(key), std::move(list));
}

void add_weight_changes_json(const OddsAnswer& answer, EntryIndex upgrade, JsonValue& json) {
  const std::vector<EntryChange> changes = owned_changes(answer.changes.of_weight[upgrade]);
  if (!changes.empty()) json.add("stated_weight", answer.design().entries[upgrade].weight);
  add_changes_json(answer.design(), "changes", changes, json);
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
    if (odds.absence == Absence::weight) add_weight_changes_json(answer, upgrade, json);
    add_changes_json(answer.design(), "raised_by", changes_that_would_help(answer, upgrade), json);
    return json;
  }
  const auto hands = static_cast<double>(answer.hand.simulated_hands);
  if (hands > 0 && (!entry.fallback || query.has_recipe())) {
    json.add("se", std::sqrt(odds.chance * (1 - odds.chance) / hands));
  }
  if (!entry.fallback) {
    json.add("first_card", odds.first_card);
    json.add("rarities", JsonValue::list(rarity_ids(answer.design(), entry)));
    json.add("weight", weight_before_synergy(answer, upgrade));
    add_weight_changes_json(answer, upgrade, json);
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
  JsonValue json = JsonValue::object({{"level", query.holdings.level()},
                                      {"misses", query.pity.misses},
                                      {"drought", query.pity.drought},
                                      {"ranks", std::move(owned)}});
  if (!query.pity.droughts.empty()) {
    json.add("droughts", guarantee_counts_json(query.design(), query.pity.droughts));
  }
  const std::vector<std::string> placed = sources_with_places(query.holdings);
  if (!placed.empty()) json.add("picked_from", JsonValue::list(placed));
  return json;
}

JsonValue source_odds_json(const OddsAnswer& answer, const SourceOdds& source) {
  const Design& design = answer.design();
  const bool is_changed = source.has_changed_odds();
  JsonValue rarities = JsonValue::object();
  for (RarityIndex rarity{0}; rarity < source.rarities.size(); ++rarity) {
    const RarityOdds& odds = source.rarities[rarity];
    JsonValue tier = JsonValue::object({{"stated", odds.stated}});
    if (is_changed) tier.add("with_changes", odds.with_changes);
    tier.add("with_pity", odds.with_pity);
    tier.add("candidates", odds.candidates);
    tier.add("weight", odds.weight);
    tier.add("first_card", odds.first_card);
    rarities.add(design.rarities[rarity].id, std::move(tier));
  }
  JsonValue json =
      JsonValue::object({{"chance", source.chance}, {"offer_size", source.offer_size}});
  if (const int stated = offer_size_of(design, source.source); stated != source.offer_size) {
    json.add("stated_offer_size", stated);
  }
  if (!source.sizes.empty()) json.add("cards_drawn", source.mean_cards_drawn());
  json.add("pity_bonus", source.pity_bonus.value_or(0));
  json.add("guaranteed", source.forced.acts());
  if (source.forced.acts() && source.forced.is_rolled) {
    json.add("at_least", design.rarities[source.forced.rarity].id);
  }
  json.add("rarities", std::move(rarities));
  return json;
}

JsonValue level_sources_json(const OddsAnswer& answer) {
  JsonValue sources = JsonValue::object();
  for (const LevelSource& listed : answer.level_sources) {
    const Source& source = answer.design().sources[listed.source];
    JsonValue choices = JsonValue::object();
    for (const ChoiceCount& outcome : choice_chances(source)) {
      choices.add(std::to_string(outcome.count), outcome.odds);
    }
    JsonValue json = JsonValue::object(
        {{"chance", listed.chance}, {"extra", source.extra}, {"choices", std::move(choices)}});
    if (listed.closed_by) {
      json.add("reason", closed_by_names[static_cast<std::size_t>(*listed.closed_by)]);
      json.add("why", why_closed(answer, listed));
    }
    sources.add(source.id, std::move(json));
  }
  return sources;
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

  if (has_special_sources(answer)) json.add("level_sources", level_sources_json(answer));
  add_changes_json(design, "changes", answer.changes.in_force, json);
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
