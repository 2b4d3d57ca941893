#include "cli/views/audit/audit_picks.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include "cli/views/audit/audit_odds.hpp"
#include "cli/views/common/numbers.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// With fewer showings, the ends of a ranking would be luck.
constexpr std::uint64_t least_showings = 10;

bool can_be_ranked(const AuditedCard* card) { return card->on_offer >= least_showings; }

double share_picked(const AuditedCard* card) {
  return card->on_offer == 0
             ? 0
             : static_cast<double>(card->picked) / static_cast<double>(card->on_offer);
}

/// The most picked first, and of two with one share, the one with more evidence nearer to its end
/// of the list. Those that cannot be ranked follow if `with_unranked`.
std::vector<const AuditedCard*> cards_by_picks(const AuditReport& report, bool with_unranked) {
  std::vector<const AuditedCard*> cards;
  for (const AuditedCard& card : report.upgrades) {
    if (with_unranked || can_be_ranked(&card)) cards.push_back(&card);
  }
  std::ranges::stable_sort(cards, std::greater<>(), [](const AuditedCard* card) {
    const auto showings = static_cast<double>(card->on_offer);
    return std::tuple(can_be_ranked(card), share_picked(card),
                      share_picked(card) < 0.5 ? -showings : showings);
  });
  return cards;
}

/// Whether the cards' shares differ by more than luck, going by a chi-squared statistic three
/// standard deviations above its mean.
bool players_have_favourites(const AuditReport& report) {
  const auto cards = cards_by_picks(report, false);
  double picked = 0;
  double offered = 0;
  for (const AuditedCard* card : cards) {
    picked += static_cast<double>(card->picked);
    offered += static_cast<double>(card->on_offer);
  }
  if (cards.size() < 2 || picked == 0 || picked >= offered) return false;
  const double even = picked / offered;
  double squares = 0;
  for (const AuditedCard* card : cards) {
    const double gap = share_picked(card) - even;
    squares += gap * gap * static_cast<double>(card->on_offer) / (even * (1 - even));
  }
  const auto freedom = static_cast<double>(cards.size() - 1);
  return squares > freedom + 3 * std::sqrt(2 * freedom);
}

bool has_logged_picks(const AuditReport& report) {
  return std::ranges::any_of(report.upgrades,
                             [](const AuditedCard& card) { return card.picked > 0; });
}

Cell logged_card_cell(const AuditedCard* card) {
  Cell cell = rich_cell(card->id, strong(card->name_or_id()));
  if (fold(card->name_or_id()) != fold(card->id)) cell.small_print = card->id;
  return cell;
}

Cell share_picked_cell(const AuditedCard* card) {
  Cell cell = can_be_ranked(card) ? Text(show_percent(share_picked(card), 0)) : faint(no_value);
  cell.sort_key = can_be_ranked(card) ? share_picked(card) : -1;
  return cell;
}

Table logged_picks_table(const Page& page, const AuditResult& audit,
                         const std::vector<const AuditedCard*>& cards) {
  const RowLimit limit = page.choose(RowLimit{.most = 7, .first = 3, .last = 3},
                                     RowLimit{.most = 6000, .first = 3000, .last = 3000});
  TableBuilder rows(page.verbosity, cards.size(), audit.lists_all ? RowLimit() : limit);
  rows.add_column({"card"}, [&](std::size_t row) { return logged_card_cell(cards[row]); });
  if (audit.report.rarities.size() > 1) {
    rows.add_column({"rarity"}, [&](std::size_t row) {
      return logged_rarity_cell(audit.design, cards[row]->rarity);
    });
  }
  rows.add_column(
      {"pick rate", Align::right, "",
       fmt::format("picked, as a share of on offer; left out under {} offers", least_showings)},
      [&](std::size_t row) {
        Cell cell = share_picked_cell(cards[row]);
        if (page.is_full() && can_be_ranked(cards[row])) cell.bar = cell.sort_key;
        return cell;
      });
  rows.add_column(
      {"picked", Align::right, "", "times that a player took it"},
      [&](std::size_t row) { return logged_count_cell(static_cast<double>(cards[row]->picked)); });
  rows.add_column({"on offer", Align::right, "",
                   "times that it could be taken from a hand that was picked from or skipped"},
                  [&](std::size_t row) {
                    return logged_count_cell(static_cast<double>(cards[row]->on_offer));
                  });
  if (page.choose(audit.lists_all, true)) {
    rows.add_column({"shown", Align::right, "", "times in any hand, rerolled ones too"},
                    [&](std::size_t row) { return logged_count_cell(cards[row]->shown.seen); });
    rows.add_column(
        {"expected", Align::right, "",
         "times that the design shows it on average, for the same choices"},
        [&](std::size_t row) { return expected_count_cell(cards[row]->shown.expected); });
  }
  const std::string omitted = with_commas(rows.omitted_rows());
  Table table = rows.build({faint(omitted + " more: see --all")});
  table.row_noun = "cards";
  if (rows.omitted_rows() > 0)
    table.note = omitted + " in the middle are left out; " + code("--all") + " lists them.";
  return table;
}

