#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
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
  /// From the RunLoop, once an offer, unless the player picks at random.
  void on_offer_weighed(bool /*holds_wanted_card*/) {}
  /// An owed choice is dropped. If its level has no other and opened none, `on_empty_level`
  /// follows.
  void on_nothing_to_offer(const OfferRules& /*offer_rules*/) {}
  void on_empty_level(Level /*level*/) {}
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
    last_opened_level_ = 0;
    dealer_.restart(random);
  }

  /// Deals from another random stream from here on. Call it only while no hand is open.
  void change_stream(Random random) { dealer_.change_stream(random); }

  /// Earns a level's choices without opening one, so that its points can be spent first.
  Outcome level_up() {
    const Level level = holdings_.level() + 1;
    if (level > design_.levels) return refusal::last_level;
    holdings_.reach_level(level);
    latest_ = schedule_.only_choice_at(level);
    if (latest_ == nullptr) {
      settle(level);
    } else {
      owe(*latest_);
    }
    return std::nullopt;
  }

  /// The second half of a level-up. It opens the next choice, unless a hand is open already or the
  /// player is expected to call `open`.
  void open_if_idle() {
    if (!queues_choices || phase_ == Phase::idle || phase_ == Phase::full) open_oldest();
  }

  Outcome open() {
    if (phase_ != Phase::waiting) return refusal::not_waiting;
    open_oldest();
    return std::nullopt;
  }

  Outcome pick(std::size_t position) {
    if (position >= hand().size()) return hand().empty() ? refusal::no_hand : refusal::not_in_hand;
    // A copy would load as one word what was just stored as two, and so stall the processor.
    const Card& card = hand()[position];
    const EntryIndex upgrade = card.upgrade;
    const bool is_live = holdings_.is_live(upgrade);
    observer_.on_pick(card);
    if (is_live) holdings_.gain(upgrade);
    if (dealer_.is_simple()) [[likely]] {
      close_choice();
    } else {
      finish_pick_in_full(position);
    }
    return std::nullopt;
  }

  /// The second half of a pick: clears the owed choices that have nothing to offer, and finds out
  /// whether the pool is full. A player who owes nothing and goes on to the next level can skip it.
  /// A choice behind another of its level stays, since the earlier pick may give it something.
  [[gnu::noinline]] void drop_empty_choices() {
    if (phase_ == Phase::choosing) return;
    if (oldest_ != nullptr) later_.insert(later_.begin(), oldest_);
    std::size_t kept = 0;
    for (std::size_t next = 0; next < later_.size(); ++next) {
      const OfferRules& choice = *later_[next];
      if ((kept > 0 && later_[kept - 1]->level == choice.level) || has_offer(choice)) {
        later_[kept++] = &choice;
        continue;
      }
      observer_.on_nothing_to_offer(choice);
      const bool is_last = next + 1 == later_.size() || later_[next + 1]->level != choice.level;
      if (is_last && choice.level != last_opened_level_) observer_.on_empty_level(choice.level);
    }
    later_.resize(kept);
    advance_queue();
    if (oldest_ == nullptr) phase_ = has_offer(*latest_) ? Phase::idle : Phase::full;
  }

  Outcome skip() {
    if (hand().empty()) return refusal::no_hand;
    if (const Outcome refused = refusal::to_skip(tricks_)) return refused;
    rerolls_ += design_.skip_rerolls;
    observer_.on_skip();
    end_choice();
    return std::nullopt;
  }

  Outcome reroll() {
    if (hand().empty()) return refusal::no_hand;
    if (const Outcome refused =
            refusal::to_reroll(tricks_, deal().picks_made > 0, rerolls() + free_rerolls()))
      return refused;
    if (!dealer_.reroll()) return refusal::nothing_new;
    if (free_rerolls() > 0) {
      dealer_.use_free_reroll();
    } else {
      --rerolls_;
    }
    observer_.on_reroll(deal());
    return std::nullopt;
  }

  Outcome banish(std::size_t position) {
    if (position >= hand().size()) return hand().empty() ? refusal::no_hand : refusal::not_in_hand;
    const Card card = hand()[position];
    if (const Outcome refused = refusal::to_banish(tricks_, deal().picks_made > 0, banishes(),
                                                   design_.entries[card.upgrade]))
      return refused;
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
  bool owes_choice() const { return oldest_ != nullptr; }
  /// The choices still to make, the open one included.
  std::size_t owed() const { return oldest_ == nullptr ? 0 : 1 + later_.size(); }
  /// The stated rules of the current level's own source. The level must be above 0.
  const OfferRules& latest() const { return *latest_; }
  const Deal& deal() const { return dealer_.deal(); }
  const Hand& hand() const { return deal().hand; }
  /// The player's own rerolls, and those that the open choice still gives for free.
  std::int64_t rerolls() const { return rerolls_ + holdings_.paid_out(RuleChange::Rule::rerolls); }
  int free_rerolls() const {
    return hand().empty() ? 0 : deal().offer_rules->free_rerolls - deal().free_rerolls_used;
  }
  std::int64_t banishes() const {
    return banishes_ + holdings_.paid_out(RuleChange::Rule::banishes);
  }
  int misses() const { return dealer_.misses(); }
  std::span<const int> droughts() const { return dealer_.droughts(); }

 private:
  /// If not, each level earns one choice, and the caller must end it before the next level.
  static constexpr bool queues_choices = CardSampler::supports_changes;

  [[gnu::noinline, gnu::flatten]] void settle(Level level) {
    latest_ = &schedule_.settle(
        level, holdings_, [this] { return dealer_.roll(); },
        [this](const OfferRules& stated) { owe(stated); });
  }

  void owe(const OfferRules& stated) {
    if (!queues_choices || oldest_ == nullptr) {
      oldest_ = &stated;
    } else {
      later_.push_back(&stated);
    }
  }

  const OfferRules& rules_in_force(const OfferRules& stated) {
    return CardSampler::supports_changes ? schedule_.rules_in_force(stated, holdings_) : stated;
  }
  bool has_offer(const OfferRules& stated) { return dealer_.has_offer(rules_in_force(stated)); }

  void open_oldest() {
    if (queues_choices && !later_.empty()) drop_empty_choices();
    if (queues_choices && oldest_ == nullptr) return;
    if (!dealer_.open(rules_in_force(*oldest_))) [[unlikely]] {
      drop_empty_choices();
      return;
    }
    phase_ = Phase::choosing;
    observer_.on_offer(deal());
  }

  /// Makes the first of the later choices the oldest.
  void advance_queue() {
    oldest_ = nullptr;
    if (!queues_choices || later_.empty()) [[likely]]
      return;
    oldest_ = later_.front();
    later_.erase(later_.begin());
  }

  [[gnu::noinline, gnu::flatten]] void finish_pick_in_full(std::size_t position) {
    if (oldest_->once) picked_.push_back(hand()[position].upgrade);
    if (design_.sources[oldest_->source].slot != none) holdings_.take_place(oldest_->source);
    const bool is_last = deal().picks_made + 1 == oldest_->picks;
    if (!is_last) dealer_.remove_picked(position);
    if (is_last || hand().empty()) end_choice();
  }

  void end_choice() {
    if (!dealer_.is_simple()) {
      for (const EntryIndex upgrade : dealer_.shown()) {
        if (std::ranges::count(picked_, upgrade) == 0) holdings_.banish(upgrade);
      }
      picked_.clear();
      dealer_.close_in_full();
    }
    close_choice();
  }

  /// All that it takes to end a simple choice.
  void close_choice() {
    dealer_.close();
    observer_.on_choice_end(deal());
    if (queues_choices && !later_.empty()) [[unlikely]]
      last_opened_level_ = oldest_->level;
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
  std::int64_t rerolls_;  ///< without payouts, so below 0 where those are spent
  std::int64_t banishes_;
  // These point to stated rules. What is owned changes them only when the hand opens.
  const OfferRules* latest_ = nullptr;
  const OfferRules* oldest_ = nullptr;    ///< the oldest owed choice; an open hand belongs to it
  std::vector<const OfferRules*> later_;  ///< the other owed choices, in order
  Level last_opened_level_ = 0;           ///< kept only while more choices are owed
  std::vector<EntryIndex> picked_;        ///< in the open choice, unless it is simple
  Dealer<CardSampler> dealer_;
};

}  // namespace perksim
