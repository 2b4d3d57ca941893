#include "cli/views/replay/replay_view.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/json_fields.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// In the order of Event::Kind.
constexpr std::array<std::string_view, 8> event_names{
    "level", "buy", "offer", "nothing-to-offer", "reroll", "banish", "pick", "skip"};

std::string_view cause_of(const ShownCard& shown) {
  return dead_cause_names[static_cast<std::size_t>(shown.dead)];
}

bool shows_hand(const Event& event) {
  using enum Event::Kind;
  return event.kind == offer || event.kind == reroll || event.kind == banish;
}

Text card_in_brief(const Design& design, const ShownCard& shown) {
  const Entry& upgrade = design.entries[shown.card.upgrade];
  Text text(upgrade.id, upgrade.fallback ? Style::faint : rarity_style(shown.card.rarity));
  if (upgrade.rarities.size() > 1) text += faint("@" + design.rarities[shown.card.rarity].id);
  if (design.is_rare(shown.card.rarity)) text += strong("*");
  if (shown.dead != DeadCause::no)
    text += Text(fmt::format("[{}]", cause_of(shown)), Style::warning);
  return text;
}

Text hand_in_brief(const Design& design, const Event& event) {
  Text text;
  for (const auto& shown : event.hand) {
    text += (text.empty() ? "" : ", ") + card_in_brief(design, shown);
  }
  return event.guaranteed ? text + faint(" (guaranteed)") : text;
}

std::string gained(const Design& design, const ShownCard& shown) {
  return id_at_rank(design.entries[shown.card.upgrade], shown.rank + 1);
}

/// Builds the rows, then leaves out the columns that stayed empty.
class ReplayRows {
 public:
  explicit ReplayRows(const Setup& setup)
      : design_(*setup.design), has_pity_(design_.pity && setup.tricks.rarity_weights) {}

  void add(const Event& event) {
    switch (event.kind) {
      case Event::Kind::level: rows_.emplace_back()[level] = std::to_string(event.level); break;
      case Event::Kind::buy:
        cell(buys) += (cell(buys).empty() ? "" : ", ") + gained(design_, event.card);
        break;
      case Event::Kind::nothing_to_offer:
        if (design_.upgrade_count > 0) cell(hand) = Text("nothing to offer", Style::warning);
        break;
      case Event::Kind::offer:
        if (event.source != level_up_source) cell(source) = design_.sources[event.source].id;
        break;
      case Event::Kind::reroll: cell(then) = "rerolls"; break;
      case Event::Kind::banish:
        cell(then) = "banishes " + design_.entries[event.card.card.upgrade].id;
        break;
      case Event::Kind::skip: cell(then) = "skips"; break;
      case Event::Kind::pick:
        cell(then) = event.card.dead == DeadCause::no
                         ? "takes " + gained(design_, event.card)
                         : Text("wastes it on " + design_.entries[event.card.card.upgrade].id,
                                Style::warning);
    }
    if (!shows_hand(event)) return;
    if (event.kind != Event::Kind::offer) rows_.emplace_back();
    cell(hand) = hand_in_brief(design_, event);
    if (has_pity_) cell(misses) = std::to_string(event.misses);
  }

  Table table() const {
    const std::array<Table::Column, column_count> columns{{{"level", Align::right},
                                                           {"source"},
                                                           {"hand"},
                                                           {"misses", Align::right},
                                                           {"the player"},
                                                           {"buys"}}};
    TableBuilder table(Verbosity::brief, rows_.size());
    for (std::size_t x = 0; x < columns.size(); ++x) {
      if (std::ranges::all_of(rows_, [&](const auto& row) { return row[x].empty(); })) continue;
      table.add_column(columns[x], [&](std::size_t row) { return rows_[row][x]; });
    }
    return table.build();
  }

 private:
  enum Column : std::uint8_t { level, source, hand, misses, then, buys, column_count };

  Text& cell(Column column) { return rows_.back()[column]; }

  const Design& design_;
  bool has_pity_;
  std::vector<std::array<Text, column_count>> rows_;
};

std::string replay_legend(const Replay& replay) {
  const Design& design = replay.scenario.design();
  std::vector<std::string> marks;
  if (design.upgrade_count > 0 && design.rare_tier != none) {
    marks.push_back("* marks each " + rare_card(design));
  }
  if (design.upgrade_count > 0 && !replay.scenario.setup.tricks.no_dead_picks) {
    marks.emplace_back("[...] is why a card is dead");
  }
  marks.emplace_back(":2 is the rank reached");
  if (design.pity && replay.scenario.setup.tricks.rarity_weights) {
    marks.emplace_back("misses is the pity counter after the hand was drawn");
  }
  return join(marks, "; ");
}

