#include "sim/audit/learn.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "sim/audit/learn_logit.hpp"
#include "sim/base/decimal.hpp"

namespace perksim {
namespace {

using CountByFold = PickCounts::CountByFold;
constexpr std::size_t every_fold = PickCounts::folds;

std::uint64_t sum_of_folds(const CountByFold& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

/// The decisions that had more than one outcome, as the logit takes them.
struct FoldedChoices {
  LogitChoices data;
  std::vector<CountByFold> counts;  ///< for each choice
  bool is_by_run = false;

  /// How often each choice was made outside one fold, or with `every_fold` in all.
  std::vector<double> times_without(std::size_t fold) const {
    std::vector<double> times;
    times.reserve(counts.size());
    for (const CountByFold& count : counts) {
      times.push_back(
          static_cast<double>(sum_of_folds(count) - (fold == every_fold ? 0 : count[fold])));
    }
    return times;
  }
};

/// Whether the runs are many and even enough that each fold leaves most decisions to fit to.
bool can_fold_by_run(const PickCounts& counts) {
  CountByFold sizes{};
  for (const auto& item : counts.decisions()) {
    for (std::size_t fold = 0; fold < sizes.size(); ++fold) sizes[fold] += item.second.by_run[fold];
  }
  return counts.runs() >= 2 * PickCounts::folds && std::ranges::min(sizes) > 0 &&
         2 * std::ranges::max(sizes) <= sum_of_folds(sizes);
}

FoldedChoices folded_choices(const PickCounts& counts) {
  FoldedChoices folded{.is_by_run = can_fold_by_run(counts)};
  LogitChoices& data = folded.data;
  data.skip = static_cast<std::uint32_t>(counts.on_offer().size());
  for (const auto& [decision, times] : counts.decisions()) {
    const bool has_skip = decision.may_skip && counts.skips() > 0;
    if (!has_skip && decision.options.front() == decision.options.back()) continue;
    const auto begin = static_cast<std::uint32_t>(data.options.size());
    data.options.insert(data.options.end(), decision.options.begin(), decision.options.end());
    if (has_skip) data.options.push_back(data.skip);
    data.choices.push_back({begin, static_cast<std::uint32_t>(data.options.size()),
                            decision.picked == none ? data.skip : std::uint32_t{decision.picked}});
    folded.counts.push_back(folded.is_by_run ? times.by_run : times.by_pick);
  }
  return folded;
}

/// How one forecast of a choice turned out.
struct PickForecast {
  double probability = 0;  ///< that it gave to what was chosen
  double hit = 0;          ///< 1 if that was its favourite, or a share of 1 if one of several
};

/// `weight_of` gives an option's appeal. The copies of a card are one outcome.
template <class WeightOf>
PickForecast forecast_of(std::span<const std::uint32_t> options, std::uint32_t chosen,
                         WeightOf weight_of) {
  constexpr double tie = 1e-9;
  double total = 0;
  double of_chosen = 0;
  double most = 0;
  int favourites = 0;
  for (auto copy = options.begin(); copy != options.end();) {
    const auto after = std::upper_bound(copy, options.end(), *copy);
    const double weight = weight_of(*copy) * static_cast<double>(after - copy);
    total += weight;
    if (*copy == chosen) of_chosen = weight;
    if (weight > most * (1 + tie)) favourites = 0;
    most = std::max(most, weight);
    if (weight >= most * (1 - tie)) ++favourites;
    copy = after;
  }
  return {of_chosen / total, of_chosen >= most * (1 - tie) ? 1.0 / favourites : 0};
}

/// The share of skips among the decisions that allowed one.
double share_skipped(const FoldedChoices& folded) {
  double allowed = 0;
  double skipped = 0;
  for (std::size_t i = 0; i < folded.counts.size(); ++i) {
    const LogitChoices::Choice& choice = folded.data.choices[i];
    const auto times = static_cast<double>(sum_of_folds(folded.counts[i]));
    if (folded.data.options_of(choice).back() == folded.data.skip) allowed += times;
    if (choice.chosen == folded.data.skip) skipped += times;
  }
  return allowed > 0 ? skipped / allowed : 0;
}

/// Sums over the decisions that were held back.
struct ForecastSums {
  double picks = 0;
  double hits = 0;
  double hits_by_chance = 0;
  double logs = 0;  ///< of the probabilities
  double logs_by_chance = 0;
  double squared_gains = 0;  ///< a gain is the difference of the two logs

  void add(double times, PickForecast fitted, PickForecast by_chance) {
    const double log = std::log(fitted.probability);
    const double log_by_chance = std::log(by_chance.probability);
    picks += times;
    hits += times * fitted.hit;
    hits_by_chance += times * by_chance.hit;
    logs += times * log;
    logs_by_chance += times * log_by_chance;
    squared_gains += times * (log - log_by_chance) * (log - log_by_chance);
  }
  double gain() const { return logs - logs_by_chance; }
};

/// The gain must stand out both from the noise of single picks and from the spread between the
/// folds, which is the larger one where each run has a taste of its own.
bool gain_is_beyond_noise(const ForecastSums& all, std::span<const ForecastSums> folds) {
  double spread = 0;
  for (const ForecastSums& fold : folds) {
    const double deviation = fold.gain() - fold.picks * all.gain() / all.picks;
    spread += deviation * deviation;
  }
  spread *= static_cast<double>(folds.size()) / static_cast<double>(folds.size() - 1);
  constexpr double rounding = 1e-6;
  return all.gain() > 3 * std::sqrt(std::max(all.squared_gains, spread)) + rounding * all.picks;
}

std::optional<Prediction> cross_validate(const FoldedChoices& folded) {
  const LogitChoices& data = folded.data;
  const double skipped = share_skipped(folded);
  ForecastSums all;
  std::array<ForecastSums, PickCounts::folds> folds;
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    const std::vector<double> appeals = fit_logit(data, folded.times_without(fold));
    for (std::size_t i = 0; i < data.choices.size(); ++i) {
      const auto times = static_cast<double>(folded.counts[i][fold]);
      if (times == 0) continue;
      const auto options = data.options_of(data.choices[i]);
      const std::uint32_t chosen = data.choices[i].chosen;
      const double of_card =
          options.back() == data.skip ? (1 - skipped) / static_cast<double>(options.size() - 1) : 1;
      const PickForecast fitted =
          forecast_of(options, chosen, [&](std::uint32_t option) { return appeals[option]; });
      const PickForecast by_chance = forecast_of(options, chosen, [&](std::uint32_t option) {
        return option == data.skip ? skipped : of_card;
      });
      folds[fold].add(times, fitted, by_chance);
      all.add(times, fitted, by_chance);
    }
  }
  if (all.picks < 2 * PickCounts::folds) return std::nullopt;

  // Platforms may differ in the last digit of a logarithm, which is far beyond these.
  const auto share = [](double exact) { return std::round(exact * 1e4) / 1e4; };
  return Prediction{.picks = static_cast<std::uint64_t>(all.picks),
                    .is_by_run = folded.is_by_run,
                    .favourite_taken = share(all.hits / all.picks),
                    .favourite_taken_by_chance = share(all.hits_by_chance / all.picks),
                    .mean_probability = share(std::exp(all.logs / all.picks)),
                    .mean_probability_by_chance = share(std::exp(all.logs_by_chance / all.picks)),
                    .beats_chance = gain_is_beyond_noise(all, folds)};
}

double rounded_appeal(double appeal) {
  return decimal_number(fmt::format("{:.2e}", appeal)).value_or(appeal);
}

/// In a player, this key always means skipping. Any other id is read as that id.
bool is_unwritable_id(const std::string& id) { return id == "skip"; }

}  // namespace

LearnedPlayer learn_player(const PickCounts& counts) {
  const FoldedChoices folded = folded_choices(counts);
  const std::vector<double> appeals = fit_logit(folded.data, folded.times_without(every_fold));

  LearnedPlayer player{.skip = counts.skips() > 0 ? rounded_appeal(appeals.back()) : 0,
                       .picks = counts.picks(),
                       .prediction = cross_validate(folded)};
  for (EntryIndex entry{0}; entry < counts.on_offer().size(); ++entry) {
    const std::uint64_t on_offer = counts.on_offer()[entry];
    if (on_offer > 0) player.cards.push_back({entry, rounded_appeal(appeals[entry]), on_offer});
  }
  for (const auto& item : counts.decisions())
    player.picks_fitted += sum_of_folds(item.second.by_run);
  return player;
}

JsonValue players_json(const LearnedPlayer& player, const Design& design, const std::string& name) {
  JsonValue appeals = JsonValue::object();
  for (const LearnedAppeal& card : player.cards) {
    const std::string& id = design.entries[card.entry].id;
    if (!is_unwritable_id(id)) appeals.add(id, card.appeal);
  }
  // Even as 0, this key tells the reader that `players` is the rule, and no key of a game's own.
  appeals.add("skip", player.skip);
  return JsonValue::object({{"players", JsonValue::object({{name, std::move(appeals)}})}});
}

std::vector<std::string> unwritable_ids(const LearnedPlayer& player, const Design& design) {
  std::vector<std::string> ids;
  for (const LearnedAppeal& card : player.cards) {
    const std::string& id = design.entries[card.entry].id;
    if (is_unwritable_id(id)) ids.push_back(id);
  }
  return ids;
}

}  // namespace perksim
