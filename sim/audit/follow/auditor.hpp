#pragma once

#include <functional>
#include <memory>
#include <string>

#include "sim/audit/audit.hpp"
#include "sim/read/log/log_row.hpp"

// sim/audit/follow follows a log's runs through the rules. The Auditor finds each row's run and
// variant, the RunFollower takes it through the row, and the HandFollower through the row's hand.

namespace perksim {

class Auditor {
 public:
  /// Gives the design for a row's `variant`, or with an empty name for rows that have none. It is
  /// called once for each name, and throws an Error for one that the design lacks.
  using DesignOf = std::function<AuditedDesign(const std::string& variant)>;

  Auditor(DesignOf design_of, AuditOptions options);
  ~Auditor();

  /// Throws an Error that names the row's place if it cannot be followed: its level goes back, say,
  /// or it names an unknown source.
  void add(const LogRow& row);
  /// Judges all rows so far. Call it once. It throws an Error that `add` held back because the log
  /// looked like that of another game, if it turns out not to be.
  AuditReport finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace perksim
