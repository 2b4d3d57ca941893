#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/base/json_value.hpp"
#include "sim/saved/saved_metrics.hpp"

// Reads a JSON report back, so that `diff` can compare it with another.

namespace perksim {

struct SavedScenario {
  std::string id;
  std::string policy;
  std::optional<std::string> variant;
  JsonValue::Object set;
  /// `rules` and `entries` with the variant applied; null without a variant.
  std::shared_ptr<const JsonValue> design;
  SavedMetrics metrics;
  Tricks tricks;
  int revision = results_revision;  ///< of the release that played it
};

/// Each entry's id and its name, which may be empty.
using EntryLabels = std::vector<std::pair<std::string, std::string>>;

/// As much of a JSON report as `diff` needs.
struct SavedReport {
  std::string name;  ///< of the file
  std::string version;
  JsonValue design;  ///< `rules` and `entries`
  std::uint64_t seed = 1;
  std::uint64_t runs = 0;
  std::vector<SavedScenario> scenarios;
  /// Its design no longer fits its digest, as after a tool has sorted the keys. The order of its
  /// rarities and fallbacks is then lost.
  bool is_rewritten = false;
  EntryLabels entry_labels;

  const JsonValue& design_of(const SavedScenario& scenario) const {
    return scenario.design ? *scenario.design : design;
  }
};

/// Throws an Error that names the file if it is cut off, damaged, not a report or of a newer
/// format.
SavedReport read_report(SavedBytes bytes);

}  // namespace perksim
