#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "cli/formats/pictures.hpp"
#include "cli/views/common/measured_scenario.hpp"
#include "cli/views/labels/entry_names.hpp"
#include "cli/views/tricks/sample_hands.hpp"

// The two sides of a panel, and the scenarios that have to be played for them. Those that a report
// lacks are played for the page alone, so that its JSON and CSV have the same scenarios as ever.

namespace perksim::cli {

/// What the panels need of a report.
struct PlayedScenarios {
  const MeasuredScenario* primary = nullptr;
  ScenarioList all;
  std::uint64_t seed = 1;
  std::uint64_t runs = 0;
  unsigned threads = 1;
  std::vector<std::string> design_words;  ///< how a suggested command names the design
};

/// A scenario on one side of a panel.
struct PanelSide {
  const MeasuredScenario* played = nullptr;
  std::vector<std::string> edits;  ///< for --set, to turn the user's design into its own

  const Setup& setup() const { return played->scenario().setup; }
};

/// The side with a trick or with pity, then the side without.
using OnAndOff = std::array<PanelSide, 2>;

/// The hands that one side shows, and what they show.
struct ExampleHands {
  std::uint64_t run = 1;
  std::vector<CardRow> rows;
  Text caption;
};

class Trials {
 public:
  explicit Trials(PlayedScenarios played);

  const PlayedScenarios& report() const { return report_; }
  /// The design with names in place of ids, for the words on cards.
  const Design& named() const { return named_; }

  /// The report's scenario with these tricks and the primary's variant and player; null if none.
  const MeasuredScenario* with_tricks(Tricks tricks) const;
  /// Plays the side with another player.
  PanelSide play_as(const PanelSide& base, Policy player);
  /// Plays it with another design, which `--set edit` would make of its own.
  PanelSide play_edited(const PanelSide& base, Design design, std::string edit);

  /// The sides of a panel, with a gauge for each metric. `examples` has two items or none.
  std::vector<Comparison::Side> sides(const OnAndOff& pair, std::array<std::string, 2> titles,
                                      std::span<const MetricId> metrics,
                                      std::vector<ExampleHands> examples) const;
  /// "on" and "off", with a mark on the side that is the user's design if that has the trick off.
  std::array<std::string, 2> on_and_off(const OnAndOff& pair) const;
  std::string replay_command(const PanelSide& side, std::uint64_t run) const;
  /// "The share of offers with a rare is 24% when on and 39% when off."
  Text figures_sentence(const OnAndOff& pair, const MetricId& id) const;

 private:
  const MeasuredScenario* play(const Scenario& scenario);

  PlayedScenarios report_;
  EntryNames names_;
  Design named_;
  std::deque<ScenarioResult> results_;
  std::deque<MeasuredScenario> measured_;  ///< these refer to `results_`
};

/// Whether the metric differs between the sides by more than luck explains.
bool is_moved(const OnAndOff& pair, const MetricId& id);

}  // namespace perksim::cli
