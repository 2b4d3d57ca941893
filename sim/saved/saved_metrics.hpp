#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/saved/saved_file.hpp"
#include "sim/stats/metric.hpp"

// The metrics of a report's scenarios. A sweep has millions, so their figures stay in the file.

namespace perksim {

/// The ids of all metrics in a report, each parsed once.
class MetricCatalog {
 public:
  const std::vector<MetricId>& ids() const { return ids_; }
  /// The index of an id; `ids().size()` if there is none. Scenarios list their metrics in much the
  /// same order, so `likely` is tried first.
  std::size_t find(std::string_view name, std::size_t likely) const;
  std::size_t find_or_add(std::string_view name, std::size_t likely);

 private:
  std::vector<MetricId> ids_;
  std::map<std::string, std::size_t, std::less<>> indices_;
};

/// The metrics of one scenario.
struct SavedMetrics {
  std::shared_ptr<const MetricCatalog> catalog;
  std::vector<bool> has;  ///< by index in the catalog
  /// Reads the figures. Throws an Error if they are damaged. Any thread may call it.
  std::function<std::vector<Metric>()> read = [] { return std::vector<Metric>(); };

  bool contains(std::string_view name) const;
  /// In the catalog's order.
  std::vector<const MetricId*> ids() const;
};

/// The catalog must have all that the scenario names.
std::vector<Metric> read_metrics(const ScenarioList& scenarios, std::size_t index,
                                 const MetricCatalog& catalog);

}  // namespace perksim
