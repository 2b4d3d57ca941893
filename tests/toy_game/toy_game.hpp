#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// A small game for the audit to find fault with. It is written from docs/model.md, as a game's
// programmer would, and shares no code with perksim: not even the generator.
//
// A run has 20 levels. Each brings a skill point and a fight or, one time in four, an elite, with a
// hand of three from 30 cards. The player buys, picks, rerolls, banishes and skips at random.

namespace toy {

/// What the programmer got wrong.
enum class Fault : std::uint8_t {
  nothing,
  unknown_card,
  maxed_shown,
  every_maxed_shown,
  locked_shown,
  excluded_shown,
  slot_ignored,
  shown_early,
  duplicates,
  banish_forgotten,
  reroll_repeats,
  hand_short,
  hand_long,
  wrong_source,
  rarity_without_odds,
  no_guarantee,
  late_guarantee,
  pick_outside_hand,
  buy_without_points,
  buy_locked,
  endless_rerolls,
  endless_banishes,
  fight_odds,
  elite_odds,
  never_shown,
  weight_doubled,
  rarity_too_low,
  rarity_too_high,
  no_pity,
  pity_step,
  pity_not_reset,
  pity_start,
  no_synergy,
  synergy_multiplier,
};

/// The numbers that the game's code holds. These are the design's, and a fault may replace one.
struct Numbers {
  double elite_rare = 25;  ///< percent; uncommon cards have the rest
  double clover_weight = 1;
  double pity_step = 2;
  double pity_start = -3;
  double synergy_multiplier = 2;
};

/// What the log leaves out or mixes up. None of it is a fault.
struct Logging {
  enum class Gaps : std::uint8_t {
    no,
    bare,       ///< a few levels are missing now and then, and a row says so
    with_gains  ///< that row also lists what was gained in them
  };

  bool sorts_hands = false;
  bool omits_source = false;
  bool interleaves_runs = false;
  Gaps gaps = Gaps::no;
};

struct Session {
  Fault fault = Fault::nothing;
  Logging logging;
  Numbers numbers;
  int runs = 600;
  std::uint64_t seed = 1;
};

/// The design as its designer wrote it, in perksim's JSON.
std::string_view design_json();
/// Plays the runs, and gives their log as JSON Lines.
std::string play(const Session& session);

template <class Thing>
struct Named {
  std::string_view name;
  Thing thing;
};
const std::vector<Named<Fault>>& named_faults();
const std::vector<Named<Logging>>& named_loggings();

}  // namespace toy
