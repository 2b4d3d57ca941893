#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/card_places.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {
namespace {

/// `its source "boss"` or `its sources "boss", "elite"`.
template <class Items, class Indices>
std::string its_items(std::string_view one, std::string_view many, const Items& items,
                      const Indices& indices) {
  std::vector<std::string> ids;
  ids.reserve(indices.size());
  for (const auto index : indices) ids.push_back(in_quotes(items[index].id));
  return fmt::format("its {} {}", ids.size() == 1 ? one : many, join(ids, ", "));
}

std::string its_sources(const Design& design, const Entry& upgrade) {
  return its_items("source", "sources", design.sources, upgrade.sources);
}

std::string its_rarities(const Design& design, const Entry& upgrade) {
  return its_items("rarity", "rarities", design.rarities, upgrade.rarities);
}

std::optional<Diagnosis> has_no_source(const LintContext& context, const Entry& upgrade) {
  const Design& design = context.design();
  if (upgrade.sources.empty())
    return Diagnosis{"no level gives a choice", R"(give a source "choices" above 0)"};
  const auto occurs = [&](SourceIndex source) { return context.final_gate().occurs(source); };
  const auto is_overruled = [&](SourceIndex source) {
    return context.model().source_levels(source) == 0 && !design.sources[source].extra;
  };
  const bool is_one = upgrade.sources.size() == 1;
  if (std::ranges::any_of(upgrade.sources, occurs)) {
    return Diagnosis{
        fmt::format("{} {} no choice", its_sources(design, upgrade), is_one ? "gives" : "give"),
        R"(give the source "choices" above 0, or give the upgrade another source)"};
  }
  if (std::ranges::all_of(upgrade.sources, is_overruled)) return std::nullopt;
  return Diagnosis{
      fmt::format("{} never {}", its_sources(design, upgrade), is_one ? "occurs" : "occur"),
      "give the upgrade another source"};
}

/// For an upgrade that has a place in none of the sources that give its rarity odds.
Diagnosis has_no_place(const LintContext& context, EntryIndex index,
                       std::span<const SourceIndex> sources) {
  const Design& design = context.design();
  const Entry& upgrade = design.entries[index];
  const OfferGate& gate = context.final_gate();
  const bool is_own = sources.size() == 1 && !design.sources[sources[0]].recipe.empty();
  const std::string hand = is_own ? fmt::format("the \"hand\" of the source {}",
                                                in_quotes(design.sources[sources[0]].id))
                                  : "the \"hand\"";
  if (std::ranges::any_of(
          sources, [&](SourceIndex source) { return gate.has_place(source, upgrade, true); })) {
    return {fmt::format("{} has a place for it only once it is owned", hand),
            R"(add "any" to a place, as in ["owned", "any"], or put the upgrade in "start")"};
  }
  for (const SourceIndex source : sources) {
    const Recipe& recipe = recipe_of(design, source);
    const int size = gate.rules().offer_size(source);
    for (std::size_t place = 0; place < recipe.size(); ++place) {
      const auto fits = [&](CardFilter filter) { return passes(filter, upgrade, false); };
      if (std::ranges::none_of(recipe[place].filters, fits)) continue;
      if (std::cmp_less(place, size)) {
        if (!recipe[place].odds.empty()) continue;
        return {fmt::format("place {} of {} never comes to a filter that it passes, since those "
                            "before it never run out of cards",
                            place + 1, hand),
                "a list uses its first filter that has a card, so move the filter forward, or give "
                "the place odds"};
      }
      return {fmt::format("it fits only place {} of {}, and a hand has at most {}", place + 1, hand,
                          count_of(size, "card")),
              fmt::format("move that place forward, or raise offer_size to {}", place + 1)};
    }
  }
  return {fmt::format("it fits no place of {}", hand),
          R"(give it a tag that a place asks for, or add "any" to a place)"};
}

std::optional<Diagnosis> has_no_odds(const LintContext& context, EntryIndex index,
                                     std::span<const SourceIndex> sources) {
  const Design& design = context.design();
  const Entry& upgrade = design.entries[index];
  if (!context.model().can_be_offered(index)) return std::nullopt;
  std::vector<EntryIndex> raisers;
  bool is_stated = false;
  for (const SourceIndex source : sources) {
    for (const RarityIndex rarity : upgrade.rarities) {
      const auto more = context.model().enablers().odds_raisers(source, rarity);
      raisers.insert(raisers.end(), more.begin(), more.end());
      is_stated |= context.rule_bounds().of(source).top_odds[rarity] > 0;
    }
  }
  if (upgrade.until_level < design.levels && (is_stated || upgrade.fallback)) return std::nullopt;
  if (raisers.empty() && !is_stated) {
    return Diagnosis{fmt::format("the odds of {} are 0 in each source that occurs",
                                 its_rarities(design, upgrade)),
                     "give that rarity odds in a source that occurs"};
  }
  std::ranges::sort(raisers);
  raisers.erase(std::unique(raisers.begin(), raisers.end()), raisers.end());
  Diagnosis zero =
      stays_at_zero(context, fmt::format("the odds of {} are", its_rarities(design, upgrade)),
                    !is_stated, raisers, index);
  zero.hint.insert(0, "give that rarity odds, or ");
  return zero;
}

void report_never_offered(LintContext& context, EntryIndex index) {
  const Design& design = context.design();
  const Entry& entry = design.entries[index];
  const auto report = [&](const std::string& reason, std::string hint) -> Finding& {
    return context.report(codes::never_offered, index, {},
                          fmt::format("{} is never offered: {}", in_quotes(entry.id), reason),
                          std::move(hint));
  };
  const auto has_levels = [&](SourceIndex source) {
    return context.model().source_levels(source) > 0;
  };
  if (entry.has_no_level()) {
    context.report(
        codes::never_offered, index, {},
        {fmt::format("can never be taken: its min_level, {}, is above its until_level, {}",
                     entry.min_level, entry.until_level),
         "correct one of the two, or swap them"});
  } else if (!entry.fallback && !entry.is_drawn()) {
    report("its weight is 0", "if that is not intended, give it a weight").severity =
        Severity::note;
  } else if (const std::optional<Diagnosis> gated = why_gate_stays_shut(context, index)) {
    report(gated->problem, gated->hint);
  } else if (!entry.sources.empty() && std::ranges::none_of(entry.sources, has_levels)) {
    report(fmt::format("no level from 1 to {} uses {}", design.levels, its_sources(design, entry)),
           "check which levels the source covers; where several sources cover the same level, the "
           "last one listed is used");
  } else if (entry.until_level < design.levels) {
    report(fmt::format("no hand up to level {}, its until_level, can hold it", entry.until_level),
           "raise its until_level, or give it a source and a rarity that come up by then");
  } else {
    report(
        fmt::format("the odds of {} are 0 {}", its_rarities(design, entry),
                    entry.sources.empty() ? "at every level" : "in " + its_sources(design, entry)),
        "give that rarity odds, or set this upgrade's weight to 0 if it should never be offered");
  }
}

}  // namespace

