#include "sim/audit/hand/fault.hpp"

#include "sim/audit/codes.hpp"
#include "sim/rules/refusals.hpp"

namespace perksim {
namespace {

bool is_lasting_cause(std::string_view cause, Certainties certain) {
  const auto is = [&](DeadCause other) {
    return cause == dead_cause_names[static_cast<std::size_t>(other)];
  };
  return is(DeadCause::maxed) || is(DeadCause::excluded) || is(DeadCause::replaced) ||
         (is(DeadCause::level) && certain.level);
}

bool is_lasting_refusal(const Refusal& refused, Certainties certain) {
  return is_lasting_cause(refused.reason, certain) ||
         refused.reason == refusal::not_in_hand.reason ||
         refused.reason == refusal::skip_is_off.reason ||
         refused.reason == refusal::fallback.reason ||
         refused.reason == refusal::already_picked.reason ||
         refused.reason == refusal::not_a_skill.reason;
}

}  // namespace

bool holds_whatever_is_owned(const Fault& fault, Certainties certain) {
  using enum Fault::Kind;
  switch (fault.kind) {
    case unknown_id:
    case duplicate:
    case banished:
    case not_a_card:
    case other_rarity: return true;
    case dead:
      return is_lasting_cause(dead_cause_names[static_cast<std::size_t>(fault.cause)], certain);
    case refused: return is_lasting_refusal(fault.refusal, certain);
    case no_weight: return certain.rules;
    case other_source: return certain.source;
    case no_odds: return certain.source && certain.rules && certain.level;
    case long_hand: return certain.source && certain.rules;
    default: return false;
  }
}

const Code* code_of(const Fault& fault) {
  using enum Fault::Kind;
  switch (fault.kind) {
    case unknown_id: return &audit_code::unknown_card;
    case dead: return &audit_code::dead_card;
    case duplicate: return &audit_code::duplicate_card;
    case banished: return &audit_code::banished_card;
    case repeat: return &audit_code::reroll_repeat;
    case short_hand:
    case long_hand: return &audit_code::hand_size;
    case missed_guarantee:
    case late_guarantee: return &audit_code::missed_guarantee;
    case extra_choice:
    case redrawn_hand:
    case refused: return &audit_code::illegal_action;
    default: return &audit_code::impossible_card;
  }
}

std::string id_of(const Fault& fault, const Design& design, SourceIndex source) {
  if (fault.entry != none) return design.entries[fault.entry].id;
  if (fault.rarity != none) return design.rarities[fault.rarity].id;
  if (fault.kind == Fault::Kind::extra_choice) return "choice";
  if (fault.kind == Fault::Kind::redrawn_hand) return "banish";
  return fault.name.empty() ? design.sources[source].id : fault.name;
}

}  // namespace perksim
