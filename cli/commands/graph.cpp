#include <fmt/format.h>

#include "cli/app/findings.hpp"
#include "cli/app/load.hpp"
#include "cli/app/studies.hpp"
#include "cli/commands/commands.hpp"
#include "cli/formats/diagram/dot.hpp"
#include "cli/formats/diagram/graphviz.hpp"
#include "cli/formats/diagram/mermaid.hpp"
#include "cli/views/graph/graph_view.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/lint.hpp"

namespace perksim::cli {
namespace {

constexpr Option focus_option{
    "--focus", "ID", "draw only what leads to this entry or build, with its cheapest path"};

std::optional<std::string> variant_to_draw(const Invocation& invocation, const Draft& draft) {
  if (invocation.options.variants.empty()) return {};
  const auto variants = variants_named(invocation.options.variants, resolve(draft).design);
  if (variants.size() > 1)
    throw Error("graph draws one variant at a time", "name one with --variant");
  return variants.front();
}

ScenarioResult play_for_graph(const Invocation& invocation,
                              const ResolvedVariant& resolved_variant) {
  const SharedOptions& options = invocation.options;
  const Scenario scenario = only_scenario(
      invocation, load_scenarios(invocation, {resolved_variant.design, {resolved_variant}}));
  return play_scenarios({&scenario, 1}, {options.seed, 0, options.runs}, options.threads).front();
}

void require_runs_where_needed(const Invocation& invocation) {
  for (const auto& option : {seed_option, scenario_option, policy_option}) {
    if (!invocation.arguments.has(option) || invocation.arguments.has(runs_option)) continue;
    throw Error(fmt::format("{} changes nothing in a graph without --runs", option.name),
                "add --runs 10000 to see how often each entry is taken");
  }
}

void write_diagram(Output& output, const Diagram& diagram) {
  if (output.format() == Format::svg) {
    output.write_text(to_svg(diagram, std::chrono::seconds(60)));
    return;
  }
  const bool is_mermaid = output.format() == Format::mermaid;
  const std::string text = is_mermaid ? to_mermaid(diagram) : to_dot(diagram);
  output.write_text(text);
  if (is_mermaid &&
      (diagram.edges.size() > most_mermaid_edges || text.size() > most_mermaid_bytes)) {
    print_note(
        "Mermaid may refuse a graph this large unless its maxEdges and maxTextSize are raised; "
        "try " +
        code("--focus ID") + " or " + code("--format svg"));
  }
}

ExitCode run_graph(Invocation& invocation) {
  require_runs_where_needed(invocation);
  const Draft draft = load_draft(invocation);
  const auto variant = variant_to_draw(invocation, draft);
  Resolution linted = lint(draft, {variant, invocation.options.overrides});
  const ResolvedVariant resolved_variant{std::make_shared<Design>(std::move(linted.design)),
                                         variant};
  if (resolved_variant.design->entries.empty()) print_errors_or_stop(linted.findings);

  const bool is_broken = stops_simulation(linted.findings);
  const bool wants_runs = invocation.arguments.has(runs_option);
  std::optional<ScenarioResult> result;
  std::optional<MeasuredScenario> played;
  if (wants_runs && !is_broken)
    played.emplace(result.emplace(play_for_graph(invocation, resolved_variant)));
  write_diagram(invocation.output, design_diagram(*resolved_variant.design,
                                                  {linted.findings, played ? &*played : nullptr,
                                                   invocation.arguments.value(focus_option),
                                                   invocation.arguments.has(all_option)}));

  const std::vector<Finding> errors = print_errors(linted.findings);
  if (errors.empty()) return ExitCode::success;
  print_note(fmt::format("the graph was drawn despite {}{}", count_by_severity(errors),
                         wants_runs && is_broken ? ", but no run was played" : ""));
  return is_broken ? ExitCode::problems_found : ExitCode::success;
}

}  // namespace

Command graph_command() {
  return {
      .name = "graph",
      .summary = "draw what requires and excludes what, with faults in red",
      .description =
          "Draws every skill, and every upgrade that is tied to another entry, with ranks, costs, "
          "any-ofs and exclusions. A design with lint errors is drawn too: the faults are red, and "
          "what they block is grey.\n"
          "svg opens in any browser and needs Graphviz. mermaid is drawn by GitHub and many wikis, "
          "and dot is Graphviz's own language.",
      .options =
          std::vector{
              focus_option,
              all_option.with_help("also draw the upgrades that are tied to no other entry"),
              runs_option.with_help("play this many runs, and show how often each entry is taken"),
              seed_option, threads_option, one_scenario_option, one_policy_option,
              one_variant_option} +
          design_options(),
      .formats = {Format::dot, Format::mermaid, Format::svg},
      .examples = {{"perksim graph game.json --output tree.svg", "a picture to open in a browser"},
                   {"perksim graph game.json --runs 10000 --output tree.svg", "what players take"},
                   {"perksim graph game.json --focus execute --output execute.svg",
                    "the cheapest path to one skill"},
                   {"perksim graph game.json --format mermaid", "for a wiki or a pull request"}},
      .run = run_graph,
  };
}

}  // namespace perksim::cli
