#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/rules/situation.hpp"

namespace perksim {

/// A seed, or the very numbers to draw with.
using RandomSource = std::variant<std::uint64_t, std::vector<double>>;

/// The perk and tree machines on the plain sampler, driven one action at a time. The design must
/// outlive it. A refused action changes nothing.
class Game {
 public:
  using Outcome = std::optional<Refusal>;  ///< empty if the action was carried out

  Game(const Design& design, Tricks tricks, RandomSource luck);
  ~Game();

  Outcome level_up();
  Outcome open();
  Outcome pick(EntryIndex upgrade);
  /// By its place in the hand, from 0; one upgrade may lie there at two rarities.
  Outcome pick_at(std::size_t place);
  Outcome skip();
  Outcome reroll();
  Outcome banish(EntryIndex upgrade);
  Outcome buy(EntryIndex skill);
  Outcome refund(EntryIndex skill);
  void reset_tree();

  Phase phase() const;
  Level level() const;
  int owed() const;
  std::vector<ShownCard> hand() const;
  /// Of the open hand.
  SourceIndex source() const;
  std::int64_t rerolls() const;
  int banishes() const;
  int misses() const;
  Points points() const;
  Rank rank(EntryIndex entry) const;
  SkillState skill_state(EntryIndex skill) const;

 private:
  struct Machines;
  std::unique_ptr<Machines> machines_;
};

}  // namespace perksim
