#include "cli/views/odds/odds_rules.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "cli/app/arguments.hpp"
#include "cli/views/common/design_text.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/odds/odds_explanation.hpp"
#include "sim/base/text.hpp"
#include "sim/design/card_places.hpp"

namespace perksim::cli {
namespace {

/// "+2", "-0.5" or "x 1.2".
std::string change_amount(const EntryChange& change, double amount) {
  if (change.is_factor()) return "x " + show_weight(amount);
  return (amount < 0 ? "" : "+") + show_weight(amount);
}

/// "2", or "1 (80%), 3 (20%)".
std::string choice_counts_in_words(const Source& source) {
  const std::vector<ChoiceCount> chances = choice_chances(source);
  if (chances.size() == 1) return std::to_string(chances[0].count);
  std::vector<std::string> outcomes;
  outcomes.reserve(chances.size());
  for (const ChoiceCount& outcome : chances) {
    outcomes.push_back(fmt::format("{} ({})", outcome.count, show_chance(outcome.odds)));
  }
  return first_few(std::move(outcomes), ", ");
}

Table level_sources_table(const OddsAnswer& answer) {
  Table table{{{"source"}, {"occurs", Align::right}, {"choices"}, {""}}};
  for (const LevelSource& listed : answer.level_sources) {
    const Source& source = answer.design().sources[listed.source];
    std::string note = source.extra ? "extra" : "";
    if (listed.closed_by) {
      note += source.extra ? ", but " : "";
      note += why_closed(answer, listed);
    }
    table.rows.push_back(
        {source.id, show_chance(listed.chance), choice_counts_in_words(source), note});
  }
  return table;
}

void add_named_source(const OddsAnswer& answer, Page& page) {
  const SourceIndex index = answer.query.possible_offers[0].source;
  const Source& source = answer.design().sources[index];
  Text words = "The chances are for a hand from " + strong(source.id) + ", if one is dealt.";
  const LevelSource& listed = *std::ranges::find(answer.level_sources, index, &LevelSource::source);
  if (listed.closed_by) {
    words += Text(" In this state none is: " + why_closed(answer, listed) + ".", Style::warning);
  } else if (chance_of_a_choice(source) == 0) {
    words += Text(" None ever is: it gives no choice.", Style::warning);
  }
  page.paragraph(words);
}

void add_own_sources(const OddsAnswer& answer, Page& page) {
  const OddsQuery& query = answer.query;
  double without_choice = 0;
  int most_in_a_row = 0;
  for (const OfferRules& offer_rules : query.possible_offers) {
    without_choice += query.chance_of(offer_rules) - query.chance_of_choice(offer_rules);
    most_in_a_row = std::max(most_in_a_row, query.choices_of(offer_rules).back().count);
  }
  Text words = most_in_a_row == 0
                   ? Text("The level's own source gives no choice, so every chance below is 0.",
                          Style::warning)
                   : Text(fmt::format("The chances are for the {}hand of the level's own source.",
                                      most_in_a_row > 1 ? "first " : ""));
  if (most_in_a_row > 1) {
    words += " It can give several choices in a row, and each pick moves the odds of the next.";
  }
  if (most_in_a_row > 0 && without_choice > 0) {
    words += fmt::format(" It gives no choice {} of the time, which the chances include.",
                         show_chance(without_choice));
  }
  const auto extra = std::ranges::find_if(answer.level_sources, [&](const LevelSource& listed) {
    const Source& source = answer.design().sources[listed.source];
    return source.extra && listed.chance > 0 && chance_of_a_choice(source) > 0;
  });
  if (extra == answer.level_sources.end()) return page.paragraph(words);
  page.paragraph(words + " An extra source can follow. For its hand:");
  page.add(question_about(answer, extra->source));
}

}  // namespace

bool has_special_sources(const OddsAnswer& answer) {
  return std::ranges::any_of(answer.level_sources, [&](const LevelSource& listed) {
    const Source& source = answer.design().sources[listed.source];
    return source.extra || is_conditional(source) || source.is_changed || !source.choices.empty();
  });
}

void add_level_sources(const OddsAnswer& answer, Page& page) {
  if (!has_special_sources(answer)) return;
  page.heading("Sources of this level");
  page.add(level_sources_table(answer));
  if (answer.query.assumes_choice) {
    add_named_source(answer, page);
  } else {
    add_own_sources(answer, page);
  }
}

void add_changes_in_force(const OddsAnswer& answer, Page& page) {
  constexpr std::size_t most_rows = 30;
  const std::vector<EntryChange>& changes = answer.changes.in_force;
  if (changes.empty()) return;
  page.heading("Changes in force");
  const std::size_t shown = answer.shows_all ? changes.size() : std::min(most_rows, changes.size());
  Table table{{{"owned"},
               {"ranks", Align::right},
               {"changes"},
               {"each rank", Align::right},
               {"in all", Align::right}}};
  for (const EntryChange& change : std::span(changes).first(shown)) {
    table.rows.push_back({answer.design().entries[change.entry].id, with_commas(change.ranks),
                          change.change->path, change_amount(change, change.each()),
                          change_amount(change, change.total())});
  }
  if (shown < changes.size()) {
    table.rows.push_back(
        {faint(fmt::format("({} more with --all)", with_commas(changes.size() - shown)))});
  }
  page.add(std::move(table));
}

std::string why_closed(const OddsAnswer& answer, const LevelSource& source) {
  const Holdings& holdings = answer.query.holdings;
  const Source& stated = answer.design().sources[source.source];
  switch (*source.closed_by) {
    case ClosedBy::requirement: return missing_needs(holdings, stated.requirement);
    case ClosedBy::slot: return full_slot(holdings, stated.slot);
    case ClosedBy::weight: return "its weight is 0";
    case ClosedBy::chance: return "its chance is 0";
    case ClosedBy::displaced: break;
  }
  return "another source takes the level";
}

std::string missing_needs(const Holdings& holdings, const Requirement& requirement) {
  if (requirement.kind != Requirement::Kind::group ||
      requirement.count != std::ssize(requirement.parts)) {
    return "it still needs " + describe(requirement);
  }
  Requirement missing;
  for (const Requirement& part : requirement.parts) {
    if (!holdings.holds(part)) missing.parts.push_back(part);
  }
  missing.count = static_cast<std::int32_t>(missing.parts.size());
  return "it still needs " + describe(missing);
}

std::string full_slot(const Holdings& holdings, SlotIndex slot) {
  const Design& design = holdings.design();
  std::vector<std::string> fillers;
  for (const EntryIndex entry : holdings.owned()) {
    if (design.entries[entry].slot == slot && holdings.dead_cause(entry) != DeadCause::replaced) {
      fillers.push_back(design.entries[entry].id);
    }
  }
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    if (design.sources[source].slot == slot && holdings.has_place(source)) {
      fillers.push_back(design.sources[source].id);
    }
  }
  return fmt::format("the {} slot is full{}", design.slots[slot].id,
                     fillers.empty() ? "" : ", with " + short_list(fillers));
}

