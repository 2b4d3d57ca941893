#pragma once

#include <utility>

#include "sim/odds/odds.hpp"

namespace perksim {

/// A design with a query about it, at first for a player who owns only `start`.
struct OddsQuestion {
  explicit OddsQuestion(Design given, Level level = 1)
      : design(std::move(given)),
        schedule(design, design.tricks),
        query{Holdings(design),
              design.tricks,
              {schedule.at(level).begin(), schedule.at(level).end()}} {
    query.holdings.reach_level(level);
  }

  Design design;
  OfferSchedule schedule;
  OddsQuery query;
};

}  // namespace perksim
