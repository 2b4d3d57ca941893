#include "sim/study/check.hpp"

#include <algorithm>

#include "cli/app/load.hpp"
#include "cli/app/progress.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/check/check_view.hpp"
#include "sim/base/text.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/study/suggested_expectations.hpp"

namespace perksim::cli {
namespace {

constexpr std::uint64_t default_max_runs = 1'000'000;
constexpr Option max_runs_option{"--max-runs", "N",
                                 "the most runs to play while a verdict is unsure (1e6)"};
constexpr Option allow_empty_option{"--allow-empty", "",
                                    "exit 0 if there is no expectation to check"};

std::vector<std::string> own_or(const std::string& own, const std::vector<std::string>& shared) {
  return own.empty() ? shared : std::vector{own};
}

/// The design, and those of its variants that anything asks for, each linted once.
class VariantCache {
 public:
  VariantCache(const Invocation& invocation, const Draft& draft)
      : call_(invocation), draft_(draft), loaded_(load_design(invocation, draft)) {}

  const LoadedDesign& loaded() const { return loaded_; }

  std::vector<Scenario> scenarios_for(const WrittenExpectation& expectation) {
    const SharedOptions& options = call_.options;
    std::vector<Scenario> scenarios;
    for (const auto& variant :
         variants_named(own_or(expectation.variant, options.variants), *loaded_.design)) {
      const auto more = expand_scenarios(
          resolved_variant(variant),
          expectation.scenario.empty() ? options.scenarios : split(expectation.scenario, ','),
          own_or(expectation.policy, options.policies));
      scenarios.insert(scenarios.end(), more.begin(), more.end());
    }
    return scenarios;
  }

 private:
  ResolvedVariant resolved_variant(const std::optional<std::string>& variant) {
    auto& resolved_variants = loaded_.resolved_variants;
    auto known = std::ranges::find(resolved_variants, variant, &ResolvedVariant::variant);
    if (known == resolved_variants.end()) {
      Invocation for_variant = call_;
      for_variant.options.variants = {variant.value_or("none")};
      known = resolved_variants.insert(known,
                                       load_design(for_variant, draft_).resolved_variants.front());
    }
    require_odds(call_, *known->design);
    return *known;
  }

  const Invocation& call_;
  const Draft& draft_;
  LoadedDesign loaded_;
};

Error nothing_to_check(const Invocation& invocation, const Scenario& scenario) {
  constexpr std::uint64_t most_runs = 10'000;
  const SharedOptions& options = invocation.options;
  const RunRange runs{options.seed, 0, std::min(options.runs, most_runs)};
  const Sums sums = simulate({&scenario.setup, 1}, runs, {options.threads}).front();
  const auto suggestions =
      suggest_expectations(scenario.design(), measure(scenario.design(), sums));
  std::string hint = "give one with --expect, or put some into the design. It meets these today:\n";
  hint += "\"expect\": [";
  for (const auto& that : suggestions) {
    hint += "\n" + to_json(that) + (&that == &suggestions.back() ? "" : ",");
  }
  return Error("there is no expectation to check", hint + "\n]");
}

/// For --allow-empty. A list under a misspelt key is a mistake, and must not pass for no list.
void write_empty_check(Invocation& invocation, VariantCache& variants) {
  variants.scenarios_for({});  // for its errors
  for (const Finding& finding : variants.loaded().findings) {
    if (finding.code != &codes::unknown_field || !finding.id.empty()) continue;
    if (fold(finding.message + join(finding.hints, "")).find("expect") == std::string::npos)
      continue;
    throw located(Error(finding.message, "expectations go under the key \"expect\""),
                  finding.place);
  }
  const Text text = "Nothing was checked: the design has no expectations. Without " +
                    code(allow_empty_option.name) + ", check suggests some.";
  Output& output = invocation.output;
  if (output.format() == Format::json) {
    output.write_json(JsonValue::object({{"format", 1},
                                         {"kind", "check"},
                                         {"verdict", "empty"},
                                         {"results", JsonValue::list()}}),
                      2);
  } else if (output.format() == Format::csv) {
    print_note(text);
    output.write_csv({});
  } else {
    output.write_page({{Paragraph{text}}});
  }
}

CheckPlan plan_check(const Invocation& invocation, VariantCache& variants) {
  std::vector<WrittenExpectation> expectations = variants.loaded().design->expect;
  for (auto& typed : typed_expectations(invocation.arguments))
    expectations.push_back(std::move(typed));
  if (expectations.empty()) throw nothing_to_check(invocation, variants.scenarios_for({}).front());

  CheckPlan plan{.seed = invocation.options.seed, .runs = invocation.options.runs};
  plan.max_runs = invocation.arguments.whole(max_runs_option, 1, limits::runs)
                      .value_or(std::max(plan.runs, default_max_runs));
  for (const auto& written : expectations) {
    try {
      Expectation expectation = parse_expectation(written.that);
      plan.add(std::move(expectation), written.place, variants.scenarios_for(written));
    } catch (const Error& error) {
      throw located(error, written.place);
    }
  }
  return plan;
}

std::vector<Judgement> check_with_progress(const CheckPlan& plan, unsigned threads) {
  ProgressBar progress(plan.max_runs * plan.scenarios.size());
  return check(plan, progress.workers(threads));
}

ExitCode run_check(Invocation& invocation) {
  const Draft draft = load_draft(invocation);
  VariantCache variants(invocation, draft);
  if (invocation.arguments.has(allow_empty_option) && !invocation.arguments.has(expect_option) &&
      variants.loaded().design->expect.empty()) {
    write_empty_check(invocation, variants);
    return ExitCode::success;
  }
  const CheckPlan plan = plan_check(invocation, variants);
  const auto judgements = check_with_progress(plan, invocation.options.threads);
  write_check(invocation.output, plan, judgements, design_words(invocation.arguments));
  const bool is_strict = invocation.arguments.has(strict_verdict_option);
  const bool has_failed = std::ranges::any_of(judgements, [&](const Judgement& judgement) {
    return judgement.verdict == Verdict::fail ||
           (is_strict && judgement.verdict == Verdict::unsure);
  });
  return has_failed ? ExitCode::problems_found : ExitCode::success;
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "test a design against its expectations, as a gate for CI",
      .description =
          "Judges the design's \"expect\" list and any --expect. An expectation is a metric or a "
          "pattern, one of == < <= > >=, and a number. With none, it suggests some.\n"
          "pass and fail need the metric's whole interval on one side. Until then the runs double, "
          "and at --max-runs the verdict is unsure. == 0, a min, a max and the percentiles of "
          "droughts are judged on the runs that were played. It exits 1 on a fail.\n"
          "An expectation on rare_streak gets a warning where rare_gap is longer, and fails if no "
          "choice could show a rare.",
      .options =
          std::vector{expect_option, max_runs_option, strict_verdict_option, allow_empty_option} +
          simulation_options() + design_options(),
      .formats = {Format::table, Format::json, Format::csv, Format::markdown},
      .examples = {{"perksim check game.json", "the design's own expectations"},
                   {"perksim check game.json --expect 'upgrade.*.seen_rate >= 5%'",
                    "no upgrade is hidden from players"},
                   {"perksim check game.json --variant each --strict",
                    "every variant, and unsure counts as a failure"}},
      .run = run_check,
  };
}

}  // namespace perksim::cli
