#include "sim/audit/follow/hand_follower.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

/// Past these, a run keeps only what all its possibilities agree on.
constexpr std::size_t most_branches = 200;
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
        source != none || (run.knows_level && run.branches[0].level.source_count() == 1);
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

  if (trials_.size() == 1 && run.branches.size() == 1) {
    advance(run.branches[0], trials_[0]);
  } else {
    std::vector<Branch> branches;
    branches.reserve(trials_.size());
    for (Trial& trial : trials_) advance(branches.emplace_back(run.branches[trial.branch]), trial);
    run.branches = std::move(branches);
  }
  tidy_branches(run.branches);
  std::size_t guesses = 0;
  for (const Branch& branch : run.branches) guesses += branch.guesses.size();
  if (run.branches.size() > most_branches || guesses > most_guesses_in_all) {
    context.ledger.tangled_runs.add(context.row.place);
    doubt_holdings(run);
    forget_pity(context.book(), run.level, run.branches[0]);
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
  std::vector<Branch> branches;
  for (Trial& trial : trials_) {
    Branch& awaiting = run.branches[trial.branch];
    double goes_on = 1;
    if (attempt(trial, false)) {
      const double weight = std::ldexp(trial.likelihood.digits, trial.likelihood.exponent);
      goes_on = trial.is_weighed ? 1 - weight / total_weight(awaiting.guesses) : 1;
      Branch& ended = branches.emplace_back(awaiting);
      trial.weight = trial.is_weighed ? weight : total_weight(awaiting.guesses);
      advance(ended, trial);
      close_choice(context.book(), run.level, ended, true);
    }
    constexpr double rounding = 1e-9;
    if (goes_on > rounding) branches.push_back(std::move(awaiting));
  }
  run.branches = std::move(branches);
  tidy_branches(run.branches);
}

void HandFollower::list_trials(SourceIndex source, bool is_weighed) {
  const RunState& run = context_->run;
  trials_.clear();
  attempted_ = nullptr;
  for (std::size_t index = 0; index < run.branches.size(); ++index) {
    const auto& choice = run.branches[index].choice;
    if (choice) {
      trials_.push_back(
          {.branch = index, .option = {choice->source}, .is_weighed = choice->is_weighed});
    } else {
      add_trials_of_new_choice(index, source);
    }
  }
  for (Trial& trial : trials_) trial.is_weighed = trial.is_weighed && is_weighed;
  is_source_open_ = std::ranges::any_of(
      trials_, [&](const Trial& trial) { return trial.option.source != trials_[0].option.source; });
}

