#include "sim/audit/follow/run_state.hpp"

#include <algorithm>

namespace perksim {
namespace {

bool differ_only_in_pity(const Hypothesis& left, const Hypothesis& right) {
  return left.choice == right.choice && left.rerolls == right.rerolls &&
         left.banishes == right.banishes && left.points == right.points &&
         left.level == right.level && left.owned == right.owned;
}

void join_equal_hypotheses(std::vector<Hypothesis>& hypotheses) {
  std::vector<Hypothesis> different;
  for (Hypothesis& hypothesis : hypotheses) {
    const auto same = std::ranges::find_if(
        different, [&](const Hypothesis& other) { return differ_only_in_pity(hypothesis, other); });
    if (same == different.end()) {
      different.push_back(std::move(hypothesis));
    } else {
      same->guesses.insert(same->guesses.end(), hypothesis.guesses.begin(),
                           hypothesis.guesses.end());
    }
  }
  hypotheses = std::move(different);
}

}  // namespace

bool RunState::awaits_hand() const {
  return std::ranges::any_of(hypotheses, &Hypothesis::awaits_hand);
}

void tidy_hypotheses(std::vector<Hypothesis>& hypotheses) {
  if (hypotheses.size() > 1) join_equal_hypotheses(hypotheses);
  double total = 0;
  for (Hypothesis& hypothesis : hypotheses) {
    join_equal_guesses(hypothesis.guesses);
    total += total_weight(hypothesis.guesses);
  }
  // What is possible must never round to impossible.
  constexpr double least_weight = 1e-100;
  for (Hypothesis& hypothesis : hypotheses) {
    for (PityGuess& guess : hypothesis.guesses)
      guess.weight = std::max(guess.weight / total, least_weight);
  }
  const auto likeliest = std::ranges::max_element(hypotheses, {}, [](const Hypothesis& hypothesis) {
    return total_weight(hypothesis.guesses);
  });
  if (likeliest != hypotheses.begin()) std::iter_swap(hypotheses.begin(), likeliest);
}

void doubt_holdings(RunState& run) {
  run.doubt = Doubt::holdings;
  Hypothesis& kept = run.hypotheses[0];
  for (std::size_t other = 1; other < run.hypotheses.size(); ++other) {
    kept.owned.keep_common(run.hypotheses[other].owned);
    if (kept.choice) kept.choice->leaving.clear();
    run.knows_source = false;
  }
  run.hypotheses.resize(1);
  tidy_hypotheses(run.hypotheses);
}

void forget_pity(const Rulebook& book, Level level, Hypothesis& hypothesis) {
  hypothesis.guesses = unknown_pity(book, level, total_weight(hypothesis.guesses));
}

void close_choice(const Rulebook& book, Level level, Hypothesis& hypothesis, bool is_complete) {
  if (!hypothesis.choice) return;
  if (is_complete) {
    for (const EntryIndex upgrade : hypothesis.choice->leaving) hypothesis.owned.banish(upgrade);
  }
  if (hypothesis.choice->loses_pity) {
    forget_pity(book, level, hypothesis);
  } else {
    count_choice(book, hypothesis.guesses);
  }
  hypothesis.choice.reset();
}

}  // namespace perksim
