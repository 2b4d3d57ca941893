#include "cli/views/check/check_view.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/droughts.hpp"
#include "cli/views/common/json_fields.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/common/suggested_commands.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

using Judgements = std::span<const Judgement>;

std::size_t count_verdicts(Judgements judgements, Verdict verdict) {
  return std::ranges::count(judgements, verdict, &Judgement::verdict);
}

Verdict worst_verdict(Judgements judgements) {
  if (count_verdicts(judgements, Verdict::fail) > 0) return Verdict::fail;
  return count_verdicts(judgements, Verdict::unsure) > 0 ? Verdict::unsure : Verdict::pass;
}

Text verdict_text(Verdict verdict) {
  constexpr std::array styles{Style::good, Style::bad, Style::warning};
  return {verdict_name(verdict), styles.at(static_cast<std::size_t>(verdict))};
}

/// Why an expectation about droughts fails in a scenario that has none to measure.
std::string no_rare_reason(const CheckPlan& plan, const Judgement& judgement) {
  const Design& design = plan.scenarios[judgement.scenario].design();
  if (design.rare_tier == none)
    return "the design has only one rarity, so no choice can show a rare";
  return fmt::format("no choice in {} could have shown any {}", count_of(judgement.runs, "run"),
                     rare_card(design));
}

/// "rare_streak.max is 0, but rare_gap.max is 20 (36% of runs wait that long)".
std::string gap_comparison(const Judgement& judgement) {
  const Metric& gap = *judgement.longer_gap;
  const auto both = show_alike(std::array{&judgement.metric, &gap});
  std::string text =
      fmt::format("{} is {}, but {} is {}", judgement.metric.name(), both[0], gap.name(), both[1]);
  if (!gap.distribution) return text;
  const auto runs = static_cast<double>(gap.distribution->runs_beyond(gap.value - 1));
  const double share = runs / static_cast<double>(judgement.runs);
  return fmt::format("{} ({} of runs wait that long)", text,
                     show_percent(share, share < 0.1 ? 1 : 0));
}

/// One warning for all the figures of `rare_streak` that were judged and fall short of their gap.
void warn_of_longer_gaps(Output& output, const CheckPlan& plan, Judgements judgements) {
  const auto labels = scenario_labels(plan.scenarios);
  const Judgement* first = nullptr;
  std::vector<std::string> comparisons;
  for (const Judgement& judgement : judgements) {
    if (!judgement.longer_gap) continue;
    if (first == nullptr) first = &judgement;
    add_if_new(comparisons, labels.size() > 1 ? fmt::format("{} in {}", gap_comparison(judgement),
                                                            in_quotes(labels[judgement.scenario]))
                                              : gap_comparison(judgement));
  }
  if (first == nullptr) return;
  const std::string label = output.is_page() ? "Warning: " : "";
  const Text warning = Text(label + first_few(comparisons, "; ") + ". ", Style::warning) +
                       why_gap_differs(plan.scenarios[first->scenario].setup);
  output.warn(warning + " To limit that wait, write " + code(first->longer_gap->name()) +
              " in the expectation.");
}

class CheckPage {
 public:
  CheckPage(const CheckPlan& plan, Judgements judgements, std::span<const std::string> design_words)
      : plan_(plan), design_words_(design_words), labels_(scenario_labels(plan.scenarios)) {
    for (std::size_t first = 0, end = 0; first < judgements.size(); first = end) {
      while (end < judgements.size() && judgements[end].check == judgements[first].check) ++end;
      checks_.push_back(judgements.subspan(first, end - first));
    }
  }

  Page page() const {
    Page page;
    page.heading(title());
    Table table{{{"verdict"}, {"expectation"}, {"found"}}};
    for (const auto group : checks_) {
      table.rows.push_back(
          {verdict_text(worst_verdict(group)), expectation_of(group.front()).text, summary(group)});
    }
    page.add(table);
    add_details(page, Verdict::fail, "Failed");
    if (add_details(page, Verdict::unsure, "Too close to call")) {
      page.paragraph("These runs cannot tell on which side the true value lies. Raise " +
                     code("--max-runs") + ", or move the threshold.");
    }
    return page;
  }

 private:
  const Expectation& expectation_of(const Judgement& judgement) const {
    return plan_.checks[judgement.check].expectation;
  }

  std::string title() const {
    std::vector<std::string> counts;
    for (const Verdict verdict : {Verdict::fail, Verdict::unsure, Verdict::pass}) {
      const auto count = std::ranges::count(checks_, verdict, worst_verdict);
      if (count > 0) counts.push_back(fmt::format("{} {}", count, verdict_name(verdict)));
    }
    return fmt::format("{}: {}", plan_.scenarios.front().design().name, join(counts, ", "));
  }

