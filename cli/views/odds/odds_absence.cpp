#include "cli/views/odds/odds_absence.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include <fmt/format.h>

#include "cli/app/arguments.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/odds/odds_explanation.hpp"
#include "cli/views/odds/odds_rules.hpp"
#include "cli/views/rules/holdings_lists.hpp"
#include "sim/base/text.hpp"
#include "sim/design/card_places.hpp"
#include "sim/design/names.hpp"
#include "sim/design/schedule.hpp"
#include "sim/lint/wording.hpp"
#include "sim/reach/finder/explained_path.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim::cli {
namespace {

template <class Test>
std::vector<std::string> owned_ids_where(const Holdings& holdings, Test test) {
  std::vector<std::string> ids;
  for (const EntryIndex entry : holdings.owned()) {
    if (test(entry)) ids.push_back(holdings.design().entries[entry].id);
  }
  return ids;
}

std::string other_sources(const Design& design, const Entry& upgrade) {
  std::vector<std::string> ids;
  ids.reserve(upgrade.sources.size());
  for (const SourceIndex source : upgrade.sources) ids.push_back(design.sources[source].id);
  return fmt::format("it comes only from {}", short_list(ids));
}

/// "rare has", "rare and epic have".
std::string rarities_have(const Design& design, const Entry& upgrade) {
  return short_list(rarity_ids(design, upgrade)) +
         (upgrade.rarities.size() == 1 ? " has" : " have");
}

bool could_offer(const OddsAnswer& answer, PossibleOffer offer, EntryIndex index) {
  const Entry& upgrade = answer.design().entries[index];
  return belongs_to(upgrade, offer.source) && (rarities_of(upgrade) & offer.rarities) != 0 &&
         may_take_a_place(answer.design(), offer.source, upgrade);
}

bool is_offered_at(const OddsAnswer& answer, EntryIndex index, Level level) {
  return std::ranges::any_of(answer.offers_by_level[level - 1], [&](PossibleOffer offer) {
    return could_offer(answer, offer, index);
  });
}

/// Whether what is owned can alter which levels offer the upgrade's rarities.
bool has_changing_odds(const OddsAnswer& answer, const Entry& upgrade) {
  return std::ranges::any_of(upgrade.rarities, [&](RarityIndex rarity) {
    return !answer.changes.of_odds[rarity].empty();
  });
}

/// The changes to the odds that a rarity has in a source, owned or not.
std::vector<EntryChange> changes_to_odds(const OddsAnswer& answer, SourceIndex source,
                                         RarityIndex rarity) {
  std::vector<EntryChange> changes = answer.changes.of_odds[rarity];
  std::erase_if(changes, [&](const EntryChange& each) {
    return !reaches_source(answer.design(), *each.change, source);
  });
  return changes;
}

/// What `select(stated odds, their changes)` keeps, for each of the upgrade's rarities here.
template <class Select>
std::vector<EntryChange> odds_changes_where(const OddsAnswer& answer, const Entry& upgrade,
                                            Select select) {
  std::vector<EntryChange> found;
  for (const OfferRules& offer_rules : answer.query.possible_offers) {
    if (!belongs_to(upgrade, offer_rules.source)) continue;
    const std::vector<double> stated =
        stated_odds(answer.design(), offer_rules.source, offer_rules.level);
    for (const RarityIndex rarity : upgrade.rarities) {
      for (const EntryChange& each :
           select(stated[rarity], changes_to_odds(answer, offer_rules.source, rarity))) {
        if (std::ranges::count(found, each.change, &EntryChange::change) == 0)
          found.push_back(each);
      }
    }
  }
  return found;
}

/// ", after x 0 from hex", or nothing if there is no change.
std::string after_changes(const Design& design, const std::vector<EntryChange>& changes) {
  return changes.empty() ? "" : ", after " + changes_in_words(design, changes);
}

/// The first level after the query's that could offer the upgrade, or else the last before it.
std::optional<Level> nearest_offer(const OddsAnswer& answer, EntryIndex index) {
  const Entry& upgrade = answer.design().entries[index];
  const Level now = answer.query.holdings.level();
  std::optional<Level> nearest;
  const Level last = std::min(upgrade.until_level, answer.design().levels);
  for (Level level = upgrade.min_level; level <= last; ++level) {
    const bool offers = is_offered_at(answer, index, level);
    if (offers) nearest = level;
    if (offers && level >= now) break;
  }
  return nearest;
}

/// For an upgrade that only levels below its `min_level` offer.
std::optional<OwedChoice> owed_for_min_level(const OddsAnswer& answer, EntryIndex index) {
  const Entry& upgrade = answer.design().entries[index];
  const bool opens = upgrade.min_level <= std::min(upgrade.until_level, answer.design().levels);
  if (upgrade.min_level == 1 || !opens || !upgrade.is_drawn()) return std::nullopt;
  if (has_changing_odds(answer, upgrade) || nearest_offer(answer, index)) return std::nullopt;
  for (Level level = 1; level < upgrade.min_level; ++level) {
    if (is_offered_at(answer, index, level)) return OwedChoice{index, level, upgrade.min_level};
  }
  return std::nullopt;
}

Situation situation_of(const Holdings& holdings) {
  Situation situation{.level = std::max(holdings.level(), 1)};
  for (const EntryIndex entry : holdings.owned())
    situation.owned.push_back({entry, holdings.rank(entry)});
  situation.banished = upgrades_out_of_pool(holdings);
  for (SourceIndex source{0}; source < holdings.design().sources.size(); ++source) {
    if (holdings.has_place(source)) {
      situation.places_taken.push_back(holdings.design().sources[source].slot);
    }
  }
  return situation;
}

std::string steps_in_words(const Design& design, const std::vector<PathStep>& path) {
  constexpr std::size_t most_steps = 12;
  std::vector<std::string> steps;
  for (const PathStep& step : std::span(path).first(std::min(path.size(), most_steps))) {
    const std::string& id = design.entries[step.entry].id;
    steps.push_back(step.rank == 1 ? id : fmt::format("{} to rank {}", id, step.rank));
  }
  if (path.size() > most_steps) steps.push_back(fmt::format("{} more", path.size() - most_steps));
  return join(steps, ", then ");
}

void add_way_to_unlock(const OddsAnswer& answer, EntryIndex upgrade, Page& page) {
  const Design& design = answer.design();
  const Holdings& holdings = answer.query.holdings;
  // Aiming at the upgrade itself keeps the way clear of what would exclude it or take its slot.
  ExplainedPath explained = explain_path(design, answer.query.tricks, situation_of(holdings),
                                         upgrade, holdings.rank(upgrade) + 1);
  Path& path = explained.path;
  if (!path.exists()) {
    return page.paragraph(path.is_proved
                              ? "From here, no way leads to it in this run."
                              : "The search for a way to meet that was cut short, and found none.");
  }
  std::erase_if(path.steps, [&](const PathStep& step) { return step.entry == upgrade; });
  std::string words =
      fmt::format("{}: {}.",
                  path.is_proved ? "A shortest way to meet that"
                                 : "The search was cut short. The shortest way that it found",
                  steps_in_words(design, path.steps));
  if (!explained.fits_the_run) {
    words += path.is_proved ? " But no way fits" : " But it does not fit";
    words += fmt::format(" into what is left of a run of {}.", count_of(design.levels, "level"));
  }
  if (const auto& owed = path.owed_choice) {
    words += fmt::format(" But {} {}.", design.entries[owed->upgrade].id, describe(*owed));
  }
  page.paragraph(words);
}

void add_nearest_level(const OddsAnswer& answer, EntryIndex index, Page& page) {
  const Level now = answer.query.holdings.level();
  const std::optional<Level> level = nearest_offer(answer, index);
  const bool may_change = has_changing_odds(answer, answer.design().entries[index]);
  const std::string_view caveat = may_change ? ", with the changes now in force" : "";
  if (!level) {
    page.paragraph(fmt::format("No level of this design could offer it{}.", caveat));
  } else if (*level > now) {
    page.paragraph(fmt::format("The next level that could offer it is {}{}.", *level, caveat));
  } else if (*level < now) {
    page.paragraph(fmt::format("The last level that could offer it was {}{}.", *level, caveat));
  }
}

/// Points to a source of this level that the question left out, and that could offer the upgrade.
void add_other_source(const OddsAnswer& answer, EntryIndex index, Page& page) {
  const Design& design = answer.design();
  const LevelSource* best = nullptr;
  for (const PossibleOffer offer : answer.offers_by_level[answer.query.holdings.level() - 1]) {
    const bool was_asked_about =
        std::ranges::count(answer.query.possible_offers, offer.source, &OfferRules::source) > 0;
    if (was_asked_about || !could_offer(answer, offer, index)) continue;
    const auto listed = std::ranges::find(answer.level_sources, offer.source, &LevelSource::source);
    if (best == nullptr || listed->chance > best->chance) best = &*listed;
  }
  if (best == nullptr) return;
  const std::string& id = design.sources[best->source].id;
  if (best->closed_by) {
    return page.paragraph(fmt::format("At this level {} could offer it, but does not occur: {}.",
                                      id, why_closed(answer, *best)));
  }
  page.paragraph(fmt::format("At this level {} could offer it. For that hand:", id));
  std::vector<std::string> why;
  add_option(why, "--why", design.entries[index].id);
  page.add(question_about(answer, best->source, why));
}

void add_recipes(const OddsAnswer& answer, const Entry& upgrade, Page& page) {
  const Design& design = answer.design();
  for (const OfferRules& offer_rules : answer.query.possible_offers) {
    if (offer_rules.recipe == nullptr || !belongs_to(upgrade, offer_rules.source)) continue;
    page.paragraph(fmt::format("The places of a hand from {} take: {}.",
                               design.sources[offer_rules.source].id,
                               recipe_in_words(design, offer_rules)));
  }
}

std::string cause_of_absence(const OddsAnswer& answer, EntryIndex upgrade) {
  const Design& design = answer.design();
  const Holdings& holdings = answer.query.holdings;
  const Entry& entry = design.entries[upgrade];
  const auto is_rival = [&](EntryIndex owned) {
    return exclude_each_other(design, upgrade, owned);
  };
  const auto replaces_it = [&](EntryIndex owned) {
    return std::ranges::binary_search(design.entries[owned].replaces, upgrade);
  };
  const auto are_owned = [](double /*stated*/, const std::vector<EntryChange>& changes) {
    return owned_changes(changes);
  };
  switch (*answer.hand.upgrades[upgrade].absence) {
    case Absence::maxed: return fmt::format("it is at its top rank, {}", entry.max_rank);
    case Absence::requirement: return missing_needs(holdings, entry.requirement);
    case Absence::excluded:
      return "it cannot be owned with " + short_list(owned_ids_where(holdings, is_rival));
    case Absence::slot: return full_slot(holdings, entry.slot);
    case Absence::level:
      return holdings.is_past(upgrade)
                 ? fmt::format("it can be taken only until level {}", entry.until_level)
                 : fmt::format("it needs level {}", entry.min_level);
    case Absence::replaced:
      return "it has been replaced by " + short_list(owned_ids_where(holdings, replaces_it));
    case Absence::banished: return "it has been banished";
    case Absence::weight:
      return "its weight is 0" +
             after_changes(design, owned_changes(answer.changes.of_weight[upgrade]));
    case Absence::source: return other_sources(design, entry);
    case Absence::no_choice: return "its source gives no choice";
    case Absence::rarity:
      return rarities_have(design, entry) + " odds of 0 here" +
             after_changes(design, odds_changes_where(answer, entry, are_owned));
    case Absence::recipe: return "the hand's recipe gives it no place";
    case Absence::pity:
      return fmt::format("with pity at {}, {} odds of 0 for the whole hand",
                         count_of(answer.query.pity.misses, "miss", "misses"),
                         rarities_have(design, entry));
    case Absence::guarantee:
      return fmt::format("the guarantee gives {} to another rarity",
                         answer.query.has_recipe() ? "the only place for it" : "the only card");
    case Absence::owned_chance: return "owned_chance is 1, and owned upgrades fill the hand";
    case Absence::fallback:
      return answer.query.tricks.no_dead_picks ? "it is a fallback, and the hand is full without it"
                                               : "it is a fallback, and no-dead-picks is off";
    case Absence::unseen: break;
  }
  return fmt::format("it is a {}, but none of {} held it",
                     entry.fallback ? "fallback" : "candidate",
                     count_of(answer.hand.simulated_hands, "simulated hand"));
}

}  // namespace

