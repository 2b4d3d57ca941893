#pragma once

#include <string>
#include <vector>

#include "sim/audit/follow/hand_follower.hpp"

namespace perksim {

/// Takes a run through one row: its gap, its level, its hand and what the player did.
class RunFollower {
 public:
  /// Throws an Error, without the row's place, for a row that cannot be followed.
  void follow(const RowContext& context);

 private:
  SourceIndex stated_source() const;
  std::vector<LoggedCard> stated_cards() const;

  bool shows_empty_hand() const;
  Level level_of_row(bool has_hand) const;
  void count_level(bool has_hand);
  void begin_level(Level level);
  void deal(bool is_new_level);
  void deal_nothing();
  bool end_choice();
  void lose_hands(bool knows_gains);
  void lose_picks(bool knows_gains);

  const RowContext* context_ = nullptr;
  HandFollower hands_;
};

}  // namespace perksim
