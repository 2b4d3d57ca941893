#include "cli/views/run/sample_hands.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/common/rank_effects.hpp"
#include "sim/design/schedule.hpp"

namespace perksim::cli {
namespace {

/// The run's choices that showed a hand, in order.
std::vector<SampleChoice> choices_of_run(const Setup& setup, std::uint64_t seed,
                                         std::uint64_t run) {
  std::vector<SampleChoice> choices;
  for (auto& event : trace_run(setup, seed, run)) {
    if (event.kind == Event::Kind::offer) choices.push_back({run});
    if (!event.hand.empty()) choices.back().hands.push_back(std::move(event));
  }
  return choices;
}

/// The first choice of each level, with level 1 at index 0. It has no hands if there was none.
std::vector<SampleChoice> first_choices_by_level(const Setup& setup, std::uint64_t seed,
                                                 std::uint64_t run) {
  std::vector<SampleChoice> by_level(setup.design->levels, {run});
  for (SampleChoice& choice : choices_of_run(setup, seed, run)) {
    SampleChoice& first = by_level[choice.hands.front().level - 1];
    if (first.hands.empty()) first = std::move(choice);
  }
  return by_level;
}

bool repeats_earlier_card(const std::vector<ShownCard>& hand, const ShownCard& shown) {
  return std::any_of(hand.data(), &shown, [&](const ShownCard& other) {
    return other.card.upgrade == shown.card.upgrade;
  });
}

bool shows_synergy(const ShownCard& shown) {
  return shown.has_owned_tag && shown.dead == DeadCause::no;
}

template <class Test>
int offered_cards_that(const SampleChoice& choice, Test test) {
  return static_cast<int>(std::ranges::count_if(choice.hands.front().hand, test));
}

CardPicture card_face(const Design& design, const std::vector<ShownCard>& hand,
                      const ShownCard& shown) {
  const Entry& upgrade = design.entries[shown.card.upgrade];
  CardPicture face{entry_name(upgrade), rarity_badge(design, shown.card.rarity),
                   upgrade.description};
  if (shown.dead != DeadCause::no) {
    face.is_crossed_out = true;
    face.marks.push_back({"dead", Style::bad});
    face.footer = why_dead(design, shown);
  } else if (shown.rank == 0 && !upgrade.replaces.empty()) {
    face.footer = "replaces " + short_list(ids_of_entries(design, upgrade.replaces));
  } else if (!upgrade.fallback) {
    face.footer = shown.rank == 0 ? "new" : fmt::format("rank {} → {}", shown.rank, shown.rank + 1);
  }
  if (repeats_earlier_card(hand, shown)) face.marks.push_back({"duplicate", Style::warning});
  if (upgrade.combo) face.marks.push_back({"combo", Style::magenta});
  if (shows_synergy(shown)) face.marks.push_back({"synergy", Style::cyan});
  return face;
}

CardRow card_row(const Design& design, const Event& event, std::string caption) {
  constexpr std::size_t most_cards = 12;
  CardRow row{std::move(caption)};
  for (const auto& shown : std::span(event.hand).first(std::min(event.hand.size(), most_cards))) {
    row.cards.push_back(card_face(design, event.hand, shown));
  }
  if (event.hand.size() > most_cards) {
    row.caption += fmt::format(", the first {} of {} cards", most_cards, event.hand.size());
  }
  return row;
}

}  // namespace

std::array<SampleChoice, 2> contrasting_choices(const Setup& more, const Setup& less,
                                                ChoiceScore score, std::uint64_t seed,
                                                std::uint64_t runs) {
  constexpr std::uint64_t most_runs_searched = 20;
  // A wider gap would be unusual, and make a trick look stronger than it is.
  constexpr int widest_gap = 2;
  const Design& design = *more.design;
  std::array<SampleChoice, 2> best;
  std::optional<int> best_gap;
  for (std::uint64_t run = 1; run <= std::min(runs, most_runs_searched) && !(best_gap > 0); ++run) {
    const auto with_more = first_choices_by_level(more, seed, run);
    const auto with_less = first_choices_by_level(less, seed, run);
    for (std::size_t step = 0; step < with_more.size(); ++step) {
      // The search starts a third of the way in, when the player owns something.
      const std::size_t at = (step + with_more.size() / 3) % with_more.size();
      if (with_more[at].hands.empty() || with_less[at].hands.empty()) continue;
      int gap = score(design, with_more[at]) - score(design, with_less[at]);
      if (gap > widest_gap) gap = 1;
      if (best_gap >= gap) continue;
      best_gap = gap;
      best = {with_more[at], with_less[at]};
    }
  }
  return best;
}

std::array<SampleChoice, 2> first_and_last_choices(const Setup& setup, std::uint64_t seed) {
  const auto choices = choices_of_run(setup, seed, 1);
  if (choices.empty()) return {};
  return {choices.front(), choices.back()};
}

int duplicates_shown(const Design& /*design*/, const SampleChoice& choice) {
  return offered_cards_that(choice, [&](const ShownCard& shown) {
    return repeats_earlier_card(choice.hands.front().hand, shown);
  });
}

int dead_cards_shown(const Design& /*design*/, const SampleChoice& choice) {
  return offered_cards_that(choice,
                            [](const ShownCard& shown) { return shown.dead != DeadCause::no; });
}

int rares_shown(const Design& design, const SampleChoice& choice) {
  return offered_cards_that(
      choice, [&](const ShownCard& shown) { return design.is_rare(shown.card.rarity); });
}

int synergies_shown(const Design& /*design*/, const SampleChoice& choice) {
  return offered_cards_that(choice, shows_synergy);
}

int reroll_or_banish_shown(const Design& /*design*/, const SampleChoice& choice) {
  return choice.hands.size() > 1 ? 1 : 0;
}

std::vector<CardRow> card_rows(const Design& design, const SampleChoice& choice,
                               bool with_next_hand) {
  if (choice.hands.empty()) return {};
  const Event& offer = choice.hands.front();
  std::string caption = fmt::format("Run {}, level {}", choice.run, offer.level);
  if (offer.source != level_up_source) caption += ", " + design.sources[offer.source].id;
  if (const int picks = picks_of(design, offer.source); picks > 1) {
    caption += fmt::format(", {} picks", picks);
  }
  if (offer.guaranteed) caption += ", with the guaranteed card first";
  std::vector<CardRow> rows{card_row(design, offer, caption)};
  if (!with_next_hand || choice.hands.size() < 2) return rows;
  const Event& next = choice.hands[1];
  rows.push_back(
      card_row(design, next,
               next.kind == Event::Kind::reroll
                   ? "After a reroll"
                   : "After banishing " + entry_name(design.entries[next.card.card.upgrade])));
  return rows;
}

}  // namespace perksim::cli
