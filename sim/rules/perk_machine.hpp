#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "sim/rules/dealer.hpp"
#include "sim/rules/refusals.hpp"

// sim/rules plays a design by its rules, one step at a time. Holdings says what a player owns and
// what is blocked; draw_rules.hpp says which cards can be drawn and at which odds; the Dealer makes
// hands; and two state machines take a player's actions: this one for levels and cards, and
// TreeMachine for skills. Each rule is written once, and `run`, `play`, `replay` and `odds` all use
// it. The code is on the simulation's hot path, so the sampler and the observer are template
// parameters, and a step costs only as much as it changes. docs/model.md states the rules.

namespace perksim {

/// The events that a PerkMachine reports. An observer derives from this class and redefines the
/// functions for the events that it cares about.
struct SilentObserver {
  void on_offer(const Deal& /*deal*/) {}
  void on_nothing_to_offer(const OfferRules& /*offer_rules*/) {}
  void on_reroll(const Deal& /*deal*/) {}
  /// Called once the banished card has been replaced.
  void on_banish(Card /*banished*/, const Deal& /*deal*/) {}
  /// Called before the rank is gained.
  void on_pick(Card /*card*/) {}
  void on_skip() {}
  void on_choice_end(const Deal& /*deal*/) {}
};

/// The state machine for level-ups: it gains levels, queues the choices that they earn, and takes
/// the actions on a hand. A refused action changes nothing.
template <Sampler CardSampler, class Observer>
class PerkMachine {
 public:
  using Outcome = std::optional<Refusal>;

  PerkMachine(Holdings& holdings, Tricks tricks, CardSampler sampler, Observer& observer)
      : holdings_(holdings),
        design_(holdings.design()),
        tricks_(tricks),
        observer_(observer),
        schedule_(design_, tricks),
        rerolls_(design_.starting_rerolls),
        banishes_(design_.starting_banishes),
        dealer_(holdings, tricks, std::move(sampler)) {}

  /// Starts another run. Must come before the holdings restart.
  void restart(Random random) {
    phase_ = Phase::idle;
    rerolls_ = design_.starting_rerolls;
    banishes_ = design_.starting_banishes;
    oldest_ = nullptr;
    later_.clear();
    dealer_.restart(random);
  }

  /// Deals from another random stream from here on. Call it only while no hand is open.
  void change_stream(Random random) { dealer_.change_stream(random); }

  /// Earns a choice without opening it, so that the level's points can be spent first.
  Outcome level_up() {
    const Level level = holdings_.level() + 1;
    if (level > design_.levels) return refusal::last_level;
    holdings_.reach_level(level);
    const std::span<const OfferRules> possible_offers = schedule_.at(level);
    latest_ = possible_offers.size() == 1 ? possible_offers.data() : &draw_source(possible_offers);
    if (oldest_ == nullptr) {
      oldest_ = latest_;
    } else {
      later_.push_back(latest_);
    }
    return std::nullopt;
  }

  /// The second half of a level-up. It opens the next choice, unless a hand is open already or the
  /// player is expected to call `open`.
  void open_if_idle() {
    if (phase_ == Phase::idle || phase_ == Phase::full) open_oldest();
  }

  Outcome open() {
    if (phase_ != Phase::waiting) return refusal::not_waiting;
    open_oldest();
    return std::nullopt;
  }

  Outcome pick(std::size_t position) {
    if (position >= hand().size()) return hand().empty() ? refusal::no_hand : refusal::not_in_hand;
    const Card card = hand()[position];
    observer_.on_pick(card);
    if (holdings_.is_live(card.upgrade)) holdings_.gain(card.upgrade);
    end_choice();
    return std::nullopt;
  }

  /// The second half of a pick: clears every owed choice that has nothing to offer, and finds out
  /// whether the pool is full. A player who owes nothing and goes on to the next level can skip it.
  [[gnu::noinline]] void drop_empty_choices() {
    if (oldest_ != nullptr) later_.insert(later_.begin(), oldest_);
    std::erase_if(later_, [&](const OfferRules* offer_rules) {
      if (dealer_.has_offer(*offer_rules)) return false;
      observer_.on_nothing_to_offer(*offer_rules);
      return true;
    });
    advance_queue();
    if (oldest_ == nullptr) phase_ = dealer_.has_offer(*latest_) ? Phase::idle : Phase::full;
  }

