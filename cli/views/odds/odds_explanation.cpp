#include "cli/views/odds/odds_explanation.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "cli/views/common/numbers.hpp"
#include "cli/views/odds/odds_absence.hpp"
#include "cli/views/odds/odds_rules.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim::cli {
namespace {

std::string weight_in_words(const OddsAnswer& answer, EntryIndex index) {
  const OddsQuery& query = answer.query;
  const Entry& upgrade = answer.design().entries[index];
  const double synergy =
      synergy_factor(answer.design(), query.tricks, query.holdings.has_owned_tag(index));
  std::string words = "It weighs " + show_weight(weight_before_synergy(answer, index));
  const std::vector<EntryChange> changes = owned_changes(answer.changes.of_weight[index]);
  if (query.tricks.rarity_weights && !changes.empty()) {
    words += fmt::format(" (a stated {}, with {})", show_weight(upgrade.weight),
                         changes_in_words(answer.design(), changes));
  }
  if (!query.tricks.rarity_weights) words += ", as every card does with rarity-weights off";
  if (synergy != 1) words += fmt::format(", times {} for an owned tag", show_weight(synergy));
  return words + ".";
}

/// A row for each source without a recipe and each rarity that can bring the upgrade up as the
/// first card.
Table ways_to_be_drawn(const OddsAnswer& answer, EntryIndex index) {
  const OddsQuery& query = answer.query;
  Table table{{{"source"},
               {"its chance", Align::right},
               {"rarity"},
               {"its chance", Align::right},
               {"share of the rarity's weight", Align::right},
               {"first card", Align::right}}};
  for (std::size_t position = 0; position < query.possible_offers.size(); ++position) {
    const OfferRules& offer_rules = query.possible_offers[position];
    const double share = query.chance_of_choice(offer_rules);
    if (share == 0 || offer_rules.recipe != nullptr) continue;
    const auto candidates = Candidates::of(query.holdings, query.tricks, offer_rules);
    if (candidates.kind_of[index] == none) continue;
    const Candidates::Kind& kind = candidates.kinds[candidates.kind_of[index]];
    const CardDistribution distribution = first_card_distribution(candidates, query.pity);
    const SourceOdds& source = answer.hand.sources[position];
    for (const RarityIndex rarity : answer.design().entries[index].rarities) {
      if (!contains(kind.rarities, rarity)) continue;
      const RarityOdds& odds = source.rarities[rarity];
      table.rows.push_back({answer.design().sources[source.source].id, show_chance(share),
                            answer.design().rarities[rarity].id, show_chance(odds.first_card),
                            show_weight(kind.weight) + " of " + show_weight(odds.weight),
                            show_chance(share * distribution.chance(kind, rarity))});
    }
  }
  return table;
}

/// A row for each place of each recipe, with the chance that the upgrade first shows there.
Table places_to_be_drawn(const OddsAnswer& answer, EntryIndex index) {
  const OddsQuery& query = answer.query;
  Table table{{{"source"},
               {"its chance", Align::right},
               {"place", Align::right},
               {"takes"},
               {"this card", Align::right}}};
  for (std::size_t position = 0; position < query.possible_offers.size(); ++position) {
    const OfferRules& offer_rules = query.possible_offers[position];
    const double share = query.chance_of_choice(offer_rules);
    if (share == 0 || offer_rules.recipe == nullptr) continue;
    const std::uint32_t kind =
        Candidates::of(query.holdings, query.tricks, offer_rules).kind_of[index];
    const SourceOdds& source = answer.hand.sources[position];
    for (int place = 0; kind != none && place < offer_rules.offer_size; ++place) {
      const bool is_forced = place == 0 && source.forced.acts();
      table.rows.push_back(
          {answer.design().sources[source.source].id, show_chance(share), with_commas(place + 1),
           is_forced ? "the guarantee's card"
                     : filters_in_words(answer.design(), place_of(*offer_rules.recipe, place)),
           source.in_place.empty() ? no_value : show_chance(share * source.in_place[place][kind])});
    }
  }
  return table;
}

void add_factors_in_words(const OddsAnswer& answer, EntryIndex index, Page& page) {
  const OddsQuery& query = answer.query;
  if (answer.design().entries[index].fallback) {
    return page.paragraph("It is a fallback: never drawn, but there are too few other cards.");
  }
  Table first_cards = ways_to_be_drawn(answer, index);
  Table places = places_to_be_drawn(answer, index);
  std::string words = weight_in_words(answer, index);
  if (!first_cards.rows.empty()) {
    words += " Its chance of being the first card is " +
             show_chance(answer.hand.upgrades[index].first_card);
    page.paragraph(words + (places.rows.empty() ? ":" : ". In the hands without a recipe:"));
    page.add(std::move(first_cards));
    words.clear();
    if (uses_owned_chance(query) && !query.holdings.owned().empty()) {
      page.paragraph(fmt::format(
          "The last column also counts owned_chance: {} of cards are drawn among the owned "
          "candidates, if there are any, and this one is {}owned.",
          show_odds(answer.design().owned_chance), query.holdings.rank(index) > 0 ? "" : "not "));
    }
  }
  if (!places.rows.empty()) {
    page.paragraph(fmt::format(
        "{}{}A recipe draws each place among the candidates that pass its filter{}:", words,
        words.empty() ? "" : " ",
        query.tricks.pick_three ? "" : ". A card counts where it first shows"));
    page.add(std::move(places));
  }
  if (!query.holdings.is_live(index)) {
    page.paragraph(
        fmt::format("Taking it would do nothing ({}), but no-dead-picks is off.",
                    dead_cause_names[static_cast<int>(query.holdings.dead_cause(index))]));
  }
}

}  // namespace

