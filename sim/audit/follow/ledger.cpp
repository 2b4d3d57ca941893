#include "sim/audit/follow/ledger.hpp"

#include <utility>

namespace perksim {

VariantLedger::VariantLedger(std::string its_name, const AuditedDesign& audited)
    : name(std::move(its_name)),
      book(audited),
      cards(audited.design->upgrade_count),
      rarities(audited.design->rarities.size()),
      picked(cards.size()),
      on_offer(cards.size()),
      offers(audited.design->sources.size()),
      first_places{{}, std::vector<LogPlace>(cards.size()), std::vector<LogPlace>(offers.size())},
      evidence(*audited.design),
      evidence_if_nobody_banishes(*audited.design) {}

bool RowContext::is_beyond_doubt(const Fault& fault) const {
  return run.doubt == Doubt::nothing ||
         holds_whatever_is_owned(fault, {run.knows_level, run.knows_source, !book().has_changes()});
}

void RowContext::report(const Fault& fault, SourceIndex source) const {
  const FindingList::Scene scene{design(), row.place, ledger.rows, source, run.level};
  if (is_beyond_doubt(fault)) {
    ledger.findings.add(fault, scene);
  } else if (run.doubt == Doubt::banishes) {
    ledger.findings_if_nobody_banishes.add(fault, scene);
  }
}

}  // namespace perksim
