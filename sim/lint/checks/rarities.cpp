#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/design/schedule.hpp"
#include "sim/design/usual_rarities.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

std::span<const Entry> upgrades_of(const Design& design) {
  return std::span(design.entries).first(design.upgrade_count);
}

bool is_drawn_as_rare(const Design& design, const Entry& upgrade) {
  return upgrade.is_drawn() && design.is_rare(upgrade.rarities.back());
}

/// Reports the rarities that have stated odds and no upgrade. Returns, by rarity, which they are.
std::vector<bool> check_empty_rarities(LintContext& context) {
  const Design& design = context.design();
  std::vector<bool> is_empty(design.rarities.size(), true);
  for (const Entry& upgrade : upgrades_of(design)) {
    for (const RarityIndex rarity : upgrade.rarities) is_empty[rarity] = false;
  }
  for (RarityIndex index{0}; index < design.rarities.size(); ++index) {
    const Rarity& rarity = design.rarities[index];
    const bool has_own_odds =
        design.odds_origin == OddsOrigin::stated && (rarity.weight > 0 || rarity.per_level > 0);
    const auto source = std::ranges::find_if(design.sources, [&](const Source& each) {
      return !each.odds.empty() && each.odds[index] > 0;
    });
    is_empty[index] = is_empty[index] && (has_own_odds || source != design.sources.end());
    if (!is_empty[index]) continue;
    Finding& finding = context.report(
        codes::empty_rarity, has_own_odds ? rarity.place : source->place,
        fmt::format("the rarity {} has odds{} but no upgrade", in_quotes(rarity.id),
                    has_own_odds ? "" : " in the source " + in_quotes(source->id)),
        "its share goes to other rarities; add upgrades to it, or set its odds to 0");
    const auto emptied = std::ranges::find_if(design.sources, [&](const Source& each) {
      return std::ranges::count(each.odds, 0) + 1 == std::ssize(each.odds) && each.odds[index] > 0;
    });
    if (emptied == design.sources.end()) continue;
    finding.hints.push_back(fmt::format(
        "the source {} has no other rarity, so it draws no card at all", in_quotes(emptied->id)));
  }
  return is_empty;
}

void check_rarity_order(LintContext& context) {
  const Design& design = context.design();
  const auto is_usual = [](const Rarity& rarity) {
    return std::ranges::count(usual_rarity_names, fold(rarity.id)) > 0;
  };
  if (design.odds_origin != OddsOrigin::stated || std::ranges::all_of(design.rarities, is_usual))
    return;

  std::vector<double> odds;
  std::vector<std::string> reversed;
  for (const Rarity& rarity : design.rarities) {
    if (rarity.from > 1 || rarity.per_level != 0) return;
    if (rarity.weight > 0) odds.push_back(rarity.weight);
    reversed.insert(reversed.begin(), in_quotes(rarity.id));
  }
  if (odds.empty() || odds.front() == odds.back() || !std::ranges::is_sorted(odds)) return;
  context.report(
      codes::rarity_order, design.rarities.front().place,
      fmt::format("the odds only rise from {} to {}, so the rarities seem to be written "
                  "rarest first",
                  reversed.back(), reversed.front()),
      "perksim takes the first as the most common; write them as " + join(reversed, ", "));
}

