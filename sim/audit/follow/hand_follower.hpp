#pragma once

#include <optional>
#include <vector>

#include "sim/audit/follow/draw_recorder.hpp"
#include "sim/audit/follow/ledger.hpp"
#include "sim/audit/hand/draw_lattice.hpp"

namespace perksim {

/// Takes a run through one logged hand. It tries the hand in each branch and from each source that
/// is possible there, keeps the trials that explain it best, and records their chances.
class HandFollower {
 public:
  /// A branch with an open choice must await the hand. `source` is `none` if the log leaves it
  /// open. A hand that is not `is_weighed` gets only the checks that need no odds.
  void follow(const RowContext& context, std::vector<LoggedCard> cards, SourceIndex source,
              bool is_weighed);
  /// After a banish that took the hand's last card: ends the choice wherever no card could follow.
  void follow_empty_hand(const RowContext& context);

 private:
  struct Trial {
    std::size_t branch = 0;
    LevelChoices::Option option;
    bool is_scheduled = true;        ///< the level gives this choice
    std::optional<Fault> of_source;  ///< why it should not have come
    bool is_weighed = true;

    // What `attempt` finds.
    bool has_pity = false;
    bool is_too_large = false;  ///< it has more ways to be drawn than can be followed
    std::vector<Fault> faults;
    Likelihood likelihood;
    PityGuesses endings;
    bool loses_pity = false;
    double weight = 0;
  };

  void list_trials(SourceIndex source, bool is_weighed);
  void add_trials_of_new_choice(std::size_t branch, SourceIndex source);
  void add_trials_of_other_sources();
  void keep_best_trials();
  bool attempt(Trial& trial, bool allows_faults);
  bool explain(Trial& trial, const Holdings& holdings, bool allows_faults, bool repeats_were_drawn);
  DrawRecorder::Uses uses_of_hand() const;
  void record(DrawRecorder::Uses uses);
  void count_hand() const;
  void advance(Branch& branch, Trial& trial) const;
  bool knows_pity() const;

  const RowContext* context_ = nullptr;
  std::vector<LoggedCard> cards_;
  std::vector<Trial> trials_;
  bool is_source_open_ = false;

  // These belong to the latest attempt.
  const Trial* attempted_ = nullptr;
  OfferRules rules_;
  Candidates candidates_;
  LoggedHand hand_;
  HandPlan plan_;
  PityGuesses one_guess_;
  DrawLattice lattice_;
  DrawRecorder recorder_;
};

}  // namespace perksim
