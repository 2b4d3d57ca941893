#include "sim/audit/hand/pity_guess.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

/// The values of the counter that stand for all of them.
constexpr int most_guesses = 64;

std::size_t guarantee_count(const Pity& pity) {
  return pity.guarantee ? 1 : pity.guarantees.size();
}

/// The chance that the counter rises once more before it is reset, at the design's own odds.
double chance_to_rise(const Design& design, std::span<const double> percentages, int misses) {
  std::vector<double> odds(percentages.size());
  shift_odds(percentages, design.rare_tier, pity_bonus(*design.pity, misses), odds);
  double rises = 0;
  double resets = 0;
  for (RarityIndex rarity{0}; rarity < odds.size(); ++rarity) {
    const int after = misses_after(design, 1, rarity);
    rises += after > 1 ? odds[rarity] : 0;
    resets += after == 0 ? odds[rarity] : 0;
  }
  return rises + resets > 0 ? rises / (rises + resets) : 1;
}

auto state_of(const PityGuess& guess) {
  return std::tie(guess.ending.misses, guess.ending.has_rare, guess.ending.guarantees_met,
                  guess.pity.drought, guess.pity.droughts, guess.knows_misses,
                  guess.unknown_droughts, guess.places);
}

}  // namespace

PityGuesses pity_at_start(const Rulebook& book) {
  PityGuesses guesses(1);
  guesses[0].pity.droughts.resize(book.settled_pity().droughts.size());
  return guesses;
}

PityGuesses unknown_pity(const Rulebook& book, Level level, double weight) {
  const Design& design = book.design();
  PityGuess guess = pity_at_start(book)[0];
  guess.weight = weight;
  if (!design.pity || !book.tricks().rarity_weights) return {guess};
  guess.unknown_droughts = (std::uint64_t{1} << guarantee_count(*design.pity)) - 1;
  const int most = design.pity->counts.empty() ? 0 : book.settled_pity().misses;
  if (most == 0) return {guess};

  // The weights are about those of the long run. None is 0, as other sources have other odds.
  constexpr double least_survival = 1e-6;
  const auto percentages =
      as_percentages(stated_odds(design, level_up_source, std::max(level, Level{1})));
  const int stride = (most + most_guesses - 1) / most_guesses;
  PityGuesses guesses;
  guess.knows_misses = false;
  double survival = 1;
  for (int misses = 0; misses < most + stride; misses += stride) {
    guess.pity.misses = guess.ending.misses = std::min(misses, most);
    guess.weight = std::max(survival, least_survival);
    guesses.push_back(guess);
    const double rises = chance_to_rise(design, percentages, guess.pity.misses);
    for (int step = 0; step < stride && survival > least_survival; ++step) survival *= rises;
  }
  const double scale = weight / total_weight(guesses);
  for (PityGuess& each : guesses) each.weight *= scale;
  return guesses;
}

void count_choice(const Rulebook& book, PityGuesses& guesses) {
  const PityState& most = book.settled_pity();
  const bool has_one_guarantee = book.design().pity && book.design().pity->guarantee;
  for (PityGuess& guess : guesses) {
    guess.pity = pity_after(std::move(guess.pity), guess.ending, most);
    // A known counter goes on past the cap, which tells whether the game has the same one.
    if (guess.knows_misses) guess.pity.misses = guess.ending.misses;
    const int met = has_one_guarantee && guess.ending.has_rare ? 1 : guess.ending.guarantees_met;
    guess.unknown_droughts &= ~std::uint64_t{0} << met;
    guess.ending = {.misses = guess.pity.misses};
    guess.places.clear();
  }
  join_equal_guesses(guesses);
}

void join_equal_guesses(PityGuesses& guesses) {
  if (guesses.size() < 2) return;
  std::ranges::stable_sort(guesses, [](const PityGuess& left, const PityGuess& right) {
    return state_of(left) < state_of(right);
  });
  std::size_t last = 0;
  for (std::size_t next = 1; next < guesses.size(); ++next) {
    if (state_of(guesses[next]) == state_of(guesses[last])) {
      guesses[last].weight += guesses[next].weight;
    } else if (++last != next) {
      guesses[last] = std::move(guesses[next]);
    }
  }
  guesses.resize(last + 1);
}

double total_weight(const PityGuesses& guesses) {
  double total = 0;
  for (const PityGuess& guess : guesses) total += guess.weight;
  return total;
}

void list_forcings(const Candidates& candidates, const PityGuess& guess,
                   std::vector<PossibleForcing>& forcings) {
  forcings.assign(1, {forced_rarity(candidates, guess.pity)});
  if (guess.unknown_droughts == 0) return;
  const Pity& pity = *candidates.design->pity;
  for (std::size_t index = 0; index < guarantee_count(pity); ++index) {
    if (((guess.unknown_droughts >> index) & 1) == 0) continue;
    const int choices = pity.guarantee ? *pity.guarantee : pity.guarantees[index].choices;
    PityState due = guess.pity;
    (pity.guarantee ? due.drought : due.droughts[index]) = choices - 1;
    const ForcedRarity forced = forced_rarity(candidates, due);
    if (forced.rarity == forcings[0].forced.rarity) continue;
    const double chance = forcings[0].chance / (choices + 1.0);
    forcings[0].chance -= chance;
    forcings.push_back({forced, chance});
  }
}

}  // namespace perksim
