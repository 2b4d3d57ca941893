#include "sim/saved/saved_metrics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include <fmt/format.h>

#include "sim/run/axis.hpp"
#include "sim/stats/droughts.hpp"
#include "sim/stats/percentile_metrics.hpp"

namespace perksim {
namespace {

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

/// Takes the numbers of `metrics` straight from the text, as they are nearly all of a report and
/// building JSON values of them would take ten times as long.
class MetricsReader {
 public:
  MetricsReader(const ScenarioList& scenarios, std::size_t index, const MetricCatalog& catalog)
      : scenarios_(scenarios), index_(index), catalog_(catalog) {}

  std::vector<Metric> read() && {
    const std::string text = scenarios_.text(index_);
    JsonCursor cursor(text);
    cursor.for_each_member([&](std::string_view key) {
      if (key == "metrics" && cursor.peek() == '{') return read_figures(cursor);
      std::string name(key);
      const std::string_view value = cursor.value();
      if (std::ranges::count(keys_of_rest, name) > 0)
        rest_.add(std::move(name), scenarios_.parse(std::string(value)));
    });
    add_distributions();
    return std::move(metrics_);
  }

 private:
  enum class Field : std::uint8_t { value, se, low, high, range, run };
  static constexpr std::array<std::string_view, 6> field_names{"value", "se",    "low",
                                                               "high",  "range", "run"};
  static constexpr std::array<std::string_view, 4> keys_of_rest{"cut_short_runs", "rare_streaks",
                                                                "rare_gaps", "distributions"};

  void read_figures(JsonCursor& cursor) {
    std::size_t likely = 0;
    cursor.for_each_member([&](std::string_view name) {
      const std::size_t known = catalog_.find(name, likely);
      likely = known + 1;
      metrics_.push_back({catalog_.ids().at(known)});
      fields_ = {};
      if (cursor.peek() != '{') throw damaged("", "is not an object");
      cursor.for_each_member([&](std::string_view key) {
        const auto* field = std::ranges::find(field_names, key);
        const std::string_view value = cursor.value();
        if (field != field_names.end()) fields_.at(field - field_names.begin()) = value;
      });
      take_fields(metrics_.back());
    });
  }

  void take_fields(Metric& metric) const {
    metric.value = number(Field::value);
    metric.low = metric.has_interval() ? number(Field::low) : metric.value;
    metric.high = metric.has_interval() ? number(Field::high) : metric.value;
    if (metric.kind() != MetricKind::observed) {
      metric.se = number(Field::se);
      if (has(Field::range)) metric.range = number(Field::range);
      if (metric.se < 0 || metric.range < 0) throw damaged("", "has a negative spread");
    }
    if (!has(Field::run)) return;
    const double run = number(Field::run);
    if (run < 1 || run > 2.0 * limits::runs) throw damaged(".run", "is out of range");
    metric.run = static_cast<std::uint64_t>(run);
  }

  std::string_view text_of(Field field) const { return fields_[static_cast<std::size_t>(field)]; }
  bool has(Field field) const { return !text_of(field).empty() && text_of(field) != "null"; }

  double number(Field field) const {
    if (const auto found = plain_number(text_of(field))) return *found;
    throw damaged(fmt::format(".{}", field_names[static_cast<std::size_t>(field)]),
                  text_of(field).empty() ? "is missing" : "is not a number");
  }

  /// About the metric that was read last.
  Error damaged(std::string_view field, std::string_view fault) const {
    const std::string path =
        fmt::format("scenarios[{}].metrics.{}{}", index_, metrics_.back().name(), field);
    return SavedValue(rest_, scenarios_.file_name(), path).damaged(fault);
  }

  void add_distributions() {
    const SavedValue saved = scenarios_.located(rest_, index_);
    const auto streaks = read_droughts(saved, "rare_streaks");
    const auto gaps = read_droughts(saved, "rare_gaps");
    const bool is_cut_short = saved.has("cut_short_runs");
    std::map<std::string_view, std::shared_ptr<const Distribution>> by_name;
    for (Metric& metric : metrics_) {
      metric.is_cut_short = is_cut_short;
      if (metric.kind() != MetricKind::observed) continue;
      const MetricUnit unit = metric.id.definition().unit;
      if (unit == MetricUnit::drought) {
        metric.distribution = is_gap(metric.id) ? gaps : streaks;
        continue;
      }
      auto& shared = by_name[metric.id.distribution_name()];
      if (!shared)
        shared = read_distribution(saved["distributions"][metric.id.distribution_name()], unit);
      metric.distribution = shared;
    }
  }

  const ScenarioList& scenarios_;
  std::size_t index_;
  const MetricCatalog& catalog_;
  std::vector<Metric> metrics_;
  std::array<std::string_view, field_names.size()> fields_;  ///< of the metric at hand
  JsonValue rest_ = JsonValue::object();
};

}  // namespace

std::size_t MetricCatalog::find(std::string_view name, std::size_t likely) const {
  if (likely < ids_.size() && ids_[likely].name() == name) return likely;
  const auto found = indices_.find(name);
  return found != indices_.end() ? found->second : ids_.size();
}

std::size_t MetricCatalog::find_or_add(std::string_view name, std::size_t likely) {
  const std::size_t index = find(name, likely);
  if (index == ids_.size()) {
    ids_.push_back(MetricId::parse(name));
    indices_.emplace(name, index);
  }
  return index;
}

bool SavedMetrics::contains(std::string_view name) const {
  const std::size_t index = catalog ? catalog->find(name, 0) : 0;
  return index < has.size() && has[index];
}

std::vector<const MetricId*> SavedMetrics::ids() const {
  std::vector<const MetricId*> found;
  for (std::size_t index = 0; index < has.size(); ++index) {
    if (has[index]) found.push_back(&catalog->ids()[index]);
  }
  return found;
}

std::vector<Metric> read_metrics(const ScenarioList& scenarios, std::size_t index,
                                 const MetricCatalog& catalog) try {
  return MetricsReader(scenarios, index, catalog).read();
} catch (const JsonCursor::Fault&) {
  throw scenarios.damaged();
}

}  // namespace perksim
