#include "cli/views/sweep/sweep_writer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "cli/app/invocation.hpp"
#include "cli/views/common/headline_metrics.hpp"
#include "cli/views/sweep/html_sweep.hpp"
#include "sim/saved/json_stream.hpp"
#include "sim/saved/report_json.hpp"

namespace perksim::cli {
namespace {

class SweepAsJson : public SweepWriter {
 public:
  SweepAsJson(Output& output, const Job& job)
      : job_(job),
        stream_(report_json({job.design, job.seed, job.runs}, program_version()), report_json_depth,
                [&output](std::string_view text) { output.write_text(text); }) {}

  void add(std::vector<ScenarioResult> results) override {
    for (const auto& result : results) stream_.add(scenario_json(result, job_.metrics));
  }
  void finish() override { stream_.finish(); }

 private:
  const Job& job_;
  JsonStream stream_;
};

/// Holds the rows back, since a later point may bring new columns, as more levels do.
class SweepAsCsv : public SweepWriter {
 public:
  SweepAsCsv(Output& output, const Job& job) : output_(output), job_(job) {
    for (const auto& axis : job.axes) {
      // Two columns of one name would break a spreadsheet's look-ups.
      header_.emplace_back(axis.path == "policy" ? "set.policy" : axis.path);
    }
    header_.insert(header_.end(), {"scenario", "policy", "variant"});
  }

  void add(std::vector<ScenarioResult> results) override {
    for (const auto& result : results) {
      const Scenario& scenario = result.scenario;
      Row& row = rows_.emplace_back();
      for (const auto& value : scenario.set) row.start.push_back(value.second);
      row.start.insert(row.start.end(),
                       {scenario.id, scenario.policy(), scenario.variant.value_or("")});
      row.values.assign(columns_.size(), left_out);
      for (const auto& metric : result.measured.metrics) {
        if (!is_chosen(metric.name(), job_.metrics)) continue;
        const auto column = columns_.try_emplace(metric.name(), columns_.size());
        if (column.second) {
          header_.emplace_back(metric.name());
          row.values.emplace_back();
        }
        row.values[column.first->second] = metric.value;
      }
    }
  }

  void finish() override {
    output_.write_csv({header_});
    for (auto& row : rows_) {
      CsvRows record{std::move(row.start)};
      record[0].insert(record[0].end(), row.values.begin(), row.values.end());
      record[0].resize(header_.size());
      output_.write_csv(record);
    }
  }

 private:
  /// It is written as an empty cell.
  static constexpr double left_out = std::numeric_limits<double>::quiet_NaN();

  struct Row {
    JsonValue::List start;
    std::vector<double> values;
  };

  Output& output_;
  const Job& job_;
  JsonValue::List header_;
  std::unordered_map<std::string, std::size_t> columns_;
  std::vector<Row> rows_;
};

class SweepAsPage : public SweepWriter {
 public:
  SweepAsPage(Output& output, const Job& job)
      : output_(output), globs_(job.metrics), sweep_{job.design, job.seed, job.runs, job.axes} {
    chosen_ = !globs_.empty();
    if (chosen_) return;
    for (const auto& row : headline_rows) {
      if (row.metric != "rare_streak.max") globs_.emplace_back(row.metric);
    }
    globs_.emplace_back("build.*.done_rate");
    // A rule of one entry may move little but that one's own metrics.
    for (const auto& axis : job.axes) add_own_metrics(axis.path);
  }

  void add(std::vector<ScenarioResult> results) override {
    for (const auto& result : results) {
      const auto is_same_series = [&](const Scenario& known) {
        return known.id == result.scenario.id && known.variant == result.scenario.variant &&
               (known.set != result.scenario.set || known.policy() == result.scenario.policy());
      };
      // The first point is over when one of its scenarios comes again.
      if (sweep_.rows.size() == sweep_.series.size() &&
          std::ranges::none_of(sweep_.series, is_same_series)) {
        sweep_.series.push_back(result.scenario);
      }
      auto& row = sweep_.rows.emplace_back();
      for (const auto& glob : globs_) {
        for (const auto& metric : result.measured.metrics) {
          const auto earlier = std::span(globs_).first(&glob - globs_.data());
          if (is_chosen(metric.name(), {&glob, 1}) &&
              (earlier.empty() || !is_chosen(metric.name(), earlier))) {
            row.push_back(metric);
          }
        }
      }
    }
  }

  void finish() override {
    if (output_.format() == Format::html) {
      output_.write_text(to_html(sweep_document(sweep_, chosen_)));
    } else {
      output_.write_page(sweep_page(sweep_, chosen_));
    }
  }

 private:
  void add_own_metrics(const std::string& path) {
    const std::size_t first_dot = path.find('.');
    const std::size_t last_dot = path.rfind('.');
    if (first_dot == last_dot || path.find('*') != std::string::npos) return;
    const std::string id = path.substr(first_dot + 1, last_dot - first_dot - 1);
    if (path.starts_with("upgrades.")) {
      globs_.insert(globs_.begin(), {"upgrade." + id + ".share", "upgrade." + id + ".taken_rate"});
    } else if (path.starts_with("skills.")) {
      globs_.insert(globs_.begin(), "skill." + id + ".taken_rate");
    }
  }

  Output& output_;
  std::vector<std::string> globs_;  ///< in the order of the columns
  bool chosen_ = false;
  Sweep sweep_;
};

}  // namespace

std::unique_ptr<SweepWriter> sweep_writer(Output& output, const Job& job) {
  if (output.format() == Format::json) return std::make_unique<SweepAsJson>(output, job);
  if (output.format() == Format::csv) return std::make_unique<SweepAsCsv>(output, job);
  return std::make_unique<SweepAsPage>(output, job);
}

}  // namespace perksim::cli