std::string why_absent(const OddsAnswer& answer, EntryIndex upgrade) {
  const std::optional<OwedChoice> owed = owed_for_min_level(answer, upgrade);
  return cause_of_absence(answer, upgrade) + (owed ? "; it " + describe(*owed) : "");
}

std::vector<EntryChange> changes_that_would_help(const OddsAnswer& answer, EntryIndex upgrade) {
  const auto raising = [&](double stated, const std::vector<EntryChange>& changes) {
    return raising_changes(answer.query.holdings, stated, changes);
  };
  const Entry& entry = answer.design().entries[upgrade];
  const std::optional<Absence> absence = answer.hand.upgrades[upgrade].absence;
  if (absence == Absence::weight) return raising(entry.weight, answer.changes.of_weight[upgrade]);
  if (absence != Absence::rarity) return {};
  return odds_changes_where(answer, entry, raising);
}

void add_what_would_help(const OddsAnswer& answer, EntryIndex index, Page& page) {
  const Entry& upgrade = answer.design().entries[index];
  const Absence absence = *answer.hand.upgrades[index].absence;
  if (absence == Absence::replaced) return;
  if (absence == Absence::requirement) add_way_to_unlock(answer, index, page);
  if (absence == Absence::recipe) add_recipes(answer, upgrade, page);
  const std::vector<EntryChange> raisers = changes_that_would_help(answer, index);
  if (!raisers.empty()) {
    page.paragraph(fmt::format("To raise its {}, gain {}.",
                               absence == Absence::weight ? "weight" : "rarity's odds",
                               raisers_in_words(answer.design(), raisers)));
  } else if (absence == Absence::weight && !answer.changes.of_weight[index].empty()) {
    page.paragraph("Nothing that can still be gained would raise its weight above 0.");
  }
  if (!upgrade.is_drawn() || absence == Absence::weight || owed_for_min_level(answer, index))
    return;
  if (absence > Absence::weight && has_special_sources(answer))
    add_other_source(answer, index, page);
  add_nearest_level(answer, index, page);
}

}  // namespace perksim::cli
