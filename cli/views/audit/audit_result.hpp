#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/audit/audit_report.hpp"
#include "sim/audit/learn.hpp"
#include "sim/design/design.hpp"

// cli/views/audit shows what an audit found. Its first duty is to claim no more than the log can
// support: wherever it finds no fault, it says how much was checked and what could have been
// missed.

namespace perksim::cli {

/// What came of --learn.
struct Learning {
  std::string name;
  std::string file;
  LearnedPlayer player;
  std::vector<std::string> kept_players;  ///< the others that the file held already
  bool replaces_player = false;           ///< it held one of this name
  std::vector<std::string> commands;      ///< to play as the player, in order
};

/// All that the views show.
struct AuditResult {
  const Design& design;  ///< that of the rows which name no variant
  Tricks tricks;
  std::vector<std::string> logs;
  AuditReport report;
  std::optional<Learning> learning;
  bool lists_all = false;
};

}  // namespace perksim::cli
