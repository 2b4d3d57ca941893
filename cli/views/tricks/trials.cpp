#include "cli/views/tricks/trials.hpp"

#include <algorithm>
#include <memory>

#include "cli/app/studies.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/metric_meanings.hpp"
#include "cli/views/common/metric_titles.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/common/suggested_commands.hpp"
#include "sim/study/margin.hpp"

namespace perksim::cli {
namespace {

/// The value at which a gauge is full. Gauges of one unit share it, so that they can be compared.
double full_length(const OnAndOff& pair, std::span<const MetricId> metrics, const MetricId& id) {
  if (id.definition().kind == MetricKind::rate) return 1;
  double full = 0;
  for (const MetricId& other : metrics) {
    if (measure_of(other).unit != measure_of(id).unit) continue;
    full = std::max({full, pair[0].played->value(other), pair[1].played->value(other)});
  }
  return full;
}

}  // namespace

Trials::Trials(PlayedScenarios played)
    : report_(std::move(played)),
      names_(entry_names(report_.primary->design())),
      named_(with_entry_names(report_.primary->design())) {}

const MeasuredScenario* Trials::with_tricks(Tricks tricks) const {
  return find_with_tricks(report_.all, *report_.primary, tricks);
}

const MeasuredScenario* Trials::play(const Scenario& scenario) {
  const ScenarioResult& result = results_.emplace_back(std::move(
      play_scenarios({&scenario, 1}, {report_.seed, 0, report_.runs}, report_.threads).front()));
  return &measured_.emplace_back(result, "", report_.all.size() + measured_.size());
}

PanelSide Trials::play_as(const PanelSide& base, Policy player) {
  Scenario scenario = base.played->scenario();
  if (scenario.setup.policy == player) return base;
  scenario.setup.policy = player;
  const auto known = std::ranges::find_if(report_.all, [&](const MeasuredScenario* played) {
    const Setup& setup = played->scenario().setup;
    return setup.design == scenario.setup.design && setup.tricks == scenario.setup.tricks &&
           setup.policy == player;
  });
  return {known != report_.all.end() ? *known : play(scenario), base.edits};
}

PanelSide Trials::play_edited(const PanelSide& base, Design design, std::string edit) {
  Scenario scenario = base.played->scenario();
  if (scenario.setup.tricks == scenario.design().tricks) scenario.setup.tricks = design.tricks;
  scenario.setup.design = std::make_shared<const Design>(std::move(design));
  PanelSide edited{play(scenario), base.edits};
  edited.edits.push_back(std::move(edit));
  return edited;
}

std::vector<Comparison::Side> Trials::sides(const OnAndOff& pair, std::array<std::string, 2> titles,
                                            std::span<const MetricId> metrics,
                                            std::vector<ExampleHands> examples) const {
  std::vector<Comparison::Side> both{{{std::move(titles[0]), {}}},
                                     {{std::move(titles[1]), {Colour::Kind::muted}}}};
  for (std::size_t i = 0; i < both.size(); ++i) {
    const MeasuredScenario& played = *pair.at(i).played;
    for (const MetricId& id : metrics) {
      const Metric* metric = played.find(id);
      if (metric == nullptr) continue;
      const double full = full_length(pair, metrics, id);
      both[i].gauges.push_back(gauge_of(metric_title(with_entry_names(id, names_)), metric,
                                        played.source(), full, both[i].title.colour));
    }
    if (examples.empty()) continue;
    both[i].rows = std::move(examples[i].rows);
    both[i].caption = std::move(examples[i].caption);
    both[i].command = replay_command(pair.at(i), examples[i].run);
  }
  return both;
}

std::array<std::string, 2> Trials::on_and_off(const OnAndOff& pair) const {
  return {"on",
          pair[1].setup().tricks == report_.primary->design().tricks ? "off, as designed" : "off"};
}

std::string Trials::replay_command(const PanelSide& side, std::uint64_t run) const {
  std::vector<std::string> options;
  for (const std::string& edit : side.edits) options.insert(options.end(), {"--set", edit});
  options.insert(options.end(), {"--run", std::to_string(run)});
  return scenario_command("replay", report_.design_words, side.played->scenario(), report_.seed,
                          std::move(options));
}

Text Trials::figures_sentence(const OnAndOff& pair, const MetricId& id) const {
  return sentence(metric_subject(with_entry_names(id, names_)) + " is " +
                  strong(pair[0].played->show(id)) + " when on and " +
                  strong(pair[1].played->show(id)) + " when off");
}

bool is_moved(const OnAndOff& pair, const MetricId& id) {
  const Metric* on = pair[0].played->find(id);
  const Metric* off = pair[1].played->find(id);
  return on != nullptr && off != nullptr && differ(*on, *off);
}

}  // namespace perksim::cli
