#pragma once

#include <memory>
#include <string>

#include "sim/audit/follow/auditor.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/log_bytes.hpp"
#include "tests/toy_game/toy_game.hpp"

namespace perksim {

/// Plays the toy game, and holds its log to its design.
inline AuditReport audit_toy_game(const toy::Session& session) {
  static const auto design = std::make_shared<const Design>(design_from(toy::design_json()));
  Auditor auditor(
      [](const std::string& /*variant*/) {
        return AuditedDesign{design, design->tricks};
      },
      {.is_unordered = session.logging.sorts_hands});
  read_log_bytes("toy.jsonl", toy::play(session), {}, [&](const LogRow& row) { auditor.add(row); });
  return auditor.finish();
}

}  // namespace perksim