void check_source(LintContext& context, SourceIndex index, const std::vector<bool>& is_empty) {
  const Design& design = context.design();
  const Source& source = design.sources[index];
  std::vector<std::string> offered;
  for (RarityIndex rarity{0}; rarity < source.odds.size(); ++rarity) {
    if (source.odds[rarity] > 0 && !is_empty[rarity])
      offered.push_back(in_quotes(design.rarities[rarity].id));
  }
  if (offered.empty() || context.model().source_levels(index) == 0) return;

  const int hand = offer_size_of(design, index);
  const int needed = design.tricks.pick_three ? hand : 1;  // otherwise duplicates fill the hand
  const auto has_odds = [&](RarityIndex rarity) { return source.odds[rarity] > 0; };
  int cards = 0;
  bool leaves_some_out = false;
  for (const Entry& upgrade : upgrades_of(design)) {
    if (!upgrade.is_drawn()) continue;
    if (!belongs_to(upgrade, index) || std::ranges::none_of(upgrade.rarities, has_odds)) {
      leaves_some_out = true;
    } else if (++cards == needed) {
      return;
    }
  }
  if (!leaves_some_out) return;  // the whole pool is small, so the source is not to blame
  context.report(
      codes::thin_rarity, source.place,
      fmt::format("the source {} deals hands of {} from {} only, where it has {}",
                  in_quotes(source.id), hand, join(offered, ", "), count_of(cards, "upgrade")),
      "add upgrades, or give the source odds for another rarity or a smaller offer_size");
}

void check_guarantee(LintContext& context, const std::vector<bool>& is_empty) {
  const Design& design = context.design();
  std::int64_t ranks = 0;
  for (EntryIndex index{0}; index < design.upgrade_count; ++index) {
    const Entry& upgrade = design.entries[index];
    if (!is_drawn_as_rare(design, upgrade)) continue;
    ranks += std::max(0, upgrade.max_rank - context.model().starting_rank(index));
  }
  const int every = *design.pity->guarantee;
  const int promised = design.levels / every;
  if (ranks >= promised || (ranks == 0 && is_empty[design.rare_tier])) return;
  context.report(
      codes::thin_rarity, design.pity->place,
      fmt::format("the guarantee promises {} in {}, but the rare upgrades have {} in all",
                  count_of(promised, "rare"), count_of(design.levels, "level"),
                  count_of(ranks, "rank")),
      fmt::format("add rare upgrades or ranks, or raise the guarantee to {} or more",
                  design.levels / (ranks + 1) + 1));
}

/// Whether the pity bonus can raise the chance of a rare to 100% before a run is over.
bool pity_ends_in_certainty(const Design& design) {
  const Pity& pity = *design.pity;
  const std::vector<double> odds =
      as_percentages(stated_odds(design, level_up_source, design.levels));
  std::vector<double> shifted(odds.size());
  for (int misses = 0; misses < design.levels * design.offer_size; ++misses) {
    shift_odds(odds, design.rare_tier, pity_bonus(pity, misses), shifted);
    const double not_rare =
        std::accumulate(shifted.begin(), shifted.begin() + design.rare_tier, 0.0);
    if (not_rare < 1e-9) return true;
    const auto can_miss = [&](RarityIndex rarity) { return shifted[rarity] > 0; };
    if (std::ranges::none_of(pity.counts, can_miss)) return false;
  }
  return false;
}

void check_streak(LintContext& context) {
  const Design& design = context.design();
  const auto is_rare = [&](const Entry& upgrade) { return is_drawn_as_rare(design, upgrade); };
  if (std::ranges::none_of(upgrades_of(design), is_rare) || pity_ends_in_certainty(design)) return;
  context.report(
      codes::uncapped_streak, design.pity->place,
      fmt::format("pity never makes a rare certain within {}", count_of(design.levels, "level")),
      fmt::format("to cap the wait, give pity a guarantee, such as --set pity.guarantee={}",
                  std::clamp(design.levels / 3, 1, 12)));
}

}  // namespace

void check_rarities(LintContext& context) {
  const Design& design = context.design();
  if (design.upgrade_count == 0 || design.odds_origin == OddsOrigin::missing) return;
  if (context.model().rules_damaged()) return;
  check_rarity_order(context);
  // A damaged upgrade may be of any rarity.
  if (std::ranges::any_of(upgrades_of(design), &Entry::damaged)) return;
  const std::vector<bool> is_empty = check_empty_rarities(context);
  if (!design.tricks.rarity_weights) return;
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    check_source(context, source, is_empty);
  }
  if (!design.pity) return;
  design.pity->guarantee ? check_guarantee(context, is_empty) : check_streak(context);
}

}  // namespace perksim
