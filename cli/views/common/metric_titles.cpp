#include "cli/views/common/metric_titles.hpp"

#include <algorithm>
#include <array>

namespace perksim::cli {
namespace {

/// The words that come around the subject's id, in the titles of a family of metrics.
struct FamilyTitle {
  const MetricDefinition* family;
  std::string_view start;
  std::string_view end = {};
};

constexpr auto family_titles = std::to_array<FamilyTitle>({
    {&metrics::build_done_rate, "runs that finish "},
    {&metrics::level_build_done_rate, "runs that have "},
    {&metrics::skill_taken_rate, "runs that take "},
    {&metrics::upgrade_taken_rate, "runs that take "},
    {&metrics::upgrade_seen_rate, "runs that see "},
    {&metrics::upgrade_share, "cards that are "},
    {&metrics::rarity_share, "drawn cards that are "},
    {&metrics::level_rarity_share, "drawn cards that are "},
    {&metrics::upgrade_pick_rate, "choices showing ", " that pick it"},
    {&metrics::build_level_p50, "level by which half of runs have "},
    {&metrics::build_level_p90, "level by which 9 in 10 runs have "},
    {&metrics::source_offers_per_run, "offers a run from "},
    {&metrics::source_rare_offer_rate, "offers from ", " with a rare"},
    {&metrics::source_short_offer_rate, "offers from ", " that are short"},
    {&metrics::source_empty_rate, "choices from ", " with nothing to offer"},
    {&metrics::source_rarity_share, "cards from ", " that are "},
});

}  // namespace

std::string metric_title(const MetricId& id) {
  return id.level() > 0 ? id.name() : title_at_any_level(id);
}

std::string title_at_any_level(const MetricId& id) {
  const MetricDefinition& definition = id.definition();
  const auto* title = std::ranges::find(family_titles, &definition, &FamilyTitle::family);
  if (title != family_titles.end())
    return std::string(title->start).append(id.subject()).append(title->end).append(id.part());
  return id.subject().empty() && !definition.label.empty() ? std::string(definition.label)
                                                           : id.name();
}

std::string metric_subject(const MetricId& id) {
  if (id.is(metrics::rare_streak_mean)) return "a run's longest drought";
  if (id.is(metrics::rare_gap_mean)) return "a run's longest wait for a rare";
  if (id.is(metrics::value_per_run)) return "the value of a run";
  const std::string title = metric_title(id);
  const MetricKind kind = id.definition().kind;
  if (title == id.name() || id.definition().unit == MetricUnit::drought)
    return "the metric " + id.name();
  if (kind == MetricKind::observed) return "the " + title;
  return (kind == MetricKind::rate ? "the share of " : "the number of ") + title;
}

}  // namespace perksim::cli
