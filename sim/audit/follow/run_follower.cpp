#include "sim/audit/follow/run_follower.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/audit/follow/player_actions.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// Drops the hypotheses that fail the test, unless all do. Returns whether any passed.
template <class Test>
bool keep_if_any(std::vector<Hypothesis>& hypotheses, Test test) {
  if (std::ranges::none_of(hypotheses, test)) return false;
  std::erase_if(hypotheses, [&](const Hypothesis& hypothesis) { return !test(hypothesis); });
  return true;
}

template <class Items>
Error unknown_name(const char* what, const std::string& name, const Items& known) {
  std::vector<std::string> ids;
  ids.reserve(known.size());
  for (const auto& item : known) ids.push_back(item.id);
  return Error(fmt::format("the design has no {} {}", what, in_quotes(name)),
               "add it to the design, or correct the log; " + suggest(name, ids));
}

/// Gathers what may show that the log, and not the game's rules, is the cause of its findings.
void look_for_logging_slips(const RowContext& context, std::span<const LoggedCard> cards) {
  Ledger& ledger = context.ledger;
  RunState& run = context.run;
  ledger.has_first_level = ledger.has_first_level || run.level == 1;
  ledger.has_run_names = ledger.has_run_names || !context.row.run.empty();
  if (cards.size() > 2) {
    ++ledger.sortable_hands;
    ledger.sorted_hands += std::ranges::is_sorted(context.row.hand) ? 1 : 0;
  }
  constexpr int telling_hands = 4;
  if (run.opening_hands == telling_hands) return;
  for (const LoggedCard& card : cards)
    run.opening_hash = (run.opening_hash + card.upgrade + 1) * 0x9E37'79B9'7F4A'7C15;
  if (++run.opening_hands == telling_hands && !ledger.openings.insert(run.opening_hash).second)
    ++ledger.repeated_openings;
}

}  // namespace

void RunFollower::follow(const RowContext& context) {
  context_ = &context;
  const LogRow& row = context.row;
  RunState& run = context.run;
  if (row.gap) {
    ++context.ledger.counts.gaps;
    lose_hands(row.states_gains);
    if (run.doubt == Doubt::holdings) context.ledger.gaps_in_holdings.add(row.place);
    if (run.doubt == Doubt::banishes) context.ledger.gaps_in_banishes.add(row.place);
  }
  const bool is_blank = shows_empty_hand();
  const Level level = level_of_row(is_blank || !row.hand.empty());
  const bool is_new_level = level > run.level;
  count_level(!row.hand.empty());
  if (is_new_level) end_choice();
  for (const std::string& id : row.gains) follow_gain(context, id);
  if (is_new_level) begin_level(level);
  for (const std::string& id : row.buys) follow_purchase(context, id);
  if (is_blank) return deal_nothing();
  if (!row.hand.empty()) deal(is_new_level);
  for (const std::string& id : row.picks) follow_pick(context, id);
  if (row.action == LogRow::Action::skip) follow_skip(context);
  if (row.action == LogRow::Action::reroll) follow_reroll(context);
  if (!row.banish.empty() && follow_banish(context, row.banish)) {
    if (run.doubt != Doubt::holdings) return hands_.follow_empty_hand(context);
    close_choice(context.book(), run.level, run.hypotheses[0], false);
  }
}

SourceIndex RunFollower::stated_source() const {
  const std::string& id = context_->row.source;
  if (id.empty()) return none;
  const SourceIndex source = context_->book().source_named(id);
  if (source == none) throw unknown_name("source", id, context_->design().sources);
  return source;
}

std::vector<LoggedCard> RunFollower::stated_cards() const {
  const LogRow& row = context_->row;
  const Design& design = context_->design();
  std::vector<LoggedCard> cards(row.hand.size());
  for (std::size_t position = 0; position < cards.size(); ++position) {
    LoggedCard& card = cards[position];
    card.upgrade = look_up_entry(*context_, row.hand[position]);
    if (card.upgrade == none) card.unknown_id = row.hand[position];
    const bool has_rarity = design.rarities.size() > 1 &&
                            (card.upgrade == none || !design.entries[card.upgrade].fallback);
    if (!has_rarity || position >= row.rarities.size() || row.rarities[position].empty()) continue;
    card.rarity = context_->book().rarity_named(row.rarities[position]);
    if (card.rarity == none) throw unknown_name("rarity", row.rarities[position], design.rarities);
  }
  return cards;
}

