#include "sim/audit/learn_counts.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "sim/base/random.hpp"

namespace perksim {

bool PickCounts::Decision::operator<(const Decision& other) const {
  return std::tie(options, may_skip, picked) <
         std::tie(other.options, other.may_skip, other.picked);
}

void PickCounts::add(const LoggedPick& pick) {
  const bool is_skip = pick.picked == none;
  const bool is_allowed =
      is_skip ? pick.may_skip : std::ranges::count(pick.options, pick.picked) > 0;
  if (pick.options.empty() || !is_allowed) return;

  std::vector<EntryIndex>& options = latest_.options;
  options.assign(pick.options.begin(), pick.options.end());
  std::ranges::sort(options);
  latest_.may_skip = pick.may_skip;
  latest_.picked = pick.picked;

  if (options.back() >= on_offer_.size()) on_offer_.resize(std::size_t{options.back()} + 1);
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (i == 0 || options[i] != options[i - 1]) ++on_offer_[options[i]];
  }
  const std::uint64_t number = picks_++;
  if (is_skip) ++skips_;
  runs_ = std::max(runs_, pick.run + 1);

  if (!is_sampled(latest_)) return;
  const auto [found, is_new] = decisions_.try_emplace(latest_);
  ++found->second.by_run[pick.run % folds];
  ++found->second.by_pick[number % folds];
  if (is_new) cards_ += options.size();
  while (cards_ > most_cards_) halve();
}

bool PickCounts::is_sampled(const Decision& decision) const {
  if (halvings_ == 0) return true;
  std::uint64_t hash = 0;
  for (const EntryIndex option : decision.options) hash = mix(hash + option + 1);
  return std::countr_zero(hash) >= halvings_;
}

void PickCounts::halve() {
  ++halvings_;
  std::erase_if(decisions_, [&](const auto& item) { return !is_sampled(item.first); });
  cards_ = 0;
  for (const auto& item : decisions_) cards_ += item.first.options.size();
}

}  // namespace perksim