  /// "upgrade.ember.seen_rate (plain)", without what the expectation already says if `briefly`.
  std::string subject(const Judgement& judgement, bool briefly) const {
    std::vector<std::string> parts;
    const std::string& name = judgement.metric.name();
    if (!briefly || name != expectation_of(judgement).pattern) parts.push_back(name);
    if (labels_.size() > 1) parts.push_back("(" + labels_[judgement.scenario] + ")");
    return join(parts, " ");
  }

  double excess(const Judgement& judgement) const {
    return excess_of(judgement, expectation_of(judgement));
  }

  std::string summary(Judgements group) const {
    const Judgement& worst = *std::ranges::max_element(
        group, {}, [&](const Judgement& judgement) { return excess(judgement); });
    const std::string found = worst.lacks_rares       ? "no rare to show"
                              : worst.is_unmeasured() ? "never came:"
                                                      : show_metric(worst.metric);
    std::string figure = std::string(trim(found + " " + subject(worst, true)));
    if (group.size() == 1) return figure;
    const Verdict verdict = worst_verdict(group);
    return fmt::format("{} of {} {}; worst {}", with_commas(count_verdicts(group, verdict)),
                       with_commas(group.size()), verdict_name(verdict), figure);
  }

  List::Item detail(const Judgement& judgement) const {
    Metric bounded = judgement.metric;
    bounded.low = judgement.low;
    bounded.high = judgement.high;
    const PlannedCheck& planned = plan_.checks[judgement.check];
    std::string text = fmt::format(
        "{} is {}{} in {}, against ", subject(judgement, false), show_metric(judgement.metric),
        judgement.low < judgement.high ? " (" + show_interval(bounded) + ")" : "",
        count_of(judgement.runs, "run"));
    if (judgement.lacks_rares)
      text = subject(judgement, false) + " has nothing to measure, so it fails ";
    if (judgement.is_unmeasured()) {
      text = fmt::format("{} has nothing to measure, as {} never came in {}, against ",
                         subject(judgement, false), in_quotes(judgement.metric.id.subject()),
                         count_of(judgement.runs, "run"));
    }
    List::Item item{
        text + code(planned.expectation.text) +
        (planned.place.known() ? faint(" (" + file_and_line(planned.place) + ")") : "") +
        (judgement.lacks_rares ? ": " + no_rare_reason(plan_, judgement) + "." : ".")};
    if (judgement.metric.means_never(judgement.metric.value) &&
        is_lower_bound(planned.expectation)) {
      const auto early = static_cast<Level>(
          std::clamp<double>(std::ceil(planned.expectation.number) - 1, 1,
                             plan_.scenarios[judgement.scenario].design().levels));
      item.text +=
          " Too few runs finish the build. To say only that it must not come early, put an upper "
          "bound on " +
          code(MetricId(metrics::level_build_done_rate, early, judgement.metric.id.subject())
                   .name()) +
          ".";
    }
    if (judgement.run) {
      item.text += fmt::format(" Run {} shows it:", *judgement.run);
      item.command = scenario_command("replay", design_words_, plan_.scenarios[judgement.scenario],
                                      plan_.seed, {"--run", std::to_string(*judgement.run)});
    }
    return item;
  }

  /// Lists the judgements with this verdict, the worst first. Returns whether there were any.
  bool add_details(Page& page, Verdict verdict, std::string_view heading) const {
    constexpr std::size_t most_for_a_gate = 10;
    List list;
    for (const auto group : checks_) {
      std::vector<const Judgement*> found;
      for (const auto& judgement : group) {
        if (judgement.verdict == verdict) found.push_back(&judgement);
      }
      std::ranges::stable_sort(found, {}, [&](const Judgement* one) { return -excess(*one); });
      for (const Judgement* one : std::span(found).first(std::min(found.size(), most_for_a_gate))) {
        list.items.push_back(detail(*one));
      }
      if (found.size() <= most_for_a_gate) continue;
      list.items.push_back(
          {fmt::format("and {} more; ", with_commas(found.size() - most_for_a_gate)) +
           code("--format csv") + " lists them all."});
    }
    if (list.items.empty()) return false;
    page.heading(heading);
    page.add(list);
    return true;
  }

  const CheckPlan& plan_;
  std::span<const std::string> design_words_;
  std::vector<std::string> labels_;
  std::vector<Judgements> checks_;
};

