#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "sim/audit/follow/draw_recorder.hpp"
#include "sim/audit/follow/ledger.hpp"
#include "sim/audit/hand/draw_lattice.hpp"

namespace perksim {

/// Takes a run through one logged hand. It tries the hand in each hypothesis and from each source
/// that is possible there, keeps the trials that explain it best, and records their chances.
class HandFollower {
 public:
  /// A hypothesis with an open choice must await the hand. `source` is `none` if the log leaves it
  /// open. A hand that is not `is_weighed` gets only the checks that need no odds.
  void follow(const RowContext& context, std::vector<LoggedCard> cards, SourceIndex source,
              bool is_weighed);
  /// After a banish that took the hand's last card: ends the choice wherever no card could follow.
  void follow_empty_hand(const RowContext& context);

 private:
  /// What an attempt has worked out about a hand, which recording it needs again.
  struct Workspace {
    std::uint64_t attempt = 0;  ///< the number of the latest that used it
    OfferRules rules;
    std::vector<double> percentages;  ///< those of `rules`, which the schedule may overwrite
    Candidates candidates;
    LoggedHand hand;
    HandPlan plan;
    PityGuesses one_guess;
    DrawLattice lattice;
  };

  struct Trial {
    std::size_t hypothesis = 0;
    LevelChoices::Option option;
    bool is_scheduled = true;        ///< the level gives this choice
    std::optional<Fault> of_source;  ///< why it should not have come
    bool is_weighed = true;

    // What `attempt` finds.
    std::size_t workspace = 0;
    std::uint64_t attempt = 0;  ///< the workspace is still its own if it has this number too
    bool has_pity = false;
    bool is_too_large = false;  ///< it has more ways to be drawn than can be followed
    std::vector<Fault> faults;
    Likelihood likelihood;
    PityGuesses endings;
    bool loses_pity = false;
    double weight = 0;
  };

  void list_trials(SourceIndex source, bool is_weighed);
  void add_trials_of_new_choice(std::size_t hypothesis, SourceIndex source);
  void add_trials_of_other_sources();
  void keep_best_trials();
  bool attempt(Trial& trial, bool allows_faults);
  void keep_workspace();
  bool explain(Trial& trial, const Holdings& holdings, bool allows_faults, bool repeats_were_drawn);
  DrawRecorder::Uses uses_of_hand() const;
  void record(DrawRecorder::Uses uses);
  void count_hand() const;
  void advance(Hypothesis& hypothesis, Trial& trial) const;
  bool knows_pity() const;

  const RowContext* context_ = nullptr;
  std::vector<LoggedCard> cards_;
  std::vector<Trial> trials_;
  bool is_source_open_ = false;

  std::deque<Workspace> workspaces_ = std::deque<Workspace>(1);
  std::size_t free_workspace_ = 0;  ///< those before it are kept for trials of this hand
  std::uint64_t attempts_ = 0;
  DrawRecorder recorder_;
};

}  // namespace perksim