/// An empty list beside another event, or beside the skip of an open hand, is only an unset field.
bool RunFollower::shows_empty_hand() const {
  const LogRow& row = context_->row;
  const RunState& run = context_->run;
  if (!row.states_empty_hand || row.gap || !row.gains.empty() || !row.buys.empty() ||
      !row.picks.empty() || !row.banish.empty() || row.action == LogRow::Action::reroll) {
    return false;
  }
  const auto& choice = run.hypotheses[0].choice;
  const bool has_open_hand = choice && !choice->is_over && !run.awaits_hand();
  return !has_open_hand || row.level.value_or(run.level) > run.level;
}

/// Without a `level`, each choice is the next. That goes wrong after a gap, and where a level may
/// have several choices, unless their sources show it.
void RunFollower::count_level(bool has_hand) {
  const LogRow& row = context_->row;
  RunState& run = context_->run;
  const Rulebook& book = context_->book();
  if (row.level) run.knows_level = true;
  if (row.level || !has_hand || !run.knows_level) return;
  const bool is_lost = run.uncounted_until == limits::levels || book.has_choice_counts();
  const bool hides_sources =
      row.source.empty() && !run.awaits_hand() && !book.has_one_choice_a_level();
  if (!hides_sources && !(is_lost && book.depends_on_level())) return;
  context_->ledger.lost_levels.add(row.place);
  run.knows_level = false;
  doubt_holdings(run);
}

Level RunFollower::level_of_row(bool has_hand) const {
  const LogRow& row = context_->row;
  const RunState& run = context_->run;
  const char* const one_run =
      row.run.empty()
          ? R"(rows with no "run" are all one run; give each run's rows a "run" of their own)"
          : "a run's rows must be in order, and each run needs a \"run\" of its own";
  if (row.level && *row.level < run.level) {
    throw Error(fmt::format("the level goes back from {} to {}", run.level, *row.level), one_run);
  }
  if (row.level) return *row.level;
  if (!row.buys.empty() && context_->design().upgrade_count == 0 && run.level == 0) {
    throw Error("this purchase has no \"level\", and the design has no hands to count levels by",
                "log the level, which says how many points there are");
  }
  if (!has_hand || run.awaits_hand()) return run.level;
  const SourceIndex source = stated_source();
  if (source != none && context_->design().sources[source].extra && run.level > 0) return run.level;
  if (run.level == limits::levels) {
    throw Error(fmt::format("this run has more than {} choices", with_commas(limits::levels)),
                one_run);
  }
  return run.level + 1;
}

void RunFollower::begin_level(Level level) {
  RunState& run = context_->run;
  Rulebook& book = context_->book();
  if (run.hypotheses.size() > 1 && run.level > run.uncounted_until) {
    // That no more hands came says something about the sources. It proves nothing, though.
    constexpr double chance_of_a_lost_row = 1e-9;
    for (Hypothesis& hypothesis : run.hypotheses) {
      context_->holdings(hypothesis);
      const double chance = std::max(hypothesis.level.chance_of_end(book), chance_of_a_lost_row);
      for (PityGuess& guess : hypothesis.guesses) guess.weight *= chance;
    }
  }
  if (level > book.designed_levels() && run.level <= book.designed_levels()) {
    context_->ledger.later_levels.add(context_->row.place);
  }
  book.allow_level(level);
  run.level = level;
  for (Hypothesis& hypothesis : run.hypotheses)
    hypothesis.level.begin(book, context_->holdings(hypothesis));
  tidy_hypotheses(run.hypotheses);
}

