#include "sim/tune/side_effects.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "sim/base/text.hpp"
#include "sim/diff/diff.hpp"
#include "sim/stats/droughts.hpp"
#include "sim/study/expectation.hpp"
#include "sim/tune/standing.hpp"

namespace perksim {
namespace {

/// How many times more a change counts if it is plainly for the worse.
constexpr double harm_weight = 3;
/// A rate's change is measured against at least this, or the rarest events would always lead.
constexpr double least_rate = 0.05;

constexpr std::array better_when_lower{
    &metrics::dead_offer_rate,  &metrics::dead_pick_rate,   &metrics::duplicate_offer_rate,
    &metrics::short_offer_rate, &metrics::empty_rate,       &metrics::rare_streak_mean,
    &metrics::rare_gap_mean,    &metrics::repeat_card_rate, &metrics::unspent_points_per_run,
    &metrics::no_choice_rate,   &metrics::run_overlap};
/// A fall in these is a loss, and a rise is not worth a word.
constexpr std::array better_when_higher{&metrics::build_done_rate, &metrics::upgrade_seen_rate,
                                        &metrics::wanted_offer_rate};
constexpr std::array neither_better_nor_worse{
    &metrics::rare_offer_rate,  &metrics::rarity_share,         &metrics::synergy_pick_rate,
    &metrics::value_per_run,    &metrics::offers_per_run,       &metrics::picks_per_run,
    &metrics::rerolls_per_run,  &metrics::banishes_per_run,     &metrics::skips_per_run,
    &metrics::skill_taken_rate, &metrics::source_offers_per_run};

bool is_one_of(const MetricId& id, std::span<const MetricDefinition* const> definitions) {
  return std::ranges::count(definitions, &id.definition()) > 0;
}

/// The first word of a metric's pattern, after any level or source: `dead`, `value`, `upgrade`.
std::string_view topic_of(const MetricId& id) {
  std::string_view pattern = id.definition().pattern;
  for (const std::string_view scope : {"level.N.", "source.S."}) {
    if (pattern.starts_with(scope)) pattern.remove_prefix(scope.size());
  }
  return pattern.substr(0, pattern.find_first_of("._"));
}

bool is_drought(const MetricId& id) { return is_streak(id) || is_gap(id); }

/// Whether a metric only says again what the target says.
bool restates(const Metric& metric, const MetricId& target, double change_of_rares) {
  const MetricId& id = metric.id;
  if (is_drought(id)) return is_drought(target);
  if (topic_of(id) == topic_of(target))
    return id.subject() == target.subject() || id.subject().empty();
  if (!is_about_rarity(target)) return false;
  // A rarity whose share moves with the rare cards is taken to be one of them.
  return id.is(metrics::rare_offer_rate) || (id.is(metrics::rarity_share) && change_of_rares > 0);
}

double badness_of(const Metric& before, const Metric& after) {
  const double floor = after.kind() == MetricKind::rate ? least_rate : 1;
  const double rise = (after.value - before.value) /
                      std::max({std::abs(before.value), std::abs(after.value), floor});
  if (is_one_of(after.id, better_when_lower)) return harm_weight * rise;
  if (is_one_of(after.id, better_when_higher))
    return after.id.is(metrics::build_done_rate) ? -harm_weight * rise : -rise;
  return is_one_of(after.id, neither_better_nor_worse) ? std::abs(rise) : 0;
}

using MetricsByName = std::unordered_map<std::string_view, const Metric*>;

/// An expectation that cannot be read is for `check` to report.
std::optional<SideEffect> broken(const std::string& text, const MetricsByName& before,
                                 const Measurements& after) try {
  const Expectation expectation = parse_expectation(text);
  for (const auto* list : {&after.metrics, &after.unreached}) {
    for (const Metric& metric : *list) {
      const auto old = before.find(metric.name());
      if (old == before.end() || !glob_matches(expectation.pattern, metric.name())) continue;
      const double margin = is_judged_as_observed(expectation, metric) ? 0 : 2 * metric.se;
      if (judge(expectation, old->second->value, 0) == Verdict::pass &&
          judge(expectation, metric, {metric.value - margin, metric.value + margin}) ==
              Verdict::fail) {
        return SideEffect{*old->second, metric, expectation.text};
      }
    }
  }
  return std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

double change_in(const MetricId& id, const Measurements& before, const Measurements& after) {
  const Metric* old = before.find(id);
  const Metric* edited = after.find(id);
  return old != nullptr && edited != nullptr ? edited->value - old->value : 0;
}

/// Whether the runs show nothing of what they should have shown many times.
bool has_vanished(const Metric& before, std::uint64_t runs_before, const Measurements& after,
                  std::uint64_t runs_after) {
  constexpr double many_times = 10;
  const double expected = before.value * before.denominator * static_cast<double>(runs_after) /
                          static_cast<double>(runs_before);
  const Metric* edited = after.find(before.id);
  return expected >= many_times && (edited == nullptr || edited->value == 0);
}

}  // namespace

std::optional<SideEffect> worst_side_effect(const Measurements& before, const Measurements& after,
                                            std::uint64_t runs, std::span<const MetricId> targets,
                                            std::span<const std::string> expectations) {
  MetricsByName old_metrics;
  for (const Metric& metric : before.metrics) old_metrics.emplace(metric.name(), &metric);
  for (const std::string& expectation : expectations) {
    if (auto effect = broken(expectation, old_metrics, after)) return effect;
  }
  const Standard standard = standard_for(DiffOptions().min_change, after.metrics.size(), 1);
  const double more_rares = change_in(metrics::rare_offer_rate, before, after);
  std::optional<SideEffect> worst;
  double worst_badness = 0;
  for (const Metric& metric : after.metrics) {
    const auto found = old_metrics.find(metric.name());
    if (found == old_metrics.end()) continue;
    const Metric& old = *found->second;
    const double badness = badness_of(old, metric);
    const auto is_restated = [&](const MetricId& target) {
      return metric.id == target ||
             restates(metric, target, more_rares * (metric.value - old.value));
    };
    if (badness <= worst_badness || std::ranges::any_of(targets, is_restated) ||
        judge_change(old, metric, {runs, runs}, standard).kind != MetricChange::Kind::changed) {
      continue;
    }
    worst = SideEffect{old, metric};
    worst_badness = badness;
  }
  return worst;
}

bool switches_something_off(const MetricId& target, const Measurements& before,
                            std::uint64_t runs_before, const Measurements& after,
                            std::uint64_t runs_after) {
  const Metric* old = figure_in(before, target);
  const Metric* edited = figure_in(after, target);
  if (old == nullptr || edited == nullptr) return true;
  constexpr double least_share_left = 0.1;
  if (edited->denominator / static_cast<double>(runs_after) <
      least_share_left * old->denominator / static_cast<double>(runs_before)) {
    return true;
  }
  if (is_streak(target) && edited->value < old->value && gap_differs(after) &&
      change_in(*gap_matching(target), before, after) >= 0) {
    return true;
  }
  return std::ranges::any_of(before.metrics, [&](const Metric& metric) {
    const MetricId& id = metric.id;
    const bool is_presence = id.is(metrics::upgrade_seen_rate) ||
                             id.is(metrics::skill_taken_rate) || id.is(metrics::build_done_rate);
    const bool must_stay = id.is(metrics::rarity_share) || id.is(metrics::source_offers_per_run) ||
                           (is_presence && id.subject() == target.subject());
    return must_stay && has_vanished(metric, runs_before, after, runs_after);
  });
}

bool is_about_rarity(const MetricId& id) {
  return topic_of(id) == "rare" || topic_of(id) == "rarity";
}

}  // namespace perksim
