#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/audit/audit_result.hpp"

// What the players of a log picked, and the player that --learn made of it.

namespace perksim::cli {

/// Names the cards most and least picked; empty if luck could explain the difference.
Text favourites_sentence(const AuditResult& audit);

/// The cards most and least picked when shown, and the skips. A full page lists every card.
void add_logged_picks(Page& page, const AuditResult& audit);

/// Where the player was written, how well it predicts, and how to play as it.
void add_learning(Page& page, const AuditResult& audit);

}  // namespace perksim::cli
