#include "sim/rules/tree_machine.hpp"

#include <algorithm>

#include "sim/rules/refusals.hpp"

namespace perksim {
namespace {

void add_skill_rank(Holdings& holdings, EntryIndex skill, Points price) {
  holdings.gain(skill);
  holdings.spend(holdings.design().entries[skill].branch, price);
}

}  // namespace

std::optional<Refusal> refusal_to_buy(const Holdings& holdings, EntryIndex skill, Points points) {
  if (skill < holdings.design().upgrade_count) return refusal::not_a_skill;
  if (!is_open(holdings, skill)) {
    const DeadCause cause = holdings.dead_cause(skill);
    if (cause == DeadCause::level && holdings.is_past(skill)) return refusal::past_level;
    return cause == DeadCause::no ? refusal::min_spent
                                  : refusal::dead[static_cast<std::size_t>(cause)];
  }
  if (next_price(holdings, skill) > points) return refusal::no_points;
  return std::nullopt;
}

[[gnu::flatten]] std::optional<Refusal> TreeMachine::buy(EntryIndex skill) {
  if (const auto refused = refusal_to_buy(holdings_, skill, points())) return refused;
  const Points price = next_price(holdings_, skill);
  points_ -= price;
  add_skill_rank(holdings_, skill, price);
  return std::nullopt;
}

std::optional<Refusal> TreeMachine::refund(EntryIndex skill, Allowance left) {
  if (skill < design_.upgrade_count) return refusal::not_a_skill;
  if (holdings_.rank(skill) <= holdings_.starting_rank(skill)) return refusal::not_bought;

  std::vector<Rank> ranks = holdings_.ranks();
  --ranks[skill];
  Holdings after = holdings_;
  after.set_ranks(ranks, holdings_.level());
  const bool breaks_an_upgrade = std::ranges::any_of(holdings_.owned(), [&](EntryIndex entry) {
    const Blocks new_blocks = after.blocks(entry) & ~holdings_.blocks(entry);
    return entry < design_.upgrade_count && (new_blocks & block::requirement) != 0;
  });
  if (breaks_an_upgrade || !could_be_bought_again(ranks)) return refusal::needed;
  return give_back(after, left);
}

std::optional<Refusal> TreeMachine::reset(Allowance left) {
  Holdings after = holdings_;
  after.set_ranks(unbought_ranks(), holdings_.level());
  return give_back(after, left);
}

std::optional<Refusal> TreeMachine::give_back(const Holdings& after, Allowance left) {
  using Rule = RuleChange::Rule;
  for (SlotIndex slot{0}; slot < design_.slots.size(); ++slot) {
    const std::int64_t room = after.room_in(slot);
    if (room < 0 && room < holdings_.room_in(slot)) return refusal::overfills;
  }
  const auto taken_back = [&](Rule payout) {
    return holdings_.paid_out(payout) - after.paid_out(payout);
  };
  const Points price = holdings_.spent(none) - after.spent(none);
  if (taken_back(Rule::points) > points() + price || taken_back(Rule::rerolls) > left.rerolls ||
      taken_back(Rule::banishes) > left.banishes) {
    return refusal::spent;
  }
  holdings_ = after;
  points_ += price;
  return std::nullopt;
}

SkillState TreeMachine::state(EntryIndex skill) const {
  if (holdings_.rank(skill) > 0) return SkillState::owned;
  return is_open(holdings_, skill) ? SkillState::open : SkillState::locked;
}

std::vector<Rank> TreeMachine::unbought_ranks() const {
  std::vector<Rank> ranks = holdings_.ranks();
  for (EntryIndex skill = design_.upgrade_count; skill < ranks.size(); ++skill) {
    ranks[skill] = holdings_.starting_rank(skill);
  }
  return ranks;
}

/// Whether the ranks can be bought in some order. They were owned together, so none excludes
/// another, and greedily buying whatever is open finds an order if there is one. Each was
/// bought at a level that allowed it, so an `until_level` that has passed since does not count. Nor
/// do slots and replacements, which only say in which order the ranks had to come.
bool TreeMachine::could_be_bought_again(const std::vector<Rank>& ranks) const {
  Holdings trial = holdings_;
  trial.set_ranks(unbought_ranks(), holdings_.level());
  constexpr Blocks past = block::level | block::slot | block::replaced;
  const auto buy_what_is_open = [&](EntryIndex skill) {
    while (trial.rank(skill) < ranks[skill] && (trial.blocks(skill) & ~past) == 0) {
      add_skill_rank(trial, skill, next_price(trial, skill));
    }
  };
  for (const EntryIndex entry : holdings_.owned()) buy_what_is_open(entry);
  for (std::size_t seen = 0; seen < trial.changes().size();) {
    buy_what_is_open(trial.changes()[seen++].entry);
  }
  return trial.ranks() == ranks;
}

}  // namespace perksim
