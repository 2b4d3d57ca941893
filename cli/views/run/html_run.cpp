#include "cli/views/run/html_run.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "cli/app/findings.hpp"
#include "cli/formats/diagram/graphviz.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/rarities.hpp"
#include "cli/views/common/rules_in_force.hpp"
#include "cli/views/graph/graph_view.hpp"
#include "cli/views/run/html_run_sections.hpp"
#include "cli/views/run/run_sections.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/lint.hpp"

namespace perksim::cli {
namespace {

std::string run_subtitle(const RunResults& run) {
  const Report& report = run.report();
  std::string text =
      count_of(report.runs, "run") + " of " + count_of(run.primary().design().levels, "level");
  if (run.all().size() > 1) text += " in each of " + count_of(run.all().size(), "scenario");
  text += fmt::format(" · seed {}", report.seed);
  if (run.baselines().size() > 1)
    return text + " · the summary is for " + in_quotes(run.baseline_label(run.primary()));
  const Scenario& primary = run.primary().scenario();
  return text + " · " + primary.policy() + " player" +
         (primary.variant ? " · " + *primary.variant : "");
}

Section advice_section(const RunResults& run) {
  Notices notices;
  for (auto& item : worth_a_look(run).items) {
    notices.items.push_back({.text = std::move(item.text), .command = std::move(item.command)});
  }
  return {"Worth a look", "Worth a look", {}, {notices}};
}

Section graph_section(const RunResults& run, std::span<const Finding> findings) {
  // Past these, a drawing is no longer laid out at once, nor read without a focus.
  constexpr std::size_t most_nodes = 120;
  constexpr std::size_t most_edges = 240;
  constexpr std::chrono::seconds timeout(10);
  // With several variants, the findings number the entries of different designs.
  const bool is_one_design = run.report().design == run.primary().scenario().setup.design;
  Diagram diagram = design_diagram(run.primary().design(),
                                   {is_one_design ? findings : findings.first(0), &run.primary()});
  if (diagram.edges.empty()) return {};

  Section section{"Graph", "What needs what", join(std::exchange(diagram.caption, {}), " ")};
  diagram.title.clear();
  const auto instead = [&](const std::string& reason, const std::string& options) {
    section.introduction = {};
    section.parts.emplace_back(Page{
        {Paragraph{reason}, CommandLine{run.design_command("graph", run.primary()) + options}}});
  };
  if (diagram.nodes.size() > most_nodes || diagram.edges.size() > most_edges) {
    instead(fmt::format("With {} the graph is too large for this page. Draw the way to one entry:",
                        count_of(diagram.nodes.size(), "box", "boxes")),
            " --focus ID --output graph.svg");
    return section;
  }
  try {
    section.parts.emplace_back(SvgImage{to_svg(diagram, timeout)});
  } catch (const Error& error) {
    instead(fmt::format("The graph is left out: {}. This tells what to do:", error.what()),
            " --output graph.svg");
  }
  return section;
}

/// The file's name alone, since the page is sent to people who have other folders.
std::string short_place(const Place& place) {
  if (!place.known()) return {};
  const std::string full = file_and_line(place);
  const bool is_option = full == place.file->name();
  return is_option ? full : full.substr(full.find_last_of("/\\") + 1);
}

Section lint_section(const RunResults& run, std::span<const Finding> findings) {
  constexpr std::size_t most_shown = 30;
  constexpr std::array severity_styles{Style::faint, Style::warning, Style::bad};
  std::vector<Finding> sorted(findings.begin(), findings.end());
  std::ranges::stable_sort(sorted, std::greater(), &Finding::severity);
  Notices notices;
  for (const auto& finding : std::span(sorted).first(std::min(sorted.size(), most_shown))) {
    notices.items.push_back(
        {{fmt::format("{}: {}", severity_name(finding.severity), finding.code->name),
          severity_styles.at(static_cast<std::size_t>(finding.severity))},
         short_place(finding.place),
         finding.message,
         finding.hints});
  }
  if (sorted.size() > most_shown) {
    notices.items.push_back(
        {.text = "And " + count_by_severity(std::span(sorted).subspan(most_shown)) + " more.",
         .command = run.design_command("lint", run.primary()) + " --notes"});
  }
  if (sorted.empty()) notices.items.push_back({.text = Text("No findings.", Style::good)});
  return {
      "Lint", "Lint findings", sorted.empty() ? "" : count_by_severity(findings) + ".", {notices}};
}

}  // namespace

std::string position_of(const RunResults& run, const MeasuredScenario& played) {
  const auto& results = run.report().results;
  const auto is_it = [&](const ScenarioResult& result) {
    return &result.measured == &played.measured();
  };
  return std::to_string(std::ranges::find_if(results, is_it) - results.begin());
}

Figure figure_in(const RunResults& run, const MeasuredScenario& played, std::string_view metric) {
  return figure_of(played.find(metric), position_of(run, played));
}

const MeasuredScenario* with_tricks(const RunResults& run, Tricks tricks) {
  const Setup& primary = run.primary().scenario().setup;
  if (primary.tricks == tricks) return &run.primary();
  const auto twin = std::ranges::find_if(run.all(), [&](const MeasuredScenario* played) {
    const Setup& setup = played->scenario().setup;
    return setup.design == primary.design && setup.policy == primary.policy &&
           setup.tricks == tricks;
  });
  return twin == run.all().end() ? nullptr : *twin;
}

const MeasuredScenario* without_tricks(const RunResults& run) {
  const MeasuredScenario* plain = with_tricks(run, Tricks::all_off());
  return plain == &run.primary() ? nullptr : plain;
}

Badge rarity_badge(const Design& design, RarityIndex rarity) {
  return {rarity_text(design, rarity).unstyled(),
          rarity == none ? Colour{Colour::Kind::muted} : Colour{Colour::Kind::tier, rarity}};
}

const std::string& entry_name(const Entry& entry) {
  return entry.name.empty() ? entry.id : entry.name;
}

Document run_document(const Report& report, const RunViewOptions& view,
                      std::span<const Finding> findings) {
  check_metric_globs(report.results, view.metrics);
  const RunResults run(report, view);
  Document document{"perksim report", report.design->name, run_subtitle(run),
                    run_answer(run, findings), run_tiles(run)};
  if (view.metrics.empty()) {
    document.sections = {tricks_section(run),    advice_section(run),
                         levels_section(run),    rarities_section(run),
                         upgrades_section(run),  builds_section(run),
                         skills_section(run),    graph_section(run, findings),
                         scenarios_section(run), lint_section(run, findings)};
  } else {
    document.sections = {chosen_metrics_section(run)};
  }
  document.sections.push_back(
      {"Rules", "Rules in force", {}, {Page{{rules_in_force(*report.design, run.scenarios())}}}});
  document.footer = document_footer();
  return document;
}

}  // namespace perksim::cli
