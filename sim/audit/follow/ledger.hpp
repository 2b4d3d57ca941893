#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "sim/audit/evidence.hpp"
#include "sim/audit/follow/finding_list.hpp"
#include "sim/audit/follow/run_state.hpp"
#include "sim/audit/hand/rulebook.hpp"
#include "sim/audit/odds_findings.hpp"

// What the audit writes down as it follows the runs.

namespace perksim {

/// How often something happened, and where it first did.
struct Occurrences {
  std::uint64_t count = 0;
  LogPlace first;

  void add(const LogPlace& place) {
    if (count++ == 0) first = place;
  }
};

/// One variant of the design, and all that the log has shown of it.
struct VariantLedger {
  VariantLedger(std::string its_name, const AuditedDesign& audited);

  std::string name;
  Rulebook book;
  /// For each upgrade, its index in the design of rows that name no variant, or `none`.
  std::vector<EntryIndex> usual_indices;

  std::vector<SeenAndExpected> cards;     ///< in all hands
  std::vector<SeenAndExpected> rarities;  ///< likewise
  std::vector<std::uint64_t> picked;
  std::vector<std::uint64_t> on_offer;
  std::vector<double> offers;  ///< by source
  FirstPlaces first_places;

  OddsEvidence evidence;
  OddsEvidence evidence_if_nobody_banishes;
};

struct Ledger {
  AuditReport counts;
  std::uint64_t rows = 0;
  FindingList findings;
  FindingList findings_if_nobody_banishes;
  std::uint64_t hands_if_nobody_banishes = 0;
  std::uint64_t ids = 0;  ///< in hands, purchases and gains
  std::uint64_t unknown_ids = 0;

  bool has_mostly_unknown_ids() const { return unknown_ids * 2 > ids; }

  // For the notes.
  Occurrences gaps_in_holdings;
  Occurrences gaps_in_banishes;
  Occurrences lost_levels;
  Occurrences missing_picks;
  Occurrences missing_hands;
  Occurrences unweighed_hands;
  Occurrences runs_with_too_many_states;
  Occurrences open_sources;
  Occurrences unscheduled_sources;
  Occurrences later_levels;
  std::uint64_t hands_without_pity = 0;  ///< dealt while it was unknown
  bool has_first_level = false;          ///< some hand came at level 1
  bool has_run_names = false;
  /// A hash of the first few hands of each run that has as many, for noticing a reused seed.
  std::unordered_set<std::uint64_t> openings;
  std::uint64_t repeated_openings = 0;
  std::uint64_t sortable_hands = 0;
  std::uint64_t sorted_hands = 0;
};

/// One row on its way through the audit.
struct RowContext {
  const LogRow& row;
  RunState& run;
  VariantLedger& variant;
  Ledger& ledger;
  const AuditOptions& options;

  Rulebook& book() const { return variant.book; }
  const Design& design() const { return variant.book.design(); }
  const Holdings& holdings(const Hypothesis& hypothesis) const {
    return book().holdings(hypothesis.owned, run.level);
  }
  /// Whether it would be a fault even if the run's doubts were true.
  bool is_beyond_doubt(const Fault& fault) const;
  /// Counts a fault, as far as the run's doubts allow.
  void report(const Fault& fault, SourceIndex source = level_up_source) const;
};

}  // namespace perksim
