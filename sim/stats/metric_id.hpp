#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/design/design.hpp"
#include "sim/stats/metric_definitions.hpp"

namespace perksim {

/// Says which metric is meant: a definition, with its placeholders filled in. This is the only code
/// that builds a name such as `level.3.rarity.epic.share`, or takes one apart.
///
///     MetricId(metrics::upgrade_seen_rate, "ember").name()  // "upgrade.ember.seen_rate"
class MetricId {
 public:
  /// Names no metric.
  MetricId();
  /// For a definition without placeholders.
  MetricId(const MetricDefinition& definition) : MetricId(definition, 0, {}, {}) {}
  MetricId(const MetricDefinition& definition, std::string_view subject, std::string_view part = {})
      : MetricId(definition, 0, subject, part) {}
  MetricId(const MetricDefinition& definition, Level level, std::string_view subject = {})
      : MetricId(definition, level, subject, {}) {}

  /// Reads a name from a saved report or a command line. A name that fits no definition, as one
  /// from a later release may not, is kept as it is and treated as a rate.
  static MetricId parse(std::string_view name);

  /// As reports and command lines write it.
  const std::string& name() const { return name_; }
  const MetricDefinition& definition() const { return *definition_; }
  bool is(const MetricDefinition& definition) const { return definition_ == &definition; }
  /// The level that it is measured at, or 0 for a metric of the whole run.
  Level level() const { return level_; }
  /// The id of the entry, rarity, source or build that it is about, or a cause of death; otherwise
  /// empty.
  std::string_view subject() const {
    return std::string_view(name_).substr(subject_start_, subject_size_);
  }

  /// The item of a build or the rarity of a source; otherwise empty.
  std::string_view part() const { return std::string_view(name_).substr(part_start_, part_size_); }
  /// For a percentile, what it is one of: `level.3.value` for `level.3.value.p5`.
  std::string_view distribution_name() const {
    return std::string_view(name_).substr(0, name_.rfind('.'));
  }

  bool operator==(const MetricId& other) const { return name_ == other.name_; }

 private:
  MetricId(const MetricDefinition& definition, Level level, std::string_view subject,
           std::string_view part);

  const MetricDefinition* definition_;
  std::string name_;
  Level level_ = 0;
  std::uint32_t subject_start_ = 0;
  std::uint32_t subject_size_ = 0;
  std::uint32_t part_start_ = 0;
  std::uint32_t part_size_ = 0;
};

/// The share of runs that end owning an upgrade or a skill.
MetricId taken_rate_of(const Entry& entry);

}  // namespace perksim
