#include "cli/views/run/summary.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "cli/app/findings.hpp"
#include "cli/views/common/design_text.hpp"
#include "cli/views/common/droughts.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/metric_titles.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/rankings.hpp"
#include "cli/views/labels/glossary.hpp"
#include "cli/views/run/pool.hpp"
#include "sim/base/text.hpp"

// Each function that makes a sentence returns empty text if it has nothing to say.

namespace perksim::cli {
namespace {

std::string run_subtitle(const RunResults& run) {
  std::string text = run.runs_and_levels();
  if (run.all().size() > 1) text += " in each of " + count_of(run.all().size(), "scenario");
  text += fmt::format(" · seed {}", run.report().seed);
  if (run.baselines().size() > 1) {
    return text + " · the summary is for " + in_quotes(run.baseline_label(run.primary()));
  }
  const Scenario& primary = run.primary().scenario();
  return text + " · a player who " + plain_habit(primary.design(), primary.setup.policy) +
         (primary.variant ? " · " + *primary.variant : "");
}

/// The baseline in which dead cards do the most harm.
const MeasuredScenario& worst_for_dead_picks(const RunResults& run) {
  return **std::ranges::max_element(run.baselines(), {}, [](const MeasuredScenario* played) {
    return std::pair(played->value(metrics::dead_pick_rate),
                     played->value(metrics::dead_offer_rate));
  });
}

/// "As designed, " or "In plain, ", with the player or variant if the sentence is about one of
/// many.
Text in_which_scenario(const RunResults& run, const MeasuredScenario& played, bool is_about_all) {
  const bool is_as_designed = played.scenario().setup.tricks == played.design().tricks;
  const std::string label = is_about_all ? "" : run.baseline_label(played);
  return (is_as_designed ? "As designed" : "In " + code(played.scenario().id)) +
         (label.empty() ? ", " : " (" + label + "), ");
}

Text dead_picks_found(const RunResults& run, const MeasuredScenario& played) {
  const auto share = [&](const MetricId& id) { return strong(played.roughly(id)); };
  const Text where = in_which_scenario(run, played, false);
  const Text offers =
      share(metrics::dead_offer_rate) + " of offers held a card that would do nothing";
  if (played.value(metrics::dead_pick_rate) == 0) {
    return Text("Dead picks are on offer. ", Style::warning) + where + offers +
           ", though this player never took one.";
  }
  const Text picks = share(metrics::dead_pick_rate) + " of picks were wasted on ";
  return Text("There are dead picks. ", Style::warning) + where +
         (played.value(metrics::dead_offer_rate) > 0 ? offers + ", and " + picks + "one."
                                                     : picks + "a card that did nothing.");
}

/// Duplicates are the next kind of waste, for a design in which no card is ever dead.
Text duplicates_sentence(const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  const MeasuredScenario* plain = run.without_tricks();
  const auto ever_has = [&](const MetricId& id) {
    return primary.value(id) > 0 || (plain != nullptr && plain->value(id) > 0);
  };
  const MetricId id = metrics::duplicate_offer_rate;
  if (ever_has(metrics::dead_offer_rate) || !ever_has(id)) return {};
  Text text =
      (primary.value(id) == 0 ? strong("No offer") : strong(primary.roughly(id)) + " of offers") +
      " held one card twice.";
  if (plain == nullptr || plain->find(id) == nullptr) return text;
  return text + " With the tricks off, " + strong(plain->roughly(id)) + " did.";
}

Text rares_sentence(const MeasuredScenario& played) {
  if (played.find(metrics::rare_offer_rate) == nullptr) return {};
  Text text = strong(played.roughly(metrics::rare_offer_rate)) +
              fmt::format(" of offers had at least one {}.", rare_card(played.design()));
  const auto length = [&](const MetricId& id) {
    return static_cast<std::uint64_t>(played.value(as_lived(played.measured(), id)));
  };
  if (length(metrics::rare_streak_max) == 0) return text;
  const auto choices = [&](const MetricId& id) { return strong(count_of(length(id), "choice")); };
  return text + " The longest wait for one was " + choices(metrics::rare_streak_p50) +
         " in a typical run and " + choices(metrics::rare_streak_max) + " in the unluckiest.";
}

Text pool_sentence(const MeasuredScenario& played) {
  const auto size = std::ranges::count_if(played.design().entries, [](const Entry& entry) {
    return !entry.is_skill && !entry.fallback;
  });
  return size == 0 ? Text()
                   : "The pool has " + count_of(size, "upgrade") + ". " + pool_exhaustion(played);
}

template <class Item>
std::vector<Ranked<Item>> only_measured(std::vector<Ranked<Item>> ranked) {
  std::erase_if(ranked, [](const Ranked<Item>& one) { return one.metric == nullptr; });
  return ranked;
}

Text builds_sentence(const MeasuredScenario& played) {
  const auto builds = only_measured(ranked_builds(played));
  if (builds.empty()) return {};
  const auto name = [](const Ranked<Build>& build) { return strong(build.item->id); };
  const auto share = [](const Ranked<Build>& build) { return strong(show_roughly(*build.metric)); };
  Text text = "A player who " + plain_habit(played.design(), played.scenario().setup.policy) +
              " finished the build " + name(builds.front()) + " in " + share(builds.front()) +
              " of runs";
  if (builds.size() > 2) {
    text += fmt::format(", and the hardest of the {} builds, ", builds.size()) +
            name(builds.back()) + ", in " + share(builds.back());
  }
  if (builds.size() == 2) text += " and " + name(builds.back()) + " in " + share(builds.back());
  return text + ".";
}

Text skills_sentence(const MeasuredScenario& played) {
  const auto skills = only_measured(ranked_skills(played));
  if (skills.empty()) return {};
  double owned = 0;
  for (const auto& skill : skills) owned += skill.value();
  const Text text = "A run ended with about " +
                    strong(show_number(owned, 0) + " of " + count_of(skills.size(), "skill"));
  if (skills.front().value() == skills.back().value()) return text + ".";
  const auto untaken = std::ranges::count(skills, 0, &Ranked<Entry>::value);
  if (untaken > 1) return text + ", and " + strong(with_commas(untaken)) + " were never taken.";
  const auto in_words = [](const Ranked<Entry>& skill) {
    return strong(entry_name(*skill.item)) + " (" + show_roughly(*skill.metric) + ")";
  };
  return text + ": most often " + in_words(skills.front()) + ", least often " +
         in_words(skills.back()) + ".";
}

Text lint_sentence(const std::string& faults) {
  if (faults.empty()) return "Lint, a check of the design for mistakes, finds no fault.";
  return "Lint, a check of the design for mistakes, finds " + Text(faults, Style::warning) + ".";
}

/// With the digits that the sentences beside it have.
Figure rough_figure(const MeasuredScenario* played, const MetricId& id) {
  if (played == nullptr) return {};
  Figure figure = figure_of(played->find(id), played->source());
  figure.text = played->roughly(id);
  return figure;
}

std::vector<Frame::Tile> run_tiles(const RunResults& run) {
  constexpr std::size_t most_tiles = 4;
  const MeasuredScenario& primary = run.primary();
  const MeasuredScenario* plain = run.without_tricks();
  const MetricId drought = as_lived(primary.measured(), metrics::rare_streak_mean);
  std::vector<MetricId> candidates{
      metrics::dead_offer_rate,   metrics::duplicate_offer_rate,
      metrics::rare_offer_rate,   plain != nullptr ? as_lived(plain->measured(), drought) : drought,
      metrics::synergy_card_rate, metrics::repeat_card_rate,
      metrics::value_per_run,     metrics::unspent_points_per_run};
  for (const auto& build : only_measured(ranked_builds(primary)))
    candidates.push_back(build.metric->id);
  std::vector<Frame::Tile> tiles;
  for (const MetricId& id : candidates) {
    const bool is_always_zero = primary.value(id) == 0 && plain != nullptr && plain->value(id) == 0;
    if (primary.find(id) == nullptr || is_always_zero || tiles.size() == most_tiles) continue;
    tiles.push_back(
        {metric_title(id), rough_figure(&primary, id), "with tricks off", rough_figure(plain, id)});
  }
  return tiles;
}

}  // namespace

Text dead_picks_sentence(const RunResults& run) {
  const MeasuredScenario& worst = worst_for_dead_picks(run);
  if (worst.value(metrics::dead_offer_rate) > 0 || worst.value(metrics::dead_pick_rate) > 0) {
    return dead_picks_found(run, worst);
  }
  const Text verdict("No dead picks. ", Style::good);
  const auto in_any_baseline = [&](auto test) {
    return std::ranges::any_of(run.baselines(), test);
  };
  if (!in_any_baseline([](auto* played) { return played->design().upgrade_count > 0; })) {
    return verdict + "The design has no cards to pick, only skills to buy.";
  }
  if (!in_any_baseline(
          [](auto* played) { return played->measured().count(Quantity::offers) > 0; })) {
    return Text("No dead picks, but no picks at all: ", Style::warning) +
           "no card was ever offered.";
  }
  if (!in_any_baseline(
          [](auto* played) { return played->find(metrics::dead_offer_rate) != nullptr; })) {
    return "Dead picks were not counted in these runs.";
  }
  Text text = verdict + in_which_scenario(run, run.primary(), true) + strong("no offer") +
              " held a card that would do nothing.";
  const MeasuredScenario* plain = run.without_tricks();
  if (plain == nullptr || plain->value(metrics::dead_offer_rate) == 0) return text;
  return text + " With the tricks off, " + strong(plain->roughly(metrics::dead_offer_rate)) +
         " did.";
}

Frame run_frame(const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  return {.kind = "perksim report",
          .title = run.report().design->name,
          .subtitle = run_subtitle(run),
          .summary = {dead_picks_sentence(run), duplicates_sentence(run), rares_sentence(primary),
                      pool_sentence(primary), builds_sentence(primary), skills_sentence(primary),
                      lint_sentence(run.options().lint_faults)},
          .tiles = run_tiles(run),
          .footer = figures_footer(),
          .glossary = scenario_glossary(run.scenarios())};
}

}  // namespace perksim::cli
