#include <algorithm>

#include <fmt/format.h>

#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/run/concerns.hpp"
#include "sim/base/command_words.hpp"
#include "sim/base/text.hpp"
#include "sim/design/schedule.hpp"

namespace perksim::cli {
namespace {

/// Such an upgrade is not meant to be offered.
bool starts_maxed(const Design& design, const Entry& upgrade) {
  return std::ranges::any_of(design.start, [&](const StartingRank& start) {
    return &design.entries[start.entry] == &upgrade && start.rank >= upgrade.max_rank;
  });
}

/// Whether what the player picks says something about the upgrades. The random player has no taste,
/// a build's player takes what its build needs, and with no stated values greedy only follows
/// rarity.
bool has_taste(const Setup& setup) {
  if (setup.policy.kind == Policy::Kind::greedy) {
    return std::ranges::any_of(setup.design->entries, [](const Entry& entry) {
      return !entry.is_skill && !entry.fallback &&
             !(entry.values.empty() && entry.rarity_values.empty());
    });
  }
  return setup.policy.kind == Policy::Kind::taste || setup.policy.kind == Policy::Kind::synergy;
}

/// The pick rate that the size of the hands alone would give the upgrade, in the source where
/// that is lowest.
double even_pick_rate(const MeasuredScenario& played, const Entry& upgrade) {
  const Design& design = played.design();
  const auto cards = static_cast<double>(played.measured().count(Quantity::cards));
  const auto offers = static_cast<double>(played.measured().count(Quantity::offers));
  double lowest = 1;
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    const Metric* count = played.find({metrics::source_offers_per_run, design.sources[source].id});
    if (!belongs_to(upgrade, source) || (count != nullptr && count->value == 0)) continue;
    // Where there is one source, its hands as they were dealt, which may be short or have grown.
    const double size = count == nullptr ? cards / offers : offer_size_of(design, source);
    const double rate = picks_of(design, source) / size;
    lowest = std::min(lowest, rate);
  }
  return lowest;
}

/// The upgrades at one end of the pick rates, the furthest out first.
struct PickEnd {
  std::vector<const Metric*> extreme;  ///< nearly always, or hardly ever, taken
  const Metric* furthest = nullptr;    ///< of all that are clearly on this side of an even rate

  void add(const Metric& rate, bool is_extreme, bool is_further) {
    if (is_extreme) extreme.push_back(&rate);
    if (is_further) furthest = &rate;
  }
};

/// `"a" (97%) and "b" (91%)`.
std::string with_pick_rates(const std::vector<const Metric*>& rates) {
  constexpr std::size_t most = 3;
  std::vector<std::string> items;
  for (const Metric* rate : std::span(rates).first(std::min(rates.size(), most))) {
    items.push_back(fmt::format("{} ({})", in_quotes(rate->id.subject()), show_roughly(*rate)));
  }
  if (rates.size() > most) items.push_back(with_commas(rates.size() - most) + " more");
  return join_with_and(items);
}

std::string favourites_in_words(const PickEnd& top) {
  if (top.extreme.empty()) {
    return top.furthest == nullptr ? "" : "most often takes " + with_pick_rates({top.furthest});
  }
  const char* how =
      top.extreme[0]->value == 1 && top.extreme.back()->value == 1 ? "always" : "nearly always";
  return fmt::format("{} takes {}", how, with_pick_rates(top.extreme));
}

std::string least_taken_in_words(const PickEnd& bottom) {
  if (bottom.extreme.empty()) {
    return bottom.furthest == nullptr ? ""
                                      : "least often takes " + with_pick_rates({bottom.furthest});
  }
  return fmt::format("{} takes {}", bottom.extreme.back()->value == 0 ? "never" : "hardly ever",
                     with_pick_rates(bottom.extreme));
}

}  // namespace

MaybeConcern repeating_hands(const RunResults& run, const MeasuredScenario& played) {
  const double rate = played.value(metrics::repeat_card_rate);
  if (rate < 0.5) return {};
  return Concern{Concern::Gravity::balance, rate,
                 fmt::format("Hands mostly repeat: {} of cards were in the offer before too.",
                             played.roughly(metrics::repeat_card_rate)),
                 replay_line(run, played, metrics::repeat_card_rate)};
}

