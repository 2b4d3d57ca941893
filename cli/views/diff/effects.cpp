#include "cli/views/diff/effects.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "cli/views/common/metric_titles.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/diff/change_figures.hpp"
#include "cli/views/labels/entry_names.hpp"
#include "sim/base/text.hpp"
#include "sim/stats/droughts.hpp"

namespace perksim::cli {
namespace {

Text moved_text(const MetricChange& change) {
  const ChangeFigures figures = figures_of(change);
  return (change.difference() > 0 ? " rose from " : " fell from ") + strong(figures.before) +
         " to " + strong(figures.after);
}

/// The level by which a share of the runs has a build, interpolated between whole levels.
std::optional<double> level_of_share(std::span<const MetricChange* const> curve,
                                     Metric MetricChange::*side, double share) {
  double earlier = 0;
  for (const MetricChange* change : curve) {
    const Metric& done = change->*side;
    if (done.value >= share) return done.id.level() - (done.value - share) / (done.value - earlier);
    earlier = done.value;
  }
  return std::nullopt;
}

/// Compares the levels by which so many runs have the build: half of those that finish it on the
/// side where fewer do.
std::optional<Text> timing_text(const ScenarioDiff& scenario, const MetricChange& done) {
  const double share = std::floor(50 * std::min(done.before.value, done.after.value)) / 100;
  std::vector<const MetricChange*> curve;
  for (const MetricChange& change : scenario.metric_changes) {
    const MetricId& id = change.after.id;
    if (id.is(metrics::level_build_done_rate) && id.subject() == done.after.id.subject()) {
      curve.push_back(&change);
    }
  }
  const auto is_change = [](const MetricChange* change) { return has_changed(*change); };
  if (share == 0 || std::ranges::none_of(curve, is_change)) return std::nullopt;
  const auto before = level_of_share(curve, &MetricChange::before, share);
  const auto after = level_of_share(curve, &MetricChange::after, share);
  if (!before || !after || std::abs(*after - *before) < 0.75) return std::nullopt;
  const auto old_level = static_cast<Level>(std::ceil(*before));
  const auto new_level = static_cast<Level>(std::ceil(*after));
  if (old_level == new_level) return std::nullopt;
  return "the build " + Text(done.after.id.subject()) + " comes together " +
         strong(count_of(std::abs(new_level - old_level), "level") +
                (new_level > old_level ? " later" : " sooner")) +
         fmt::format(" ({} of runs have it by level {}, not {})", show_percent(share, 0), new_level,
                     old_level);
}

Text worst_runs_text(const MetricChange& change) {
  const bool is_worse = change.difference() > 0;
  const auto [less, more] = std::minmax(change.before.value, change.after.value);
  return strong(show_percent(change.share_beyond, change.share_beyond < 0.1 ? 1 : 0)) +
         fmt::format(" of runs {} more than {} without a rare, up to ",
                     is_worse ? "now go" : "used to go",
                     count_of(static_cast<std::uint64_t>(less), "choice")) +
         strong(show_number(more)) + (is_worse ? "" : "; none does now");
}

}  // namespace

void EffectFinder::add_scenario(const RankedChanges& ranked) {
  const ScenarioDiff& scenario = *ranked.scenario;
  is_first_ = ranked.position == 0;
  gap_differs_ = side_where_gap_differs(scenario).has_value();
  scope_ = !is_first_ ? " (" + scenario.label + ")"
           : scenario.stake
               ? (scenario.policy.starts_with("player:") ? " for " : " for the player ") +
                     scenario.policy
               : "";
  for (const MetricChange& change : scenario.metric_changes) {
    if (change.after.id.is(metrics::build_done_rate)) add_build(scenario, change);
  }
  for (const FoldedRow& row : fold_alike(ranked.all())) {
    if (has_changed(*row.lead)) add_row(scenario, row);
  }
}

/// Leaves room for each topic, so that many builds do not crowd out the rest.
std::vector<Text> EffectFinder::sentences() const {
  constexpr std::size_t most = 6;
  constexpr std::size_t most_of_topic = 3;
  std::map<std::tuple<Topic, double, std::size_t>, const TopicAndKey*> in_order;
  for (const auto& effect : largest_) {
    in_order.emplace(std::tuple(effect.first.first, -effect.second.size, effect.second.number),
                     &effect.first);
  }
  std::set<std::string> told;
  std::multiset<Topic> topics;
  std::vector<Text> sentences;
  for (const auto& next : in_order) {
    const auto& [topic, key] = *next.second;
    if (sentences.size() == most || (topic == Topic::detail && !sentences.empty())) break;
    if (topics.count(topic) == most_of_topic || !told.insert(key).second) continue;
    topics.insert(topic);
    sentences.push_back(sentence(largest_.at(*next.second).text));
  }
  return sentences;
}

template <class MakeText>
void EffectFinder::offer(Topic topic, std::string_view key, double size, MakeText make_text) {
  const auto [place, is_new] = largest_.try_emplace({topic, std::string(key)});
  if (is_new || size > place->second.size) place->second = {size, offered_++, make_text()};
}

void EffectFinder::add_build(const ScenarioDiff& scenario, const MetricChange& done) {
  const bool is_own = is_own_build(scenario, done.after.id);
  if (!is_own && scenario.stake) return;
  const Topic topic = is_own ? Topic::own_build : Topic::build;
  const std::string scope = is_own && is_first_ ? ", for a player who aims at it" : scope_;
  if (has_changed(done)) {
    offer(topic, done.name(), relative_size(done),
          [&] { return metric_subject(done.after.id) + moved_text(done) + scope; });
  }
  if (const auto timing = timing_text(scenario, done)) {
    offer(topic, done.name() + " timing", 0, [&] { return *timing + scope; });
  }
}

void EffectFinder::add_row(const ScenarioDiff& scenario, const FoldedRow& row) {
  const MetricChange& change = *row.lead;
  const MetricId& id = change.after.id;
  // Where the two differ, the gap is the wait that a player lives through.
  if (id.is(gap_differs_ ? metrics::rare_gap_max : metrics::rare_streak_max)) {
    offer(scenario.stake ? Topic::side_effect : Topic::worst_runs, "worst runs",
          change.share_beyond, [&] { return worst_runs_text(change) + scope_; });
  }
  if (id.definition().unit == MetricUnit::drought || id.is(metrics::build_done_rate)) return;
  const bool is_tail = id.is(metrics::value_p5) || id.is(metrics::value_p95);
  const bool is_detail = id.level() > 0 || id.is(metrics::build_missing) ||
                         id.is(metrics::dead_cause) || is_of_source(id) ||
                         (change.after.kind() == MetricKind::observed && !is_tail);
  const bool has_entry = is_of_entry(id);
  const Topic topic = is_detail        ? Topic::detail
                      : scenario.stake ? Topic::side_effect
                      : has_entry      ? Topic::entry
                                       : Topic::whole_run;
  const std::string_view key = has_entry   ? id.subject()
                               : is_detail ? id.definition().pattern
                                           : id.name();
  offer(topic, key, relative_size(change) + (has_entry || is_tail ? 0 : 1),
        [&] { return row_text(row, is_detail); });
}

Text EffectFinder::row_text(const FoldedRow& row, bool is_detail) const {
  const MetricId& id = row.lead->after.id;
  const std::string name = is_of_entry(id) && shows_ids_ ? options_.name_of(id.subject()) : "";
  Text text = metric_subject(shows_ids_ ? id : with_entry_names(id, options_.names)) +
              (name.empty() || is_detail ? "" : " (" + name + ")") + moved_text(*row.lead) + scope_;
  if (!is_detail && row.members.size() > 1) {
    text += ", and likewise for " + count_of(row.members.size() - 1, "other");
  }
  return text;
}

}  // namespace perksim::cli
