#pragma once

#include <memory>
#include <optional>
#include <span>

#include "sim/base/random.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

/// What a simulated player is after. How it then picks, rerolls, banishes and saves is the same for
/// all. It is asked only about live entries; a skill comes as a card with no rarity.
class Strategy {
 public:
  virtual ~Strategy() = default;

  /// A new run begins.
  virtual void restart() {}
  /// Comes before any question once the holdings may have changed. `budget` is the points in hand
  /// and still to come.
  virtual void update(Points /*budget*/) {}

  /// Never asked about a fallback.
  virtual bool wants(Card card) const = 0;
  /// The player takes what appeals most, and never what has no appeal.
  virtual std::optional<double> score(Card card) const = 0;
  /// Whether it can do without the upgrade for the rest of the run.
  virtual bool can_spare(EntryIndex /*upgrade*/) const { return true; }
  /// Every upgrade that it wants is among these.
  virtual std::span<const EntryIndex> may_want() const = 0;
};

/// Null for the random player, who has no taste.
std::unique_ptr<Strategy> make_strategy(const Holdings& holdings, Tricks tricks, Policy policy);

/// Finds the most appealing of the options shown to it, breaking ties uniformly at random.
class BestOption {
 public:
  void consider(std::uint32_t option, std::optional<double> score, Random& random) {
    if (!score || (ties_ > 0 && *score < best_score_)) return;
    ties_ = ties_ > 0 && *score == best_score_ ? ties_ + 1 : 1;
    best_score_ = *score;
    if (random.below(ties_) == 0) best_ = option;
  }
  /// `none` if nothing appealed.
  std::uint32_t option() const { return best_; }

 private:
  std::uint32_t best_ = none;
  double best_score_ = 0;
  std::uint32_t ties_ = 0;
};

}  // namespace perksim
