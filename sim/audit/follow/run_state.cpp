#include "sim/audit/follow/run_state.hpp"

#include <algorithm>

namespace perksim {
namespace {

bool differ_only_in_pity(const Branch& left, const Branch& right) {
  return left.choice == right.choice && left.rerolls == right.rerolls &&
         left.banishes == right.banishes && left.points == right.points &&
         left.level == right.level && left.owned == right.owned;
}

void join_equal_branches(std::vector<Branch>& branches) {
  std::vector<Branch> different;
  for (Branch& branch : branches) {
    const auto same = std::ranges::find_if(
        different, [&](const Branch& other) { return differ_only_in_pity(branch, other); });
    if (same == different.end()) {
      different.push_back(std::move(branch));
    } else {
      same->guesses.insert(same->guesses.end(), branch.guesses.begin(), branch.guesses.end());
    }
  }
  branches = std::move(different);
}

}  // namespace

bool RunState::awaits_hand() const { return std::ranges::any_of(branches, &Branch::awaits_hand); }

void tidy_branches(std::vector<Branch>& branches) {
  if (branches.size() > 1) join_equal_branches(branches);
  double total = 0;
  for (Branch& branch : branches) {
    join_equal_guesses(branch.guesses);
    total += total_weight(branch.guesses);
  }
  // What is possible must never round to impossible.
  constexpr double least_weight = 1e-100;
  for (Branch& branch : branches) {
    for (PityGuess& guess : branch.guesses)
      guess.weight = std::max(guess.weight / total, least_weight);
  }
  const auto likeliest = std::ranges::max_element(
      branches, {}, [](const Branch& branch) { return total_weight(branch.guesses); });
  if (likeliest != branches.begin()) std::iter_swap(branches.begin(), likeliest);
}

void doubt_holdings(RunState& run) {
  run.doubt = Doubt::holdings;
  Branch& kept = run.branches[0];
  for (std::size_t other = 1; other < run.branches.size(); ++other) {
    kept.owned.keep_common(run.branches[other].owned);
    if (kept.choice) kept.choice->leaving.clear();
    run.knows_source = false;
  }
  run.branches.resize(1);
  tidy_branches(run.branches);
}

void forget_pity(const Rulebook& book, Level level, Branch& branch) {
  branch.guesses = unknown_pity(book, level, total_weight(branch.guesses));
}

void close_choice(const Rulebook& book, Level level, Branch& branch, bool is_complete) {
  if (!branch.choice) return;
  if (is_complete) {
    for (const EntryIndex upgrade : branch.choice->leaving) branch.owned.banish(upgrade);
  }
  if (branch.choice->loses_pity) {
    forget_pity(book, level, branch);
  } else {
    count_choice(book, branch.guesses);
  }
  branch.choice.reset();
}

}  // namespace perksim
