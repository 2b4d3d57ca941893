#include "cli/views/play/action_report.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "cli/views/common/phrases.hpp"
#include "cli/views/play/play_view.hpp"
#include "cli/views/rules/holdings_lists.hpp"
#include "cli/views/rules/rank_effects.hpp"
#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"
#include "sim/design/used_rules.hpp"
#include "sim/rules/holdings.hpp"

// Each function that makes a sentence returns empty text if it has nothing to say.

namespace perksim::cli {
namespace {

class ActionReport {
 public:
  ActionReport(const GameBefore& before, const ActionResult& action, const Game& game)
      : design_(game.holdings().design()),
        before_(before),
        verb_(*action.verb),
        entry_(action.entry),
        game_(game) {}

  std::vector<Text> sentences() const {
    return {what_was_done(), place_taken(), cards_lost(), choices_dropped()};
  }

 private:
  Text what_was_done() const {
    switch (verb_) {
      case ActionKind::pick: return picked();
      case ActionKind::skip: return "Skipped.";
      case ActionKind::buy: return effects().empty() ? "" : gained();
      case ActionKind::refund: return taken_back();
      default: return {};
    }
  }

  Text picked() const {
    const auto shown = std::ranges::find(before_.hand, entry_,
                                         [](const ShownCard& one) { return one.card.upgrade; });
    if (shown->dead == DeadCause::no) return gained();
    return {fmt::format("{} was dead, so the {} is wasted.", design_.entries[entry_].id,
                        picks_of(design_, before_.source) > 1 ? "pick" : "choice"),
            Style::warning};
  }

  std::vector<std::string> effects() const {
    return rank_effects(design_, design_.entries[entry_], game_.rank(entry_));
  }

  std::string gained() const {
    std::string text =
        fmt::format("{} is now rank {}.", design_.entries[entry_].id, game_.rank(entry_));
    for (const std::string& effect : effects()) text += fmt::format(" It {}.", effect);
    return text;
  }

  Text taken_back() const {
    const std::string paid = payout_text(design_.entries[entry_], game_.rank(entry_) + 1);
    return paid.empty() ? "" : "The refund takes back " + paid + ".";
  }

  Text place_taken() const {
    if (before_.source_has_place || !game_.holdings().has_place(before_.source)) return {};
    const Source& source = design_.sources[before_.source];
    const std::int64_t room = game_.holdings().room_in(source.slot);
    return fmt::format("{} takes a place in {}, which {}.", source.id,
                       design_.slots[source.slot].id,
                       room > 0 ? fmt::format("has room for {} more", room) : "is now full");
  }

  /// Those that `once` took out of the pool.
  Text cards_lost() const {
    std::vector<EntryIndex> lost;
    std::ranges::set_difference(upgrades_out_of_pool(game_.holdings()), before_.out_of_pool,
                                std::back_inserter(lost));
    if (verb_ == ActionKind::banish) std::erase(lost, entry_);
    if (lost.empty()) return {};
    return short_list(ids_of_entries(design_, lost)) + " will not come again.";
  }

  Text choices_dropped() const {
    if (has_one_choice_a_level(design_) || design_.upgrade_count == 0) return {};
    if (verb_ == ActionKind::level) return own_choice_dropped();
    const bool ended_one = before_.phase == Phase::choosing && game_.phase() != Phase::choosing;
    const int dropped = before_.owed - game_.owed() - (ended_one ? 1 : 0);
    if (dropped <= 0) return {};
    return {fmt::format("{} had nothing to offer, and {} dropped.",
                        count_of(dropped, "owed choice"), dropped == 1 ? "is" : "are"),
            Style::warning};
  }

  /// An extra source's hand can open first only if the level's own source had none.
  Text own_choice_dropped() const {
    const bool opens_with_extra = before_.owed == 0 && design_.sources[game_.source()].extra;
    if (!opens_with_extra || may_give_no_choice(design_, game_.level())) return {};
    return {"The level's own choice had nothing to offer, and is dropped.", Style::warning};
  }

  const Design& design_;
  const GameBefore& before_;
  ActionKind verb_;
  EntryIndex entry_;
  const Game& game_;
};

/// For a level that has just been gained and has left no choice owed.
Page level_without_hand(const Design& design, Tricks tricks, const Game& game) {
  const Level level = game.level();
  const bool is_sure_to_give_none = most_choices_at(design, level) == 0;
  if (game.phase() == Phase::full && !is_sure_to_give_none) return hand_page(design, tricks, game);
  const bool may_have_extra =
      std::ranges::any_of(possible_sources_at(design, level),
                          [&](SourceIndex source) { return design.sources[source].extra; });
  return {{Heading{level_title(design, tricks, game)},
           Paragraph{may_have_extra && !is_sure_to_give_none
                         ? "This level gives no choice that has anything to offer."
                         : "This level gives no choice."}}};
}

}  // namespace

GameBefore::GameBefore(const Game& game)
    : phase(game.phase()),
      owed(game.owed()),
      source(game.source()),
      source_has_place(game.holdings().has_place(source)),
      hand(game.hand()),
      out_of_pool(upgrades_out_of_pool(game.holdings())) {}

Page action_page(Tricks tricks, const GameBefore& before, const ActionResult& action,
                 const Game& game) {
  const Design& design = game.holdings().design();
  Page page;
  for (const Text& text : ActionReport(before, action, game).sentences()) {
    if (!text.empty()) page.paragraph(text);
  }

  const ActionKind verb = *action.verb;
  const bool is_in_tree =
      verb == ActionKind::buy || verb == ActionKind::refund || verb == ActionKind::reset;
  const bool takes_from_hand = verb == ActionKind::pick || verb == ActionKind::skip;
  const bool quiet =
      is_in_tree ? before.hand.empty() : takes_from_hand && game.phase() == Phase::idle;
  if (verb == ActionKind::level && game.owed() == 0 && design.upgrade_count > 0 &&
      may_give_no_choice(design, game.level())) {
    page.append(level_without_hand(design, tricks, game));
  } else if (!quiet) {
    page.append(hand_page(design, tricks, game));
  }
  if (verb == ActionKind::state) page.append(owned_page(design, game));
  if (is_in_tree || verb == ActionKind::state || design.upgrade_count == 0) {
    page.append(tree_page(design, game));
  }
  return page;
}

}  // namespace perksim::cli