void RunFollower::deal(bool is_new_level) {
  RunState& run = context_->run;
  const SourceIndex source = stated_source();
  std::vector<LoggedCard> cards = stated_cards();
  look_for_logging_slips(*context_, cards);
  // After a hand with no action, another at its level may be a reroll as well as a new choice.
  const bool follows_silence = !is_new_level && !run.awaits_hand() && !end_choice();
  if (follows_silence) run.uncounted_until = std::max(run.uncounted_until, run.level);
  hands_.follow(*context_, std::move(cards), source, !follows_silence);
  run.uncounted_until = std::min(run.uncounted_until, run.level);
}

/// A blank screen is a fault only where a hand was certain to come.
void RunFollower::deal_nothing() {
  RunState& run = context_->run;
  Rulebook& book = context_->book();
  const SourceIndex stated = stated_source();
  SourceIndex blamed = none;
  const auto has_card = [&](SourceIndex source) {
    blamed = source;
    return book.chance_of_offer(source) == 1;
  };
  if (!run.awaits_hand()) end_choice();
  const bool was_due = run.level > run.uncounted_until &&
                       std::ranges::all_of(run.hypotheses, [&](const Hypothesis& hypothesis) {
                         context_->holdings(hypothesis);
                         if (hypothesis.choice) {
                           blamed = hypothesis.choice->source;
                           return true;
                         }
                         if (stated != none) return has_card(stated);
                         const auto options =
                             hypothesis.level.options_with_empty_ones(book.design());
                         return hypothesis.level.chance_of_end(book) == 0 && !options.empty() &&
                                has_card(options[0].source);
                       });
  if (was_due) {
    context_->report({.kind = Fault::Kind::short_hand, .due = 1}, blamed);
  }
  for (Hypothesis& hypothesis : run.hypotheses) close_choice(book, run.level, hypothesis, true);
  tidy_hypotheses(run.hypotheses);
}

/// Returns false if the log does not say how it ended.
bool RunFollower::end_choice() {
  RunState& run = context_->run;
  const auto is_over = [](const Hypothesis& hypothesis) {
    return !hypothesis.choice || hypothesis.choice->is_over;
  };
  const auto has_picked = [](const Hypothesis& hypothesis) {
    return hypothesis.choice->has_picked;
  };
  const bool is_complete =
      keep_if_any(run.hypotheses, is_over) || keep_if_any(run.hypotheses, has_picked);
  const bool lacks_hand = !is_complete && run.awaits_hand();
  if (lacks_hand) {
    context_->ledger.missing_hands.add(context_->row.place);
    lose_hands(false);
    run.uncounted_until = run.level;
    return false;
  }
  for (Hypothesis& hypothesis : run.hypotheses)
    close_choice(context_->book(), run.level, hypothesis, is_complete);
  if (!is_complete) {
    context_->ledger.missing_picks.add(context_->row.place);
    lose_picks(false);
  }
  tidy_hypotheses(run.hypotheses);
  return is_complete;
}

void RunFollower::lose_hands(bool knows_gains) {
  RunState& run = context_->run;
  const Rulebook& book = context_->book();
  for (Hypothesis& hypothesis : run.hypotheses) {
    close_choice(book, run.level, hypothesis, hypothesis.choice && hypothesis.choice->is_over);
    forget_pity(book, run.level, hypothesis);
  }
  run.hand.clear();
  run.uncounted_until = limits::levels;
  lose_picks(knows_gains && book.tricks().no_dead_picks);
  const bool may_banish =
      book.tricks().reroll_banish &&
      (book.has_changes() || book.design().starting_banishes + run.hypotheses[0].banishes > 0);
  if (may_banish) run.doubt = std::max(run.doubt, Doubt::banishes);
  tidy_hypotheses(run.hypotheses);
}

void RunFollower::lose_picks(bool knows_gains) {
  RunState& run = context_->run;
  const Rulebook& book = context_->book();
  if (book.design().skip_rerolls > 0) run.knows_rerolls = false;
  if ((book.depends_on_holdings() && !knows_gains) || book.choices_leave_traces())
    doubt_holdings(run);
}

}  // namespace perksim
