#include "sim/tune/tune.hpp"

#include "cli/app/progress.hpp"
#include "cli/app/studies.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/tune/edits_view.hpp"
#include "cli/views/tune/joint_view.hpp"
#include "cli/views/tune/tune_view.hpp"

namespace perksim::cli {
namespace {

constexpr Option search_range_option{
    vary_option.name, "PATH=LOW..HIGH",
    "a rule to tune and its range; PATH alone searches around its present value", true};
constexpr Option target_option{"--target", "METRIC=VALUE",
                               "what to aim for: rare_offer_rate=20% or 'rare_streak.p99<=8'",
                               true};

/// One call of `tune`, which asks one of three questions.
class TuneCall {
 public:
  explicit TuneCall(Invocation& invocation)
      : invocation_(invocation), varied_(invocation.arguments.values(search_range_option)) {
    required_value(invocation, target_option, "rare_offer_rate=20%");
    for (const std::string& text : invocation.arguments.values(target_option))
      request_.targets.push_back(parse_target(text));
    const Draft draft = load_draft(invocation);
    request_.grid = load_grid(invocation, draft, load_design(invocation, draft), {});
    request_.seed = invocation.options.seed;
    request_.runs = invocation.options.runs;
    view_ = {.design_words = design_words(invocation.arguments),
             .scenario = only_scenario(invocation, scenarios_at(request_.grid, 0)),
             .seed = request_.seed,
             .command_words = words_to_repeat(invocation, invocation.command.options),
             .targets = request_.targets,
             .lists_all = invocation.arguments.has(all_option)};
  }

  /// Writes the answer, and returns whether it reaches the targets.
  bool answer() {
    if (is_one_range_and_one_number()) return tune_one_rule();
    view_.metric_player = player_for_metrics(request_);
    if (view_.metric_player) play(view_.metric_player->policy);
    return varied_.empty() ? list_edits() : tune_together();
  }

 private:
  /// The level of a build is left to the joint search, which can start where it is never done.
  bool is_one_range_and_one_number() const {
    const Expectation& target = request_.targets.front();
    return varied_.size() == 1 && varied_[0].find('=') != std::string::npos &&
           request_.targets.size() == 1 && target.relation == Relation::equal &&
           MetricId::parse(target.pattern).definition().unit != MetricUnit::level;
  }

  void play(const std::string& policy) {
    request_.grid.policies = {policy};
    view_.scenario = scenarios_at(request_.grid, 0).front();
  }

  /// Runs a search under a progress bar, which is gone before the result is written.
  template <class Search>
  auto with_progress(std::uint64_t total, Search search) const {
    ProgressBar progress(total);
    return search(progress.workers(invocation_.options.threads));
  }

  bool tune_one_rule() {
    constexpr std::uint64_t usual_trials = 20;
    const SearchRange range = parse_search_range(varied_[0]);
    view_.player = player_to_tune(request_.grid, range, request_.targets[0]);
    if (view_.player.stand_in) play(*view_.player.stand_in);
    const Tuning tuning = with_progress(usual_trials * request_.runs, [&](const Workers& workers) {
      return tune(request_.grid, range, request_.targets[0], {request_.seed, 0, request_.runs},
                  workers);
    });
    write_tuning(invocation_.output, tuning, view_);
    return tuning.reached();
  }

  bool list_edits() {
    const SingleEdits edits = with_progress(search_progress_steps, [&](const Workers& workers) {
      return find_single_edits(request_, workers);
    });
    write_single_edits(invocation_.output, edits, view_);
    return edits.reached();
  }

  bool tune_together() {
    const std::vector<TunableRule> rules = rules_to_vary(request_.grid, varied_);
    view_.player = player_to_tune(request_, rules);
    if (view_.player.stand_in) play(*view_.player.stand_in);
    const JointTuning tuning = with_progress(search_progress_steps, [&](const Workers& workers) {
      return tune_jointly(request_, rules, workers);
    });
    write_joint_tuning(invocation_.output, tuning, view_);
    return tuning.reached();
  }

  Invocation& invocation_;
  std::vector<std::string> varied_;
  TuneRequest request_;
  TuneViewOptions view_;
};

ExitCode run_tune(Invocation& invocation) try {
  return TuneCall(invocation).answer() ? ExitCode::success : ExitCode::problems_found;
} catch (const InvalidPoint& point) {
  stop_at(point);
}

}  // namespace

Command tune_command() {
  return {
      .name = "tune",
      .summary = "find which rule to change, and to what, so that metrics hit their targets",
      .description =
          "With no --vary, it tries every numeric rule and the weights that bear on the metric, "
          "and "
          "lists the smallest single edits that reach the target, each with its worst side "
          "effect.\n"
          "With --vary, it sets those rules. Several rules and targets are tuned together, as near "
          "to the present values as it can. Put a target with <= or >= in quotes.\n"
          "Every answer is checked on runs that the search has not seen, and given as a --set. "
          "More "
          "--runs give more digits. If the targets are out of reach or conflict, it shows what "
          "comes "
          "nearest, with exit code 1. It never offers a weight of 0, which switches a thing off.\n"
          "With no --policy, if the design's own player cannot feel the rule, as the random player "
          "cannot feel rerolls, it plays one who can and says so.",
      .options = std::vector{target_option, search_range_option,
                             all_option.with_help(
                                 "with no --vary, list every edit and not only the smallest"),
                             runs_option, seed_option, threads_option, one_scenario_option,
                             one_policy_option, one_variant_option} +
                 design_options(),
      .formats = {Format::table, Format::json, Format::csv, Format::markdown},
      .examples =
          {{"perksim tune game.json --target rare_offer_rate=30%", "which number should I change?"},
           {"perksim tune game.json --vary pity.step=0..5 --target rare_offer_rate=20%",
            "a rare in one offer out of five"},
           {"perksim tune game.json --target rare_offer_rate=30% --target 'rare_gap.p99<=8'",
            "two targets at once"}},
      .run = run_tune,
  };
}

}  // namespace perksim::cli
