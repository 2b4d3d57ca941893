#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/rules/game_state.hpp"

namespace perksim {

class Holdings;

/// A seed, or a list of the random numbers themselves.
using RandomSource = std::variant<std::uint64_t, std::vector<double>>;

/// One game that a person or a script plays an action at a time, as in `perksim play`. It joins the
/// perk and tree machines, and draws with the plain sampler. The design must outlive it. A refused
/// action changes nothing.
class Game {
 public:
  using Outcome = std::optional<Refusal>;  ///< empty if the action was carried out

  Game(const Design& design, Tricks tricks, RandomSource random_source);
  ~Game();

  Outcome level_up();
  Outcome open();
  Outcome pick(EntryIndex upgrade);
  /// Picks by position in the hand, from 0, since one upgrade may be there at two rarities.
  Outcome pick_at(std::size_t position);
  Outcome skip();
  Outcome reroll();
  Outcome banish(EntryIndex upgrade);
  Outcome buy(EntryIndex skill);
  Outcome refund(EntryIndex skill);
  Outcome reset_tree();

  Phase phase() const;
  Level level() const;
  /// The choices still to make, the open one included.
  int owed() const;
  std::vector<ShownCard> hand() const;
  /// The source that the open hand came from.
  SourceIndex source() const;
  std::int64_t rerolls() const;
  /// What the open choice still gives: rerolls that cost nothing, and cards to take.
  int free_rerolls() const;
  int picks_left() const;
  std::int64_t banishes() const;
  /// The pity counter.
  int misses() const;
  /// For each of several guarantees, the choices since a card of its rarity or a rarer one.
  std::span<const int> droughts() const;
  const Holdings& holdings() const;
  Points points() const;
  Rank rank(EntryIndex entry) const;
  SkillState skill_state(EntryIndex skill) const;

 private:
  struct Machines;
  std::unique_ptr<Machines> machines_;
};

}  // namespace perksim
