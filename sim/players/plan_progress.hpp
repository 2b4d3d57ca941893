#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/players/build_section.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

/// A path that a player is following, and how far it has come. The player may take the steps out of
/// order, as cards come and skills open.
class PlanProgress {
 public:
  PlanProgress(const Holdings& holdings, const BuildSection& section);

  void follow(std::span<const PathStep> steps);
  /// Catches up with the holdings.
  void advance();

  /// From the first step that is not taken. Later ones may be.
  std::span<const PathStep> steps_left() const { return std::span(steps_).subspan(first_left_); }
  /// 0 for an entry outside the plan.
  Rank rank_in_plan(EntryIndex entry) const {
    return last_step_[entry] == none ? 0 : steps_[last_step_[entry]].rank;
  }
  bool has_skills_left() const { return skills_.first < skills_.positions.size(); }
  bool has_cards_left() const { return cards_.first < cards_.positions.size(); }
  /// `none` if no skill is left.
  EntryIndex next_skill() const {
    return has_skills_left() ? steps_[skills_.positions[skills_.first]].entry : none;
  }
  std::int64_t picks_left() const;
  PathCost cost_left(const SearchBounds& bounds) const;

  /// The position in the plan of a skill's next rank. Nothing if the plan does not have that rank,
  /// or if buying it now would leave an earlier step too few points in time, or no place.
  std::optional<std::uint32_t> turn_of(EntryIndex skill) const;
  /// Whether the plan can still be paid for in time, if so many points go to something else now.
  bool can_spare(Points points) const { return leaves_enough(points, steps_.size(), true); }
  /// Whether each step would still find a place and come before what replaces it, if an entry's
  /// next rank were taken now. With `none`, as things are.
  bool keeps_its_places_after(EntryIndex taken) const;

 private:
  /// The steps of one kind.
  struct Queue {
    std::vector<std::uint32_t> positions;
    std::size_t first = 0;  ///< the first that is not taken
  };

  bool is_taken(std::size_t position) const {
    return holdings_.rank(steps_[position].entry) >= steps_[position].rank;
  }
  /// The rank from which a step still has to rise.
  Rank rank_before(std::size_t position) const;
  bool leaves_enough(Points points, std::size_t steps, bool checks_all) const;

  const Holdings& holdings_;
  const Design& design_;
  const BuildSection& section_;
  std::vector<PathStep> steps_;
  std::vector<std::uint32_t> last_step_;     ///< by entry
  std::vector<std::uint32_t> earlier_step_;  ///< by step, the one before it with the same entry
  std::size_t first_left_ = 0;
  Queue skills_;
  Queue cards_;
  bool has_deadline_ = false;  ///< before the end of the run
  bool has_order_ = false;     ///< a step replaces something or is an enabler
  bool has_payout_ = false;    ///< so a purchase out of turn may use up what an earlier step needs
};

}  // namespace perksim
