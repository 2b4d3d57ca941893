#include "cli/views/common/metric_titles.hpp"

#include <algorithm>
#include <array>

namespace perksim::cli {
namespace {

/// The words that come before the subject's id, in the titles of a family of metrics.
struct FamilyTitle {
  const MetricDefinition* family;
  std::string_view start;
};

constexpr std::array<FamilyTitle, 8> family_titles{{
    {&metrics::build_done_rate, "runs that finish "},
    {&metrics::level_build_done_rate, "runs that have "},
    {&metrics::skill_taken_rate, "runs that take "},
    {&metrics::upgrade_taken_rate, "runs that take "},
    {&metrics::upgrade_seen_rate, "runs that see "},
    {&metrics::upgrade_share, "cards that are "},
    {&metrics::rarity_share, "drawn cards that are "},
    {&metrics::level_rarity_share, "drawn cards that are "},
}};

}  // namespace

std::string metric_title(const MetricId& id) {
  return id.level() > 0 ? id.name() : title_at_any_level(id);
}

std::string title_at_any_level(const MetricId& id) {
  const MetricDefinition& definition = id.definition();
  const auto* title = std::ranges::find(family_titles, &definition, &FamilyTitle::family);
  if (title != family_titles.end()) return std::string(title->start).append(id.subject());
  return id.subject().empty() && !definition.label.empty() ? std::string(definition.label)
                                                           : id.name();
}

std::string metric_subject(const MetricId& id) {
  if (id.is(metrics::rare_streak_mean)) return "a run's longest drought";
  if (id.is(metrics::rare_gap_mean)) return "a run's longest wait for a rare";
  if (id.is(metrics::value_per_run)) return "the value of a run";
  const std::string title = metric_title(id);
  const MetricKind kind = id.definition().kind;
  if (title == id.name() || kind == MetricKind::observed) return "the metric " + id.name();
  return (kind == MetricKind::rate ? "the share of " : "the number of ") + title;
}

}  // namespace perksim::cli