std::string filters_in_words(const Design& design, const RecipePlace& place) {
  const double total = std::accumulate(place.odds.begin(), place.odds.end(), 0.0);
  std::vector<std::string> filters;
  for (std::size_t option = 0; option < place.filters.size(); ++option) {
    const std::string name = card_filter_text(design, place.filters[option]);
    filters.push_back(place.odds.empty()
                          ? name
                          : fmt::format("{} {}", name, show_odds(place.odds[option] / total)));
  }
  return few_options(std::move(filters), place.odds.empty() ? ", or else " : " or ");
}

std::string recipe_in_words(const Design& design, const OfferRules& offer_rules) {
  const Recipe& recipe = *offer_rules.recipe;
  const std::size_t size = offer_rules.offer_size;
  std::vector<std::string> places;
  for (std::size_t place = 1; place <= std::min(recipe.size(), size); ++place) {
    const bool goes_on = place == recipe.size() && place < size;
    places.push_back(fmt::format("({}{}) {}", place, goes_on ? fmt::format(" to {}", size) : "",
                                 filters_in_words(design, recipe[place - 1])));
  }
  return first_few(std::move(places), "; ");
}

std::string changes_in_words(const Design& design, const std::vector<EntryChange>& changes) {
  std::vector<std::string> items;
  // In the order in which they act: additions, and then factors.
  for (const bool factors : {false, true}) {
    for (const EntryChange& change : changes) {
      if (change.is_factor() != factors) continue;
      items.push_back(fmt::format("{} from {}", change_amount(change, change.total()),
                                  id_at_rank(design.entries[change.entry], change.ranks)));
    }
  }
  return short_list(std::move(items));
}

std::string raisers_in_words(const Design& design, const std::vector<EntryChange>& changes) {
  std::vector<std::string> items;
  items.reserve(changes.size());
  for (const EntryChange& change : changes) {
    items.push_back(fmt::format("{} ({} a rank)", design.entries[change.entry].id,
                                change_amount(change, change.each())));
  }
  return few_options(std::move(items), " or ");
}

CommandLine question_about(const OddsAnswer& answer, SourceIndex source,
                           const std::vector<std::string>& more_words) {
  std::vector<std::string> words = answer.question;
  add_option(words, "--source", answer.design().sources[source].id);
  words.insert(words.end(), more_words.begin(), more_words.end());
  return {shell_command(words)};
}

}  // namespace perksim::cli
