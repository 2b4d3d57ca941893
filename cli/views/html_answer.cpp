#include <algorithm>

#include <fmt/core.h>

#include "cli/views/findings.hpp"
#include "cli/views/graph.hpp"
#include "cli/views/html_figures.hpp"
#include "cli/views/html_run_sections.hpp"
#include "cli/views/numbers.hpp"
#include "cli/views/rarities.hpp"
#include "cli/views/run_sections.hpp"
#include "sim/base/text.hpp"

// The opening of the page. A sentence that has nothing to say is empty.

namespace perksim::cli {
namespace {

Text wasted_offers_sentence(const RunDigest& run) {
  const Played& lead = run.lead();
  const Played* plain = plain_twin(run);
  const auto ever_has = [&](const char* metric) {
    return lead.value(metric) > 0 || (plain != nullptr && plain->value(metric) > 0);
  };
  const bool of_duplicates = !ever_has("dead_offer_rate") && ever_has("duplicate_offer_rate");
  const char* metric = of_duplicates ? "duplicate_offer_rate" : "dead_offer_rate";
  if (lead.find(metric) == nullptr) return {};
  const Text share = lead.value(metric) == 0
                         ? strong("no offer") + " held "
                         : strong(show_roughly(*lead.find(metric))) + " of offers held ";
  const bool is_as_designed = lead.scenario().setup.tricks == lead.design().tricks;
  const Text opening = is_as_designed ? "As designed, " : "In " + code(lead.scenario().id) + ", ";
  Text text =
      opening + share + (of_duplicates ? "one card twice." : "a card that would do nothing.");
  if (plain == nullptr || plain->find(metric) == nullptr || !ever_has(metric)) return text;
  return text + " With the tricks off, " + strong(show_roughly(*plain->find(metric))) + " did.";
}

Text rares_sentence(const Played& lead) {
  if (lead.find("rare_offer_rate") == nullptr) return {};
  Text text = strong(show_roughly(*lead.find("rare_offer_rate"))) +
              fmt::format(" of offers had at least one {}.", rare_card(lead.design()));
  if (lead.value("rare_streak.max") == 0) return text;
  const auto choices = [&](const char* metric) {
    return strong(count_of(static_cast<std::uint64_t>(lead.value(metric)), "choice"));
  };
  return text + " The longest wait for one was " + choices("rare_streak.p50") +
         " in a typical run and " + choices("rare_streak.max") + " in the unluckiest.";
}

Text pool_sentence(const Played& lead) {
  const auto size = std::ranges::count_if(
      lead.design().entries, [](const Entry& entry) { return !entry.is_skill && !entry.fallback; });
  return size == 0 ? Text() : "The pool has " + count_of(size, "upgrade") + ". " + dryness(lead);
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

std::vector<Attainment> builds_ranked(const Played& lead) {
  std::vector<Attainment> builds;
  for (const auto& build : lead.design().builds) {
    builds.push_back({build.id, lead.find(done_metric(build.id))});
  }
  return ranked(std::move(builds));
}

Text builds_sentence(const Played& lead) {
  const auto builds = builds_ranked(lead);
  if (builds.empty()) return {};
  const auto share = [](const Attainment& build) {
    return strong(build.title) + " in " + strong(show_roughly(*build.rate));
  };
  Text text =
      "The " + lead.scenario().policy() + " player finished " + share(builds.front()) + " of runs";
  if (builds.size() > 2)
    text += fmt::format(", and the hardest of the {} builds, ", builds.size()) +
            strong(builds.back().title) + ", in " + strong(show_roughly(*builds.back().rate));
  if (builds.size() == 2) text += " and " + share(builds.back());
  return text + ".";
}

Text tree_sentence(const Played& lead) {
  std::vector<Attainment> skills;
  double owned = 0;
  for (const auto& entry : lead.design().entries) {
    if (!entry.is_skill) continue;
    const std::string metric = metric_of(entry, "taken_rate");
    skills.push_back({title_of_entry(entry), lead.find(metric)});
    owned += lead.value(metric);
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
Figure rough_figure(const RunDigest& run, const Played* played, const std::string& metric) {
  if (played == nullptr || played->find(metric) == nullptr) return {};
  Figure figure = figure_in(run, *played, metric);
  figure.text = show_roughly(*played->find(metric));
  return figure;
}

Text lint_sentence(std::span<const Finding> findings) {
  const auto faults = errors_and_warnings(findings);
  if (faults.empty()) return "Lint finds no fault in the design.";
  return "Lint finds " + Text(tally(faults), Style::warning) + " in the design.";
}

}  // namespace

std::vector<Text> run_answer(const RunDigest& run, std::span<const Finding> findings) {
  const Played& lead = run.lead();
  return {wasted_offers_sentence(run), rares_sentence(lead), pool_sentence(lead),
          builds_sentence(lead),       tree_sentence(lead),  lint_sentence(findings)};
}

std::vector<Tile> run_tiles(const RunDigest& run) {
  constexpr std::size_t most_tiles = 4;
  const Played& lead = run.lead();
  const Played* plain = plain_twin(run);
  std::vector<std::string> names{"dead_offer_rate",  "duplicate_offer_rate",  "rare_offer_rate",
                                 "rare_streak.mean", "synergy_card_rate",     "repeat_card_rate",
                                 "value_per_run",    "unspent_points_per_run"};
  for (const auto& build : builds_ranked(lead)) names.push_back(build.rate->name());
  std::vector<Tile> tiles;
  for (const auto& name : names) {
    const bool is_always_zero =
        lead.value(name) == 0 && plain != nullptr && plain->value(name) == 0;
    if (lead.find(name) == nullptr || is_always_zero || tiles.size() == most_tiles) continue;
    tiles.push_back({metric_title(name), rough_figure(run, &lead, name), "with tricks off",
                     rough_figure(run, plain, name)});
  }
  return tiles;
}

}  // namespace perksim::cli
