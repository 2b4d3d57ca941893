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

  Level level_of_row() const;
  void begin_level(Level level);
  void deal(bool is_new_level);
  bool end_choice();
  void lose_hands(bool knows_gains);
  void lose_picks(bool knows_gains);

  const RowContext* context_ = nullptr;
  HandFollower hands_;
};

}  // namespace perksim
