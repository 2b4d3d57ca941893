#include "sim/audit/follow/player_actions.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "sim/rules/draw_rules.hpp"
#include "sim/rules/refusals.hpp"
#include "sim/rules/tree_machine.hpp"

namespace perksim {
namespace {

using ActionOutcome = std::optional<Refusal>;

constexpr Refusal choice_is_over{refusal::no_hand.reason, "the choice had ended, or had no hand"};
constexpr Refusal left_the_hand{"left-the-hand", "an earlier pick had taken it out of the hand"};

/// `refusal_in(hypothesis)` says why a hypothesis does not allow the action. It is named in the
/// finding with its entry, if the reason lies in that.
template <class RefusalIn>
void judge_action(const RowContext& context, const char* action, EntryIndex entry,
                  RefusalIn refusal_in) {
  std::vector<Hypothesis>& hypotheses = context.run.hypotheses;
  const ActionOutcome first = refusal_in(hypotheses[0]);
  if (hypotheses.size() > 1) {
    const auto refuses = [&](const Hypothesis& hypothesis) {
      return refusal_in(hypothesis).has_value();
    };
    if (!std::ranges::all_of(hypotheses, refuses)) {
      std::erase_if(hypotheses, refuses);
      return tidy_hypotheses(hypotheses);
    }
  }
  if (!first) return;
  const bool is_about_entry = first->reason != refusal::no_banishes.reason &&
                              first->reason != refusal::already_picked.reason &&
                              first->reason != refusal::no_hand.reason &&
                              first->reason != refusal::skip_is_off.reason;
  context.report({.kind = Fault::Kind::refused,
                  .entry = is_about_entry ? entry : EntryIndex{NoIndex::number},
                  .name = action,
                  .refusal = *first});
}

bool takes_actions(const Hypothesis& hypothesis) {
  return hypothesis.choice && !hypothesis.choice->is_over && !hypothesis.awaits_hand();
}

/// Right after a gap, an action may belong to a hand that the log lacks.
bool follows_gap(const RunState& run) {
  return run.uncounted_until == limits::levels && run.hand.empty();
}

std::size_t position_in_hand(const RowContext& context, EntryIndex entry, const std::string& id) {
  const auto& hand = context.run.hand;
  const auto is_it = [&](const LoggedCard& card) {
    return card.upgrade == entry && (entry != none || card.unknown_id == id);
  };
  return static_cast<std::size_t>(std::ranges::find_if(hand, is_it) - hand.begin());
}

bool is_barred_in(const RowContext& context, const Hypothesis& hypothesis, EntryIndex entry) {
  if (entry == none) return false;
  const Blocks bars = barring_blocks(context.design().entries[entry], context.book().tricks());
  return (context.holdings(hypothesis).blocks(entry) & bars) != 0;
}

/// As the game has done, whether or not the rules allow it.
void add_rank(const RowContext& context, Hypothesis& hypothesis, EntryIndex entry) {
  if ((context.holdings(hypothesis).blocks(entry) & block::maxed) != 0) return;
  const bool is_amid_choice =
      hypothesis.choice && !hypothesis.choice->has_picked && !hypothesis.choice->is_over;
  if (is_amid_choice && context.book().has_changes() && !hypothesis.choice->opened_with) {
    hypothesis.choice->opened_with = hypothesis.owned;
  }
  hypothesis.owned.gain(entry);
}

/// Where dead cards are offered, a pick may have gained nothing, and only the holdings tell.
bool can_tell_gains(const RowContext& context) {
  return context.book().tricks().no_dead_picks || context.run.doubt != Doubt::holdings;
}

/// If the id is a slip, the player has got an entry of the design, and what needs it is no fault.
void take_unknown(const RowContext& context, const std::string& id) {
  if (context.book().depends_on_holdings() && context.book().is_slip(id))
    doubt_holdings(context.run);
}

Points points_at(const RowContext& context, const Hypothesis& hypothesis,
                 const Holdings& holdings) {
  return context.design().points_per_level * holdings.level() + hypothesis.points +
         holdings.paid_out(RuleChange::Rule::points);
}

/// Counts a pick, or with `none` a skip, and tells whoever learns from them.
void note_decision(const RowContext& context, EntryIndex picked) {
  const RunState& run = context.run;
  const Hypothesis& hypothesis = run.hypotheses[0];
  VariantLedger& variant = context.variant;
  if (picked != none) ++variant.picked[picked];
  for (auto card = run.hand.begin(); !hypothesis.choice->has_picked && card != run.hand.end();
       ++card) {
    const bool is_first = std::ranges::find(run.hand, card->upgrade, &LoggedCard::upgrade) == card;
    if (is_first && card->upgrade < variant.on_offer.size()) ++variant.on_offer[card->upgrade];
  }
  if (!context.options.on_pick || !can_tell_gains(context)) return;

  const bool all_were_live = context.book().tricks().no_dead_picks &&
                             (!hypothesis.choice->has_picked || run.doubt == Doubt::holdings);
  std::vector<EntryIndex> options;
  for (const LoggedCard& card : run.hand) {
    if (card.upgrade >= variant.usual_indices.size() || variant.usual_indices[card.upgrade] == none)
      continue;
    if (all_were_live || context.holdings(hypothesis).is_live(card.upgrade))
      options.push_back(variant.usual_indices[card.upgrade]);
  }
  const bool may_skip = context.book().tricks().pick_three;
  const EntryIndex usual = picked != none ? variant.usual_indices[picked] : picked;
  if (picked != none ? std::ranges::count(options, usual) > 0 : may_skip && !options.empty()) {
    context.options.on_pick({run.number, options, may_skip, usual});
  }
}

void apply_pick(const RowContext& context, Hypothesis& hypothesis, EntryIndex entry) {
  const RunState& run = context.run;
  if (hypothesis.choice) hypothesis.choice->has_picked = true;
  if (entry != none && can_tell_gains(context) &&
      (context.book().tricks().no_dead_picks || context.holdings(hypothesis).is_live(entry))) {
    add_rank(context, hypothesis, entry);
  }
  if (!hypothesis.choice) return;
  OpenChoice& choice = *hypothesis.choice;
  std::erase(choice.leaving, entry);
  if (context.design().sources[choice.source].slot != none && run.doubt != Doubt::holdings) {
    hypothesis.owned.take_place(choice.source);
  }
  choice.next_hand = HandOrigin::new_choice;
  choice.picks_left = std::max(0, choice.picks_left - 1);
  const auto is_gone = [&](const LoggedCard& card) {
    return run.doubt != Doubt::holdings && !card.has_fault &&
           is_barred_in(context, hypothesis, card.upgrade);
  };
  choice.is_over =
      choice.is_over || choice.picks_left == 0 || std::ranges::all_of(run.hand, is_gone);
}

}  // namespace

EntryIndex look_up_entry(const RowContext& context, const std::string& id) {
  const EntryIndex entry = context.book().entry_named(id);
  ++context.ledger.ids;
  context.ledger.unknown_ids += entry == none ? 1 : 0;
  return entry;
}

void follow_gain(const RowContext& context, const std::string& id) {
  const EntryIndex entry = look_up_entry(context, id);
  if (entry == none) {
    context.report({.name = id});
    return take_unknown(context, id);
  }
  if (!can_tell_gains(context)) return;
  for (Hypothesis& hypothesis : context.run.hypotheses) add_rank(context, hypothesis, entry);
}

void follow_purchase(const RowContext& context, const std::string& id) {
  ++context.ledger.counts.purchases;
  const EntryIndex skill = look_up_entry(context, id);
  if (skill == none) {
    context.report({.name = id});
    return take_unknown(context, id);
  }
  // With no level, it may as well belong to the level whose choice comes next.
  const Level level = context.run.level;
  const Level latest = context.row.level ? level : std::min(level + 1, limits::levels);
  context.book().allow_level(latest);
  const auto refusal_at = [&](const Hypothesis& hypothesis, Level at) {
    const Holdings& holdings = context.book().holdings(hypothesis.owned, at);
    return refusal_to_buy(holdings, skill, points_at(context, hypothesis, holdings));
  };
  judge_action(context, "purchase", skill, [&](const Hypothesis& hypothesis) {
    return refusal_at(hypothesis, level) ? refusal_at(hypothesis, latest) : std::nullopt;
  });
  for (Hypothesis& hypothesis : context.run.hypotheses) {
    const Holdings& holdings = context.book().holdings(hypothesis.owned, latest);
    if (context.design().entries[skill].is_skill && (holdings.blocks(skill) & block::maxed) == 0) {
      hypothesis.points -=
          std::min(next_price(holdings, skill), points_at(context, hypothesis, holdings));
    }
    add_rank(context, hypothesis, skill);
  }
}

void follow_pick(const RowContext& context, const std::string& id) {
  RunState& run = context.run;
  if (follows_gap(run)) return follow_gain(context, id);
  const EntryIndex entry = context.book().entry_named(id);
  const std::size_t position = position_in_hand(context, entry, id);
  const bool is_in_hand = position < run.hand.size();
  if (entry == none && !is_in_hand) {
    context.report({.name = id});
  } else {
    judge_action(context, "pick", entry, [&](const Hypothesis& hypothesis) -> ActionOutcome {
      if (!takes_actions(hypothesis)) return choice_is_over;
      if (!is_in_hand) return refusal::not_in_hand;
      if (hypothesis.choice->has_picked && !run.hand[position].has_fault &&
          is_barred_in(context, hypothesis, entry))
        return left_the_hand;
      return std::nullopt;
    });
  }
  if (is_in_hand) {
    if (entry < context.design().upgrade_count && run.hypotheses[0].choice)
      note_decision(context, entry);
    run.hand.erase(run.hand.begin() + static_cast<std::ptrdiff_t>(position));
  }
  for (Hypothesis& hypothesis : run.hypotheses) apply_pick(context, hypothesis, entry);
  if (entry == none && is_in_hand) take_unknown(context, id);
  // It may be a position in the hand, say. Some card was taken, but the log does not say which.
  if (entry == none && !is_in_hand && context.book().depends_on_holdings()) doubt_holdings(run);
}

void follow_skip(const RowContext& context) {
  ++context.ledger.counts.skips;
  if (follows_gap(context.run)) return;
  judge_action(context, "skip", none, [&](const Hypothesis& hypothesis) {
    return takes_actions(hypothesis) ? refusal::to_skip(context.book().tricks()) : choice_is_over;
  });
  if (takes_actions(context.run.hypotheses[0])) note_decision(context, none);
  for (Hypothesis& hypothesis : context.run.hypotheses) {
    hypothesis.rerolls += context.design().skip_rerolls;
    if (!hypothesis.choice) continue;
    hypothesis.choice->is_over = true;
    hypothesis.choice->next_hand = HandOrigin::new_choice;
  }
}

void follow_reroll(const RowContext& context) {
  RunState& run = context.run;
  ++context.ledger.counts.rerolls;
  if (follows_gap(run)) return;
  const auto own_rerolls = [&](const Hypothesis& hypothesis) {
    if (!run.knows_rerolls) return std::int64_t{limits::rerolls};
    return context.design().starting_rerolls + hypothesis.rerolls +
           context.holdings(hypothesis).paid_out(RuleChange::Rule::rerolls);
  };
  judge_action(context, "reroll", none, [&](const Hypothesis& hypothesis) -> ActionOutcome {
    if (!hypothesis.choice || hypothesis.awaits_hand()) return choice_is_over;
    if (hypothesis.choice->is_over && !hypothesis.choice->has_picked) return choice_is_over;
    return refusal::to_reroll(context.book().tricks(), hypothesis.choice->has_picked,
                              own_rerolls(hypothesis) + hypothesis.choice->free_rerolls);
  });
  for (Hypothesis& hypothesis : run.hypotheses) {
    if (!hypothesis.choice) continue;
    hypothesis.choice->next_hand = HandOrigin::reroll;
    hypothesis.choice->is_over = false;
    if (hypothesis.choice->free_rerolls > 0) {
      --hypothesis.choice->free_rerolls;
    } else if (own_rerolls(hypothesis) > 0) {
      --hypothesis.rerolls;
    }
  }
}

bool follow_banish(const RowContext& context, const std::string& id) {
  RunState& run = context.run;
  ++context.ledger.counts.banishes;
  const EntryIndex entry = context.book().entry_named(id);
  const std::size_t position = position_in_hand(context, entry, id);
  const bool is_in_hand = position < run.hand.size();
  const auto banishes_left = [&](const Hypothesis& hypothesis) {
    return context.design().starting_banishes + hypothesis.banishes +
           context.holdings(hypothesis).paid_out(RuleChange::Rule::banishes);
  };
  if (entry == none && !is_in_hand) {
    context.report({.name = id});
  } else if (!follows_gap(run)) {
    static const Entry unknown_card;
    judge_action(context, "banish", entry, [&](const Hypothesis& hypothesis) -> ActionOutcome {
      if (!hypothesis.choice || hypothesis.awaits_hand()) return choice_is_over;
      if (hypothesis.choice->is_over && !hypothesis.choice->has_picked) return choice_is_over;
      if (!is_in_hand) return refusal::not_in_hand;
      return refusal::to_banish(context.book().tricks(), hypothesis.choice->has_picked,
                                banishes_left(hypothesis),
                                entry != none ? context.design().entries[entry] : unknown_card);
    });
  }
  run.banished = position;
  for (Hypothesis& hypothesis : run.hypotheses) {
    if (banishes_left(hypothesis) > 0) --hypothesis.banishes;
    if (entry < context.design().upgrade_count) hypothesis.owned.banish(entry);
    if (!hypothesis.choice) continue;
    // Nothing says what follows the banish of a card that was not there.
    hypothesis.choice->is_weighed = hypothesis.choice->is_weighed && is_in_hand;
    hypothesis.choice->next_hand = is_in_hand ? HandOrigin::banish : HandOrigin::reroll;
    hypothesis.choice->is_over = false;
  }
  const auto is_banished = [&](const LoggedCard& card) {
    return card.is_same_upgrade(run.hand[position]);
  };
  return is_in_hand && std::ranges::all_of(run.hypotheses, &Hypothesis::awaits_hand) &&
         std::ranges::all_of(run.hand, is_banished);
}

}  // namespace perksim
