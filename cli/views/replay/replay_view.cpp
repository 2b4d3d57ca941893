#include "cli/views/replay/replay_view.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/json_fields.hpp"
#include "cli/views/rules/rank_effects.hpp"
#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"
#include "sim/design/used_rules.hpp"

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

/// Whether the event raises a rank.
bool gains_rank(const Event& event) {
  const bool takes = event.kind == Event::Kind::pick || event.kind == Event::Kind::buy;
  return takes && event.card.dead == DeadCause::no;
}

/// The rarities that have a guarantee of their own: "epic/legendary".
std::string guaranteed_rarities_text(const Design& design) {
  std::vector<std::string> ids;
  for (const Guarantee& guarantee : design.pity->guarantees) {
    ids.push_back(design.rarities[guarantee.rarity].id);
  }
  return join(ids, "/");
}

/// Builds the rows, then leaves out the columns that stayed empty.
class ReplayRows {
 public:
  explicit ReplayRows(const Setup& setup)
      : design_(*setup.design),
        has_pity_(design_.pity && setup.tricks.rarity_weights),
        has_guarantees_(uses_guarantees(design_, setup.tricks)),
        has_one_choice_(has_one_choice_a_level(design_)) {}

  void add(const Event& event) {
    switch (event.kind) {
      case Event::Kind::level: start_level(event); break;
      case Event::Kind::buy: append(buys, ", ", gained(design_, event.card)); break;
      case Event::Kind::nothing_to_offer:
      case Event::Kind::offer: start_choice(event); break;
      case Event::Kind::reroll: cell(then) = event.is_free ? "rerolls for free" : "rerolls"; break;
      case Event::Kind::banish:
        cell(then) = "banishes " + design_.entries[event.card.card.upgrade].id;
        break;
      case Event::Kind::skip: append(then, ", ", "skips"); break;
      case Event::Kind::pick: append(then, ", ", pick_text(event.card));
    }
    if (shows_hand(event)) {
      if (event.kind != Event::Kind::offer) rows_.emplace_back();
      cell(hand) = hand_in_brief(design_, event);
      if (has_pity_) cell(misses) = std::to_string(event.misses);
    }
    if (!has_guarantees_) return;
    for (const int count : event.guarantee_counts) append(since, "/", std::to_string(count));
  }

