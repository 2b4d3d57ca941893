#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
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

/// For a rarity that has neither upgrades nor stated odds, reports a change that adds to its odds.
/// Returns whether there is one.
bool report_raised_odds(LintContext& context, RarityIndex rarity) {
  const Design& design = context.design();
  for (const Entry& entry : design.entries) {
    for (const RuleChange& change : entry.changes) {
      if (change.rarity != rarity || change.addition <= 0) continue;
      context.report(codes::empty_rarity, change.place,
                     fmt::format("{} gives the rarity {} odds, but it has no upgrade",
                                 in_quotes(entry.id), in_quotes(design.rarities[rarity].id)),
                     "its share goes to other rarities; add upgrades to it, or remove the change");
      return true;
    }
  }
  return false;
}

/// Reports the rarities that have odds and no upgrade. Returns, by rarity, which they are.
std::vector<bool> check_empty_rarities(LintContext& context) {
  const Design& design = context.design();
  std::vector<bool> is_empty(design.rarities.size(), true);
  for (const Entry& upgrade : upgrades_of(design)) {
    for (const RarityIndex rarity : upgrade.rarities) is_empty[rarity] = false;
  }
  for (RarityIndex index{0}; index < design.rarities.size(); ++index) {
    const Rarity& rarity = design.rarities[index];
    const bool has_own_odds = design.odds_origin == OddsOrigin::stated &&
                              (rarity.weight > 0 || rarity.per_level > 0 || rarity.min > 0);
    const auto source = std::ranges::find_if(design.sources, [&](const Source& each) {
      return !each.odds.empty() && each.odds[index] > 0;
    });
    if (is_empty[index] && !has_own_odds && source == design.sources.end()) {
      is_empty[index] = report_raised_odds(context, index);
      continue;
    }
    if (!is_empty[index]) continue;
    Finding& finding = context.report(
        codes::empty_rarity, has_own_odds ? rarity.place : source->place,
        fmt::format("the rarity {} has odds{} but no upgrade", in_quotes(rarity.id),
                    has_own_odds ? "" : " in the source " + in_quotes(source->id)),
        "its share goes to other rarities; add upgrades to it, or set its odds to 0");
    const auto emptied = std::ranges::find_if(design.sources, [&](const Source& each) {
      const auto own = static_cast<SourceIndex>(&each - design.sources.data());
      return std::ranges::count(each.odds, 0) + 1 == std::ssize(each.odds) &&
             each.odds[index] > 0 &&
             (context.model().enablers().raised_rarities(own) & ~only(index)) == 0;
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
    if (rarity.from > 1 || rarity.per_level != 0 || rarity.min > rarity.weight) return;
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
  if (source.odds.empty()) return;
  const RuleBounds& bounds = context.rule_bounds();
  const auto has_odds = [&](RarityIndex rarity) { return bounds.may_have_odds(index, rarity); };
  std::vector<std::string> offered;
  for (RarityIndex rarity{0}; rarity < source.odds.size(); ++rarity) {
    if (has_odds(rarity) && !is_empty[rarity])
      offered.push_back(in_quotes(design.rarities[rarity].id));
  }
  if (offered.empty() || context.model().source_levels(index) == 0) return;

  if (context.final_gate().is_active() && !context.final_gate().deals(index)) return;
  const int hand = bounds.lowest().offer_size(index);
  const int needed = design.tricks.pick_three ? hand : 1;  // otherwise duplicates fill the hand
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
      fmt::format("the source {} deals hands of {}{} from {} only, where it has {}",
                  in_quotes(source.id), hand,
                  hand < bounds.highest().offer_size(index) ? " or more" : "", join(offered, ", "),
                  count_of(cards, "upgrade")),
      "add upgrades, or give the source odds for another rarity or a smaller offer_size");
}

/// The ranks that are left to take of the upgrades that can be drawn at a rarity or a rarer one.
std::int64_t ranks_from(const OptimisticModel& model, RarityIndex rarity) {
  const Design& design = model.design();
  std::int64_t ranks = 0;
  for (EntryIndex index{0}; index < design.upgrade_count; ++index) {
    const Entry& upgrade = design.entries[index];
    if (upgrade.is_drawn() && upgrade.rarities.back() >= rarity)
      ranks += std::max(0, upgrade.max_rank - model.starting_rank(index));
  }
  return ranks;
}

/// The length of a run, in the choices that a guarantee counts.
std::string length_in_choices(const Design& design, std::int64_t choices) {
  return has_one_choice_a_level(design) ? count_of(design.levels, "level")
                                        : count_of(choices, "choice");
}

void check_guarantee(LintContext& context, const std::vector<bool>& is_empty) {
  const Design& design = context.design();
  const std::int64_t ranks = ranks_from(context.model(), design.rare_tier);
  const std::int64_t choices = context.rule_bounds().sure_choices_by(design.levels);
  const std::int64_t promised = choices / *design.pity->guarantee;
  if (ranks >= promised || (ranks == 0 && is_empty[design.rare_tier])) return;
  context.report(
      codes::thin_rarity, design.pity->place,
      fmt::format("the guarantee promises {} in {}, but the rare upgrades have {} in all",
                  count_of(promised, "rare"), length_in_choices(design, choices),
                  count_of(ranks, "rank")),
      fmt::format("add rare upgrades or ranks, or raise the guarantee to {} or more",
                  choices / (ranks + 1) + 1));
}

/// One of several guarantees.
void check_guarantee_of(LintContext& context, const Guarantee& guarantee,
                        const std::vector<bool>& is_empty) {
  const Design& design = context.design();
  const std::string id = in_quotes(design.rarities[guarantee.rarity].id);
  const std::int64_t ranks = ranks_from(context.model(), guarantee.rarity);
  const std::int64_t choices = context.rule_bounds().sure_choices_by(design.levels);
  const std::int64_t promised = choices / guarantee.choices;
  if (ranks == 0) {
    if (is_empty[guarantee.rarity]) return;
    context.report(codes::thin_rarity, guarantee.place,
                   fmt::format("the guarantee of {} is never honoured: no upgrade of that rarity "
                               "or a rarer one can be drawn",
                               id),
                   "add such upgrades, or remove the guarantee");
  } else if (ranks < promised) {
    context.report(codes::thin_rarity, guarantee.place,
                   fmt::format("the guarantee of {} promises {} in {}, but the upgrades of that "
                               "rarity or a rarer one have {} in all",
                               id, count_of(promised, "card"), length_in_choices(design, choices),
                               count_of(ranks, "rank")),
                   fmt::format("add such upgrades or ranks, or raise the guarantee to {} or more",
                               choices / (ranks + 1) + 1));
  } else if (design.levels_stated && promised == 0 && most_choices(design) < guarantee.choices) {
    context.report(
        codes::no_effect, guarantee.place,
        fmt::format("the guarantee of {} never comes due: it takes {}, and a run has at most {}",
                    id, count_of(guarantee.choices, "choice"), with_commas(most_choices(design))),
        "its count starts anew with each run; lower it, or raise levels");
  }
}

/// Whether the pity bonus may raise the chance of a rare to 100% before a run is over, with the
/// changes that favour it most.
bool pity_ends_in_certainty(const Design& design, const RuleBounds& bounds) {
  constexpr std::int64_t most_tried = std::int64_t{limits::levels} * limits::offer_size;
  const Pity& pity = *design.pity;
  std::vector<double> odds = stated_odds(design, level_up_source, design.levels);
  for (RarityIndex rarity{0}; rarity < odds.size(); ++rarity) {
    const ChangeTotals& kindest = design.is_rare(rarity) ? bounds.highest() : bounds.lowest();
    odds[rarity] = kindest.odds(level_up_source, rarity, odds[rarity]);
  }
  odds = as_percentages(std::move(odds));
  const std::int64_t cards = most_choices(design) * bounds.highest().offer_size(level_up_source);
  std::vector<double> shifted(odds.size());
  for (int misses = 0; misses < std::min(cards, most_tried); ++misses) {
    shift_odds(odds, design.rare_tier, pity_bonus(pity, misses), shifted);
    const double not_rare =
        std::accumulate(shifted.begin(), shifted.begin() + design.rare_tier, 0.0);
    if (not_rare < 1e-9) return true;
    const auto can_miss = [&](RarityIndex rarity) { return shifted[rarity] > 0; };
    if (std::ranges::none_of(pity.counts, can_miss)) return false;
  }
  return cards > most_tried;
}

void check_streak(LintContext& context) {
  const Design& design = context.design();
  const auto is_rare = [&](const Entry& upgrade) { return is_drawn_as_rare(design, upgrade); };
  const std::vector<Guarantee>& others = design.pity->guarantees;
  if (!others.empty() && design.is_rare(others.back().rarity)) return;
  if (std::ranges::none_of(upgrades_of(design), is_rare) ||
      pity_ends_in_certainty(design, context.rule_bounds()))
    return;
  const Level wait = std::clamp(design.levels / 3, 1, 12);
  context.report(
      codes::uncapped_streak, design.pity->place,
      fmt::format("pity never makes a rare certain within {}", count_of(design.levels, "level")),
      others.empty()
          ? fmt::format("to cap the wait, give pity a guarantee, such as --set pity.guarantee={}",
                        wait)
          : fmt::format("to cap the wait, add {}: {} to its guarantee",
                        in_quotes(design.rarities[design.rare_tier].id), wait));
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
  for (const Guarantee& guarantee : design.pity->guarantees)
    check_guarantee_of(context, guarantee, is_empty);
  design.pity->guarantee ? check_guarantee(context, is_empty) : check_streak(context);
}

}  // namespace perksim
