#include "cli/app/play/actions.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/app/arguments.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

constexpr std::array<Action, 10> play_actions{{
    {ActionKind::level, "level", "", "gain a level, its points and a choice"},
    {ActionKind::open, "open", "", "show the next choice that is owed"},
    {ActionKind::pick, "pick", "ID", "take a card, by its id or its number in the hand"},
    {ActionKind::skip, "skip", "", "take nothing, and gain rerolls"},
    {ActionKind::reroll, "reroll", "", "draw a new hand"},
    {ActionKind::banish, "banish", "ID", "remove a card from the pool for this run"},
    {ActionKind::buy, "buy", "ID", "buy a rank of a skill"},
    {ActionKind::refund, "refund", "ID", "give its top rank back"},
    {ActionKind::reset, "reset", "", "give back the whole tree"},
    {ActionKind::state, "state", "", "show the hand, what is owned and the tree"},
}};

ActionError unknown_action(std::string_view name) {
  std::vector<std::string> names;
  names.reserve(play_actions.size());
  for (const auto& action : play_actions) names.emplace_back(action.name);
  return {"unknown-action",
          fmt::format("there is no action {}; {}", in_quotes(name), suggest(name, names))};
}

/// An entry, or a position in the hand that may lie past its end.
struct Target {
  EntryIndex entry = none;
  std::optional<std::size_t> position;
};

/// Where ids are numbers, "2" is the id; "#2" is always the second card.
Target target_named(const Design& design, const Game& game, std::string_view text, bool is_card) {
  const EntryIndex entry = find_entry(design, text);
  const auto number = parse_whole_number(text.substr(text.starts_with('#') ? 1 : 0));
  if (entry != none || !is_card || !number) return {entry};
  const auto hand = game.hand();
  if (*number == 0 || *number > hand.size()) return {none, hand.size()};
  return {hand[*number - 1].card.upgrade, *number - 1};
}

Game::Outcome perform(Game& game, ActionKind verb, const Target& target) {
  switch (verb) {
    case ActionKind::level: return game.level_up();
    case ActionKind::open: return game.open();
    case ActionKind::pick:
      return target.position ? game.pick_at(*target.position) : game.pick(target.entry);
    case ActionKind::skip: return game.skip();
    case ActionKind::reroll: return game.reroll();
    case ActionKind::banish: return game.banish(target.entry);
    case ActionKind::buy: return game.buy(target.entry);
    case ActionKind::refund: return game.refund(target.entry);
    case ActionKind::reset: return game.reset_tree();
    case ActionKind::state: break;
  }
  return {};
}

}  // namespace

std::span<const Action> all_actions() { return play_actions; }

ActionResult perform_action(const Design& design, Game& game, std::string_view line) {
  const std::string_view name = line.substr(0, line.find_first_of(" \t"));
  const std::string_view object = trim(line.substr(name.size()));
  const auto* action = std::ranges::find(play_actions, fold(name), &Action::name);
  if (action == play_actions.end()) return {.error = unknown_action(name)};

  ActionResult result{action->verb};
  if (object.empty() != action->object.empty()) {
    result.error = {"bad-action",
                    fmt::format("{} {}", action->name,
                                object.empty() ? "needs an id" : "takes nothing after it")};
    return result;
  }
  Target target;
  if (!object.empty()) {
    target = target_named(design, game, object,
                          action->verb == ActionKind::pick || action->verb == ActionKind::banish);
    if (target.entry == none && !target.position) {
      result.error = {"unknown-id", fmt::format("there is no {}; {}", in_quotes(object),
                                                suggest(object, entry_ids(design)))};
      return result;
    }
  }
  result.entry = target.entry;
  if (const auto refusal = perform(game, action->verb, target)) {
    result.error = {std::string(refusal->reason), std::string(refusal->message)};
  }
  return result;
}

}  // namespace perksim::cli
