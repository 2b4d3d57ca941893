#include "cli/views/diff/ranked_changes.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "cli/views/common/headline_metrics.hpp"
#include "cli/views/common/numbers.hpp"

namespace perksim::cli {
namespace {

bool is_headline(const MetricChange& change) {
  return std::ranges::any_of(headline_metrics, [&](const HeadlineMetric& headline) {
    return change.after.id.is(headline.definition) &&
           (headline.shown_at_zero || change.before.value != 0 || change.after.value != 0);
  });
}

}  // namespace

std::vector<const MetricChange*> RankedChanges::all() const {
  std::vector<const MetricChange*> changes = headline;
  changes.insert(changes.end(), others.begin(), others.end());
  return changes;
}

std::string RankedChanges::source(std::string_view side) const {
  return fmt::format("{}:{}", side, position);
}

std::vector<RankedChanges> rank_changes(const Diff& diff, bool keep_unchanged) {
  std::vector<RankedChanges> scenarios;
  for (std::size_t position = 0; position < diff.scenarios.size(); ++position) {
    const ScenarioDiff& scenario = diff.scenarios[position];
    const bool differs = std::ranges::any_of(scenario.metric_changes, has_changed) ||
                         !scenario.added.empty() || !scenario.removed.empty();
    if (!differs && position > 0) continue;
    RankedChanges ranked{&scenario, position};
    for (const auto& change : scenario.metric_changes) {
      if (is_headline(change)) {
        ranked.headline.push_back(&change);
      } else if (has_changed(change) || keep_unchanged) {
        ranked.others.push_back(&change);
      }
    }
    std::ranges::stable_sort(ranked.others, {}, [](const MetricChange* change) {
      const double certainty =
          has_changed(*change) ? std::abs(change->difference()) / change->margin : 0;
      return std::tuple(!has_changed(*change), change->after.id.level() > 0, -certainty);
    });
    scenarios.push_back(std::move(ranked));
  }
  return scenarios;
}

bool has_changed(const MetricChange& change) { return change.kind == MetricChange::Kind::changed; }

Text change_text(const MetricChange& change) {
  if (change.kind == MetricChange::Kind::noise) return faint("~");
  if (change.kind == MetricChange::Kind::unjudged) return faint("not judged");
  // The side with the wider interval decides the digits, as it does for the values beside it.
  Metric size = std::ranges::max(change.before, change.after, {},
                                 [](const Metric& metric) { return metric.high - metric.low; });
  size.value = std::abs(change.difference());
  std::string text = show_metric(size);
  if (size.kind() == MetricKind::rate) {
    text.replace(text.size() - 1, 1, text == "1%" ? " point" : " points");
  }
  text.insert(0, change.difference() > 0 ? "+" : "-");
  return has_changed(change) ? strong(text) : faint(text + ", slight");
}

}  // namespace perksim::cli
