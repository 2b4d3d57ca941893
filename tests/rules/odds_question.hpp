#pragma once

#include <utility>

#include "sim/rules/odds.hpp"

namespace perksim {

/// A design with a query about it, at first for a player who owns only `start`.
struct OddsQuestion {
  explicit OddsQuestion(Design given, Level level = 1)
      : design(std::move(given)),
        timetable(design, design.tricks),
        query{Holdings(design),
              design.tricks,
              {timetable.at(level).begin(), timetable.at(level).end()}} {
    query.holdings.reach_level(level);
  }

  Design design;
  Timetable timetable;
  OddsQuery query;
};

}  // namespace perksim