MaybeConcern unseen_upgrades(const RunResults& run, const MeasuredScenario& played) {
  constexpr double seldom = 0.05;
  std::size_t count = 0;
  const Entry* rarest = nullptr;
  const Metric* least = nullptr;
  for (const auto& entry : played.design().entries) {
    const Metric* seen =
        entry.is_drawn() ? played.find({metrics::upgrade_seen_rate, entry.id}) : nullptr;
    // The interval keeps a handful of runs from raising the alarm.
    if (seen == nullptr || seen->value >= seldom || seen->high >= 2 * seldom) continue;
    if (starts_maxed(played.design(), entry)) continue;
    ++count;
    if (least == nullptr || seen->value < least->value) {
      least = seen;
      rarest = &entry;
    }
  }
  if (least == nullptr) return {};
  std::string text = least->value == 0 ? fmt::format("{} was never seen", in_quotes(rarest->id))
                                       : fmt::format("{} is seen in only {} of runs",
                                                     in_quotes(rarest->id), show_roughly(*least));
  if (count > 1) {
    text += fmt::format(", and {} in under {}", count_of(count - 1, "other upgrade"),
                        show_odds(seldom));
  }
  std::vector<std::string> why;
  add_option(why, "--why", rarest->id);
  return Concern{Concern::Gravity::balance,
                 static_cast<double>(count) / static_cast<double>(played.design().upgrade_count),
                 text + ".", run.design_command("odds", played, why)};
}

MaybeConcern lopsided_picks(const RunResults& run, const MeasuredScenario& played) {
  constexpr double nearly_always = 0.8;
  if (!has_taste(played.scenario().setup)) return {};
  PickEnd top;
  PickEnd bottom;
  for (const Entry& entry : played.design().entries) {
    const Metric* rate =
        entry.fallback ? nullptr : played.find({metrics::upgrade_pick_rate, entry.id});
    if (rate == nullptr) continue;
    const double even = even_pick_rate(played, entry);
    // A card that comes alone is taken whatever the player thinks of it.
    if (rate->low > even) {
      top.add(*rate, rate->low >= std::max(nearly_always, (1 + even) / 2),
              top.furthest == nullptr || rate->value > top.furthest->value);
    } else if (rate->high < even) {
      bottom.add(*rate, rate->high <= std::min(even / 3, 0.1),
                 bottom.furthest == nullptr || rate->value < bottom.furthest->value);
    }
  }
  if (top.extreme.empty() && bottom.extreme.empty()) return {};
  std::ranges::stable_sort(top.extreme, std::greater(), &Metric::value);
  std::ranges::stable_sort(bottom.extreme, {}, &Metric::value);
  std::vector<std::string> ends{favourites_in_words(top), least_taken_in_words(bottom)};
  std::erase(ends, "");
  const auto count = static_cast<double>(top.extreme.size() + bottom.extreme.size());
  return Concern{
      Concern::Gravity::balance, count / static_cast<double>(played.design().upgrade_count),
      fmt::format("Of the cards that it is shown, {} {}.", the_player(played.scenario().policy()),
                  join(ends, ", and ")),
      run.scenario_command("run", played,
                           {"--metric", MetricId(metrics::upgrade_pick_rate, "*").name()})};
}

MaybeConcern runs_end_alike(const RunResults& run, const MeasuredScenario& played) {
  constexpr double nearly_all = 0.9;
  constexpr double most = 0.7;
  constexpr double beyond_chance = 0.25;
  constexpr int fewest_upgrades = 5;
  const Setup& setup = played.scenario().setup;
  const Metric* overlap = played.find(metrics::run_overlap);
  if (overlap == nullptr || setup.policy.kind == Policy::Kind::build) return {};
  const Design& design = played.design();
  double taken = 0;
  int seen = 0;
  for (const Entry& entry : design.entries) {
    if (entry.is_skill || played.value({metrics::upgrade_seen_rate, entry.id}) == 0) continue;
    taken += played.value({metrics::upgrade_taken_rate, entry.id});
    ++seen;
  }
  if (seen < fewest_upgrades) return {};
  // Runs that took their upgrades evenly from all that are seen would share this much.
  const double by_chance = taken / seen;
  const bool is_narrowed = overlap->low >= by_chance + beyond_chance;
  // One of the design's players is meant to favour the same cards in each run.
  const bool is_high =
      overlap->low >= (is_narrowed && setup.policy.kind != Policy::Kind::taste ? most : nearly_all);
  const bool is_drained = played.value(metrics::empty_rate) > 0 || short_hands(run, played);
  if (!is_high || (is_drained && !is_narrowed)) return {};

  Concern concern{
      Concern::Gravity::balance, overlap->value,
      fmt::format("Runs end alike: {} of one run's upgrades are in another too, {} a run takes "
                  "{}{} of the {}. ",
                  played.roughly(metrics::run_overlap), is_narrowed ? "though" : "as",
                  is_narrowed ? "only " : "", show_number(taken, 0), seen),
      run.scenario_command("run", played,
                           {"--metric", MetricId(metrics::upgrade_taken_rate, "*").name()})};
  if (!is_narrowed) {
    concern.text += "Add upgrades, or limit them with slots.";
  } else if (setup.tricks.synergy && design.synergy_multiplier > 1 &&
             played.value(metrics::synergy_card_rate) > 0) {
    concern.text += "Too much synergy may be the cause; compare it switched off.";
    concern.command = run.scenario_command(
        "run", played, {"--set", "synergy_multiplier=1", "--metric", overlap->name()});
  } else {
    concern.text += "The same few are offered or chosen far more than the rest.";
  }
  return concern;
}

}  // namespace perksim::cli
