#include <algorithm>

#include <fmt/core.h>

#include "cli/app/findings.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/rarities.hpp"
#include "cli/views/graph/graph_view.hpp"
#include "cli/views/run/html_run_sections.hpp"
#include "cli/views/run/run_sections.hpp"
#include "sim/base/text.hpp"

// The opening of the page. A sentence that has nothing to say is empty.

namespace perksim::cli {
namespace {

Text wasted_offers_sentence(const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  const MeasuredScenario* plain = without_tricks(run);
  const auto ever_has = [&](const char* metric) {
    return primary.value(metric) > 0 || (plain != nullptr && plain->value(metric) > 0);
  };
  const bool of_duplicates = !ever_has("dead_offer_rate") && ever_has("duplicate_offer_rate");
  const char* metric = of_duplicates ? "duplicate_offer_rate" : "dead_offer_rate";
  if (primary.find(metric) == nullptr) return {};
  const Text share = primary.value(metric) == 0
                         ? strong("no offer") + " held "
                         : strong(show_roughly(*primary.find(metric))) + " of offers held ";
  const bool is_as_designed = primary.scenario().setup.tricks == primary.design().tricks;
  const Text opening =
      is_as_designed ? "As designed, " : "In " + code(primary.scenario().id) + ", ";
  Text text =
      opening + share + (of_duplicates ? "one card twice." : "a card that would do nothing.");
  if (plain == nullptr || plain->find(metric) == nullptr || !ever_has(metric)) return text;
  return text + " With the tricks off, " + strong(show_roughly(*plain->find(metric))) + " did.";
}

Text rares_sentence(const MeasuredScenario& primary) {
  if (primary.find("rare_offer_rate") == nullptr) return {};
  Text text = strong(show_roughly(*primary.find("rare_offer_rate"))) +
              fmt::format(" of offers had at least one {}.", rare_card(primary.design()));
  if (primary.value("rare_streak.max") == 0) return text;
  const auto choices = [&](const char* metric) {
    return strong(count_of(static_cast<std::uint64_t>(primary.value(metric)), "choice"));
  };
  return text + " The longest wait for one was " + choices("rare_streak.p50") +
         " in a typical run and " + choices("rare_streak.max") + " in the unluckiest.";
}

Text pool_sentence(const MeasuredScenario& primary) {
  const auto size = std::ranges::count_if(primary.design().entries, [](const Entry& entry) {
    return !entry.is_skill && !entry.fallback;
  });
  return size == 0 ? Text()
                   : "The pool has " + count_of(size, "upgrade") + ". " + pool_exhaustion(primary);
}

/// Something that runs end with, and how many of them do.
struct Attainment {
  std::string title;
  const Metric* rate = nullptr;

  Text in_words() const { return strong(title) + " (" + show_roughly(*rate) + ")"; }
};

/// The most often first.
std::vector<Attainment> ranked(std::vector<Attainment> all) {
  std::erase_if(all, [](const Attainment& one) { return one.rate == nullptr; });
  std::ranges::stable_sort(all, std::greater(),
                           [](const Attainment& one) { return one.rate->value; });
  return all;
}

std::vector<Attainment> builds_ranked(const MeasuredScenario& primary) {
  std::vector<Attainment> builds;
  for (const auto& build : primary.design().builds) {
    builds.push_back({build.id, primary.find(done_metric(build.id))});
  }
  return ranked(std::move(builds));
}

Text builds_sentence(const MeasuredScenario& primary) {
  const auto builds = builds_ranked(primary);
  if (builds.empty()) return {};
  const auto share = [](const Attainment& build) {
    return strong(build.title) + " in " + strong(show_roughly(*build.rate));
  };
  Text text = "The " + primary.scenario().policy() + " player finished " + share(builds.front()) +
              " of runs";
  if (builds.size() > 2)
    text += fmt::format(", and the hardest of the {} builds, ", builds.size()) +
            strong(builds.back().title) + ", in " + strong(show_roughly(*builds.back().rate));
  if (builds.size() == 2) text += " and " + share(builds.back());
  return text + ".";
}

Text tree_sentence(const MeasuredScenario& primary) {
  std::vector<Attainment> skills;
  double owned = 0;
  for (const auto& entry : primary.design().entries) {
    if (!entry.is_skill) continue;
    const std::string metric = metric_of(entry, "taken_rate");
    skills.push_back({entry_name(entry), primary.find(metric)});
    owned += primary.value(metric);
  }
  skills = ranked(std::move(skills));
  if (skills.empty()) return {};
  Text text = "A run ended with about " +
              strong(show_number(owned, 0) + " of " + count_of(skills.size(), "skill"));
  if (skills.front().rate->value == skills.back().rate->value) return text + ".";
  const auto untaken =
      std::ranges::count_if(skills, [](const auto& one) { return one.rate->value == 0; });
  if (untaken > 1) return text + ", and " + strong(with_commas(untaken)) + " were never taken.";
  return text + ": most often " + skills.front().in_words() + ", least often " +
         skills.back().in_words() + ".";
}

/// With the digits that the sentences beside it have.
Figure rough_figure(const RunResults& run, const MeasuredScenario* played,
                    const std::string& metric) {
  if (played == nullptr || played->find(metric) == nullptr) return {};
  Figure figure = figure_in(run, *played, metric);
  figure.text = show_roughly(*played->find(metric));
  return figure;
}

Text lint_sentence(std::span<const Finding> findings) {
  const auto faults = errors_and_warnings(findings);
  if (faults.empty()) return "Lint finds no fault in the design.";
  return "Lint finds " + Text(count_by_severity(faults), Style::warning) + " in the design.";
}

}  // namespace

std::vector<Text> run_answer(const RunResults& run, std::span<const Finding> findings) {
  const MeasuredScenario& primary = run.primary();
  return {wasted_offers_sentence(run), rares_sentence(primary), pool_sentence(primary),
          builds_sentence(primary),    tree_sentence(primary),  lint_sentence(findings)};
}

std::vector<Tile> run_tiles(const RunResults& run) {
  constexpr std::size_t most_tiles = 4;
  const MeasuredScenario& primary = run.primary();
  const MeasuredScenario* plain = without_tricks(run);
  std::vector<std::string> names{"dead_offer_rate",  "duplicate_offer_rate",  "rare_offer_rate",
                                 "rare_streak.mean", "synergy_card_rate",     "repeat_card_rate",
                                 "value_per_run",    "unspent_points_per_run"};
  for (const auto& build : builds_ranked(primary)) names.push_back(build.rate->name());
  std::vector<Tile> tiles;
  for (const auto& name : names) {
    const bool is_always_zero =
        primary.value(name) == 0 && plain != nullptr && plain->value(name) == 0;
    if (primary.find(name) == nullptr || is_always_zero || tiles.size() == most_tiles) continue;
    tiles.push_back({metric_title(name), rough_figure(run, &primary, name), "with tricks off",
                     rough_figure(run, plain, name)});
  }
  return tiles;
}

}  // namespace perksim::cli
