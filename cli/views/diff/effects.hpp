#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "cli/formats/text.hpp"
#include "cli/formats/verbosity.hpp"
#include "cli/views/diff/diff_view_options.hpp"
#include "cli/views/diff/ranked_changes.hpp"

namespace perksim::cli {

/// Says what the edits did, in a few sentences: to builds, to the worst runs, to the headline
/// figures and to single entries. Each is told once, for the player to whom it matters most.
class EffectFinder {
 public:
  /// It refers to the options, but not to the scenarios.
  EffectFinder(const DiffViewOptions& options, Verbosity verbosity)
      : options_(options), shows_ids_(verbosity == Verbosity::brief) {}

  void add_scenario(const RankedChanges& ranked);
  std::vector<Text> sentences() const;

 private:
  /// In the order in which they are told. A detail is told only if there is nothing else.
  enum class Topic : std::uint8_t {
    own_build,
    worst_runs,
    whole_run,
    entry,
    build,
    side_effect,
    detail
  };
  /// Only one effect with a key is told.
  using TopicAndKey = std::pair<Topic, std::string>;
  struct Effect {
    double size = 0;         ///< the larger come first within a topic
    std::size_t number = 0;  ///< and of equal ones the earlier
    Text text;
  };

  template <class MakeText>
  void offer(Topic topic, std::string_view key, double size, MakeText make_text);
  void add_build(const ScenarioDiff& scenario, const MetricChange& done);
  void add_row(const ScenarioDiff& scenario, const FoldedRow& row);
  Text row_text(const FoldedRow& row, bool is_detail) const;

  const DiffViewOptions& options_;
  bool shows_ids_;  ///< with the name after each, and not the name alone
  std::map<TopicAndKey, Effect> largest_;
  std::size_t offered_ = 0;

  // These are about the scenario at hand.
  bool is_first_ = true;  ///< it is the first, or that with an added player
  bool gap_differs_ = false;
  std::string scope_;  ///< names it, if that is needed
};

}  // namespace perksim::cli
