#include "cli/views/diff/verdict_text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/diff/change_figures.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

using VerdictKind = MetricChange::Kind;

/// The path of an edit, or words for an untested edit that is about a build or a taste.
std::string unfelt_thing(const UnfeltEdit& edit) {
  const std::string id = edit.path.substr(edit.path.find('.') + 1);
  if (edit.stake == Stake::taste) return "what " + id + " likes";
  return edit.stake == Stake::path ? "what lies on the path to " + id : edit.path;
}

std::string who_cannot_feel(const UntestedEdit& item) {
  using enum UntestedEdit::Cause;
  switch (item.cause) {
    case unreached:
    case out_of_reach: return "hardly any simulated run " + item.milestone;
    case spread: return "no metric counts how much " + item.edit.path + " varies from run to run";
    case uncounted: return "only one report has " + item.edit.path;
    case unfelt: break;
  }
  if (item.edit.felt_by.empty()) return "no simulated player can feel " + item.edit.path;
  if (item.edit.stake == Stake::value)
    return the_player(item.policy) + " cannot feel value when it chooses";
  return fmt::format(
      "{} {} feel {}", the_player(item.policy),
      item.edit.stake > Stake::value && item.edit.stake != Stake::taste ? "may not" : "cannot",
      unfelt_thing(item.edit));
}

/// Says why, and what to type, for any cause but `unfelt`.
Text untested_warning(const UntestedEdit& item) {
  using enum UntestedEdit::Cause;
  if (item.cause == uncounted) {
    return Text(item.edit.path + " was not compared: ", Style::warning) +
           "only one report has it, and they were not played. Compare the two designs.";
  }
  Text text(fmt::format("The edit to {} was not tested: ", item.edit.path), Style::warning);
  if (item.cause == spread) {
    return text +
           "it makes the number of choices vary more or less, and the metrics count only the "
           "average. To see what that does to a goal, name the goal under " +
           code("\"builds\"") + ".";
  }
  text += "hardly any simulated run " + item.milestone;
  if (item.cause == unreached) {
    return text + ". Name a build that leads there under " + code("\"builds\"") +
           ", and leave out " + code("--policy") + " or add " + code("--policy build:each") + ".";
  }
  return text + ", even when the player aims at that. " + code("perksim lint") +
         " may say why. To test it all the same, give both sides a head start with " +
         code("--set 'start=[...]'") + " or more levels with " + code("--set levels=N") + ".";
}

/// For a diff in which every metric is the same.
std::string unchanged_title(const Diff& diff, std::span<const EditRow> edits) {
  const double least = diff.options.min_change;
  const std::string size =
      least > DiffOptions().min_change ? " of " + show_number(100 * least) + "% or more" : "";
  if (!diff.options.chosen.empty())
    return "No change in " + join_with_and(diff.options.chosen) + size;
  if (diff.is_of_some_metrics)
    return "No change" + size + " in the few metrics that both reports hold";
  const std::size_t things = std::ranges::count_if(edits, &EditRow::adds_or_removes);
  // Sides that play alike may still differ in ids, in more ways than the list of edits can pair.
  if (things == 0 || std::ranges::all_of(diff.scenarios, &ScenarioDiff::plays_alike))
    return "No change in balance" + size;
  const bool has_player = std::ranges::any_of(
      diff.rule_edits, [](const Edit& edit) { return edit.path.starts_with("players"); });
  return (has_player ? count_of(things, "entry, build or player", "entries, builds or players")
                     : count_of(things, "entry or build", "entries or builds")) +
         " added or removed, and no change" + size + " in the rest";
}

std::string changed_title(std::size_t count, std::span<const EditRow> edits) {
  const std::string changes = count_of(count, "metric");
  if (edits.empty()) return changes + " changed";
  if (edits.size() > 1) return count_of(edits.size(), "edit") + " changed " + changes;
  return fmt::format("The edit to {} changed {}", edits[0].name().unstyled(), changes);
}

bool has_revised_player(const Diff& diff) {
  return std::ranges::any_of(diff.scenarios, &ScenarioDiff::has_revised_player);
}

