#include "sim/players/strategy.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "sim/design/appeal.hpp"
#include "sim/players/build_strategy.hpp"

namespace perksim {
namespace {

/// Wants whatever shares a tag with something owned, or anything while no tag is owned.
class SynergyStrategy final : public Strategy {
 public:
  explicit SynergyStrategy(const Holdings& holdings) : holdings_(holdings) {
    for (EntryIndex upgrade{0}; upgrade < holdings.design().upgrade_count; ++upgrade) {
      if (holdings.design().entries[upgrade].is_drawn()) drawn_.push_back(upgrade);
    }
  }

  bool wants(Card card) const override {
    return !holdings_.owns_any_tag() || holdings_.has_owned_tag(card.upgrade);
  }
  std::optional<double> score(Card card) const override {
    const bool is_fallback = card.rarity == none && card.upgrade < holdings_.design().upgrade_count;
    return !is_fallback && wants(card) ? 1 : 0;
  }
  std::span<const EntryIndex> may_want() const override { return drawn_; }

 private:
  const Holdings& holdings_;
  std::vector<EntryIndex> drawn_;
};

/// Takes the highest value, and wants the cards whose next rank is worth more than the mean of the
/// pool's first ranks.
class GreedyStrategy final : public Strategy {
 public:
  explicit GreedyStrategy(const Holdings& holdings)
      : holdings_(holdings), design_(holdings.design()) {
    double total = 0;
    double cards = 0;
    for (const Entry& entry : design_.entries) {
      if (!entry.is_drawn() || entry.weight == 0) continue;
      for (const RarityIndex rarity : entry.rarities) total += entry.value_of(rarity, 1);
      cards += static_cast<double>(entry.rarities.size());
    }
    // The margin keeps a pool of equal values from being above its own rounded mean.
    if (cards > 0) threshold_ = total / cards + std::abs(total / cards) * 1e-9;

    for (EntryIndex index{0}; index < design_.upgrade_count; ++index) {
      const Entry& upgrade = design_.entries[index];
      const auto is_above = [&](double value) { return value > threshold_; };
      const auto is_above_at = [&](RarityIndex rarity) {
        return is_above(upgrade.value_of(rarity, 1));
      };
      if (upgrade.is_drawn() && (std::ranges::any_of(upgrade.rarities, is_above_at) ||
                                 std::ranges::any_of(upgrade.values, is_above))) {
        above_mean_.push_back(index);
      }
    }
  }

  bool wants(Card card) const override {
    return card.upgrade < design_.upgrade_count && score(card) > threshold_;
  }
  std::optional<double> score(Card card) const override {
    return design_.entries[card.upgrade].value_of(card.rarity, holdings_.rank(card.upgrade) + 1);
  }
  std::span<const EntryIndex> may_want() const override { return above_mean_; }

 private:
  const Holdings& holdings_;
  const Design& design_;
  double threshold_ = 0;
  std::vector<EntryIndex> above_mean_;
};

/// One of the design's `players`, whose score for an entry is its appeal.
class TasteStrategy final : public Strategy {
 public:
  TasteStrategy(const Design& design, const Player& player) : skip_(player.skip) {
    appeals_.reserve(design.entries.size());
    for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
      appeals_.push_back(appeal_of(design, player, entry));
      if (design.entries[entry].is_drawn() && is_wanted_appeal(appeals_.back()))
        wanted_.push_back(entry);
    }
    const auto skills = std::span(appeals_).subspan(design.upgrade_count);
    takes_any_skill_ = std::ranges::all_of(
        skills, [&](double appeal) { return appeal > 0 && appeal == skills.front(); });
  }

  bool wants(Card card) const override { return is_wanted_appeal(appeals_[card.upgrade]); }
  std::optional<double> score(Card card) const override {
    if (appeals_[card.upgrade] == 0) return std::nullopt;
    return appeals_[card.upgrade];
  }
  bool chooses_in_proportion() const override { return true; }
  double skip_score() const override { return skip_; }
  bool can_spare(EntryIndex upgrade) const override { return !is_wanted_appeal(appeals_[upgrade]); }
  std::span<const EntryIndex> may_want() const override { return wanted_; }
  bool takes_any_skill() const override { return takes_any_skill_; }

 private:
  std::vector<double> appeals_;  ///< by entry
  std::vector<EntryIndex> wanted_;
  double skip_;
  bool takes_any_skill_ = false;
};

}  // namespace

std::unique_ptr<Strategy> make_strategy(const Holdings& holdings, Tricks tricks, Policy policy,
                                        Random& random) {
  switch (policy.kind) {
    case Policy::Kind::random: return nullptr;
    case Policy::Kind::synergy: return std::make_unique<SynergyStrategy>(holdings);
    case Policy::Kind::greedy: return std::make_unique<GreedyStrategy>(holdings);
    case Policy::Kind::taste:
      return std::make_unique<TasteStrategy>(holdings.design(),
                                             holdings.design().players[policy.player]);
    case Policy::Kind::build: break;
  }
  return make_build_strategy(holdings, tricks, policy.build, random);
}

}  // namespace perksim