JsonValue judgement_json(const CheckPlan& plan, const Judgement& judgement) {
  const Scenario& scenario = plan.scenarios[judgement.scenario];
  const auto& gap = judgement.longer_gap;
  const Metric& metric = judgement.metric;
  const JsonValue reason = judgement.lacks_rares ? JsonValue(no_rare_reason(plan, judgement))
                           : metric.means_never(metric.value)
                               ? JsonValue("too few runs finish the build")
                           : judgement.is_unmeasured() ? JsonValue("it never came")
                                                       : JsonValue();
  const auto unless_never = [&](double level) {
    return metric.means_never(level) ? JsonValue() : JsonValue(level);
  };
  return JsonValue::object({{"that", plan.checks[judgement.check].expectation.text},
                            {"metric", judgement.metric.name()},
                            {"verdict", verdict_name(judgement.verdict)},
                            {"value", unless_never(metric.value)},
                            {"low", unless_never(judgement.low)},
                            {"high", unless_never(judgement.high)},
                            {"runs", judgement.runs},
                            {"run", value_or_null(judgement.run)},
                            {"scenario", scenario.id},
                            {"policy", scenario.policy()},
                            {"variant", value_or_null(scenario.variant)},
                            {"rare_gap", gap ? JsonValue(gap->value) : JsonValue()},
                            {"reason", reason}});
}

JsonValue unjudged_levels_json(std::span<const UnjudgedLevels> unjudged) {
  JsonValue list = JsonValue::list();
  for (const UnjudgedLevels& each : unjudged)
    list.push(
        JsonValue::object({{"metric", each.pattern}, {"levels", JsonValue::list(each.levels)}}));
  return list;
}

/// An expectation needs its metric in only one of its scenarios, as a variant may add a build.
void warn_of_unchecked_scenarios(Output& output, const CheckPlan& plan, Judgements judgements) {
  const std::vector<std::string> labels = scenario_labels(plan.scenarios);
  std::set<std::pair<std::size_t, std::size_t>> judged;
  for (const Judgement& judgement : judgements) judged.emplace(judgement.check, judgement.scenario);
  for (std::size_t check = 0; check < plan.checks.size(); ++check) {
    std::vector<std::string> unchecked;
    for (const std::size_t scenario : plan.checks[check].scenarios) {
      if (!judged.contains({check, scenario})) unchecked.push_back(labels[scenario]);
    }
    if (unchecked.empty()) continue;
    output.warn(Text(fmt::format("{} was not checked in {}, where there is no such metric.",
                                 plan.checks[check].expectation.pattern, quoted_list(unchecked)),
                     Style::warning));
  }
}

}  // namespace

Text unjudged_levels_text(const UnjudgedLevels& unjudged) {
  std::vector<std::string> levels;
  levels.reserve(unjudged.levels.size());
  for (const Level level : unjudged.levels) levels.push_back(std::to_string(level));
  const MetricId& id = unjudged.example;
  const Text text(
      fmt::format("{} was not checked at {} of the {} levels ({}): ", unjudged.pattern,
                  with_commas(levels.size()), with_commas(unjudged.last), first_few(levels, ", ")),
      Style::warning);
  if (id.definition().kind != MetricKind::observed) {
    return text + "no run had anything to count there. " +
           code(MetricId(metrics::level_empty_rate, unjudged.levels.front()).name()) +
           " says how often such a level offers nothing.";
  }
  const MetricId of_run(id.is(metrics::level_value_p5) ? metrics::value_p5 : metrics::value_p95);
  return text + "percentiles of value are measured only at the others. To judge level N, check " +
         code(of_run.name()) + " with " + code("--set levels=N") + ".";
}

void write_check(Output& output, const CheckPlan& plan, std::span<const Judgement> judgements,
                 std::span<const std::string> design_words) {
  const bool is_cut_short =
      std::ranges::any_of(judgements, [](const Judgement& one) { return one.metric.is_cut_short; });
  if (is_cut_short) output.warn(cut_short_warning());
  warn_of_longer_gaps(output, plan, judgements);
  warn_of_unchecked_scenarios(output, plan, judgements);
  const std::vector<UnjudgedLevels> unjudged = unjudged_levels(plan, judgements);
  for (const UnjudgedLevels& each : unjudged) output.warn(unjudged_levels_text(each));
  if (output.format() != Format::json && output.format() != Format::csv) {
    output.write_page(CheckPage(plan, judgements, design_words).page());
    return;
  }
  JsonValue::List results;
  for (const auto& judgement : judgements) results.push_back(judgement_json(plan, judgement));
  if (output.format() == Format::json) {
    JsonValue json = JsonValue::object(
        {{"format", 1}, {"kind", "check"}, {"verdict", verdict_name(worst_verdict(judgements))}});
    if (is_cut_short) json.add("cut_short", true);
    if (!unjudged.empty()) json.add("unchecked_levels", unjudged_levels_json(unjudged));
    json.add("results", std::move(results));
    output.write_json(json, 2);
    return;
  }
  CsvRows records(1);
  for (const auto& member : *results.front().as<JsonValue::Object>())
    records[0].emplace_back(member.first);
  for (const auto& result : results) {
    auto& record = records.emplace_back();
    for (const auto& member : *result.as<JsonValue::Object>()) record.push_back(member.second);
  }
  output.write_csv(records);
}

}  // namespace perksim::cli