/// A report has the version that wrote it, which after `merge` need not be the one that played it.
std::string origin_of_earlier(const Diff& diff) {
  const DiffSide& earlier = diff.before.revision <= diff.after.revision ? diff.before : diff.after;
  if (diff.before.revision == diff.after.revision)
    return fmt::format("{} comes from another release (version {})", earlier.name, earlier.version);
  return fmt::format("{} was played by {}", earlier.name,
                     earlier.revision == 1 ? "release 0.1" : "an earlier release");
}

/// Empty unless scenarios that only one side has make --strict fail.
std::string strict_text(const Diff& diff, const DiffViewOptions& options) {
  const std::size_t count = diff.added_scenarios.size() + diff.removed_scenarios.size();
  if (!options.is_strict || count == 0 || diff.verdict() != VerdictKind::unsure) return {};
  return fmt::format(
      "With --strict this fails, since {} on only one side and could not be compared.",
      count_of(count, "scenario is", "scenarios are"));
}

}  // namespace

std::string diff_title(const Diff& diff, std::span<const EditRow> edits) {
  const std::string why_untested =
      diff.untested_edits.empty() ? "" : who_cannot_feel(diff.untested_edits[0]);
  std::vector<std::string> changes;
  if (const std::size_t count = diff.count(VerdictKind::changed) + diff.one_sided_metric_failures;
      count > 0) {
    changes.push_back(changed_title(count, edits));
  }
  if (const std::size_t count = diff.one_sided_failures() - diff.one_sided_metric_failures;
      count > 0) {
    changes.push_back(count_of(count, "scenario") + " appeared or vanished");
  }
  if (!changes.empty())
    return join(changes, ", and ") + (why_untested.empty() ? "" : ", but " + why_untested);
  if (!why_untested.empty()) {
    const bool is_of_value = diff.untested_edits[0].edit.stake == Stake::value;
    return (is_of_value ? "Tested only in part: " : "Not tested: ") + why_untested;
  }
  if (diff.most_open) {
    return fmt::format("Unsure: a change of up to {} in {} could have been missed",
                       could_be_text(diff.most_open->change), diff.most_open->change.name());
  }
  if (!diff.options.unplayed_variants.empty())
    return "Not tested: an edited variant was not played";
  if (const std::size_t count = diff.added_scenarios.size() + diff.removed_scenarios.size();
      count > 0) {
    return count_of(count, "scenario") + " on only one side, and no change in the rest";
  }
  return unchanged_title(diff, edits);
}

std::vector<Text> untested_warnings(const Diff& diff) {
  std::vector<Text> warnings;
  constexpr std::size_t most_listed = 10;
  for (const UntestedEdit& item : diff.untested_edits) {
    if (warnings.size() == most_listed) {
      warnings.push_back(Text(count_of(diff.untested_edits.size() - most_listed, "more edit was",
                                       "more edits were") +
                                  " not tested. ",
                              Style::warning) +
                         code("--format json") + " lists them.");
      break;
    }
    if (item.cause != UntestedEdit::Cause::unfelt) {
      warnings.push_back(untested_warning(item));
      continue;
    }
    const UnfeltEdit& edit = item.edit;
    const bool is_of_value = edit.stake == Stake::value;
    Text text(fmt::format("The edit to {} was {}: ", unfelt_thing(edit),
                          is_of_value ? "tested only in part" : "not tested"),
              Style::warning);
    if (edit.felt_by.empty()) {
      text +=
          fmt::format("no simulated player was seen to {} in this design. ", action_to_feel(edit));
      text += edit.path == "skip_rerolls"
                  ? "Only a hand with nothing to take is skipped, unless one of the " +
                        code("\"players\"") + " has a number for " + code("skip") + "."
                  : "One who aims at a build does, so name one under " + code("\"builds\"") + ".";
    } else {
      text += fmt::format("{} does not {}{}. ", the_player(item.policy), action_to_feel(edit),
                          is_of_value ? ", so the edit can move only the metrics of value" : "");
      text += (diff.after.runs > 0 ? "Make both reports with " : "Leave out --policy, or use ") +
              code("--policy " + shell_word(edit.felt_by.front())) + ".";
    }
    warnings.push_back(std::move(text));
  }
  if (const auto& variants = diff.options.unplayed_variants; !variants.empty()) {
    const bool is_one = variants.size() == 1;
    warnings.push_back(
        Text(fmt::format("The variant{} {} {} edited but not played. ", is_one ? "" : "s",
                         quoted_list(variants), is_one ? "was" : "were"),
             Style::warning) +
        "To compare the variants too, add " + code("--variant none,each") + ".");
  }
  return warnings;
}

