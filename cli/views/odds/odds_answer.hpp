#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/csv.hpp"
#include "cli/formats/page.hpp"
#include "sim/base/json_value.hpp"
#include "sim/odds/odds.hpp"
#include "sim/odds/steady_state.hpp"
#include "sim/run/scenario.hpp"

namespace perksim::cli {

/// A question to `odds` and its answer.
struct OddsAnswer {
  const Scenario& scenario;
  const OfferSchedule& schedule;
  const OddsQuery& query;
  HandOdds hand;
  SteadyState long_run;
  std::vector<EntryIndex> explained;  ///< if there are any, only these are shown
  bool shows_all = false;
  std::vector<std::string> question;  ///< the words that ask it again

  const Design& design() const { return query.design(); }
};

Page odds_page(const OddsAnswer& view);
JsonValue odds_json(const OddsAnswer& view, std::string_view version);
/// A row for each upgrade.
CsvRows odds_records(const OddsAnswer& view);

std::string simulation_notice(std::uint64_t hands);

}  // namespace perksim::cli
