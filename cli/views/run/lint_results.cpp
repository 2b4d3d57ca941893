#include "cli/views/run/lint_results.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "cli/app/findings.hpp"
#include "cli/app/output.hpp"
#include "cli/formats/diagram/graphviz.hpp"
#include "cli/views/graph/graph_view.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/lint.hpp"

namespace perksim::cli {
namespace {

/// The file's name alone, since the page is sent to people who have other folders.
std::string short_place(const Place& place) {
  if (!place.known()) return {};
  const std::string full = file_and_line(place);
  const bool is_option = full == place.file->name();
  return is_option ? full : full.substr(full.find_last_of("/\\") + 1);
}

/// The most severe first.
List findings_list(const RunResults& run) {
  constexpr std::size_t most_shown = 30;
  constexpr std::array severity_styles{Style::faint, Style::warning, Style::bad};
  std::vector<Finding> sorted(run.options().findings.begin(), run.options().findings.end());
  std::ranges::stable_sort(sorted, std::greater(), &Finding::severity);
  List list;
  for (const auto& finding : std::span(sorted).first(std::min(sorted.size(), most_shown))) {
    list.items.push_back(
        {.text = finding.message,
         .label = {fmt::format("{}: {}", severity_name(finding.severity), finding.code->name),
                   severity_styles.at(static_cast<std::size_t>(finding.severity))},
         .place = short_place(finding.place),
         .small_print = finding.hints});
  }
  if (sorted.size() > most_shown) {
    list.items.push_back(
        {"And " + count_by_severity(std::span(sorted).subspan(most_shown)) + " more.",
         run.design_command("lint", run.primary()) + " --notes"});
  }
  if (sorted.empty()) list.items.push_back({Text("No findings.", Style::good)});
  return list;
}

}  // namespace

void add_lint(Page& page, const RunResults& run) {
  const std::string counts = count_by_severity(run.options().findings);
  const std::string& faults = run.options().lint_faults;
  page.section(
      {"Lint", "Lint findings", counts.empty() ? "" : counts + ".", Section::Placement::late});
  page.heading("Lint: " + (faults.empty() ? Text("no warnings") : Text(faults, Style::warning)));
  page.add_detail([&] { return findings_list(run); });
  if (!faults.empty()) page.add_stand_in(CommandLine{run.design_command("lint", run.primary())});
}

void add_graph(Page& page, const RunResults& run) {
  // A larger graph takes long to lay out, and cannot be read without --focus.
  constexpr std::size_t most_nodes = 120;
  constexpr std::size_t most_edges = 240;
  constexpr std::chrono::seconds timeout(10);
  const MeasuredScenario& primary = run.primary();
  // With several variants, the findings number the entries of different designs.
  const bool is_one_design = run.report().design == primary.scenario().setup.design;
  Diagram diagram = design_diagram(
      primary.design(),
      {is_one_design ? run.options().findings : std::span<const Finding>(), &primary});
  if (diagram.edges.empty()) return;

  const auto start_section = [&](Text introduction) {
    page.section({"Graph", "What needs what", std::move(introduction)});
  };
  if (diagram.nodes.size() > most_nodes || diagram.edges.size() > most_edges) {
    start_section({});
    page.paragraph(
        fmt::format("With {} the graph is too large for this page. Draw the path to one entry:",
                    count_of(diagram.nodes.size(), "box", "boxes")));
    std::vector<std::string> options{"--output", "graph.svg"};
    add_option(options, "--focus", primary.design().entries.back().id);
    page.add(CommandLine{run.design_command("graph", primary, options)});
    return;
  }
  const std::string caption = join(std::exchange(diagram.caption, {}), " ");
  diagram.title.clear();
  try {
    SvgImage image{to_svg(diagram, timeout)};
    start_section(caption);
    page.add(std::move(image));
  } catch (const Error& error) {
    // Only the sender can do anything about it, so the page's readers are not told.
    print_note(fmt::format("the page has no graph: {}", error.what()), split(error.hint(), '\n'));
  }
}

}  // namespace perksim::cli
