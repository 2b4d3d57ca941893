#include "cli/views/odds/odds_page.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "cli/app/arguments.hpp"
#include "cli/views/common/design_text.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/odds/odds_absence.hpp"
#include "cli/views/odds/odds_explanation.hpp"
#include "cli/views/odds/odds_rules.hpp"
#include "cli/views/rules/holdings_lists.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim::cli {
namespace {

/// Longer lists of upgrades are cut without --all.
constexpr std::size_t most_odds_rows = 30;

/// ", after 3 choices without a rare", or nothing while all counts are 0.
std::string droughts_in_words(const Design& design, const PityState& pity) {
  std::vector<std::string> droughts;
  if (design.pity->guarantee && pity.drought > 0) {
    droughts.push_back(count_of(pity.drought, "choice") + " without a rare");
  }
  for (std::size_t index = 0; index < pity.droughts.size(); ++index) {
    if (pity.droughts[index] == 0) continue;
    droughts.push_back(fmt::format("{} with nothing {} or rarer",
                                   count_of(pity.droughts[index], "choice"),
                                   design.rarities[design.pity->guarantees[index].rarity].id));
  }
  return droughts.empty() ? "" : ", after " + join_with_and(droughts);
}

std::string state_in_words(const OddsAnswer& answer) {
  const Design& design = answer.design();
  const OddsQuery& query = answer.query;
  std::vector<std::string> owned;
  for (const EntryIndex entry : query.holdings.owned()) {
    owned.push_back(id_at_rank(design.entries[entry], query.holdings.rank(entry)));
  }
  std::string words = "The player owns " + (owned.empty() ? "nothing" : short_list(owned)) + ".";
  if (const std::vector<std::string> placed = sources_with_places(query.holdings);
      !placed.empty()) {
    words += fmt::format(" {} {}.",
                         placed.size() == 1 ? "One source holds a place in its slot:"
                                            : "These sources hold a place in their slot:",
                         short_list(placed));
  }
  if (design.pity && query.tricks.rarity_weights) {
    words += fmt::format(" Pity stands at {}{}.", count_of(query.pity.misses, "miss", "misses"),
                         droughts_in_words(design, query.pity));
  }
  std::vector<std::string> tricks_off;
  for (const Trick& trick : all_tricks) {
    if (!(query.tricks.*trick.is_on)) tricks_off.emplace_back(trick.name);
  }
  if (!tricks_off.empty()) words += " Tricks that are off: " + join(tricks_off, ", ") + ".";
  return words;
}

/// "draws 3 cards", and what else there is to say of the hand's size.
std::string size_in_words(const OddsAnswer& answer, const SourceOdds& source, bool has_recipe) {
  std::vector<int> possible;
  for (int size = 0; size < std::ssize(source.sizes); ++size) {
    if (source.sizes[size] > 0) possible.push_back(size);
  }
  std::string words;
  if (possible.empty()) {
    words = "draws up to " + count_of(source.offer_size, "card");
  } else if (possible.size() == 1) {
    words = "draws " + count_of(possible[0], "card");
  } else {
    words = fmt::format("draws {} to {} cards, {} on average,", possible[0], possible.back(),
                        show_number(source.mean_cards_drawn(), 2));
  }
  if (!possible.empty() && possible[0] < source.offer_size) {
    words += fmt::format(" for a hand of {}: {}", source.offer_size,
                         has_recipe ? "a place with no candidate is left out" : "it has no more");
  }
  const int stated = offer_size_of(answer.design(), source.source);
  if (stated != source.offer_size) {
    words += fmt::format(". Changes make its hand {} in place of {}", source.offer_size, stated);
  }
  return words + ".";
}

Text source_in_words(const OddsAnswer& answer, const SourceOdds& source,
                     const OfferRules& offer_rules) {
  const Design& design = answer.design();
  const bool has_recipe = offer_rules.recipe != nullptr;
  Text words = "Source " + strong(design.sources[source.source].id);
  if (answer.hand.sources.size() > 1) words += ", " + show_chance(source.chance) + " of the time,";
  words += " " + size_in_words(answer, source, has_recipe);
  if (has_recipe) {
    words += fmt::format(" Its places take: {}. The table counts the candidates before any filter.",
                         recipe_in_words(design, offer_rules));
  }
  if (source.pity_bonus) {
    words += fmt::format(" The pity bonus is {}{} percentage points{}.",
                         *source.pity_bonus > 0 ? "+" : "", show_number(*source.pity_bonus),
                         has_recipe ? ", in a place with a candidate of the pity rarity" : "");
  }
  if (source.forced.acts()) {
    words += source.forced.is_rolled
                 ? fmt::format(" A guarantee is due, so the first card is at least {}.",
                               design.rarities[source.forced.rarity].id)
                 : " The guarantee is due, so the first card is rare.";
  }
  if (!answer.query.tricks.rarity_weights) {
    words += " No rarity is rolled.";
  } else if (answer.design().odds_origin == OddsOrigin::by_weight) {
    words += " Cards are drawn by weight alone; rarities are only labels.";
  } else if (answer.design().draw == DrawRule::weights) {
    words += " A rarity's chance follows its odds times its weight.";
  }
  return words;
}

Table rarity_odds_table(const OddsAnswer& answer, const SourceOdds& source) {
  const bool has_odds =
      answer.query.tricks.rarity_weights && answer.design().odds_origin != OddsOrigin::by_weight;
  Table table{{{"rarity"}}};
  if (has_odds) table.columns.push_back({"stated odds", Align::right});
  const bool is_changed = answer.query.tricks.rarity_weights && source.has_changed_odds();
  if (is_changed) table.columns.push_back({"with changes", Align::right});
  if (source.pity_bonus) table.columns.push_back({"with pity", Align::right});
  for (const char* title : {"candidates", "their weight", "first card"}) {
    table.columns.push_back({title, Align::right});
  }
  for (RarityIndex rarity{0}; rarity < source.rarities.size(); ++rarity) {
    const RarityOdds& odds = source.rarities[rarity];
    std::vector<Cell> row{rarity_text(answer.design(), rarity)};
    if (has_odds) row.emplace_back(show_chance(odds.stated));
    if (is_changed) row.emplace_back(show_chance(odds.with_changes));
    if (source.pity_bonus) row.emplace_back(show_chance(odds.with_pity));
    row.insert(row.end(), {with_commas(odds.candidates), show_weight(odds.weight),
                           show_chance(odds.first_card)});
    table.rows.push_back(std::move(row));
  }
  return table;
}

/// Ids may be mere numbers, so a name that says more is shown too.
Text id_and_name(const Entry& upgrade) {
  return has_distinct_name(upgrade) ? upgrade.id + faint(" (" + upgrade.name + ")")
                                    : Text(upgrade.id);
}

bool is_favoured_as_owned(const OddsAnswer& answer, EntryIndex upgrade) {
  return uses_owned_chance(answer.query) && answer.query.holdings.rank(upgrade) > 0 &&
         answer.design().entries[upgrade].is_drawn();
}

std::vector<Cell> offered_row(const OddsAnswer& answer, EntryIndex upgrade, double longest) {
  const OddsQuery& query = answer.query;
  const Entry& entry = answer.design().entries[upgrade];
  const UpgradeOdds& odds = answer.hand.upgrades[upgrade];
  const std::string chance = show_chance(odds.chance, answer.hand.simulated_hands > 0);
  Text name = id_and_name(entry);
  if (!query.holdings.is_live(upgrade)) name += Text(" (dead)", Style::bad);
  if (entry.fallback) return {name, chance, bar(odds.chance / longest), faint("fallback")};

  std::string weight = show_weight(weight_before_synergy(answer, upgrade));
  if (query.tricks.rarity_weights && weight_before_synergy(answer, upgrade) != entry.weight) {
    weight += fmt::format(" (stated {})", show_weight(entry.weight));
  }
  const double synergy =
      synergy_factor(answer.design(), query.tricks, query.holdings.has_owned_tag(upgrade));
  if (synergy != 1) weight += fmt::format(" x {} synergy", show_weight(synergy));
  if (is_favoured_as_owned(answer, upgrade)) weight += ", owned";
  return {name, chance, bar(odds.chance / longest), rarities_text(answer.design(), entry), weight};
}

void add_offered_upgrades(const OddsAnswer& answer, std::vector<EntryIndex> upgrades, Page& page) {
  page.heading("On offer: " + count_of(upgrades.size(), "upgrade"));
  std::ranges::stable_sort(upgrades, std::greater<>(), [&](EntryIndex upgrade) {
    return answer.hand.upgrades[upgrade].chance;
  });
  const bool is_cut = !answer.shows_all && upgrades.size() > most_odds_rows;
  const std::size_t head = is_cut ? most_odds_rows / 2 : upgrades.size();
  const std::size_t tail = is_cut ? upgrades.size() - most_odds_rows / 3 : upgrades.size();
  Table table{{{"upgrade"}, {"in the hand", Align::right}, {""}, {"rarity"}, {"weight"}}};
  for (std::size_t position = 0; position < upgrades.size(); ++position) {
    if (position < head || position >= tail) {
      table.rows.push_back(
          offered_row(answer, upgrades[position], answer.hand.upgrades[upgrades[0]].chance));
    } else if (position == head) {
      table.rows.push_back({faint(fmt::format("({} more)", with_commas(tail - head)))});
    }
  }
  page.add(std::move(table));
  if (std::ranges::any_of(upgrades,
                          [&](EntryIndex it) { return is_favoured_as_owned(answer, it); })) {
    page.paragraph(fmt::format("{} of cards are drawn among the owned ones (owned_chance){}.",
                               show_odds(answer.design().owned_chance),
                               answer.query.has_recipe() ? ", except under a recipe" : ""));
  }
}

void add_absent_upgrades(const OddsAnswer& answer, const std::vector<EntryIndex>& upgrades,
                         Page& page) {
  page.heading("Not on offer: " + count_of(upgrades.size(), "upgrade"));
  const bool is_cut = !answer.shows_all && upgrades.size() > most_odds_rows;
  constexpr std::size_t rows_per_reason = 5;
  std::map<Absence, std::vector<EntryIndex>> by_reason;
  for (const EntryIndex upgrade : upgrades) {
    by_reason[*answer.hand.upgrades[upgrade].absence].push_back(upgrade);
  }
  Table table{{{"upgrade"}, {"reason"}, {"why"}}};
  for (const auto& [absence, alike] : by_reason) {
    const std::string_view reason = absence_names[static_cast<std::size_t>(absence)];
    const std::size_t shown = is_cut ? std::min(rows_per_reason, alike.size()) : alike.size();
    for (const EntryIndex upgrade : std::span(alike).first(shown)) {
      table.rows.push_back(
          {id_and_name(answer.design().entries[upgrade]), reason, why_absent(answer, upgrade)});
    }
    if (shown == alike.size()) continue;
    table.rows.push_back(
        {faint(fmt::format("({} more)", with_commas(alike.size() - shown))), reason});
  }
  page.add(std::move(table));
}

void add_steady_state_section(const OddsAnswer& answer, Page& page) {
  const SteadyState& figures = answer.steady_state;
  const Design& design = answer.design();
  if (figures.shares.size() < 2) return;
  const bool is_simulated = figures.simulated_hands > 0;
  page.heading("In the long run");
  std::string words = fmt::format(
      "If every choice were like this one, with no rerolls and {}",
      figures.depends_on_candidates ? "these same candidates" : "no rarity running out");
  if (figures.cards_per_rare) {
    words += fmt::format(", {} of hands would have a rare card, and 1 card in {} would be rare.",
                         show_chance(*figures.rare_offer_rate, is_simulated),
                         show_number(*figures.cards_per_rare, is_simulated ? 1 : 2));
  } else {
    words += ", no card would be rare.";
  }
  const bool has_extras = std::ranges::any_of(answer.level_sources, [&](const LevelSource& each) {
    return design.sources[each.source].extra && each.chance > 0;
  });
  if (has_extras && !answer.query.assumes_choice) words += " Extra sources are left out.";
  page.paragraph(words);
  Table table{{{"rarity"}, {"share of cards", Align::right}}};
  const bool shows_waits = design.pity && !design.pity->guarantees.empty();
  if (shows_waits) table.columns.push_back({"1 card in", Align::right});
  for (RarityIndex rarity{0}; rarity < figures.shares.size(); ++rarity) {
    table.rows.push_back(
        {rarity_text(design, rarity), show_chance(figures.shares[rarity], is_simulated)});
    constexpr double least_share = 1e-12;
    if (!shows_waits || figures.shares[rarity] < least_share) continue;
    table.rows.back().emplace_back(show_number(1 / figures.shares[rarity], is_simulated ? 1 : 2));
  }
  page.add(std::move(table));
  if (!is_simulated) return;
  page.paragraph(Text("The long run has too many states to follow, so it comes from " +
                          count_of(figures.simulated_hands, "simulated hand") + ".",
                      Style::warning));
}

/// An upgrade that waits for its requirement, or else the least likely of those on offer.
EntryIndex upgrade_worth_explaining(const OddsAnswer& answer) {
  const auto& upgrades = answer.hand.upgrades;
  const auto obviousness = [](const UpgradeOdds& odds) {
    if (odds.absence) return odds.absence == Absence::requirement ? 0.0 : 2.0;
    return odds.chance;
  };
  return static_cast<EntryIndex>(std::ranges::min_element(upgrades, {}, obviousness) -
                                 upgrades.begin());
}

void add_all_upgrades(const OddsAnswer& answer, Page& page) {
  std::vector<EntryIndex> offered;
  std::vector<EntryIndex> absent;
  for (EntryIndex upgrade{0}; upgrade < answer.hand.upgrades.size(); ++upgrade) {
    (answer.hand.upgrades[upgrade].absence ? absent : offered).push_back(upgrade);
  }
  if (!offered.empty()) add_offered_upgrades(answer, offered, page);
  if (!absent.empty()) add_absent_upgrades(answer, absent, page);
  page.heading("Rarities");
  for (std::size_t position = 0; position < answer.hand.sources.size(); ++position) {
    const SourceOdds& source = answer.hand.sources[position];
    page.paragraph(source_in_words(answer, source, answer.query.possible_offers[position]));
    page.add(rarity_odds_table(answer, source));
  }
  add_steady_state_section(answer, page);

  const bool is_cut = !answer.shows_all && std::max(offered.size(), absent.size()) > most_odds_rows;
  std::vector<std::string> words = answer.question;
  if (answer.query.assumes_choice) {
    add_option(words, "--source", answer.design().sources[answer.hand.sources[0].source].id);
  }
  add_option(words, "--why", answer.design().entries[upgrade_worth_explaining(answer)].id);
  page.paragraph((is_cut ? code("--all") + " lists every upgrade. " : Text()) +
                 "To have one explained:");
  page.add(CommandLine{shell_command(words)});
}

}  // namespace