std::string owned_at_end(const Replay& replay) {
  const Design& design = replay.scenario.design();
  std::vector<Rank> ranks(design.entries.size());
  for (const auto& start : design.start) ranks[start.entry] = start.rank;
  for (const auto& event : replay.events) {
    const bool takes = event.kind == Event::Kind::pick || event.kind == Event::Kind::buy;
    if (takes && event.card.dead == DeadCause::no) ++ranks[event.card.card.upgrade];
  }
  std::vector<std::string> owned;
  for (EntryIndex entry{0}; entry < ranks.size(); ++entry) {
    if (ranks[entry] > 0) owned.push_back(id_at_rank(design.entries[entry], ranks[entry]));
  }
  return owned.empty() ? "nothing" : join(owned, ", ");
}

/// A sentence on the run's longest drought; empty if there was none.
std::string longest_drought(const Replay& replay) {
  Level began = 0;
  int length = 0;
  std::string text;
  for (std::size_t i = 1; i < replay.events.size(); ++i) {
    const Event& event = replay.events[i];
    if (event.drought == 1 && replay.events[i - 1].drought == 0) began = event.level;
    if (event.drought <= length) continue;
    length = event.drought;
    text = fmt::format("Its longest drought was {}, {}.", count_of(length, "choice"),
                       length == 1 ? fmt::format("at level {}", began)
                                   : fmt::format("from level {} to {}", began, event.level));
  }
  return text;
}

JsonValue card_json(const Design& design, const ShownCard& shown) {
  JsonValue json =
      JsonValue::object({{"id", design.entries[shown.card.upgrade].id}, {"rank", shown.rank}});
  if (shown.card.rarity != none) json.add("rarity", design.rarities[shown.card.rarity].id);
  if (shown.dead != DeadCause::no) json.add("dead", cause_of(shown));
  return json;
}

JsonValue event_json(const Design& design, const Event& event) {
  using enum Event::Kind;
  JsonValue json = JsonValue::object(
      {{"level", event.level}, {"event", event_names[static_cast<std::size_t>(event.kind)]}});
  if (event.kind == offer || event.kind == nothing_to_offer) {
    json.add("source", design.sources[event.source].id);
  }
  if (event.kind == buy || event.kind == banish || event.kind == pick) {
    json.add("card", card_json(design, event.card));
  }
  if (shows_hand(event)) {
    JsonValue hand = JsonValue::list();
    for (const auto& shown : event.hand) hand.push(card_json(design, shown));
    json.add("hand", std::move(hand));
    json.add("misses", event.misses);
  }
  if (event.guaranteed) json.add("guaranteed", true);
  if (event.kind == level || event.kind == buy) json.add("points", event.points);
  return json;
}

}  // namespace

Page replay_page(const Replay& replay) {
  const Scenario& scenario = replay.scenario;
  ReplayRows rows(scenario.setup);
  for (const auto& event : replay.events) rows.add(event);
  Page page;
  page.heading(
      fmt::format("{}: run {} of seed {}", scenario.design().name, replay.run, replay.seed) +
      faint(fmt::format(" ({}{}, {} player)", scenario.variant ? *scenario.variant + ", " : "",
                        scenario.id, scenario.policy())));
  page.add(rows.table());
  page.paragraph(faint(replay_legend(replay)));
  page.heading("At the end");
  page.paragraph("Owns " + owned_at_end(replay) + ".");
  if (const std::string drought = longest_drought(replay); !drought.empty()) {
    page.paragraph(drought);
  }
  return page;
}

JsonValue replay_json(const Replay& replay) {
  const Scenario& scenario = replay.scenario;
  JsonValue events = JsonValue::list();
  for (const auto& event : replay.events) events.push(event_json(scenario.design(), event));
  return JsonValue::object({{"format", 1},
                            {"kind", "replay"},
                            {"seed", std::to_string(replay.seed)},
                            {"run", replay.run},
                            {"scenario", scenario.id},
                            {"policy", scenario.policy()},
                            {"variant", value_or_null(scenario.variant)},
                            {"events", events}});
}

}  // namespace perksim::cli