std::string skips_sentence(const AuditReport& report) {
  std::vector<std::string> parts{"skipped no choice"};
  if (report.skips > 0 && report.offers > 0) {
    const double share = static_cast<double>(report.skips) / static_cast<double>(report.offers);
    parts[0] = fmt::format("skipped {} of {} ({})", with_commas(report.skips),
                           count_of(report.offers, "choice"), show_percent(share, 0));
  }
  if (report.rerolls > 0) parts.push_back("rerolled " + count_of(report.rerolls, "hand"));
  if (report.banishes > 0) parts.push_back("banished " + count_of(report.banishes, "card"));
  return "Players " + join_with_and(parts) + ".";
}

Text prediction_sentence(const LearnedPlayer& player) {
  if (!player.prediction) {
    return {"That is too few to test it on picks that it was not fitted on. Log more runs.",
            Style::warning};
  }
  const Prediction& test = *player.prediction;
  Text text = fmt::format(
      "On picks that it was not fitted on, its first guess is right {} of the time, against {} by "
      "chance. It typically rates the real pick {} likely, where chance rates it {}.",
      show_percent(test.favourite_taken, 0), show_percent(test.favourite_taken_by_chance, 0),
      show_percent(test.mean_probability, 0), show_percent(test.mean_probability_by_chance, 0));
  if (test.beats_chance) return text;
  return text + " " + Text("That is not clearly better than chance:", Style::warning) +
         " the log is too short, or its players share no favourites.";
}

std::string saved_player_sentence(const Learning& learning, const LearnedPlayer& player) {
  std::string text =
      fmt::format("Wrote the player {} to {}", in_quotes(learning.name), learning.file);
  if (learning.replaces_player) text += ", in place of the earlier one";
  text += ".";
  if (!learning.kept_players.empty())
    text += " The file still holds " + quoted_list(learning.kept_players) + ".";
  text += learning.kept_players.empty() ? " It" : " The new one";
  text += " was fitted to " + count_of(player.picks_fitted, "pick");
  if (player.picks_fitted < player.picks) text += " of " + with_commas(player.picks);
  return text + (player.skip > 0 ? ", skips included." : ".");
}

}  // namespace

Text favourites_sentence(const AuditResult& audit) {
  if (!players_have_favourites(audit.report)) return {};
  const auto cards = cards_by_picks(audit.report, false);
  const auto with_counts = [](const AuditedCard* card) {
    return strong(card->name_or_id()) +
           fmt::format(" ({} of {})", with_commas(card->picked), with_commas(card->on_offer));
  };
  return "When shown, the card most picked is " + with_counts(cards.front()) + ", and the least " +
         with_counts(cards.back()) + ".";
}

void add_logged_picks(Page& page, const AuditResult& audit) {
  const AuditReport& report = audit.report;
  if (report.hands == 0) return;
  const bool shows_all = page.choose(audit.lists_all, true);
  const bool has_picks = has_logged_picks(report);
  if (!has_picks && report.skips == 0 && !shows_all) return;
  const auto cards = cards_by_picks(report, shows_all);
  std::string about =
      has_picks || report.skips > 0 ? skips_sentence(report) : "The log has no picks.";
  const auto seldom = std::ranges::count_if(report.upgrades, [](const AuditedCard& card) {
    return card.on_offer > 0 && !can_be_ranked(&card);
  });
  if (has_picks && cards_by_picks(report, false).size() > 1 && !players_have_favourites(report))
    about += " The cards' pick rates differ no more than luck could make them.";
  if (seldom > 0) {
    about += fmt::format(" {} on offer fewer than {} times, too seldom to rank.",
                         count_of(seldom, "card was", "cards were"), least_showings);
  }
  page.section({"Picks", "What players pick", about});
  page.heading(cards.empty() ? "Picks" : "Most and least picked when shown");
  if (!cards.empty()) page.add(logged_picks_table(page, audit, cards));
  page.add_stand_in(Paragraph{about});
}

void add_learning(Page& page, const AuditResult& audit) {
  if (!audit.learning) return;
  const Learning& learning = *audit.learning;
  const LearnedPlayer& player = learning.player;
  page.section({"Player", "The learned player"});
  page.heading("The learned player");
  Text text = saved_player_sentence(learning, player) + " " + prediction_sentence(player);
  if (const auto ids = unwritable_ids(player, audit.design); !ids.empty()) {
    text +=
        fmt::format(" A player cannot name {}, so that keeps an appeal of 1.", quoted_list(ids));
  }
  page.paragraph(text + " To play as it:");
  for (const std::string& command : learning.commands) page.add(CommandLine{command});
}

}  // namespace perksim::cli
