#include "sim/rules/game.hpp"

#include <utility>

#include "sim/rules/perk_machine.hpp"
#include "sim/rules/plain_sampler.hpp"
#include "sim/rules/tree_machine.hpp"

namespace perksim {
namespace {

RollSource rolls_for(RandomSource random_source) {
  if (const auto* seed = std::get_if<std::uint64_t>(&random_source))
    return RollSource(Random(*seed));
  return RollSource(std::get<std::vector<double>>(std::move(random_source)));
}

}  // namespace

struct Game::Machines {
  Machines(const Design& design, Tricks tricks, RollSource rolls)
      : holdings(design),
        perks(holdings, tricks, PlainSampler(holdings, tricks, std::move(rolls)), observer),
        tree(holdings) {}

  Outcome after_tree_action(Outcome outcome) {
    if (!outcome) perks.review_hand();
    return outcome;
  }

  Outcome after_hand_action(Outcome outcome) {
    if (!outcome) perks.drop_empty_choices();
    return outcome;
  }

  Allowance allowance() const { return {perks.rerolls(), perks.banishes()}; }

  Holdings holdings;
  SilentObserver observer;
  PerkMachine<PlainSampler, SilentObserver> perks;
  TreeMachine tree;
};

Game::Game(const Design& design, Tricks tricks, RandomSource random_source)
    : machines_(std::make_unique<Machines>(design, tricks, rolls_for(std::move(random_source)))) {}

Game::~Game() = default;

Game::Outcome Game::level_up() {
  if (const Outcome refused = machines_->perks.level_up()) return refused;
  machines_->tree.level_up();
  machines_->perks.review_hand();
  machines_->perks.open_if_idle();
  return std::nullopt;
}

Game::Outcome Game::open() { return machines_->perks.open(); }
Game::Outcome Game::pick_at(std::size_t position) {
  return machines_->after_hand_action(machines_->perks.pick(position));
}
Game::Outcome Game::skip() { return machines_->perks.skip(); }
Game::Outcome Game::reroll() { return machines_->perks.reroll(); }

Game::Outcome Game::pick(EntryIndex upgrade) {
  return pick_at(machines_->perks.hand().position_of(upgrade));
}

Game::Outcome Game::banish(EntryIndex upgrade) {
  return machines_->perks.banish(machines_->perks.hand().position_of(upgrade));
}

Game::Outcome Game::buy(EntryIndex skill) {
  return machines_->after_tree_action(machines_->tree.buy(skill));
}

Game::Outcome Game::refund(EntryIndex skill) {
  return machines_->after_tree_action(machines_->tree.refund(skill, machines_->allowance()));
}

Game::Outcome Game::reset_tree() {
  return machines_->after_tree_action(machines_->tree.reset(machines_->allowance()));
}

std::vector<ShownCard> Game::hand() const {
  std::vector<ShownCard> cards;
  for (const Card& card : machines_->perks.hand()) cards.push_back(machines_->holdings.show(card));
  return cards;
}

SourceIndex Game::source() const {
  return phase() == Phase::choosing ? machines_->perks.deal().offer_rules->source : level_up_source;
}

Phase Game::phase() const { return machines_->perks.phase(); }
Level Game::level() const { return machines_->holdings.level(); }
int Game::owed() const { return static_cast<int>(machines_->perks.owed()); }
std::int64_t Game::rerolls() const { return machines_->perks.rerolls(); }
int Game::free_rerolls() const { return machines_->perks.free_rerolls(); }

int Game::picks_left() const {
  const Deal& deal = machines_->perks.deal();
  return phase() == Phase::choosing ? deal.offer_rules->picks - deal.picks_made : 0;
}

std::span<const int> Game::droughts() const { return machines_->perks.droughts(); }
const Holdings& Game::holdings() const { return machines_->holdings; }
std::int64_t Game::banishes() const { return machines_->perks.banishes(); }
int Game::misses() const { return machines_->perks.misses(); }
Points Game::points() const { return machines_->tree.points(); }
Rank Game::rank(EntryIndex entry) const { return machines_->holdings.rank(entry); }
SkillState Game::skill_state(EntryIndex skill) const { return machines_->tree.state(skill); }

}  // namespace perksim
