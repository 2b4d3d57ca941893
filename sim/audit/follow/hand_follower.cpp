#include "sim/audit/follow/hand_follower.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

/// Past these, a run keeps only what all its possibilities agree on.
constexpr std::size_t most_hypotheses = 200;
constexpr std::size_t most_guesses_in_all = 4000;

bool has_fault(const std::vector<Fault>& faults, Fault::Kind kind) {
  return std::ranges::count(faults, kind, &Fault::kind) > 0;
}

int misses_among(const Design& design, const HandPlan& plan) {
  int misses = 0;
  for (const HandPlan::Draw& draw : plan.draws) {
    if (draw.rarities != 0) misses += misses_after(design, 0, commonest_of(draw.rarities));
  }
  return misses;
}

}  // namespace

void HandFollower::follow(const RowContext& context, std::vector<LoggedCard> cards,
                          SourceIndex source, bool is_weighed) {
  context_ = &context;
  cards_ = std::move(cards);
  RunState& run = context.run;
  const bool follows_old_hand = run.awaits_hand();
  if (!follows_old_hand) {
    run.knows_source =
        source != none || (run.knows_level && run.hypotheses[0].level.source_count() == 1);
  }
  list_trials(source, is_weighed);
  DrawRecorder::Uses uses = uses_of_hand();
  if (uses.evidence != nullptr && !uses.rarities) ++context.ledger.hands_without_pity;
  keep_best_trials();
  const bool has_all_rarities = std::ranges::none_of(trials_, &Trial::loses_pity);
  if (uses.rarities && !has_all_rarities) {
    uses.evidence->unknown_cards[trials_[0].option.source] += static_cast<double>(
        std::ranges::count(cards_, EntryIndex{NoIndex::number}, &LoggedCard::upgrade));
  }
  uses.rarities = uses.rarities && has_all_rarities;
  uses.cards = uses.cards && has_all_rarities;
  for (const Fault& fault : trials_[0].faults) context.report(fault, trials_[0].option.source);
  record(uses);
  count_hand();

  if (trials_.size() == 1 && run.hypotheses.size() == 1) {
    advance(run.hypotheses[0], trials_[0]);
  } else {
    std::vector<Hypothesis> hypotheses;
    hypotheses.reserve(trials_.size());
    for (Trial& trial : trials_)
      advance(hypotheses.emplace_back(run.hypotheses[trial.hypothesis]), trial);
    run.hypotheses = std::move(hypotheses);
  }
  tidy_hypotheses(run.hypotheses);
  std::size_t guesses = 0;
  for (const Hypothesis& hypothesis : run.hypotheses) guesses += hypothesis.guesses.size();
  if (run.hypotheses.size() > most_hypotheses || guesses > most_guesses_in_all) {
    context.ledger.runs_with_too_many_states.add(context.row.place);
    doubt_holdings(run);
    forget_pity(context.book(), run.level, run.hypotheses[0]);
  }
  for (LoggedCard& card : cards_) {
    const auto was_at_fault = [&](const LoggedCard& old) {
      return old.has_fault && old.is_same_upgrade(card);
    };
    card.has_fault = std::ranges::count(trials_[0].faults, card.upgrade, &Fault::entry) > 0 ||
                     (follows_old_hand && std::ranges::any_of(run.hand, was_at_fault));
  }
  run.hand = std::move(cards_);
}

void HandFollower::follow_empty_hand(const RowContext& context) {
  context_ = &context;
  cards_.clear();
  RunState& run = context.run;
  list_trials(none, true);
  std::vector<Hypothesis> hypotheses;
  for (Trial& trial : trials_) {
    Hypothesis& awaiting = run.hypotheses[trial.hypothesis];
    double goes_on = 1;
    if (attempt(trial, false)) {
      const double weight = std::ldexp(trial.likelihood.digits, trial.likelihood.exponent);
      goes_on = trial.is_weighed ? 1 - weight / total_weight(awaiting.guesses) : 1;
      Hypothesis& ended = hypotheses.emplace_back(awaiting);
      trial.weight = trial.is_weighed ? weight : total_weight(awaiting.guesses);
      advance(ended, trial);
      close_choice(context.book(), run.level, ended, true);
    }
    constexpr double rounding = 1e-9;
    if (goes_on > rounding) hypotheses.push_back(std::move(awaiting));
  }
  run.hypotheses = std::move(hypotheses);
  tidy_hypotheses(run.hypotheses);
}