  Outcome skip() {
    if (hand().empty()) return refusal::no_hand;
    if (!tricks_.pick_three) return refusal::skip_is_off;
    rerolls_ += design_.skip_rerolls;
    observer_.on_skip();
    end_choice();
    return std::nullopt;
  }

  Outcome reroll() {
    if (hand().empty()) return refusal::no_hand;
    if (!tricks_.reroll_banish) return refusal::reroll_banish_is_off;
    if (rerolls_ == 0) return refusal::no_rerolls;
    if (!dealer_.reroll()) return refusal::nothing_new;
    --rerolls_;
    observer_.on_reroll(deal());
    return std::nullopt;
  }

  Outcome banish(std::size_t position) {
    if (position >= hand().size()) return hand().empty() ? refusal::no_hand : refusal::not_in_hand;
    if (!tricks_.reroll_banish) return refusal::reroll_banish_is_off;
    if (banishes_ == 0) return refusal::no_banishes;
    const Card card = hand()[position];
    if (design_.entries[card.upgrade].fallback) return refusal::fallback;
    --banishes_;
    holdings_.banish(card.upgrade);
    dealer_.replace_barred_cards();
    observer_.on_banish(card, deal());
    end_choice_if_empty();
    return std::nullopt;
  }

  /// Call this when the tree or the level has changed while a hand is open. It replaces cards that
  /// died.
  void review_hand() {
    if (phase_ != Phase::choosing) return;
    dealer_.replace_barred_cards();
    end_choice_if_empty();
  }

  Phase phase() const { return phase_; }
  std::size_t owed() const { return oldest_ == nullptr ? 0 : 1 + later_.size(); }
  /// The offer rules of the current level, which must be above 0.
  const OfferRules& latest() const { return *latest_; }
  const Deal& deal() const { return dealer_.deal(); }
  const Hand& hand() const { return deal().hand; }
  std::int64_t rerolls() const { return rerolls_; }
  int banishes() const { return banishes_; }
  int misses() const { return dealer_.misses(); }

 private:
  [[gnu::noinline]] const OfferRules& draw_source(std::span<const OfferRules> possible_offers) {
    source_weights_.clear();
    for (const OfferRules& offer_rules : possible_offers)
      source_weights_.push_back(offer_rules.weight);
    return possible_offers[weighted_choice(source_weights_, dealer_.roll())];
  }

  void open_oldest() {
    if (!later_.empty()) drop_empty_choices();
    if (oldest_ == nullptr) return;
    if (!dealer_.open(*oldest_)) [[unlikely]] {
      drop_empty_choices();
      return;
    }
    phase_ = Phase::choosing;
    observer_.on_offer(deal());
  }

  /// Makes the first of the later choices the oldest.
  void advance_queue() {
    oldest_ = nullptr;
    if (later_.empty()) [[likely]]
      return;
    oldest_ = later_.front();
    later_.erase(later_.begin());
  }

  void end_choice() {
    dealer_.close();
    observer_.on_choice_end(deal());
    advance_queue();
    phase_ = oldest_ == nullptr ? Phase::idle : Phase::waiting;
  }

  void end_choice_if_empty() {
    if (!hand().empty()) return;
    end_choice();
    drop_empty_choices();
  }

  Holdings& holdings_;
  const Design& design_;
  Tricks tricks_;
  Observer& observer_;
  OfferSchedule schedule_;
  Phase phase_ = Phase::idle;
  std::int64_t rerolls_;
  int banishes_;
  const OfferRules* latest_ = nullptr;
  const OfferRules* oldest_ = nullptr;    ///< the oldest owed choice; an open hand belongs to it
  std::vector<const OfferRules*> later_;  ///< the other owed choices, in order
  std::vector<double> source_weights_;
  Dealer<CardSampler> dealer_;
};

}  // namespace perksim