void HandFollower::add_trials_of_new_choice(std::size_t branch, SourceIndex source) {
  const RunState& run = context_->run;
  const LevelChoices& level = run.branches[branch].level;
  const Holdings& holdings = context_->holdings(run.branches[branch]);
  const bool is_counted = run.level > run.uncounted_until && run.doubt != Doubt::holdings;
  auto options = !is_counted      ? level.any_source(true)
                 : source != none ? level.options_with_empty_ones(context_->design())
                                  : level.options(context_->book());
  Trial trial{.branch = branch};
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
  if (run.knows_source || !run.branches[0].choice) return;
  for (const LevelChoices::Option& option : run.branches[0].level.any_source(false)) {
    if (option.source == run.branches[0].choice->source) continue;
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

  attempted_ = nullptr;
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

/// Returns whether the trial explains the hand with no fault.
bool HandFollower::attempt(Trial& trial, bool allows_faults) {
  const RunState& run = context_->run;
  const Branch& branch = run.branches[trial.branch];
  Rulebook& book = context_->book();
  const bool has_changed = branch.choice && branch.choice->opened_with;
  book.holdings(has_changed ? *branch.choice->opened_with : branch.owned, run.level);
  rules_ = book.offer_rules(trial.option.source);
  rules_.offer_size = context_->row.offer_size.value_or(
      branch.choice ? branch.choice->stated_size.value_or(rules_.offer_size) : rules_.offer_size);
  const Holdings& holdings = context_->holdings(branch);
  candidates_ = Candidates::of(holdings, book.tricks(), rules_);
  hand_ = {cards_};
  if (branch.choice) hand_ = {cards_, branch.choice->next_hand, run.hand, run.banished};
  attempted_ = &trial;
  trial.has_pity = rules_.has_pity;

  if (explain(trial, holdings, allows_faults, false)) return true;
  const bool has_repeat =
      std::ranges::any_of(plan_.old_positions, [](std::uint32_t old) { return old != none; });
  const bool stopped_short = has_fault(trial.faults, Fault::Kind::short_hand);
  if (allows_faults && hand_.origin == HandOrigin::reroll && has_repeat && stopped_short) {
    explain(trial, holdings, true, true);
  }
  return false;
}

bool HandFollower::explain(Trial& trial, const Holdings& holdings, bool allows_faults,
                           bool repeats_were_drawn) {
  const PityGuesses& guesses = context_->run.branches[trial.branch].guesses;
  const LogRow& row = context_->row;
  plan_hand(holdings, candidates_, hand_, repeats_were_drawn, plan_);
  trial.faults = plan_.faults;
  if (trial.of_source) trial.faults.push_back(*trial.of_source);
  if (!allows_faults && !trial.faults.empty()) return false;

  const DrawLattice::Settings settings{
      .is_unordered = context_->options.is_unordered,
      .keeps_places = row.picks.empty() && row.action != LogRow::Action::skip,
      .allows_faults = allows_faults};
  if (trial.is_weighed && !lattice_.build(candidates_, hand_, plan_, guesses, settings)) {
    if (!lattice_.is_too_large() && !allows_faults) return false;
    trial.is_weighed = false;
    trial.is_too_large = true;
  }
  if (trial.is_weighed) {
    const bool stopped_early = lattice_.add_faults(trial.faults);
    check_filling(context_->book(), holdings, candidates_, hand_, plan_, stopped_early,
                  trial.faults);
    trial.likelihood = lattice_.likelihood();
  } else {
    // One way of drawing it, for the totals of seen and expected.
    one_guess_.assign(1, guesses[0]);
    lattice_.build(candidates_, hand_, plan_, one_guess_, {.allows_faults = true});
    trial.likelihood = {total_weight(guesses), 0};
  }
  trial.loses_pity = !trial.is_weighed ||
                     std::ranges::count(plan_.draws, RaritySet{0}, &HandPlan::Draw::rarities) > 0;
  trial.endings = trial.is_weighed ? lattice_.endings() : pity_at_start(context_->book());
  return trial.faults.empty();
}

bool HandFollower::knows_pity() const {
  return std::ranges::all_of(context_->run.branches, [](const Branch& branch) {
    return std::ranges::all_of(branch.guesses, &PityGuess::is_known);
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
    if (attempted_ != &trial) attempt(trial, !trial.faults.empty());
    const Branch& branch = run.branches[trial.branch];
    const int added = trial.has_pity ? misses_among(context_->design(), plan_) : 0;
    if (&trial == trials_.data()) misses = added;
    // A card is drawn about halfway through its hand, and about two cards in three are misses.
    const int misses_in_all = run.misses_in_all + static_cast<int>(plan_.draws.size() / 3);
    recorder_.record(
        {context_->holdings(branch), candidates_, cards_, plan_, trial.weight, misses_in_all},
        lattice_.steps(), uses, variant);
    if (!branch.choice) variant.offers[trial.option.source] += trial.weight;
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
  if (!run.branches[likeliest.branch].choice) ++ledger.counts.offers;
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

void HandFollower::advance(Branch& branch, Trial& trial) const {
  const Design& design = context_->design();
  const RunState& run = context_->run;
  const SourceIndex source = trial.option.source;
  if (!branch.choice) {
    if (trial.is_scheduled) branch.level.take(trial.option);
    branch.choice = {.source = source,
                     .picks_left = picks_of(design, source),
                     .free_rerolls = free_rerolls_of(design, source)};
  }
  OpenChoice& choice = *branch.choice;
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
  branch.guesses = std::move(trial.endings);
  for (PityGuess& guess : branch.guesses) guess.weight *= trial.weight;
  if (trial.loses_pity) {
    choice.loses_pity = true;
    choice.is_weighed = choice.is_weighed && recipe_of(design, source).empty();
    forget_pity(context_->book(), run.level, branch);
  }
}

}  // namespace perksim
