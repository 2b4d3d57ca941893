#include "sim/audit/follow/audit_notes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/audit/codes.hpp"
#include "sim/audit/hand/draw_lattice.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// A pattern in fewer hands or runs may be luck.
constexpr std::uint64_t telling_number = 10;

void add_likely_causes(const Ledger& ledger, const Rulebook& book,
                       std::span<const AuditFinding> findings, std::vector<AuditNote>& notes) {
  const auto is_certain = [](const AuditFinding& finding) {
    return audit_code::is_certain(finding.code);
  };
  const bool has_odds_finding = !std::ranges::all_of(findings, is_certain);
  if (has_odds_finding && runs_repeat(ledger)) {
    notes.push_back({fmt::format("{} began with the same hands as an earlier one",
                                 count_of(ledger.repeated_openings, "run")),
                     "Look whether each run gets a new random seed, and whether a run is logged "
                     "twice. Repeated runs make any odds look wrong."});
  }
  if (!ledger.has_first_level && ledger.counts.runs >= telling_number && ledger.counts.hands > 0 &&
      book.depends_on_level()) {
    notes.push_back({"no run has a hand at level 1",
                     "In a design, level 1 is the first level-up. If the log has the character's "
                     "level, log that less 1."});
  }
  const auto counts_cards = [](const AuditFinding& finding) {
    return finding.code == &audit_code::missed_guarantee ||
           finding.code == &audit_code::pity_odds || finding.code == &audit_code::rarity_odds ||
           finding.code == &audit_code::impossible_card;
  };
  const bool gives_rerolls = book.tricks().reroll_banish &&
                             book.design().starting_rerolls + book.design().free_rerolls > 0;
  if (gives_rerolls && ledger.counts.rerolls == 0 && book.design().pity &&
      ledger.counts.runs >= telling_number && std::ranges::any_of(findings, counts_cards)) {
    notes.push_back({"the design has rerolls, and the log has none",
                     "If players did reroll, log those hands too, since they move pity."});
  }
  if (has_odds_finding && std::ranges::any_of(findings, is_certain)) {
    notes.push_back({"one fault can show both in single hands and in the odds",
                     "Fix one, and audit a new log before you look for the next."});
  }
}

}  // namespace

bool runs_repeat(const Ledger& ledger) {
  return ledger.repeated_openings >= telling_number &&
         ledger.repeated_openings * 4 >= ledger.openings.size();
}

std::vector<AuditNote> audit_notes(const Ledger& ledger, const Rulebook& book,
                                   std::span<const AuditFinding> findings, bool is_unordered) {
  std::vector<AuditNote> notes;
  if (!is_unordered && ledger.sortable_hands >= telling_number &&
      ledger.sorted_hands == ledger.sortable_hands) {
    notes.push_back({"every hand is in alphabetical order, so the order of the draws seems lost",
                     "Add --unordered."});
  }
  if (!findings.empty()) add_likely_causes(ledger, book, findings, notes);

  const auto note = [&](const Occurrences& times, const char* noun, const std::string& what,
                        std::string hint) {
    if (times.count == 0) return;
    const std::string place = printable(place_in_log(times.first));
    notes.push_back({fmt::format("{} {} (first at {})", count_of(times.count, noun), what, place),
                     std::move(hint)});
  };
  note(
      ledger.gaps_in_holdings, "gap",
      "left it open what the player had, so the rest of the run was checked only in part",
      book.choices_leave_traces() || !book.tricks().no_dead_picks
          ? "Log every hand."
          : R"(List what was got in it, and the level, in the gap's own row: {"gap": true, "level": 7, "gain": [...]}.)");
  if (ledger.counts.banishes > 0) {
    note(ledger.gaps_in_banishes, "gap",
         "may hide a banish, so the rest of the run was checked only in part", "Log every hand.");
  }
  note(ledger.lost_levels, "run",
       "had levels that cannot be counted from the choices, so the checks were only in part",
       R"(Log each row's "level".)");
  note(ledger.missing_picks, "row", "came after a hand with no pick or action",
       R"(Log the "pick", or "action": "skip". Without it, what the player owns is unknown.)");
  note(ledger.missing_hands, "row",
       "began a level while the hand after a reroll or a banish was still missing",
       "Log that hand too. It was taken as a gap.");
  note(ledger.unweighed_hands, "hand", "had too many ways to be drawn to work out the odds",
       fmt::format(R"(Log "rarities", and keep the order of a hand of more than {} cards.)",
                   DrawLattice::largest_unordered_hand));
  note(ledger.runs_with_too_many_states, "run",
       "had too many possible states, so the later hands were checked only in part",
       R"(Log each hand's "source".)");
  note(ledger.open_sources, "hand",
       "could have come from several sources, which were weighed by the design's chances",
       R"(Log each hand's "source" for a sharper test.)");
  note(ledger.unscheduled_sources, "hand",
       "came from a source that the design does not give there, and the log was believed", "");
  note(ledger.later_levels, "run",
       fmt::format("went past the design's {}, which is no finding",
                   count_of(book.designed_levels(), "level")),
       ledger.has_run_names
           ? ""
           : R"(Rows with no "run" are all one run. If they are of several, log "run".)");
  if (ledger.hands_without_pity > 0) {
    notes.push_back(
        {fmt::format(
             "{} came while pity was unknown, and did not count in the tests of rarities and pity",
             count_of(ledger.hands_without_pity, "hand")),
         ""});
  }
  return notes;
}

}  // namespace perksim
