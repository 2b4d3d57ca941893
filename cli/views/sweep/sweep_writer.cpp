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

using Point = std::span<const ScenarioResult>;

/// Writes a sweep in one format.
class PointWriter {
 public:
  virtual ~PointWriter() = default;
  /// The verdict has no outcomes if there are no expectations.
  virtual void add(Point point, const PointVerdict& verdict) = 0;
  virtual void finish(const PlayerNotes& notes, const SweepVerdicts& verdicts) = 0;
};

class SweepAsJson : public PointWriter {
 public:
  SweepAsJson(Output& output, const Job& job, const PointJudge& judge)
      : job_(job),
        judge_(judge),
        stream_(report_json({job.design, job.seed, job.runs}, program_version()), report_json_depth,
                [&output](std::string_view text) { output.write_text(text); }) {}

  void add(Point point, const PointVerdict& verdict) override {
    for (std::size_t scenario = 0; scenario < point.size(); ++scenario) {
      JsonValue json = scenario_json(point[scenario], job_.metrics);
      if (!judge_.expectations().empty()) {
        json.add("expect", expect_json(judge_.expectations(), verdict, scenario));
      }
      stream_.add(json);
    }
  }
  void finish(const PlayerNotes& /*notes*/, const SweepVerdicts& /*verdicts*/) override {
    stream_.finish();
  }

 private:
  const Job& job_;
  const PointJudge& judge_;
  JsonStream stream_;
};

/// Holds the rows back, since a later point may bring new columns, as more levels do.
class SweepAsCsv : public PointWriter {
 public:
  SweepAsCsv(Output& output, const Job& job) : output_(output), job_(job) {
    for (const auto& axis : job.axes) {
      // Two columns of one name would break a spreadsheet's look-ups.
      header_.emplace_back(axis.path == "policy" ? "set.policy" : axis.path);
    }
    header_.insert(header_.end(), {"scenario", "policy", "variant"});
  }

