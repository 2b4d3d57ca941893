#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/rules/game.hpp"
#include "sim/rules/holdings.hpp"
#include "tests/support/designs.hpp"

namespace perksim {

/// A game that is played by ids, and whose actions give "ok" or the reason for their refusal.
class TestGame {
 public:
  using Rolls = std::vector<double>;

  /// With no rolls, each draw takes the first option.
  explicit TestGame(std::string_view json, RandomSource random_source = Rolls(),
                    const std::vector<Override>& set = {})
      : design(design_from(json, set)), game(design, design.tricks, std::move(random_source)) {}

  std::string level() { return word_for(game.level_up()); }
  std::string open() { return word_for(game.open()); }
  std::string skip() { return word_for(game.skip()); }
  std::string reroll() { return word_for(game.reroll()); }
  std::string pick(std::string_view id) { return word_for(game.pick(find_entry(design, id))); }
  std::string banish(std::string_view id) { return word_for(game.banish(find_entry(design, id))); }
  std::string buy(std::string_view id) { return word_for(game.buy(find_entry(design, id))); }
  std::string refund(std::string_view id) { return word_for(game.refund(find_entry(design, id))); }

  std::string reset() { return word_for(game.reset_tree()); }

  Rank rank(std::string_view id) const { return game.rank(find_entry(design, id)); }
  std::string_view phase() const { return phase_names[static_cast<std::size_t>(game.phase())]; }
  std::string_view state(std::string_view id) const {
    return skill_state_names[static_cast<std::size_t>(game.skill_state(find_entry(design, id)))];
  }
  std::vector<std::string> ids() const {
    std::vector<std::string> in_hand;
    for (const ShownCard& shown : game.hand())
      in_hand.push_back(design.entries[shown.card.upgrade].id);
    return in_hand;
  }
  /// "a b c"
  std::string hand() const { return join(ids(), " "); }
  std::string source() const { return design.sources[game.source()].id; }
  std::string_view cause(std::string_view id) const {
    return dead_cause_names[static_cast<std::size_t>(
        game.holdings().dead_cause(find_entry(design, id)))];
  }
  bool offers(const std::string& id) const { return std::ranges::count(ids(), id) > 0; }

  const Design design;
  Game game;

 private:
  static std::string word_for(Game::Outcome outcome) {
    return std::string(outcome ? outcome->reason : "ok");
  }
};

}  // namespace perksim
