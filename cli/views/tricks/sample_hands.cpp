#include "cli/views/tricks/sample_hands.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/rules/rank_effects.hpp"
#include "sim/design/schedule.hpp"

namespace perksim::cli {
namespace {

std::string why_dead_in_words(const Design& named, const ShownCard& shown) {
  if (shown.dead == DeadCause::maxed) return "already at its top rank";
  if (shown.dead == DeadCause::excluded) return "ruled out by something owned";
  return why_dead(named, shown);
}

CardPicture card_face(const Design& named, ShownHand hand, const ShownCard& shown) {
  const Entry& upgrade = named.entries[shown.card.upgrade];
  CardPicture face{upgrade.id, rarity_badge(named, shown.card.rarity), upgrade.description};
  if (shown.dead != DeadCause::no) {
    face.is_crossed_out = true;
    face.marks.push_back({"dead", Style::bad});
    face.footer = why_dead_in_words(named, shown);
  } else if (shown.rank == 0 && !upgrade.replaces.empty()) {
    face.footer = "replaces " + short_list(ids_of_entries(named, upgrade.replaces));
  } else if (!upgrade.fallback) {
    face.footer = shown.rank == 0 ? "new" : fmt::format("rank {} → {}", shown.rank, shown.rank + 1);
  }
  if (repeats_earlier_card(hand, shown)) face.marks.push_back({"duplicate", Style::warning});
  return face;
}

}  // namespace

std::vector<SampleChoice> choices_of_run(const Setup& setup, std::uint64_t seed,
                                         std::uint64_t run) {
  std::vector<SampleChoice> choices;
  for (auto& event : trace_run(setup, seed, run)) {
    if (event.kind == Event::Kind::offer) choices.push_back({run});
    if (event.kind == Event::Kind::pick) choices.back().picks.push_back(event.card);
    if (!event.hand.empty()) choices.back().hands.push_back(std::move(event));
  }
  return choices;
}

ShownHand shown_hand(const Event& event) {
  constexpr std::size_t most_cards = 12;
  return ShownHand(event.hand).first(std::min(event.hand.size(), most_cards));
}

bool look_alike(ShownHand one, ShownHand other) {
  return std::is_permutation(one.begin(), one.end(), other.begin(), other.end(),
                             [](const ShownCard& a, const ShownCard& b) {
                               return a.card.upgrade == b.card.upgrade &&
                                      a.card.rarity == b.card.rarity;
                             });
}

bool repeats_earlier_card(ShownHand hand, const ShownCard& shown) {
  return std::any_of(hand.data(), &shown, [&](const ShownCard& other) {
    return other.card.upgrade == shown.card.upgrade;
  });
}

bool shows_synergy(const ShownCard& shown) {
  return shown.has_owned_tag && shown.dead == DeadCause::no;
}

std::string where_offered(const Design& named, const SampleChoice& choice) {
  const Event& offer = choice.offer();
  std::string place = fmt::format("Run {}, level {}", choice.run, offer.level);
  if (offer.source != level_up_source) place += ", " + named.sources[offer.source].id;
  if (const int picks = picks_of(named, offer.source); picks > 1) {
    place += fmt::format(", {} picks", picks);
  }
  if (offer.guaranteed) place += ", with a guaranteed card";
  return place;
}

CardRow card_row(const Design& named, const Event& event, std::string caption, bool marks_synergy) {
  const ShownHand hand = shown_hand(event);
  CardRow row{std::move(caption)};
  for (const ShownCard& shown : hand) {
    CardPicture& face = row.cards.emplace_back(card_face(named, hand, shown));
    if (marks_synergy && shows_synergy(shown)) face.marks.push_back({"synergy", Style::cyan});
  }
  if (hand.size() < event.hand.size()) {
    row.caption += fmt::format(", the first {} of {} cards", hand.size(), event.hand.size());
  }
  return row;
}

}  // namespace perksim::cli