void HandFollower::list_trials(SourceIndex source, bool is_weighed) {
  const RunState& run = context_->run;
  trials_.clear();
  free_workspace_ = 0;
  for (std::size_t index = 0; index < run.hypotheses.size(); ++index) {
    const auto& choice = run.hypotheses[index].choice;
    if (choice) {
      trials_.push_back(
          {.hypothesis = index, .option = {choice->source}, .is_weighed = choice->is_weighed});
    } else {
      add_trials_of_new_choice(index, source);
    }
  }
  for (Trial& trial : trials_) trial.is_weighed = trial.is_weighed && is_weighed;
  is_source_open_ = std::ranges::any_of(
      trials_, [&](const Trial& trial) { return trial.option.source != trials_[0].option.source; });
}

void HandFollower::add_trials_of_new_choice(std::size_t hypothesis, SourceIndex source) {
  const RunState& run = context_->run;
  const LevelChoices& level = run.hypotheses[hypothesis].level;
  const Holdings& holdings = context_->holdings(run.hypotheses[hypothesis]);
  const bool is_counted = run.level > run.uncounted_until && run.doubt != Doubt::holdings;
  auto options = !is_counted      ? level.any_source(true)
                 : source != none ? level.options_with_empty_ones(context_->design())
                                  : level.options(context_->book());
  Trial trial{.hypothesis = hypothesis};
  if (source != none) {
    const auto option = std::ranges::find(options, source, &LevelChoices::Option::source);
    trial.is_scheduled = option != options.end();
    trial.option = trial.is_scheduled ? *option : LevelChoices::Option{source};
    if (is_counted && !level.was_open(source) && !holdings.is_open(source)) {
      trial.of_source = {Fault::Kind::closed_source};
    }
    return trials_.push_back(trial);
  }
  // A game with a fault may well deal from a source that should have nothing left.
  if (options.empty()) options = level.options_with_empty_ones(context_->design());
  if (options.empty()) {
    options = level.any_source(true);
    trial.is_scheduled = false;
    trial.of_source = {Fault::Kind::extra_choice};
  }
  for (const LevelChoices::Option& option : options) {
    trial.option = option;
    trials_.push_back(trial);
  }
}

/// A fault in a choice's first hand can make it look like another source's. The cards of its next
/// hand must not be blamed for that.
void HandFollower::add_trials_of_other_sources() {
  const RunState& run = context_->run;
  if (run.knows_source || !run.hypotheses[0].choice) return;
  for (const LevelChoices::Option& option : run.hypotheses[0].level.any_source(false)) {
    if (option.source == run.hypotheses[0].choice->source) continue;
    trials_.push_back({.option = option,
                       .of_source = Fault{Fault::Kind::changed_source},
                       .is_weighed = trials_[0].is_weighed});
  }
}

/// Leaves those with the fewest faults, the likeliest first, with weights that sum to 1.
void HandFollower::keep_best_trials() {
  const bool is_in_doubt = context_->run.doubt == Doubt::holdings;
  bool any_is_sound = false;
  for (Trial& trial : trials_) {
    trial.weight = attempt(trial, false) ? 1 : 0;
    any_is_sound = any_is_sound || trial.weight > 0;
    if (trial.weight > 0) keep_workspace();
  }
  if (!any_is_sound) {
    add_trials_of_other_sources();
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    for (Trial& trial : trials_) {
      attempt(trial, true);
      fewest = std::min(fewest, trial.faults.size());
    }
    for (Trial& trial : trials_) trial.weight = trial.faults.size() == fewest ? 1 : 0;
  }
  if (trials_.size() == 1) return;
  std::erase_if(trials_, [](const Trial& trial) { return trial.weight == 0; });
  int exponent = std::numeric_limits<int>::min();
  for (const Trial& trial : trials_) exponent = std::max(exponent, trial.likelihood.exponent);
  constexpr double least_weight = 1e-100;
  for (Trial& trial : trials_) {
    const double likelihood =
        std::ldexp(trial.likelihood.digits, trial.likelihood.exponent - exponent);
    trial.weight = std::max(trial.option.chance * likelihood, least_weight);
  }
  std::iter_swap(trials_.begin(), std::ranges::max_element(trials_, {}, &Trial::weight));
  if (is_in_doubt) trials_.resize(1);
  double total = 0;
  for (const Trial& trial : trials_) total += trial.weight;
  for (Trial& trial : trials_) trial.weight /= total;
}

/// Saves the latest attempt's work from the next. To bound memory, a large lattice is not kept, and
/// is built again if its trial is recorded.
void HandFollower::keep_workspace() {
  constexpr std::size_t most_kept = 64;
  if (!workspaces_[free_workspace_].lattice.is_small())
    return workspaces_.resize(free_workspace_ + 1);
  if (free_workspace_ < most_kept && ++free_workspace_ == workspaces_.size())
    workspaces_.emplace_back();
}

