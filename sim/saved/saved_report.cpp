#include "sim/saved/saved_report.hpp"

#include <algorithm>
#include <cmath>

#include "sim/read/describe.hpp"
#include "sim/run/report.hpp"
#include "sim/saved/report_json.hpp"
#include "sim/saved/saved_file.hpp"
#include "sim/stats/droughts.hpp"
#include "sim/stats/percentile_metrics.hpp"

namespace perksim {
namespace {

Metric read_saved_metric(const std::string& name, const SavedValue& saved) {
  Metric metric{MetricId::parse(name), saved["value"].number()};
  metric.low = metric.has_interval() ? saved["low"].number() : metric.value;
  metric.high = metric.has_interval() ? saved["high"].number() : metric.value;
  if (metric.kind() != MetricKind::observed) {
    metric.se = saved["se"].number();
    if (saved.has("range")) metric.range = saved["range"].number();
    if (metric.se < 0 || metric.range < 0) throw saved.damaged("has a negative spread");
  }
  if (saved.has("run")) metric.run = saved["run"].whole(1, 2 * limits::runs);
  return metric;
}

std::shared_ptr<const Distribution> read_droughts(const SavedValue& scenario,
                                                  std::string_view key) {
  Histogram histogram;
  if (scenario.has(key)) {
    for (const auto& count : scenario[key].items())
      histogram.push_back(count.whole(0, limits::runs));
  }
  return std::make_shared<const Distribution>(drought_distribution(histogram));
}

std::shared_ptr<const Distribution> read_distribution(const SavedValue& saved, MetricUnit unit) {
  const std::vector<SavedValue> values = saved["values"].items();
  const std::vector<SavedValue> runs = saved["runs"].items();
  if (values.empty() || values.size() != runs.size())
    throw saved["runs"].damaged("has the wrong length");
  Distribution distribution({saved["least"].number(), saved["most"].number()});
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value = values[i].number();
    const bool is_in_order = i == 0 || value > values[i - 1].number();
    if (!is_in_order || std::abs(value) * millionths_per_unit > 0x1p62)
      throw values[i].damaged("is out of range");
    const std::uint64_t count = runs[i].whole(1, limits::runs);
    distribution.add(unit == MetricUnit::value ? bin_around(value, count)
                                               : Distribution::Bin{value, count, {value, value}});
  }
  return std::make_shared<const Distribution>(std::move(distribution));
}

JsonValue read_saved_design(const SavedValue& saved) {
  JsonValue design = JsonValue::object();
  for (const char* part : {"rules", "entries"}) design.add(part, saved[part].object());
  return design;
}

SavedScenario read_saved_scenario(const SavedValue& saved, const SavedValue& design) {
  SavedScenario scenario{saved["id"].text(), saved["policy"].text()};
  if (saved.has("variant")) {
    const std::string variant = saved["variant"].text();
    const bool has_own = design.has("variants") && design["variants"].has(variant);
    scenario.variant = variant;
    scenario.design = read_saved_design(has_own ? design["variants"][variant] : design);
  }
  scenario.set = saved["set"].object();
  for (const Trick& trick : all_tricks) {
    scenario.tricks.*trick.is_on = saved["tricks"][trick.name].truth();
  }
  scenario.revision =
      saved.has("revision") ? static_cast<int>(saved["revision"].whole(1, 1'000'000)) : 1;
  const auto streaks = read_droughts(saved, "rare_streaks");
  const auto gaps = read_droughts(saved, "rare_gaps");
  for (const auto& member : saved["metrics"].members()) {
    Metric& metric = scenario.metrics.emplace_back(read_saved_metric(member.first, member.second));
    metric.is_cut_short = saved.has("cut_short_runs");
    if (metric.kind() != MetricKind::observed) continue;
    const MetricUnit unit = metric.id.definition().unit;
    metric.distribution =
        unit != MetricUnit::drought
            ? read_distribution(saved["distributions"][metric.id.distribution_name()], unit)
        : is_gap(metric.id) ? gaps
                            : streaks;
  }
  return scenario;
}

}  // namespace

SavedReport read_report(const std::string& name, std::string_view bytes) {
  const JsonValue json = open_saved(name, bytes, "report", report_format);
  const SavedValue saved(json, name);
  SavedReport report{name, saved["version"].text(), read_saved_design(saved["design"])};
  const SavedValue design = saved["design"];
  report.is_rewritten = design.has("digest") &&
                        design["digest"].text() !=
                            digest_of_description(design["rules"].raw(), design["entries"].raw());
  report.seed = saved["seed"].whole_text();
  report.runs = saved["runs"].whole(1, limits::runs);
  for (const auto& scenario : saved["scenarios"].items()) {
    report.scenarios.push_back(read_saved_scenario(scenario, saved["design"]));
  }
  if (report.scenarios.empty()) throw saved["scenarios"].damaged("is empty");
  return report;
}

}  // namespace perksim