std::string show_chance(double chance, bool is_simulated) {
  constexpr int finest_decimals = 8;
  int decimals = is_simulated ? 1 : 2;
  for (double scaled = chance * 10; scaled > 0 && scaled < 1 && decimals < finest_decimals;
       scaled *= 10) {
    ++decimals;
  }
  constexpr double rounding = 1e-14;  // a certainty summed from many terms
  const std::string text = show_percent(chance > 1 - rounding ? 1 : chance, decimals);
  return text.find_first_of("<>") == 0 ? text : show_number(100 * chance, decimals) + "%";
}

std::string show_weight(double weight) { return fmt::format("{:.7g}", weight); }

std::vector<std::string> rarity_ids(const Design& design, const Entry& upgrade) {
  std::vector<std::string> ids;
  ids.reserve(upgrade.rarities.size());
  for (const RarityIndex rarity : upgrade.rarities) ids.push_back(design.rarities[rarity].id);
  return ids;
}

double weight_before_synergy(const OddsAnswer& answer, EntryIndex upgrade) {
  const OddsQuery& query = answer.query;
  // An upgrade weighs the same in every source.
  return base_weight(weight_in_force(answer.design(), query.possible_offers[0], upgrade),
                     query.tricks);
}

bool uses_owned_chance(const OddsQuery& query) {
  return owned_only_chance(query.design(), query.tricks) > 0 &&
         std::ranges::any_of(query.possible_offers,
                             [](const OfferRules& each) { return each.recipe == nullptr; });
}

Page explain_upgrade(const OddsAnswer& answer, EntryIndex upgrade) {
  const UpgradeOdds& odds = answer.hand.upgrades[upgrade];
  const Text id = strong(answer.design().entries[upgrade].id);
  Page page;
  if (odds.absence) {
    page.paragraph(id + " will not show: " + why_absent(answer, upgrade) + ".");
    add_what_would_help(answer, upgrade, page);
    return page;
  }
  constexpr double often = 0.5;
  constexpr double least = 1e-12;
  const bool is_simulated = answer.hand.simulated_hands > 0;
  Text verdict =
      id + " is in the hand " + strong(show_chance(odds.chance, is_simulated)) + " of the time";
  if (odds.chance < often && odds.chance > least) {
    verdict += fmt::format(": about 1 hand in {}", show_number(1 / odds.chance, 1));
  }
  page.paragraph(verdict + ".");
  add_factors_in_words(answer, upgrade, page);
  return page;
}

}  // namespace perksim::cli