/// Returns whether the trial explains the hand with no fault.
bool HandFollower::attempt(Trial& trial, bool allows_faults) {
  const RunState& run = context_->run;
  const Hypothesis& hypothesis = run.hypotheses[trial.hypothesis];
  Rulebook& book = context_->book();
  Workspace& work = workspaces_[free_workspace_];
  trial.workspace = free_workspace_;
  trial.attempt = work.attempt = ++attempts_;
  const bool has_changed = hypothesis.choice && hypothesis.choice->opened_with;
  book.holdings(has_changed ? *hypothesis.choice->opened_with : hypothesis.owned, run.level);
  work.rules = book.offer_rules(trial.option.source);
  work.percentages.assign(work.rules.percentages.begin(), work.rules.percentages.end());
  work.rules.percentages = work.percentages;
  work.rules.offer_size = context_->row.offer_size.value_or(
      hypothesis.choice ? hypothesis.choice->stated_size.value_or(work.rules.offer_size)
                        : work.rules.offer_size);
  const Holdings& holdings = context_->holdings(hypothesis);
  work.candidates = Candidates::of(holdings, book.tricks(), work.rules);
  work.hand = {cards_};
  if (hypothesis.choice) work.hand = {cards_, hypothesis.choice->next_hand, run.hand, run.banished};

  trial.has_pity = work.rules.has_pity;

  if (explain(trial, holdings, allows_faults, false)) return true;
  const bool has_repeat =
      std::ranges::any_of(work.plan.old_positions, [](std::uint32_t old) { return old != none; });
  const bool stopped_short = has_fault(trial.faults, Fault::Kind::short_hand);
  if (allows_faults && work.hand.origin == HandOrigin::reroll && has_repeat && stopped_short) {
    explain(trial, holdings, true, true);
  }
  return false;
}

bool HandFollower::explain(Trial& trial, const Holdings& holdings, bool allows_faults,
                           bool repeats_were_drawn) {
  const PityGuesses& guesses = context_->run.hypotheses[trial.hypothesis].guesses;
  const LogRow& row = context_->row;
  Workspace& work = workspaces_[trial.workspace];
  plan_hand(holdings, work.candidates, work.hand, repeats_were_drawn, work.plan);
  trial.faults = work.plan.faults;
  if (trial.of_source) trial.faults.push_back(*trial.of_source);
  if (!allows_faults && !trial.faults.empty()) return false;

  const DrawLattice::Settings settings{
      .is_unordered = context_->options.is_unordered,
      .keeps_places = row.picks.empty() && row.action != LogRow::Action::skip,
      .allows_faults = allows_faults};
  if (trial.is_weighed &&
      !work.lattice.build(work.candidates, work.hand, work.plan, guesses, settings)) {
    if (!work.lattice.is_too_large() && !allows_faults) return false;
    trial.is_weighed = false;
    trial.is_too_large = true;
  }
  if (trial.is_weighed) {
    const bool stopped_early = work.lattice.add_faults(trial.faults);
    check_filling(context_->book(), holdings, work.candidates, work.hand, work.plan, stopped_early,
                  trial.faults);
    trial.likelihood = work.lattice.likelihood();
  } else {
    // One way of drawing it, for the totals of seen and expected.
    work.one_guess.assign(1, guesses[0]);
    work.lattice.build(work.candidates, work.hand, work.plan, work.one_guess,
                       {.allows_faults = true});
    trial.likelihood = {total_weight(guesses), 0};
  }
  trial.loses_pity = !trial.is_weighed || std::ranges::count(work.plan.draws, RaritySet{0},
                                                             &HandPlan::Draw::rarities) > 0;
  trial.endings = trial.is_weighed ? work.lattice.endings() : pity_at_start(context_->book());
  return trial.faults.empty();
}

bool HandFollower::knows_pity() const {
  return std::ranges::all_of(context_->run.hypotheses, [](const Hypothesis& hypothesis) {
    return std::ranges::all_of(hypothesis.guesses, &PityGuess::is_known);
  });
}

DrawRecorder::Uses HandFollower::uses_of_hand() const {
  const RunState& run = context_->run;
  // The design's chances weigh an open source fairly, unless choices went uncounted, or the player,
  // who knew the source, has acted on it.
  const bool is_biased = is_source_open_ && (run.level <= run.uncounted_until || run.awaits_hand());
  if (run.doubt == Doubt::holdings || is_biased) return {};
  VariantLedger& variant = context_->variant;
  const Design& design = context_->design();
  const auto needs_pity = [&](const Trial& trial) {
    return design.sources[trial.option.source].pity;
  };
  const auto has_filters = [&](const Trial& trial) {
    return design.owned_chance > 0 || !recipe_of(design, trial.option.source).empty();
  };
  const bool knows_odds = knows_pity() || std::ranges::none_of(trials_, needs_pity);
  return {.evidence = run.doubt == Doubt::nothing ? &variant.evidence
                                                  : &variant.evidence_if_nobody_banishes,
          .rarities = knows_odds,
          .cards = knows_odds || (!is_source_open_ && std::ranges::none_of(trials_, has_filters))};
}

