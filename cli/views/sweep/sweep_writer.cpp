#include "cli/views/sweep/sweep_writer.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <unordered_map>

#include "cli/app/options.hpp"
#include "cli/app/version.hpp"
#include "cli/views/common/droughts.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/sweep/sweep_page.hpp"
#include "sim/base/text.hpp"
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
  void finish(const PlayerNotes& /*notes*/) override { stream_.finish(); }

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
      row.values.assign(columns_.size(), absent);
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

  void finish(const PlayerNotes& /*notes*/) override {
    output_.write_csv({header_});
    for (auto& row : rows_) {
      CsvRows record{std::move(row.start)};
      record[0].insert(record[0].end(), row.values.begin(), row.values.end());
      record[0].resize(header_.size());
      output_.write_csv(record);
    }
  }

 private:
  /// Marks a metric that a point does not have. It is written as an empty cell.
  static constexpr double absent = std::numeric_limits<double>::quiet_NaN();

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

/// The metrics of the upgrade or skill that a path such as `upgrades.ember.weight` changes, which
/// may be the only ones to move.
std::vector<MetricId> metrics_of_varied_entry(const std::string& path) {
  const std::size_t first_dot = path.find('.');
  const std::size_t last_dot = path.rfind('.');
  if (first_dot == last_dot || path.find('*') != std::string::npos) return {};
  const std::string id = path.substr(first_dot + 1, last_dot - first_dot - 1);
  if (path.starts_with("upgrades."))
    return {{metrics::upgrade_share, id}, {metrics::upgrade_taken_rate, id}};
  if (path.starts_with("skills.")) return {{metrics::skill_taken_rate, id}};
  return {};
}

/// Keeps of each result only the metrics that the page may show.
class SweepAsPage : public SweepWriter {
 public:
  SweepAsPage(Output& output, const Job& job)
      : output_(output), globs_(job.metrics), sweep_{job.design, job.seed, job.runs, job.axes} {
    for (const auto& headline : headlines(true)) {
      // The worst run of each point is mostly luck, so its curve would mislead.
      if (headline.definition.percentile != 100) usual_.emplace_back(headline.definition);
    }
    for (const auto& axis : job.axes) {
      const std::vector<MetricId> own = metrics_of_varied_entry(axis.path);
      usual_.insert(usual_.begin(), own.begin(), own.end());
    }
  }

  void add(std::vector<ScenarioResult> results) override {
    for (const auto& result : results) {
      const auto is_same_scenario = [&](const Scenario& known) {
        return known.id == result.scenario.id && known.variant == result.scenario.variant &&
               (known.set != result.scenario.set || known.policy() == result.scenario.policy());
      };
      // The first point is over when one of its scenarios comes again.
      if (sweep_.rows.size() == sweep_.scenarios.size() &&
          std::ranges::none_of(sweep_.scenarios, is_same_scenario)) {
        sweep_.scenarios.push_back(result.scenario);
      }
      if (gap_differs(result.measured)) {
        parted_.try_emplace(sweep_.rows.size() % sweep_.scenarios.size(), result.scenario.setup);
      }
      std::multimap<std::size_t, const Metric*> by_rank;
      for (const auto& metric : result.measured.metrics) {
        if (const auto rank = column_rank(metric.id)) by_rank.emplace(*rank, &metric);
      }
      auto& row = sweep_.rows.emplace_back();
      for (const auto& ranked : by_rank) row.push_back(*ranked.second);
    }
  }

  void finish(const PlayerNotes& notes) override {
    for (std::size_t row = 0; row < sweep_.rows.size(); ++row) {
      if (parted_.contains(row % sweep_.scenarios.size())) continue;
      std::erase_if(sweep_.rows[row], [&](const Metric& metric) {
        const bool is_named = !globs_.empty() && is_chosen(metric.name(), globs_);
        return is_gap(metric.id) && !is_named;
      });
    }
    output_.write_page(sweep_page(sweep_, {!globs_.empty(), output_.verbosity(), parted_}, notes));
  }

 private:
  /// Whether a glob names the `rare_streak` that matches this `rare_gap`.
  bool is_gap_of_chosen(const MetricId& id) const {
    const auto streak = streak_matching(id);
    return streak && is_chosen(streak->name(), globs_);
  }

  /// Columns with a lower rank come first. Empty for a metric that is not shown.
  std::optional<std::size_t> column_rank(const MetricId& id) const {
    if (!globs_.empty()) {
      const auto glob = std::ranges::find_if(
          globs_, [&](const std::string& one) { return glob_matches(one, id.name()); });
      if (glob == globs_.end() && !is_gap_of_chosen(id)) return std::nullopt;
      return glob - globs_.begin();
    }
    const auto usual = std::ranges::find(usual_, id);
    if (usual == usual_.end() && !id.is(metrics::build_done_rate)) return std::nullopt;
    return usual - usual_.begin();
  }

  Output& output_;
  std::vector<std::string> globs_;  ///< those of --metric
  std::vector<MetricId> usual_;     ///< shown if there is no glob, followed by the builds
  Sweep sweep_;
  std::map<std::size_t, Setup> parted_;  ///< as `with_longer_gap` in SweepPageOptions
};

/// Wraps the writer of a format, and warns once if the player's search was cut short at any point.
class SweepWithWarning : public SweepWriter {
 public:
  SweepWithWarning(Output& output, std::unique_ptr<SweepWriter> writer)
      : output_(output), writer_(std::move(writer)) {}

  void add(std::vector<ScenarioResult> results) override {
    is_cut_short_ = is_cut_short_ || std::ranges::any_of(results, &ScenarioResult::is_cut_short);
    writer_->add(std::move(results));
  }
  void finish(const PlayerNotes& notes) override {
    if (is_cut_short_) output_.warn(cut_short_warning());
    writer_->finish(notes);
  }

 private:
  Output& output_;
  std::unique_ptr<SweepWriter> writer_;
  bool is_cut_short_ = false;
};

std::unique_ptr<SweepWriter> writer_of_format(Output& output, const Job& job) {
  if (output.format() == Format::json) return std::make_unique<SweepAsJson>(output, job);
  if (output.format() == Format::csv) return std::make_unique<SweepAsCsv>(output, job);
  return std::make_unique<SweepAsPage>(output, job);
}

}  // namespace

OtherPlayers other_players_of(const Job& job, OtherPlayers if_unnamed) {
  if (varies_policy(job.axes)) return OtherPlayers::not_varied;
  const bool is_named = std::ranges::count(job.command_words, policy_option.name) > 0;
  return is_named ? OtherPlayers::not_asked_for : if_unnamed;
}

PlayerNotes sweep_notes(const Job& job, std::vector<VariedPlayers> variants, OtherPlayers others,
                        std::span<const std::string> more_words) {
  // No warning is due where all that is shown does move.
  const auto shows_in_all = [&](const UnfeltRule& rule) {
    return !job.metrics.empty() && std::ranges::all_of(job.metrics, [&](const std::string& glob) {
      return shows_in(rule, MetricId::parse(glob));
    });
  };
  for (VariedPlayers& players : variants) std::erase_if(players.unfelt, shows_in_all);
  std::vector<std::string> words = job.command_words;
  words.insert(words.end(), more_words.begin(), more_words.end());
  return {std::move(variants), others, std::move(words)};
}

std::unique_ptr<SweepWriter> sweep_writer(Output& output, const Job& job) {
  return std::make_unique<SweepWithWarning>(output, writer_of_format(output, job));
}

}  // namespace perksim::cli
