#include "cli/views/run/advice.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "cli/views/run/concerns.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/codes.hpp"

namespace perksim::cli {
namespace {

using ConcernFinder = MaybeConcern (*)(const RunResults&, const MeasuredScenario&);

/// Of two concerns that are as serious, the earlier here comes first.
constexpr std::array<ConcernFinder, 11> concern_finders{
    empty_choices,   dead_offers,    no_real_choice,  short_hands,    repeating_hands, common_rares,
    unseen_upgrades, runs_end_alike, endless_rerolls, unspent_points, long_droughts};
/// These are about one player, so each player has its own.
constexpr std::array<ConcernFinder, 2> player_concern_finders{elusive_build, lopsided_picks};

bool is_worse(const Concern& one, const Concern& other) {
  return std::pair(one.gravity, one.extent) > std::pair(other.gravity, other.extent);
}

/// The concern in the scenario where it is worst; with `by_player`, that for each player.
std::vector<Concern> worst_found(const RunResults& run, ConcernFinder find_concern,
                                 bool by_player) {
  std::vector<std::string> players;
  std::vector<Concern> worst;
  for (const MeasuredScenario* played : run.baselines()) {
    MaybeConcern concern = find_concern(run, *played);
    if (!concern) continue;
    if (run.baselines().size() > 1) concern->text.insert(0, run.baseline_label(*played) + ": ");
    const std::string player = by_player ? played->scenario().policy() : "";
    const auto known = std::ranges::find(players, player);
    if (known == players.end()) {
      players.push_back(player);
      worst.push_back(std::move(*concern));
    } else if (Concern& rival = worst[known - players.begin()]; is_worse(*concern, rival)) {
      rival = std::move(*concern);
    }
  }
  return worst;
}

/// The notes of lint that bear on the figures, one for each code.
void add_lint_notes(const RunResults& run, std::vector<Concern>& concerns) {
  const std::span<const Finding> findings = run.options().findings;
  for (const Code* code : {&codes::rarity_inversion, &codes::flat_value}) {
    const auto first = std::ranges::find(findings, code, &Finding::code);
    if (first == findings.end()) continue;
    const auto others =
        static_cast<std::uint64_t>(std::ranges::count(findings, code, &Finding::code) - 1);
    const std::string more =
        others == 0 ? "" : fmt::format(" Lint has {} like it.", count_of(others, "more note"));
    concerns.push_back({.text = first->message + "." + more,
                        .command = run.design_command("lint", run.primary()) + " --notes"});
  }
}

List advice_list(const RunResults& run) {
  constexpr std::uint64_t enough_runs = 100;
  std::vector<Concern> concerns;
  const auto add = [&](ConcernFinder find_concern, bool by_player) {
    for (Concern& concern : worst_found(run, find_concern, by_player))
      concerns.push_back(std::move(concern));
  };
  for (const ConcernFinder find_concern : concern_finders) add(find_concern, false);
  for (const ConcernFinder find_concern : player_concern_finders) add(find_concern, true);
  add_lint_notes(run, concerns);
  std::ranges::stable_sort(concerns, is_worse);

  List list;
  list.items.reserve(concerns.size() + 1);
  if (run.report().runs < enough_runs) {
    list.items.push_back(
        {fmt::format("With {}, these figures are mostly luck.", count_of(run.report().runs, "run")),
         run.scenario_command("run", run.primary(), {"--runs", "10000"})});
  }
  for (const Concern& concern : concerns) list.items.push_back({concern.text, concern.command});
  return list;
}

}  // namespace

std::string replay_line(const RunResults& run, const MeasuredScenario& played, const MetricId& id) {
  const Metric* metric = played.find(id);
  const std::uint64_t number = metric != nullptr ? metric->run.value_or(1) : 1;
  return run.scenario_command("replay", played, {"--run", std::to_string(number)});
}

void add_advice(Page& page, const RunResults& run) {
  List list = advice_list(run);
  if (list.items.empty()) return;
  const std::string title = "Worth a look";
  page.section({title, title, {}, Section::Placement::top});
  page.heading(title);
  page.add(std::move(list));
}

}  // namespace perksim::cli
