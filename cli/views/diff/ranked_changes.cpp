#include "cli/views/diff/ranked_changes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>

#include "cli/views/common/droughts.hpp"
#include "cli/views/diff/change_figures.hpp"

namespace perksim::cli {
namespace {

using ChangesByName = std::unordered_map<std::string_view, const MetricChange*>;

ChangesByName changes_by_name(const ScenarioDiff& scenario) {
  ChangesByName changes;
  for (const MetricChange& change : scenario.metric_changes)
    changes.emplace(change.name(), &change);
  return changes;
}

/// Whether the scenario's own player has shown the same change.
bool is_told(const MetricChange& change, const ChangesByName& told) {
  const auto same = told.find(change.name());
  return same != told.end() && has_changed(*same->second) &&
         (same->second->difference() > 0) == (change.difference() > 0);
}

/// `told` has the changes that need no second row.
RankedChanges rank_scenario(const ScenarioDiff& scenario, bool is_chosen,
                            const ChangesByName& told) {
  RankedChanges ranked{&scenario};
  const bool with_gaps = side_where_gap_differs(scenario).has_value();
  const std::vector<HeadlineMetric> shown = headlines(with_gaps);
  const auto headline_of = [&](const MetricChange* change) {
    return std::ranges::find_if(shown, [&](const HeadlineMetric& headline) {
      return change->after.id.is(headline.definition) &&
             (headline.shown_at_zero || change->before.value != 0 || change->after.value != 0);
    });
  };
  const bool has_streaks =
      std::ranges::any_of(scenario.metric_changes,
                          [](const MetricChange& change) { return is_streak(change.after.id); });
  const bool hides_gaps = has_streaks && !with_gaps && !is_chosen;
  const MetricChange* own_build = nullptr;
  for (const auto& change : scenario.metric_changes) {
    if (hides_gaps && is_gap(change.after.id)) continue;
    const MetricId& id = change.after.id;
    const bool is_own_curve =
        id.is(metrics::level_build_done_rate) && scenario.aims_at(id.subject());
    const bool is_worth_a_row =
        is_chosen || (has_changed(change) && (is_own_curve || !is_told(change, told)));
    if (is_own_build(scenario, change.after.id)) {
      own_build = &change;
    } else if (headline_of(&change) != shown.end() && (is_worth_a_row || !scenario.stake)) {
      ranked.headline.push_back(&change);
    } else if (is_worth_a_row) {
      ranked.others.push_back(&change);
    }
  }
  std::ranges::stable_sort(ranked.headline, {}, headline_of);
  if (own_build != nullptr) ranked.headline.insert(ranked.headline.begin(), own_build);
  std::ranges::stable_sort(ranked.others, {}, [](const MetricChange* change) {
    const MetricId& id = change->after.id;
    const bool is_estimate = has_changed(*change) && change->after.kind() != MetricKind::observed;
    const double certainty = is_estimate ? std::abs(change->difference()) / change->margin : 0;
    return std::tuple(!has_changed(*change), id.level() > 0, !id.is(metrics::build_done_rate),
                      !id.subject().empty(), id.subject().empty() ? 0 : -certainty);
  });
  return ranked;
}

/// Whether two entries' metrics moved by about the same factor.
bool moved_alike(const MetricChange& one, const MetricChange& other) {
  const auto [less, more] = std::minmax({relative_size(one), relative_size(other)});
  return less >= 0.6 * more;
}

}  // namespace

std::vector<const MetricChange*> RankedChanges::all() const {
  std::vector<const MetricChange*> changes = headline;
  changes.insert(changes.end(), others.begin(), others.end());
  return changes;
}

std::string RankedChanges::source(const MetricChange& change, std::string_view side) const {
  return change.is_played ? fmt::format("played:{}", side) : fmt::format("{}:{}", side, position);
}

std::optional<RankedChanges> ChangeRanker::rank(const ScenarioDiff& scenario) {
  const bool is_first = own_ == nullptr;
  if (is_first || !scenario.stake) {
    position_ += is_first ? 0 : 1;
    own_ = &scenario;
  }
  const bool hides_repeats = own_ != &scenario && !keeps_repeats_;
  RankedChanges ranked =
      rank_scenario(scenario, is_chosen_, hides_repeats ? changes_by_name(*own_) : ChangesByName());
  ranked.position = position_;
  // What an added player's side lacks, the scenario's own player's lacks too.
  const bool is_one_sided =
      !scenario.stake && !(scenario.added.empty() && scenario.removed.empty());
  const auto is_change = [](const MetricChange* change) { return has_changed(*change); };
  if (is_first || is_one_sided || std::ranges::any_of(ranked.all(), is_change)) return ranked;
  return std::nullopt;
}

std::vector<FoldedRow> fold_alike(const std::vector<const MetricChange*>& changes) {
  std::vector<FoldedRow> rows;
  // By a family's pattern, a curve's subject and the direction, the rows that may take more.
  std::map<std::tuple<std::string_view, std::string_view, bool>, std::vector<std::size_t>> open;
  for (const MetricChange* change : changes) {
    const MetricId& id = change->after.id;
    const bool is_level = id.level() > 0;
    if (!has_changed(*change) || !(is_level || is_of_entry(id))) {
      rows.push_back({change, {change}});
      continue;
    }
    auto& of_family =
        open[{id.definition().pattern, is_level ? id.subject() : "", change->difference() > 0}];
    const auto index = std::ranges::find_if(of_family, [&](std::size_t row) {
      return is_level || moved_alike(*rows[row].lead, *change);
    });
    if (index == of_family.end()) {
      of_family.push_back(rows.size());
      rows.push_back({change, {change}});
      continue;
    }
    FoldedRow& row = rows[*index];
    row.members.push_back(change);
    if (is_level && std::abs(change->difference()) > std::abs(row.lead->difference()))
      row.lead = change;
  }
  return rows;
}

std::optional<std::size_t> side_where_gap_differs(const ScenarioDiff& scenario) {
  std::array<Measurements, 2> sides;
  for (const MetricChange& change : scenario.metric_changes) {
    if (!is_streak(change.after.id) && !is_gap(change.after.id)) continue;
    sides[0].metrics.push_back(change.before);
    sides[1].metrics.push_back(change.after);
  }
  if (gap_differs(sides[1])) return 1;
  return gap_differs(sides[0]) ? std::optional<std::size_t>(0) : std::nullopt;
}

bool is_of_entry(const MetricId& id) {
  return id.is(metrics::upgrade_share) || id.is(metrics::upgrade_seen_rate) ||
         id.is(metrics::upgrade_taken_rate) || id.is(metrics::upgrade_pick_rate) ||
         id.is(metrics::skill_taken_rate);
}

bool is_of_source(const MetricId& id) { return id.definition().pattern.starts_with("source."); }

bool is_own_build(const ScenarioDiff& scenario, const MetricId& id) {
  return id.is(metrics::build_done_rate) && scenario.aims_at(id.subject());
}

}  // namespace perksim::cli