  void add(Point point, const PointVerdict& /*verdict*/) override {
    for (const auto& result : point) {
      const Scenario& scenario = result.scenario;
      Row& row = rows_.emplace_back();
      row.point = points_;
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
    ++points_;
  }

  void finish(const PlayerNotes& /*notes*/, const SweepVerdicts& verdicts) override {
    const std::size_t up_to_verdict = header_.size();
    if (!verdicts.empty()) header_.insert(header_.end(), {"verdict", "unmet"});
    output_.write_csv({header_});
    for (auto& row : rows_) {
      CsvRows record{std::move(row.start)};
      record[0].insert(record[0].end(), row.values.begin(), row.values.end());
      record[0].resize(up_to_verdict);
      if (!verdicts.empty()) {
        record[0].insert(record[0].end(),
                         {acceptance_name(verdicts.at(row.point)), verdicts.unmet_at(row.point)});
      }
      output_.write_csv(record);
    }
  }

 private:
  /// Marks a metric that a point does not have. It is written as an empty cell.
  static constexpr double absent = std::numeric_limits<double>::quiet_NaN();

  struct Row {
    JsonValue::List start;
    std::vector<double> values;
    std::size_t point = 0;
  };

  Output& output_;
  const Job& job_;
  JsonValue::List header_;
  std::unordered_map<std::string, std::size_t> columns_;
  std::vector<Row> rows_;
  std::size_t points_ = 0;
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
class SweepAsPage : public PointWriter {
 public:
  SweepAsPage(Output& output, const Job& job, std::span<const std::string> expected)
      : output_(output), globs_(job.metrics), sweep_{job.design, job.seed, job.runs, job.axes} {
    for (const auto& headline : headlines(true)) {
      // The worst run of each point is mostly luck, so its curve would mislead.
      if (headline.definition.percentile != 100) usual_.emplace_back(headline.definition);
    }
    for (const auto& axis : job.axes) {
      const std::vector<MetricId> own = metrics_of_varied_entry(axis.path);
      usual_.insert(usual_.begin(), own.begin(), own.end());
    }
    // A pattern may match hundreds of metrics, and is left to --metric.
    for (const std::string& pattern : expected) {
      if (pattern.find('*') == std::string::npos) expected_.push_back(MetricId::parse(pattern));
    }
    usual_.insert(usual_.begin(), expected_.begin(), expected_.end());
  }

  void add(Point point, const PointVerdict& /*verdict*/) override {
    const bool is_first = sweep_.rows.empty();
    for (const auto& result : point) {
      if (is_first) sweep_.scenarios.push_back(result.scenario);
      if (gap_differs(result.measured)) {
        with_longer_gap_.try_emplace(sweep_.rows.size() % sweep_.scenarios.size(),
                                     result.scenario.setup);
      }
      std::multimap<std::size_t, const Metric*> by_rank;
      for (const auto& metric : result.measured.metrics) {
        if (const auto rank = column_rank(metric.id)) by_rank.emplace(*rank, &metric);
      }
      auto& row = sweep_.rows.emplace_back();
      row.reserve(by_rank.size());
      for (const auto& ranked : by_rank) row.push_back(*ranked.second);
    }
  }

  void finish(const PlayerNotes& notes, const SweepVerdicts& verdicts) override {
    for (std::size_t row = 0; row < sweep_.rows.size(); ++row) {
      if (with_longer_gap_.contains(row % sweep_.scenarios.size())) continue;
      std::erase_if(sweep_.rows[row], [&](const Metric& metric) {
        const bool is_named = globs_.empty() ? std::ranges::count(expected_, metric.id) > 0
                                             : is_chosen(metric.name(), globs_);
        return is_gap(metric.id) && !is_named;
      });
    }
    const SweepPageOptions options{!globs_.empty(), output_.verbosity(), with_longer_gap_,
                                   expected_, output_.screen().width};
    output_.write_page(sweep_page(sweep_, options, notes, verdicts));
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
  std::vector<MetricId> expected_;  ///< as in SweepPageOptions
  Sweep sweep_;
  std::map<std::size_t, Setup> with_longer_gap_;  ///< as `with_longer_gap` in SweepPageOptions
};

std::unique_ptr<PointWriter> writer_of_format(Output& output, const Job& job,
                                              const PointJudge& judge) {
  if (output.format() == Format::json) return std::make_unique<SweepAsJson>(output, job, judge);
  if (output.format() == Format::csv) return std::make_unique<SweepAsCsv>(output, job);
  return std::make_unique<SweepAsPage>(output, job, judge.typed_patterns());
}

/// Judges each point and hands it to the writer of the format. It warns once if the player's search
/// was cut short at any point.
class JudgedSweep : public SweepWriter {
 public:
  JudgedSweep(Output& output, const Job& job)
      : output_(output),
        judge_(judge_of(job)),
        verdicts_(job, judge_.expectations(), output.format()),
        writer_(writer_of_format(output, job, judge_)) {}

  void add(std::vector<ScenarioResult> results) override {
    is_cut_short_ = is_cut_short_ || std::ranges::any_of(results, &ScenarioResult::is_cut_short);
    for (const Point point : split_into_points(results)) {
      const PointVerdict verdict = verdicts_.empty() ? PointVerdict() : judge_.judge(point);
      if (!verdicts_.empty()) verdicts_.add(verdict, point);
      writer_->add(point, verdict);
    }
  }

  void finish(const PlayerNotes& notes) override {
    if (const auto error = judge_.unmatched()) throw Error(*error);
    if (is_cut_short_) output_.warn(cut_short_warning());
    writer_->finish(notes, verdicts_);
    if (output_.is_page()) return;
    for (const List::Item& item : verdicts_.never_checked().items) {
      print_note(item.text, std::span(&item.command, item.command.empty() ? 0 : 1));
    }
  }

 private:
  Output& output_;
  PointJudge judge_;
  SweepVerdicts verdicts_;
  std::unique_ptr<PointWriter> writer_;
  bool is_cut_short_ = false;
};

}  // namespace

OtherPlayers other_players_of(const Job& job, OtherPlayers if_unnamed) {
  if (varies_policy(job.axes)) return OtherPlayers::not_varied;
  return has_option(job.command_words, policy_option.name) ? OtherPlayers::not_asked_for
                                                           : if_unnamed;
}

PointJudge judge_of(const Job& job) {
  return {job.design, job.expectations, has_option(job.command_words, policy_option.name), job.runs,
          job.added_scenarios};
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
  return std::make_unique<JudgedSweep>(output, job);
}

}  // namespace perksim::cli