  Table table() const {
    const std::array<Table::Column, column_count> columns{{{"level", Align::right},
                                                           {"source"},
                                                           {"hand"},
                                                           {"misses", Align::right},
                                                           {"since", Align::right},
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
  enum Column : std::uint8_t { level, source, hand, misses, since, then, buys, column_count };

  Text& cell(Column column) { return rows_.back()[column]; }

  void append(Column column, const char* separator, const Text& text) {
    if (!cell(column).empty()) cell(column) += separator;
    cell(column) += text;
  }

  void start_level(const Event& event) {
    rows_.emplace_back()[level] = std::to_string(event.level);
    if (event.owed == 0 && design_.upgrade_count > 0) cell(hand) = faint("no choice");
  }

  /// A level's first choice shares the level's row.
  void start_choice(const Event& event) {
    if (design_.upgrade_count == 0) return;
    if (!cell(hand).empty() || !cell(then).empty() || cell(level).empty()) rows_.emplace_back();
    const bool is_dropped = event.kind == Event::Kind::nothing_to_offer;
    if (is_dropped) cell(hand) = Text("nothing to offer", Style::warning);
    if (event.source == level_up_source || (is_dropped && has_one_choice_)) return;
    cell(source) = design_.sources[event.source].id;
  }

  Text pick_text(const ShownCard& card) const {
    if (card.dead == DeadCause::no) return "takes " + gained(design_, card);
    return {"wastes it on " + design_.entries[card.card.upgrade].id, Style::warning};
  }

  const Design& design_;
  bool has_pity_;
  bool has_guarantees_;
  bool has_one_choice_;
  std::vector<std::array<Text, column_count>> rows_;
};

/// A row for each rank that did more than rise, and for each place that a source took.
Table effects_table(const Replay& replay) {
  const Design& design = replay.scenario.design();
  Table table{{{"level", Align::right}, {"effect"}}};
  for (const auto& event : replay.events) {
    const auto add = [&](const std::string& who, const std::string& what) {
      table.rows.push_back({std::to_string(event.level), fmt::format("{} {}", who, what)});
    };
    if (event.takes_place) {
      const Source& source = design.sources[event.source];
      add(source.id, fmt::format("takes a place in {}", design.slots[source.slot].id));
    }
    if (!gains_rank(event)) continue;
    const auto effects =
        rank_effects(design, design.entries[event.card.card.upgrade], event.card.rank + 1);
    if (!effects.empty()) add(gained(design, event.card), join(effects, "; "));
  }
  return table;
}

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
  if (uses_guarantees(design, replay.scenario.setup.tricks)) {
    marks.push_back(fmt::format("since counts the choices since the last {} or better",
                                guaranteed_rarities_text(design)));
  }
  return join(marks, "; ");
}

std::string owned_at_end(const Replay& replay) {
  const Design& design = replay.scenario.design();
  std::vector<Rank> ranks(design.entries.size());
  for (const auto& start : design.start) ranks[start.entry] = start.rank;
  for (const auto& event : replay.events) {
    if (gains_rank(event)) ++ranks[event.card.card.upgrade];
  }
  std::vector<bool> replaced(ranks.size());
  for (EntryIndex entry{0}; entry < ranks.size(); ++entry) {
    if (ranks[entry] == 0) continue;
    for (const EntryIndex old : design.entries[entry].replaces) replaced[old] = true;
  }
  std::vector<std::string> owned;
  for (EntryIndex entry{0}; entry < ranks.size(); ++entry) {
    if (ranks[entry] == 0) continue;
    owned.push_back(id_at_rank(design.entries[entry], ranks[entry]));
    if (replaced[entry]) owned.back() += " (replaced)";
  }
  return owned.empty() ? "nothing" : join(owned, ", ");
}

/// A sentence on what `once` took out of the pool; empty if it took nothing.
std::string lost_to_once(const Replay& replay) {
  std::vector<EntryIndex> lost;
  for (const auto& event : replay.events) {
    lost.insert(lost.end(), event.left_pool.begin(), event.left_pool.end());
  }
  if (lost.empty()) return {};
  return "Shown once and not taken, so out of the pool: " +
         join(ids_of_entries(replay.scenario.design(), lost), ", ") + ".";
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
    text =
        fmt::format("Its longest drought was {}, {}.", count_of(length, "choice"),
                    began == event.level ? fmt::format("at level {}", began)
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

/// The keys that an event has only where the design uses the rule that each is about.
void add_optional_keys(JsonValue& json, const Design& design, const Event& event) {
  if (event.kind == Event::Kind::level && !has_one_choice_a_level(design)) {
    json.add("choices", event.owed);
  }
  if (event.kind == Event::Kind::offer && picks_of(design, event.source) > 1) {
    json.add("picks", picks_of(design, event.source));
  }
  if (event.is_free) json.add("free", true);
  if (gains_rank(event)) {
    add_rank_effects(json, design, design.entries[event.card.card.upgrade], event.card.rank + 1);
  }
  if (event.takes_place)
    json.add("takes_place", design.slots[design.sources[event.source].slot].id);
  if (!event.left_pool.empty()) {
    json.add("left_pool", JsonValue::list(ids_of_entries(design, event.left_pool)));
  }
  if (!event.guarantee_counts.empty()) {
    json.add("guarantees", guarantee_counts_json(design, event.guarantee_counts));
  }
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
  add_optional_keys(json, design, event);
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
      faint(fmt::format(" ({}{}, {}{})", scenario.variant ? *scenario.variant + ", " : "",
                        scenario.id, scenario.policy(),
                        scenario.setup.policy.kind == Policy::Kind::taste ? "" : " player")));
  page.add(rows.table());
  page.paragraph(faint(replay_legend(replay)));
  if (Table effects = effects_table(replay); !effects.rows.empty()) {
    page.heading("Along the way");
    page.add(std::move(effects));
  }
  page.heading("At the end");
  page.paragraph("Owns " + owned_at_end(replay) + ".");
  if (const std::string lost = lost_to_once(replay); !lost.empty()) page.paragraph(lost);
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
