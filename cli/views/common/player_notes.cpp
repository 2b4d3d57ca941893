#include "cli/views/common/player_notes.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/app/options.hpp"
#include "cli/app/output.hpp"
#include "cli/views/common/phrases.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// Whether one of those who are played can feel the rule.
bool is_felt_by_another(const VariedPlayers& players, const UnfeltRule& rule) {
  const auto blind = std::ranges::count_if(
      players.unfelt, [&](const UnfeltRule& other) { return other.edit.path == rule.edit.path; });
  return blind < std::ssize(players.played);
}

Text how_to_make_felt(const UnfeltRule& rule) {
  if (rule.lacks_cards) {
    return "The design has only skills, and so no hands of cards; vary a rule such as " +
           code("points_per_level") + " instead.";
  }
  if (rule.is_trick_off) {
    return "Switch it on with " + code("--scenario designed") + " and " +
           code("--set tricks.reroll-banish=true") + ".";
  }
  if (rule.edit.path == "skip_rerolls") {
    return "A player skips only a hand in which it can take nothing, or only what harms its "
           "build; " +
           code("--metric skips_per_run") + " counts those. One of the " + code("\"players\"") +
           " also skips by choice, if it has a number for " + code("skip") +
           " and something to reroll for.";
  }
  return "A player does so only for a card that it wants and may miss: name such an upgrade with " +
         code("--set builds.goal=ID") + ", and leave out any " + code("--policy") + ".";
}

/// What the players of one stake have to do with the varied rules; in the order of the enum.
constexpr std::array<std::string_view, 6> stake_reasons{
    "rerolls, banishes and skips matter only to a player who uses them",
    "a value matters most to a player who chooses by it",
    "a tag matters most to a player who chooses by it",
    "what is varied changes a player's taste",
    "a build needs what is varied",
    "--metric asks about a build",
};

}  // namespace

std::string reason_unfelt(const UnfeltRule& rule) {
  const std::string& path = rule.edit.path;
  if (rule.is_trick_off) return "the trick reroll-banish is off, so nobody can feel " + path;
  if (rule.edit.stake == Stake::value) {
    return fmt::format("{} does not choose by value, so {} moves only its value_per_run",
                       the_player(rule.policy), path);
  }
  if (rule.edit.felt_by.empty()) {
    return fmt::format("no simulated player has cause to {} in this design, so none can feel {}",
                       action_to_feel(rule.edit), path);
  }
  return fmt::format(
      "{} does not {}{}, so it cannot feel {}", the_player(rule.policy), action_to_feel(rule.edit),
      rule.policy == "random" || rule.edit.stake == Stake::taste ? "" : " in this design", path);
}

PlayerNotes::PlayerNotes(std::vector<VariedPlayers> variants, OtherPlayers others,
                         std::vector<std::string> command_words)
    : variants_(std::move(variants)), others_(others), command_words_(std::move(command_words)) {}

std::vector<const UnfeltRule*> PlayerNotes::worth_a_warning(const VariedPlayers& players) const {
  std::vector<const UnfeltRule*> rules;
  for (const UnfeltRule& rule : players.unfelt) {
    if (others_ != OtherPlayers::played || rule.edit.felt_by.empty()) rules.push_back(&rule);
  }
  return rules;
}

Text PlayerNotes::headline() const {
  std::vector<std::string> clauses;
  for (const VariedPlayers& players : variants_) {
    for (const UnfeltRule* rule : worth_a_warning(players)) {
      const std::string who = rule->edit.felt_by.empty() ? "no simulated player can"
                                                         : the_player(rule->policy) + " cannot";
      const std::string where =
          variants_.size() > 1 ? " in " + in_quotes(players.variant.value_or("none")) : "";
      add_if_new(clauses, fmt::format("{} feel {}{}", who, rule->edit.path, where));
    }
  }
  constexpr std::size_t most_clauses = 3;
  return {first_few(clauses, "; ", most_clauses), Style::warning};
}

Text PlayerNotes::after(const Text& title) const {
  const Text unfelt = headline();
  return unfelt.empty() ? title : title + "; " + unfelt;
}

