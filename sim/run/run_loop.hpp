#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "sim/players/card_picker.hpp"
#include "sim/players/skill_buyer.hpp"
#include "sim/players/strategy.hpp"
#include "sim/rules/perk_machine.hpp"
#include "sim/rules/tree_machine.hpp"
#include "sim/run/simulate.hpp"

namespace perksim {

/// Plays whole runs. At each level it lets a simulated player spend skill points and then choose
/// from each hand. The observer gets the events of a PerkMachine, and also `on_level`, `on_buy` and
/// `on_offer_weighed`.
template <Sampler CardSampler, class Observer>
class RunLoop {
 public:
  explicit RunLoop(const Setup& setup, Streams streams = Streams::by_run)
      : design_(*setup.design),
        tricks_(setup.tricks),
        streams_(streams),
        holdings_(design_),
        observer_(holdings_),
        perks_(holdings_, tricks_, CardSampler(holdings_, tricks_), observer_),
        tree_(holdings_),
        strategy_(make_strategy(holdings_, tricks_, setup.policy, player_random_)),
        skill_buyer_(holdings_, strategy_.get(), player_random_) {
    if (strategy_) card_picker_.emplace(holdings_, tricks_, *strategy_, player_random_);
    only_picks_at_random_ = !strategy_ && design_.skill_count() == 0 && streams == Streams::by_run;
  }
  RunLoop(const RunLoop&) = delete;
  RunLoop& operator=(const RunLoop&) = delete;

  /// Plays one run from its start; `stream` is its number from 0.
  void play(std::uint64_t seed, std::uint64_t stream) {
    restart(seed, stream);
    if (!CardSampler::supports_changes && only_picks_at_random_) {
      play_levels<true>();
    } else {
      play_levels<false>();
    }
  }

  Observer& observer() { return observer_; }
  const PerkMachine<CardSampler, Observer>& perks() const { return perks_; }
  const Holdings& holdings() const { return holdings_; }
  const TreeMachine& tree() const { return tree_; }
  /// Whether the player of the last run had a search cut short.
  bool was_cut_short() const { return strategy_ && strategy_->was_cut_short(); }

 private:
  [[gnu::noinline]] void restart(std::uint64_t seed, std::uint64_t stream) {
    // The player has a random stream of its own, so different players see the same cards for
    // longer.
    perks_.restart(Random(seed, stream));
    player_random_ = Random(seed, ~stream);
    if (streams_ == Streams::by_level) stream_seeds_ = Random(~seed, stream);
    holdings_.restart();
    tree_.restart();
    if (design_.skill_count() > 0) skill_buyer_.restart();
    if (strategy_) strategy_->restart();
  }

  /// The simplest kind of run has this loop compiled a second time, without what it never does.
  template <bool OnlyPicksAtRandom>
  void play_levels() {
    const bool has_tree = !OnlyPicksAtRandom && design_.skill_count() > 0;
    const bool has_level_streams = !OnlyPicksAtRandom && streams_ == Streams::by_level;
    while (!perks_.level_up()) {
      tree_.level_up();
      observer_.on_level();
      if (has_tree) spend_points();
      if (has_level_streams) [[unlikely]]
        start_level_streams();
      perks_.open_if_idle();
      if (perks_.phase() == Phase::choosing) OnlyPicksAtRandom ? pick_at_random() : choose();
      if (CardSampler::supports_changes && perks_.owes_choice()) [[unlikely]]
        make_further_choices();
      if (has_level_streams) [[unlikely]]
        start_level_streams();
    }
  }

  /// Called before a level's hand, and again before the next level's source and purchases.
  [[gnu::noinline]] void start_level_streams() {
    perks_.change_stream(Random(stream_seeds_.bits()));
    player_random_ = Random(stream_seeds_.bits());
  }

  void choose() {
    if (strategy_) {
      choose_by_strategy();
    } else {
      pick_at_random();
    }
  }
  void pick_at_random() { perks_.pick(player_random_.below(perks_.hand().size())); }

  /// The further picks from a hand, and the further choices of a level.
  [[gnu::noinline]] void make_further_choices() {
    while (perks_.owes_choice()) {
      if (perks_.phase() == Phase::waiting) perks_.open();
      if (perks_.phase() == Phase::choosing) choose();
    }
  }

  Points points_to_come() const {
    return design_.points_per_level * (design_.levels - holdings_.level());
  }

  [[gnu::noinline, gnu::flatten]] void spend_points() {
    const Points to_come = points_to_come();
    for (EntryIndex skill = skill_buyer_.next_purchase(tree_.points(), to_come); skill != none;
         skill = skill_buyer_.next_purchase(tree_.points(), to_come)) {
      tree_.buy(skill);
      observer_.on_buy(skill);
    }
  }

  [[gnu::noinline]] void choose_by_strategy() {
    strategy_->update();
    if (perks_.deal().picks_made == 0) {
      const bool is_wanted = card_picker_->holds_wanted_card(perks_.hand());
      observer_.on_offer_weighed(is_wanted);
      if (!is_wanted && tricks_.reroll_banish) banish_and_reroll();
    }
    if (perks_.phase() != Phase::choosing) return;  // a banish took the last card
    const std::uint32_t position = card_picker_->position_to_pick(perks_.hand());
    if (position != none) {
      perks_.pick(position);
    } else if (tricks_.pick_three) {
      perks_.skip();
    } else {
      perks_.pick(card_picker_->position_to_waste(perks_.hand()));
    }
  }

  void banish_and_reroll() {
    bool may_banish = perks_.banishes() > 0;
    while ((may_banish || perks_.rerolls() + perks_.free_rerolls() > 0) &&
           card_picker_->wants_other_cards(perks_.deal())) {
      const std::uint32_t position =
          may_banish ? card_picker_->position_to_banish(perks_.hand()) : none;
      if (position != none) {
        perks_.banish(position);
        if (perks_.phase() != Phase::choosing) return;
        may_banish = false;
        strategy_->update();
      } else if (perks_.reroll()) {
        return;
      }
    }
  }

  const Design& design_;
  Tricks tricks_;
  Streams streams_;
  bool only_picks_at_random_;  ///< no strategy, no skills, and one stream for the whole run
  Random stream_seeds_;        ///< only for Streams::by_level
  Random player_random_;
  Holdings holdings_;
  Observer observer_;
  PerkMachine<CardSampler, Observer> perks_;
  TreeMachine tree_;
  std::unique_ptr<Strategy> strategy_;
  SkillBuyer skill_buyer_;
  std::optional<CardPicker> card_picker_;
};

}  // namespace perksim
