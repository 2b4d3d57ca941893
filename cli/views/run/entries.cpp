#include "cli/views/run/entries.hpp"

#include <algorithm>
#include <functional>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/rankings.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// A brief list keeps its two ends, which are what a designer looks for.
constexpr RowLimit brief_entry_rows{.most = 10, .first = 4, .last = 4};

/// Its id; in HTML its name, above the other words that one might search for.
Cell entry_cell(const Design& design, const Entry& entry) {
  std::vector<std::string> words;
  if (has_distinct_name(entry)) words.push_back(entry.id);
  if (entry.branch != none) words.push_back(design.branches[entry.branch]);
  for (const TagIndex tag : entry.tags) words.push_back("#" + design.tags[tag].text);
  Cell cell = rich_cell(entry.id, strong(entry_name(entry)));
  cell.small_print = join(words, " ");
  return cell;
}

Cell rarity_cell(const Design& design, const Entry& upgrade) {
  const Text text = rarities_text(design, upgrade);
  const RarityIndex commonest = upgrade.rarities.empty() ? none : upgrade.rarities.front();
  Cell cell = rich_cell(text, Badge{text.unstyled(), rarity_badge(design, commonest).colour});
  if (upgrade.rarities.size() > 2) {  // the badge shows only the two ends
    for (const RarityIndex rarity : upgrade.rarities)
      cell.keywords += design.rarities[rarity].id + " ";
  }
  cell.sort_key = commonest == none ? -1.0 : static_cast<double>(commonest);
  return cell;
}

/// A rate, over a bar that has its full length at `full`.
Cell rate_cell(const MeasuredScenario& played, const MetricId& id, double full = 1) {
  Cell cell = played.rough_cell(id);
  cell.bar = played.value(id) / full;
  return cell;
}

/// A column for each of the first few players. The random player's says nothing of the cards, so a
/// brief page leaves it out. Returns how many it added.
std::size_t add_pick_rates(TableBuilder& table, const Page& page, const RunResults& run,
                           const std::function<const Entry*(std::size_t)>& upgrade_at) {
  ScenarioList players = run.baselines();
  const auto is_random = [](const MeasuredScenario* played) {
    return played->scenario().setup.policy.kind == Policy::Kind::random;
  };
  const bool shows_all = page.choose(run.options().all, true);
  if (!shows_all || !std::ranges::all_of(players, is_random)) std::erase_if(players, is_random);
  players.resize(std::min(players.size(), shows_all ? RunResults::most_side_by_side : 1));
  for (const MeasuredScenario* played : players) {
    const std::string label = run.baseline_label(*played);
    const std::string title = label.empty() ? "pick rate" : "picked by " + label;
    table.add_column({title, Align::right, label.empty() ? "" : "pick rate, " + label},
                     [&](std::size_t row) {
                       return rate_cell(*played, {metrics::upgrade_pick_rate, upgrade_at(row)->id});
                     });
  }
  return players.size();
}

}  // namespace

void add_upgrades(Page& page, const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  const Design& design = primary.design();
  auto upgrades = ranked_upgrades(primary);
  // Fallbacks and upgrades of weight 0 would fill a short list's end without telling anything.
  if (!page.choose(run.options().all, true)) {
    std::erase_if(upgrades, [](const auto& upgrade) { return !upgrade.item->is_drawn(); });
  }
  if (upgrades.empty() || primary.measured().count(Quantity::cards) == 0) return;
  const double top_share = upgrades.front().value();

  TableBuilder table(page.verbosity, upgrades.size(), run.row_limit(page, brief_entry_rows));
  const auto add_rate = [&](const char* title, const MetricDefinition& metric, double full = 1) {
    table.add_column({title, Align::right}, [&](std::size_t row) {
      return rate_cell(primary, {metric, upgrades[row].item->id}, full);
    });
  };
  table.add_column({.long_title = "upgrade"},
                   [&](std::size_t row) { return entry_cell(design, *upgrades[row].item); });
  if (design.rarities.size() > 1) {
    const bool has_fallback = std::ranges::any_of(design.entries, &Entry::fallback);
    table.add_column(
        {.title = "rarity",
         .meaning = has_fallback ? "a fallback has none, and only fills a hand that is short" : ""},
        [&](std::size_t row) { return rarity_cell(design, *upgrades[row].item); });
  } else {
    table.add_stand_in_column({}, [](std::size_t /*row*/) { return Cell(); });  // for "see --all"
  }
  add_rate("seen in a run", metrics::upgrade_seen_rate);
  add_rate("taken", metrics::upgrade_taken_rate);
  const std::size_t players =
      add_pick_rates(table, page, run, [&](std::size_t row) { return upgrades[row].item; });
  add_rate("of all cards", metrics::upgrade_share, top_share);
  if (players <= 1) {
    table.add_stand_in_column(
        {}, [&](std::size_t row) { return bar(upgrades[row].value() / top_share); });
  }

  const std::size_t omitted = table.omitted_rows();
  page.section({"Upgrades", "Upgrades", run.about_primary("The most offered come first") + "."});
  page.heading(
      run.about_primary(omitted > 0 ? "Most and least offered" : "Upgrades, most offered first"));
  page.add(
      searchable(table, "upgrades", {faint(with_commas(omitted) + " more"), faint("see --all")}));
}

void add_skills(Page& page, const RunResults& run) {
  const auto skills = ranked_skills(run.primary());
  if (skills.empty()) return;
  const bool has_one_player = run.baselines().size() == 1;

  TableBuilder table(page.verbosity, skills.size(), run.row_limit(page, brief_entry_rows));
  table.add_column({.long_title = "skill"}, [&](std::size_t row) {
    return entry_cell(run.primary().design(), *skills[row].item);
  });
  for (const MeasuredScenario* played : run.baselines()) {
    table.add_column(
        {run.baseline_label(*played), Align::right, has_one_player ? "taken" : ""},
        [&](std::size_t row) { return rate_cell(*played, taken_rate_of(*skills[row].item)); });
  }
  if (has_one_player) {
    table.add_stand_in_column({}, [&](std::size_t row) { return bar(skills[row].value()); });
  }

  page.section({"Skills", "Skills", "The share of runs that end with each skill."});
  page.heading("The tree: runs that end with each skill");
  page.add(
      searchable(table, "skills", {faint(with_commas(table.omitted_rows()) + " more: see --all")}));
}

}  // namespace perksim::cli
