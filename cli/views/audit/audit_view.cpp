#include "cli/views/audit/audit_view.hpp"

#include <fmt/format.h>

#include "cli/app/version.hpp"
#include "cli/views/audit/audit_findings.hpp"
#include "cli/views/audit/audit_json.hpp"
#include "cli/views/audit/audit_odds.hpp"
#include "cli/views/audit/audit_picks.hpp"
#include "cli/views/audit/audit_verdict.hpp"
#include "cli/views/labels/entry_names.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// "3,274 hands in 155 runs, from log.jsonl".
std::string extent_of_log(const AuditResult& audit) {
  const AuditReport& report = audit.report;
  const std::string& first = audit.logs.front();
  std::string logs = audit.logs.size() > 1 ? count_of(audit.logs.size(), "log")
                     : first == "-"        ? "standard input"
                                           : first;
  if (report.is_another_game) return logs;
  return fmt::format("{} in {}, from {}", hands_and_purchases(report), count_of(report.runs, "run"),
                     logs);
}

Frame audit_frame(const AuditResult& audit) {
  return {.kind = "perksim audit",
          .title = audit.design.name,
          .subtitle = extent_of_log(audit),
          .summary = {audit_verdict(audit), favourites_sentence(audit)},
          .footer = fmt::format(
              "Made by perksim {}. What was shown comes from the game's log. What is expected is "
              "the sum of each card's exact chance under the design, given what the player had at "
              "the time. Point at a chart, or tap it, to read its numbers.",
              program_version())};
}

Page audit_page(const AuditResult& audit, Verbosity verbosity) {
  Page page{.verbosity = verbosity};
  if (page.is_full()) page.frame = audit_frame(audit);
  page.heading(audit.design.name + ": " + extent_of_log(audit));
  page.add_stand_in(Paragraph{audit_verdict(audit)});
  if (audit.report.is_another_game) return page;
  add_audit_findings(page, audit);
  add_audit_notes(page, audit);
  add_blind_spots(page, audit);
  add_seen_rarities(page, audit);
  if (page.is_full()) {
    add_seen_pity(page, audit);
    add_seen_cards(page, audit);
  }
  add_logged_picks(page, audit);
  if (page.is_full()) name_quoted_ids(page, audit.design);
  add_learning(page, audit);  // it quotes players, whose names may be ids too
  return page;
}

}  // namespace

void write_audit(Output& output, const AuditResult& audit) {
  if (output.format() == Format::json) return output.write_json(audit_json(audit), 2);
  if (output.is_page()) return output.write_page(audit_page(audit, output.verbosity()));
  output.write_text(audit_annotations(audit.report));
  Page summary{{Paragraph{audit_verdict(audit)}}};
  add_blind_spots(summary, audit);
  add_learning(summary, audit);
  print_message(summary);
}

}  // namespace perksim::cli