void HandFollower::record(DrawRecorder::Uses uses) {
  RunState& run = context_->run;
  VariantLedger& variant = context_->variant;
  int misses = 0;
  for (Trial& trial : trials_) {
    constexpr double negligible = 1e-12;
    if (trial.weight < negligible) continue;
    const bool is_kept = trial.workspace < workspaces_.size() &&
                         workspaces_[trial.workspace].attempt == trial.attempt;
    if (!is_kept) attempt(trial, !trial.faults.empty());
    Workspace& work = workspaces_[trial.workspace];
    const Hypothesis& hypothesis = run.hypotheses[trial.hypothesis];
    const int added = trial.has_pity ? misses_among(context_->design(), work.plan) : 0;
    if (&trial == trials_.data()) misses = added;
    // A card is drawn about halfway through its hand, and about two cards in three are misses.
    const int misses_in_all = run.misses_in_all + static_cast<int>(work.plan.draws.size() / 3);
    recorder_.record({context_->holdings(hypothesis), work.candidates, cards_, work.plan,
                      trial.weight, misses_in_all},
                     work.lattice.steps(), uses, variant);
    if (!hypothesis.choice) variant.offers[trial.option.source] += trial.weight;
  }
  constexpr int most_misses = 1'000'000;
  run.misses_in_all = std::min(run.misses_in_all + misses, most_misses);
}

void HandFollower::count_hand() const {
  Ledger& ledger = context_->ledger;
  const RunState& run = context_->run;
  const LogPlace& place = context_->row.place;
  const Trial& likeliest = trials_[0];
  ++ledger.counts.hands;
  if (!run.hypotheses[likeliest.hypothesis].choice) ++ledger.counts.offers;
  if (run.doubt == Doubt::holdings || !likeliest.is_weighed) {
    ++ledger.counts.hands_checked_in_part;
  } else if (run.doubt == Doubt::banishes) {
    ++ledger.hands_if_nobody_banishes;
  }
  if (likeliest.is_too_large) ledger.unweighed_hands.add(place);
  if (trials_.size() > 1 && is_source_open_) ledger.open_sources.add(place);
  if (!likeliest.is_scheduled && !likeliest.of_source) ledger.unscheduled_sources.add(place);

  FirstPlaces& first = context_->variant.first_places;
  const auto note = [&](LogPlace& known) {
    if (known.line == 0) known = place;
  };
  note(first.hand);
  note(first.sources[likeliest.option.source]);
  for (const LoggedCard& card : cards_) {
    if (card.upgrade < first.cards.size()) note(first.cards[card.upgrade]);
  }
}

void HandFollower::advance(Hypothesis& hypothesis, Trial& trial) const {
  const Design& design = context_->design();
  const RunState& run = context_->run;
  const SourceIndex source = trial.option.source;
  if (!hypothesis.choice) {
    if (trial.is_scheduled) hypothesis.level.take(trial.option);
    hypothesis.choice = {.source = source,
                         .picks_left = picks_of(design, source),
                         .free_rerolls = free_rerolls_of(design, source)};
  }
  OpenChoice& choice = *hypothesis.choice;
  choice.source = source;
  choice.next_hand = HandOrigin::new_choice;
  choice.is_weighed = trial.is_weighed;
  if (context_->row.offer_size) choice.stated_size = context_->row.offer_size;
  if (shows_once(design, source) && (run.doubt != Doubt::holdings || run.knows_source)) {
    for (const LoggedCard& card : cards_) {
      const bool was_drawn =
          card.upgrade < design.upgrade_count && !design.entries[card.upgrade].fallback;
      if (was_drawn && std::ranges::count(choice.leaving, card.upgrade) == 0)
        choice.leaving.push_back(card.upgrade);
    }
  }
  hypothesis.guesses = std::move(trial.endings);
  for (PityGuess& guess : hypothesis.guesses) guess.weight *= trial.weight;
  if (trial.loses_pity) {
    choice.loses_pity = true;
    choice.is_weighed = choice.is_weighed && recipe_of(design, source).empty();
    forget_pity(context_->book(), run.level, hypothesis);
  }
}

}  // namespace perksim