List::Item PlayerNotes::warning(const VariedPlayers& players, const UnfeltRule& rule,
                                bool names_feelers) const {
  List::Item item{in_variant(players, reason_unfelt(rule))};
  const std::vector<std::string>& feelers = rule.edit.felt_by;
  if (feelers.empty()) {
    item.text += " " + how_to_make_felt(rule);
  } else if (names_feelers && !is_felt_by_another(players, rule)) {
    const std::string names = join(feelers, ",");
    const bool has_command = others_ == OtherPlayers::not_asked_for;
    item.text += others_ == OtherPlayers::not_varied
                     ? " Add " + code(names) + " to the policies."
                     : " Try " + code("--policy " + shell_word(names)) + (has_command ? ":" : ".");
    if (has_command) item.command = command_with(players, feelers);
  }
  return item;
}

List PlayerNotes::warnings(bool names_feelers) const {
  List list;
  std::vector<std::string> said;
  for (const VariedPlayers& players : variants_) {
    for (const UnfeltRule* rule : worth_a_warning(players)) {
      List::Item item = warning(players, *rule, names_feelers);
      add_if_new(said, item.text.unstyled());
      if (said.size() > list.items.size()) list.items.push_back(std::move(item));
    }
  }
  return list;
}

List PlayerNotes::other_players() const {
  List list;
  for (const VariedPlayers& players : variants_) {
    if (players.others.empty() && players.expected.empty()) continue;
    std::array<std::vector<std::string>, stake_reasons.size()> by_stake;
    std::vector<std::string> all = players.played;
    for (const AffectedPlayer& other : players.others) {
      by_stake.at(static_cast<std::size_t>(other.stake)).push_back(other.policy);
      all.push_back(other.policy);
    }
    std::vector<std::string> reasons;
    for (std::size_t stake = 0; stake < by_stake.size(); ++stake) {
      if (by_stake.at(stake).empty()) continue;
      reasons.push_back(
          fmt::format("{}, since {}", short_list(by_stake.at(stake)), stake_reasons.at(stake)));
    }
    if (!players.expected.empty()) {
      reasons.push_back(short_list(players.expected) + ", for whom there is an expectation");
    }
    if (others_ == OtherPlayers::played) {
      list.items.push_back({in_variant(players, "also played: " + join(reasons, "; "))});
      continue;
    }
    const std::string text = fmt::format("only {} was played. Also worth playing: {}",
                                         short_list(players.played), join(reasons, "; "));
    list.items.push_back({in_variant(players, text), command_with(players, all)});
  }
  return list;
}

std::optional<Text> PlayerNotes::why_unfelt(const Scenario& scenario) const {
  const auto players = std::ranges::find(variants_, scenario.variant, &VariedPlayers::variant);
  if (players == variants_.end()) return std::nullopt;
  const auto rule = std::ranges::find(players->unfelt, scenario.policy(), &UnfeltRule::policy);
  if (rule == players->unfelt.end()) return std::nullopt;
  return sentence(reason_unfelt(*rule));
}

void PlayerNotes::add_to(Page& page) const {
  for (const List& list :
       {warnings(true), others_ == OtherPlayers::played ? other_players() : List()}) {
    for (const List::Item& item : list.items) {
      page.paragraph(item.text);
      if (!item.command.empty()) page.add(CommandLine{item.command});
    }
  }
}

void PlayerNotes::print(bool has_page) const {
  const bool has_command = others_ == OtherPlayers::left_out;
  for (const List& list :
       {has_page ? List() : warnings(!has_command), has_command ? other_players() : List()}) {
    for (const List::Item& item : list.items) {
      print_note(item.text, std::span(&item.command, item.command.empty() ? 0 : 1));
    }
  }
}

Text PlayerNotes::in_variant(const VariedPlayers& players, const Text& text) const {
  if (variants_.size() == 1) return sentence(text);
  return sentence("in " + in_quotes(players.variant.value_or("none")) + ", " + text);
}

std::string PlayerNotes::command_with(const VariedPlayers& players,
                                      std::span<const std::string> policies) const {
  // Each variant has builds of its own, and so a command of its own.
  std::vector<std::string> words = command_words_;
  erase_option(words, policy_option.name);
  if (variants_.size() > 1) {
    erase_option(words, variant_option.name);
    add_option(words, variant_option.name, players.variant.value_or("none"));
  }
  add_list_option(words, policy_option.name, policies);
  return shell_command(words);
}

}  // namespace perksim::cli
