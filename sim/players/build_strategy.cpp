#include "sim/players/build_strategy.hpp"

#include <algorithm>
#include <vector>

#include "sim/players/build_pursuit.hpp"
#include "sim/players/build_target.hpp"

namespace perksim {
namespace {

/// Scores fall into bands. What is added to or taken from a band never reaches the next one.
namespace band {
constexpr double width = 1e12;
constexpr double wanted = 4 * width;
constexpr double backup = 2 * width;  ///< a skill outside the plan that unlocks another option
constexpr double harmless = 0;
constexpr double removes_option = -1;
constexpr double raises_cost = -2;
}  // namespace band

double minus_detour(double score, const BuildPursuit::Use& use) {
  return score - std::min(static_cast<double>(use.detour), band::width / 2);
}

/// Turns what the pursuits of a build's sections know into scores. Among helpful cards, the
/// scarcest scores highest.
class BuildStrategy final : public Strategy {
 public:
  BuildStrategy(const Holdings& holdings, Tricks tricks, BuildIndex build, Random& random)
      : holdings_(holdings),
        design_(holdings.design()),
        may_skip_(tricks.pick_three),
        build_(build),
        target_(holdings, tricks, build) {
    pursuits_.reserve(target_.sections.size());
    for (const BuildSection& section : target_.sections) {
      pursuits_.emplace_back(holdings, section, target_.finder, random);
      for (const EntryIndex card : section.cards) {
        if (design_.entries[card].is_drawn()) drawn_members_.push_back(card);
      }
      const auto skills = std::span(section.entries).subspan(design_.upgrade_count);
      if (std::ranges::any_of(skills, &BuildSection::EntryFacts::may_conflict))
        has_conflicting_skill_ = true;
    }
  }

  void restart() override {
    for (BuildPursuit& pursuit : pursuits_) pursuit.restart();
  }

  void update() override {
    is_done_ = holdings_.done_at(build_) != 0;
    if (is_done_) return;
    is_impossible_ = keeps_points_ = false;
    for (BuildPursuit& pursuit : pursuits_) {
      pursuit.update();
      is_impossible_ = is_impossible_ || pursuit.is_impossible();
      keeps_points_ = keeps_points_ || pursuit.needs_points();
    }
  }

  bool wants(Card card) const override { return score(card) >= band::wanted - band::width; }

  std::optional<double> score(Card card) const override {
    if (is_done_) return band::harmless;
    return card.upgrade < design_.upgrade_count ? card_score(card.upgrade)
                                                : skill_score(card.upgrade);
  }

  bool can_spare(EntryIndex upgrade) const override {
    return is_done_ || holdings_.rank(upgrade) >= use_of(upgrade).helpful;
  }

  std::span<const EntryIndex> may_want() const override {
    return is_done_ ? std::span<const EntryIndex>() : drawn_members_;
  }

  EntryIndex favourite_skill() const override {
    if (is_done_ || pursuits_.empty()) return none;
    const PlanProgress& plan = pursuits_.front().plan();
    const EntryIndex skill = plan.next_skill();
    return skill != none && plan.turn_of(skill) ? skill : none;
  }

  bool takes_any_skill() const override {
    return is_done_ || (!keeps_points_ && !has_conflicting_skill_);
  }

  bool was_cut_short() const override {
    return std::ranges::any_of(pursuits_, &BuildPursuit::was_cut_short);
  }

 private:
  BuildPursuit::Use use_of(EntryIndex entry) const {
    for (const BuildPursuit& pursuit : pursuits_) {
      if (pursuit.section().is_member(entry)) return pursuit.use_of(entry);
    }
    return {};
  }

  Impact impact_of(EntryIndex entry) const {
    Impact worst = Impact::harmless;
    for (BuildPursuit& pursuit : pursuits_) {
      if (!is_impossible_) worst = std::max(worst, pursuit.impact(entry));
    }
    return worst;
  }

  /// Whether the plans have more cards left than the run can have picks.
  bool is_too_late() const {
    std::int64_t picks = 0;
    for (const BuildPursuit& pursuit : pursuits_) picks += pursuit.plan().picks_left();
    const PickSchedule& schedule = target_.model.picks();
    return picks > schedule.turns_by(design_.levels) - schedule.first_turn(holdings_.level()) + 1;
  }

  /// The scarcer card goes first and, of equals, one that leaves a skill still to be bought. Of
  /// those that others wait for, the one with the fewest ranks to go comes first.
  double urgency_of(EntryIndex upgrade, Rank ranks_to_go) const {
    const bool opens_skill = pursuits_.front().section().entries[upgrade].opens_skill;
    std::uint8_t haste = 1;
    for (const BuildPursuit& pursuit : pursuits_) {
      if (holdings_.rank(upgrade) < pursuit.plan().rank_in_plan(upgrade))
        haste = std::max(haste, pursuit.section().entries[upgrade].haste);
    }
    return static_cast<double>(haste * target_.bounds.pick_price(upgrade)) +
           (opens_skill ? 0.5 : 0) + (haste > 1 ? 0.25 / ranks_to_go : 0);
  }

  std::optional<double> card_score(EntryIndex upgrade) const {
    const Impact impact = impact_of(upgrade);
    if (impact == Impact::makes_impossible) return std::nullopt;
    const BuildPursuit::Use use = use_of(upgrade);
    if (holdings_.rank(upgrade) < use.helpful && (impact != Impact::raises_cost || is_too_late()))
      return minus_detour(band::wanted + urgency_of(upgrade, use.helpful - holdings_.rank(upgrade)),
                          use);
    if (impact == Impact::harmless) return band::harmless;
    if (may_skip_) return std::nullopt;
    return impact == Impact::removes_option ? band::removes_option : band::raises_cost;
  }

  std::optional<double> skill_score(EntryIndex skill) const {
    // Only the first section can have skills.
    if (!pursuits_.empty() && pursuits_.front().section().is_member(skill)) {
      const BuildPursuit& pursuit = pursuits_.front();
      if (const auto turn = pursuit.plan().turn_of(skill)) return band::wanted - *turn;
      const BuildPursuit::Use use = pursuit.use_of(skill);
      if (holdings_.rank(skill) < use.backup &&
          pursuit.plan().rank_in_plan(skill) <= holdings_.rank(skill) &&
          pursuit.plan().has_cards_left()) {
        if (impact_of(skill) > Impact::removes_option) return std::nullopt;
        return minus_detour(band::backup, use);
      }
    }
    // Points are kept for as long as any option might need them.
    if (keeps_points_ || impact_of(skill) != Impact::harmless) return std::nullopt;
    return band::harmless;
  }

  const Holdings& holdings_;
  const Design& design_;
  bool may_skip_;
  BuildIndex build_;
  BuildTarget target_;
  mutable std::vector<BuildPursuit> pursuits_;  ///< they work out an impact when first asked
  std::vector<EntryIndex> drawn_members_;       ///< the members that a draw can bring up
  bool has_conflicting_skill_ = false;
  bool is_done_ = false;
  bool is_impossible_ = false;
  bool keeps_points_ = false;
};

}  // namespace

std::unique_ptr<Strategy> make_build_strategy(const Holdings& holdings, Tricks tricks,
                                              BuildIndex build, Random& random) {
  return std::make_unique<BuildStrategy>(holdings, tricks, build, random);
}

}  // namespace perksim