std::string simulation_notice(std::uint64_t hands) {
  return fmt::format(
      "There are too many different hands to count, so the chances of being in the hand come from "
      "{} and are not exact.",
      count_of(hands, "simulated hand"));
}

Page odds_page(const OddsAnswer& answer) {
  const Design& design = answer.design();
  const bool is_simulated = answer.hand.simulated_hands > 0;
  Page page;
  page.heading(fmt::format("{}{}: the hand at level {}", design.name,
                           answer.scenario.variant ? ", " + *answer.scenario.variant : "",
                           answer.query.holdings.level()));
  Text opening = state_in_words(answer);
  if (answer.explained.empty() && design.rare_tier != none) {
    opening += " " + strong(show_chance(answer.hand.rare_offer, is_simulated)) +
               " of such hands have at least one " + rare_card(design) + ".";
  }
  page.paragraph(opening);
  if (is_simulated)
    page.paragraph(Text(simulation_notice(answer.hand.simulated_hands), Style::warning));
  for (const EntryIndex upgrade : answer.explained) page.append(explain_upgrade(answer, upgrade));
  add_level_sources(answer, page);
  add_changes_in_force(answer, page);
  if (answer.explained.empty()) add_all_upgrades(answer, page);
  return page;
}

}  // namespace perksim::cli
