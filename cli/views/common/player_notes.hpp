#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/formats/page.hpp"
#include "sim/study/varied_players.hpp"

// What `sweep` and `tune` say about their players: who cannot feel a varied rule, who else was
// played for it, and what to type to play those who were not.

namespace perksim::cli {

/// What became of the players to whom the varied rules matter.
enum class OtherPlayers : std::uint8_t {
  played,
  left_out,       ///< since JSON, CSV and shards hold only the rows that were asked for
  not_asked_for,  ///< the user named the players with --policy
  not_varied,     ///< the user named them with --vary policy
};

class PlayerNotes {
 public:
  /// `command_words` repeat the command, as `words_to_repeat` gives them.
  PlayerNotes(std::vector<VariedPlayers> variants, OtherPlayers others,
              std::vector<std::string> command_words);

  /// "the random player cannot feel starting_rerolls". Empty if all can, or if those who can were
  /// added.
  Text headline() const;
  /// The title, followed by the headline if there is one.
  Text after(const Text& title) const;
  /// "The random player does not reroll, so it cannot feel starting_rerolls.", if that is so.
  std::optional<Text> why_unfelt(const Scenario& scenario) const;

  /// Says why they cannot and what to type, and why others were played.
  void add_to(Page& page) const;
  /// Gives on standard error the command that plays those who were left out and, unless a page has
  /// said it, why the others cannot feel a rule.
  void print(bool has_page) const;

 private:
  List warnings(bool names_feelers) const;
  List other_players() const;
  std::vector<const UnfeltRule*> worth_a_warning(const VariedPlayers& players) const;
  List::Item warning(const VariedPlayers& players, const UnfeltRule& rule,
                     bool names_feelers) const;
  Text in_variant(const VariedPlayers& players, const Text& text) const;
  std::string command_with(const VariedPlayers& players,
                           std::span<const std::string> policies) const;

  std::vector<VariedPlayers> variants_;
  OtherPlayers others_;
  std::vector<std::string> command_words_;
};

/// "the random player does not reroll, so it cannot feel starting_rerolls".
std::string reason_unfelt(const UnfeltRule& rule);

}  // namespace perksim::cli
