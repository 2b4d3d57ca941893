#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cli/formats/pictures.hpp"
#include "sim/run/trace.hpp"

// Plays a few of a report's runs again, to find real hands that the HTML page can draw as cards.

namespace perksim::cli {

/// The hands of one choice of one run.
struct SampleChoice {
  std::uint64_t run = 1;
  std::vector<Event> hands;  ///< the offer, then one after each reroll or banish
};

/// How much a choice shows of something, such as its number of dead cards.
using ChoiceScore = int (*)(const Design& design, const SampleChoice& choice);

/// A level's first choice in two setups, picked from the first few runs because the first setup
/// shows more than the second. Failing that it is any level; with no hand at all both are empty.
std::array<SampleChoice, 2> contrasting_choices(const Setup& more, const Setup& less,
                                                ChoiceScore score, std::uint64_t seed,
                                                std::uint64_t runs);
/// The first and the last choice of the first run.
std::array<SampleChoice, 2> first_and_last_choices(const Setup& setup, std::uint64_t seed);

/// Cards that repeat an earlier one of the offer.
int duplicates_shown(const Design& design, const SampleChoice& choice);
int dead_cards_shown(const Design& design, const SampleChoice& choice);
int rares_shown(const Design& design, const SampleChoice& choice);
int synergies_shown(const Design& design, const SampleChoice& choice);
/// 1 if the player rerolled or banished.
int reroll_or_banish_shown(const Design& design, const SampleChoice& choice);

/// The offer and, if asked for, the hand that the player turned it into.
std::vector<CardRow> card_rows(const Design& design, const SampleChoice& choice,
                               bool with_next_hand);

}  // namespace perksim::cli