Text release_warning(const Diff& diff) {
  const bool differs =
      diff.count(VerdictKind::changed) > 0 || !diff.rule_edits.empty() || !diff.entry_edits.empty();
  if (!diff.spans_releases() || (!differs && !has_revised_player(diff))) return {};
  if (!differs) {
    return Text("The releases of perksim differ. ", Style::warning) + origin_of_earlier(diff) +
           ", whose build player planned differently, so equal rules prove nothing and only the "
           "figures were compared.";
  }
  return Text("The release of perksim may be the cause. ", Style::warning) +
         origin_of_earlier(diff) +
         ", and releases correct how files are read and how the build player plays. To rule that "
         "out, make both reports with this one.";
}

Text unsure_text(const Diff& diff) {
  if (!diff.most_open) return {};
  const MetricChange& open = diff.most_open->change;
  const ScenarioDiff& scenario = diff.scenarios[diff.most_open->scenario];
  const std::size_t count = diff.count(VerdictKind::unsure);
  Text text = fmt::format("{} unsure. {} ", count_of(count, "metric is", "metrics are"),
                          count > 1 ? "Most of all," : "That is") +
              code(open.name()) +
              (diff.most_open->scenario > 0 ? " (" + scenario.label + ")" : "") +
              fmt::format("{} could have moved by up to {} from {}. ", count > 1 ? "" : ", which",
                          could_be_text(open), show_metric(open.before));
  if (scenario.has_revised_player)
    return text + "To settle that, make both reports with this release.";
  if (scenario.is_playable) {
    const std::uint64_t more = std::max(4 * diff.runs(), DiffOptions::default_max_runs);
    return text + "To play on, add " +
           code(fmt::format("--max-runs {}e6", (more + 999'999) / 1'000'000)) + ".";
  }
  if (diff.is_of_sweeps && diff.scenarios.size() > DiffOptions::most_played_points) {
    return text + "These sweeps have too many points to play, so make both with more " +
           code("--runs") + ".";
  }
  if (diff.is_of_sweeps && !diff.options.max_runs) {
    return text + "To play the points of the sweeps, add " + code("--max-runs 1e6") + ".";
  }
  return text +
         "A report has been rewritten or comes from a later release, so its design cannot be "
         "played; compare the two designs.";
}

Text same_text(const Diff& diff) {
  const std::size_t count = diff.count(VerdictKind::same);
  if (count == 0) return {};
  const std::string subject = count == diff.judged() && count > 1
                                  ? "All " + count_of(count, "metric") + " are"
                                  : count_of(count, "metric is", "metrics are");
  if (std::ranges::all_of(diff.scenarios, &ScenarioDiff::plays_alike) &&
      !has_revised_player(diff)) {
    return subject + " the same, since both sides play by the same rules.";
  }
  return fmt::format("{} the same: proved to differ by under {}%, or by too little to matter.",
                     subject, show_number(100 * diff.options.min_change));
}

Text gate_text(const Diff& diff, const DiffViewOptions& options) {
  const std::string strict = strict_text(diff, options);
  if (diff.options.watched.empty()) return strict.empty() ? Text() : Text(strict);
  std::vector<std::string> parts{with_commas(diff.count_watched(VerdictKind::changed)) +
                                 " changed"};
  if (const std::size_t count = diff.one_sided_failures(); count > 0) {
    parts.push_back(with_commas(count) + " appeared or vanished");
  }
  if (const std::size_t count = diff.count_watched(VerdictKind::unsure); count > 0) {
    parts.push_back(count_of(count, "is", "are") +
                    (options.is_strict ? " unsure" : " unsure, which passes without --strict"));
  }
  return fmt::format("Of {}, which alone decide the exit code, {}.{}",
                     join(diff.options.watched, ", "), join_with_and(parts),
                     strict.empty() ? "" : " " + strict);
}

}  // namespace perksim::cli