Diagnosis stays_at_zero(const LintContext& context, std::string_view subject,
                        bool is_stated_as_zero, std::span<const EntryIndex> raisers,
                        EntryIndex upgrade) {
  const auto is_owned = [&](EntryIndex raiser) { return context.final_gate().owns(raiser); };
  if (!is_stated_as_zero || std::ranges::any_of(raisers, is_owned)) {
    return {fmt::format("{} kept at 0 by a change that every run starts with", subject),
            R"(take the entry with that change out of "start")"};
  }
  if (raisers.empty()) {
    return {fmt::format("{} 0, and no change adds to that", subject),
            R"(let an entry add to it with "+N"; a factor leaves 0 at 0)"};
  }
  if (raisers.size() == 1 && raisers[0] == upgrade) {
    return {fmt::format("{} 0, and only its own change adds to that", subject),
            "put the change on an entry that comes before it"};
  }
  const std::vector<GoalIndex> goals(raisers.begin(), raisers.end());
  const std::string labels = labels_of(context.model(), goals);
  return {fmt::format("{} 0, and {}, which {} to that, cannot be owned first", subject, labels,
                      goals.size() == 1 ? "adds" : "add"),
          fmt::format("let {} be owned without it", goals.size() == 1 ? labels : "one of those")};
}

std::optional<Diagnosis> why_gate_stays_shut(const LintContext& context, EntryIndex upgrade) {
  const Design& design = context.design();
  const Entry& entry = design.entries[upgrade];
  const OfferGate& gate = context.final_gate();
  if (gate.is_dealt(upgrade) || (!entry.fallback && !entry.is_drawn())) return std::nullopt;
  if (!entry.fallback && gate.rules().weight(upgrade) == 0) {
    Diagnosis zero = stays_at_zero(context, "its weight is", entry.weight == 0,
                                   context.model().enablers().weight_raisers(upgrade), upgrade);
    if (entry.weight == 0) zero.hint.insert(0, "give it a weight above 0, or ");
    return zero;
  }
  if (context.barred_upgrades().contains(upgrade)) return context.barred_upgrades().at(upgrade);
  std::vector<SourceIndex> dealing;
  std::vector<SourceIndex> with_odds;
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    if (!belongs_to(entry, source) || !gate.deals(source)) continue;
    dealing.push_back(source);
    if (gate.has_odds(source, entry)) with_odds.push_back(source);
  }
  if (dealing.empty()) return has_no_source(context, entry);
  if (with_odds.empty()) return has_no_odds(context, upgrade, dealing);
  return has_no_place(context, upgrade, with_odds);
}

void check_never_offered(LintContext& context) {
  std::vector<bool> is_listed(context.model().goal_count());
  for (const Finding& finding : context.findings()) {
    if (finding.code != &codes::unused_source) continue;
    for (const GoalIndex goal : finding.blocked) is_listed[goal] = true;
  }
  for (EntryIndex entry{0}; entry < context.design().entry_count(); ++entry) {
    if (context.can_be_offered(entry) || context.model().starting_rank(entry) > 0) continue;
    if (context.record_and_confirm(Defect::never_offered, entry) && !is_listed[entry])
      report_never_offered(context, entry);
  }
}

}  // namespace perksim
