#include "sim/stats/absent_metrics.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {

std::string why_absent(const MetricId& id, const Measurements& measured) {
  if (std::ranges::count(measured.unreached, id, &Metric::id) > 0) {
    return fmt::format("too few runs finish that build; see {}",
                       printable(MetricId(metrics::build_done_rate, id.subject()).name()));
  }
  if (id.definition().first_revision > measured.revision) {
    return "it is newer than the release that played these shards; make them again with this "
           "perksim";
  }
  if (id.is(metrics::wanted_offer_rate) && measured.count(Quantity::offers) > 0) {
    return "the random player wants no card more than another; add --policy greedy, or another "
           "player";
  }
  if (!id.is(metrics::level_value_p5) && !id.is(metrics::level_value_p95)) return {};
  std::vector<std::string> levels;
  for (const Metric& metric : measured.metrics) {
    if (metric.id.is(id.definition())) levels.push_back(std::to_string(metric.id.level()));
  }
  return levels.empty() ? "" : "it is measured at these levels: " + join(levels, ", ");
}

}  // namespace perksim
