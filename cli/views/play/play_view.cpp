#include "cli/views/play/play_view.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/rules/holdings_lists.hpp"
#include "cli/views/rules/rank_effects.hpp"
#include "sim/base/text.hpp"
#include "sim/design/schedule.hpp"
#include "sim/design/used_rules.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim::cli {
namespace {

/// The entry's name, with its id too unless that is plain from the name.
Text entry_title(const Entry& entry, Style style) {
  return Text(entry_name(entry), style) +
         faint(has_distinct_name(entry) ? " (" + entry.id + ")" : "");
}

std::string of_limit(const Entry& entry) {
  return entry.max_rank == no_limit ? "" : fmt::format(" of {}", entry.max_rank);
}

/// Its description or, if it has none, what gaining this rank would do.
std::string entry_summary(const Design& design, const Entry& entry, Rank rank) {
  if (!entry.description.empty() || rank > entry.max_rank) return entry.description;
  return join(rank_effects(design, entry, rank), "; ");
}

Text card_marks(const Design& design, const ShownCard& shown) {
  if (shown.dead != DeadCause::no) return {"dead: " + why_dead(design, shown), Style::bad};
  Text marks;
  if (design.entries[shown.card.upgrade].combo) marks += Text("combo ", Style::magenta);
  if (shown.has_owned_tag) marks += Text("synergy", Style::cyan);
  return marks;
}

Table cards_table(const Design& design, const std::vector<ShownCard>& hand) {
  Table table{{{"", Align::right}, {}, {}, {}, {}, {}}};
  for (const auto& shown : hand) {
    const Entry& upgrade = design.entries[shown.card.upgrade];
    const Rank after = shown.rank + (shown.dead == DeadCause::no ? 1 : 0);
    table.rows.push_back({strong(std::to_string(table.rows.size() + 1)),
                          entry_title(upgrade, rarity_style(shown.card.rarity)),
                          rarity_text(design, shown.card.rarity),
                          fmt::format("rank {} → {}{}", shown.rank, after, of_limit(upgrade)),
                          entry_summary(design, upgrade, shown.rank + 1),
                          card_marks(design, shown)});
  }
  return table;
}

bool is_replaced(const Game& game, EntryIndex entry) {
  return game.holdings().dead_cause(entry) == DeadCause::replaced;
}

/// The free rerolls that can still be used, which after a pick are none.
int usable_free_rerolls(const Design& design, Tricks tricks, const Game& game) {
  const bool has_picked = game.picks_left() < picks_of(design, game.source());
  return tricks.reroll_banish && !has_picked ? game.free_rerolls() : 0;
}

std::string next_price_text(const Entry& skill, Rank rank) {
  if (rank >= skill.max_rank) return {};
  const Points cost = skill.stated_cost_of(rank + 1);
  return cost < 0 ? "pays " + count_of(-cost, "point") : count_of(cost, "point");
}

std::vector<Cell> skill_row(const Design& design, const Game& game, EntryIndex index) {
  const Entry& skill = design.entries[index];
  const SkillState state = game.skill_state(index);
  const Rank rank = game.rank(index);
  std::vector<std::string> needs;
  if (!skill.requirement.is_empty()) needs.push_back(describe(skill.requirement));
  if (skill.min_spent > 0) needs.push_back(count_of(skill.min_spent, "point") + " spent");
  if (skill.min_level > 1) needs.push_back(fmt::format("level {}", skill.min_level));
  if (skill.until_level != no_limit)
    needs.push_back(fmt::format("level {} or lower", skill.until_level));
  for (const auto& exclusion : skill.excludes) {
    needs.push_back("no " + design.names[exclusion.name].text);
  }
  if (skill.slot != none) needs.push_back("room in " + design.slots[skill.slot].id);
  constexpr std::array styles{Style::faint, Style::plain, Style::good};
  const Style style = styles[static_cast<std::size_t>(state)];
  const bool price_says_all = skill.changes.empty() && skill.replaces.empty();
  Text remark = price_says_all ? skill.description : entry_summary(design, skill, rank + 1);
  if (state == SkillState::locked && !needs.empty()) remark = faint("needs " + join(needs, ", "));
  if (is_replaced(game, index)) remark = faint(replaced_text(design, index));
  return {entry_title(skill, style),
          Text(skill_state_names[static_cast<std::size_t>(state)], style),
          fmt::format("rank {}{}", rank, of_limit(skill)),
          is_replaced(game, index) ? "" : next_price_text(skill, rank), remark};
}

/// The keys that a design has only with the rule that each is about.
void add_optional_state(JsonValue& json, const Design& design, Tricks tricks, const Game& game) {
  if (uses_several_picks(design)) json.add("picks_left", game.picks_left());
  if (uses_free_rerolls(design))
    json.add("free_rerolls", usable_free_rerolls(design, tricks, game));
  if (!game.droughts().empty())
    json.add("guarantees", guarantee_counts_json(design, game.droughts()));
  if (uses_once(design)) {
    json.add("out_of_pool",
             JsonValue::list(ids_of_entries(design, upgrades_out_of_pool(game.holdings()))));
  }
  if (uses_source_slots(design)) {
    json.add("places", JsonValue::list(sources_with_places(game.holdings())));
  }
  if (!uses_replaces(design)) return;
  JsonValue replaced = JsonValue::list();
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
    if (is_replaced(game, entry)) replaced.push(design.entries[entry].id);
  }
  json.add("replaced", std::move(replaced));
}

}  // namespace

Text level_title(const Design& design, Tricks tricks, const Game& game) {
  std::string title = fmt::format("Level {} of {}", game.level(), design.levels);
  if (game.source() != 0) title += ", " + design.sources[game.source()].id;
  std::vector<std::string> resources;
  if (game.owed() > 1) resources.push_back(count_of(game.owed(), "choice") + " owed");
  if (game.phase() == Phase::choosing && picks_of(design, game.source()) > 1) {
    resources.push_back(count_of(game.picks_left(), "pick") + " left");
  }
  if (const int free_rerolls = usable_free_rerolls(design, tricks, game); free_rerolls > 0) {
    resources.push_back(count_of(free_rerolls, "free reroll"));
  }
  if (tricks.reroll_banish && design.upgrade_count > 0) {
    resources.push_back(count_of(game.rerolls(), "reroll"));
    resources.push_back(count_of(game.banishes(), "banish", "banishes"));
  }
  if (design.skill_count() > 0) resources.push_back(count_of(game.points(), "point"));
  if (design.pity && tricks.rarity_weights) {
    resources.push_back(count_of(game.misses(), "miss", "misses"));
    for (std::size_t index = 0; index < game.droughts().size(); ++index) {
      const Guarantee& guarantee = design.pity->guarantees[index];
      resources.push_back(fmt::format("{}/{} to {}", game.droughts()[index], guarantee.choices,
                                      design.rarities[guarantee.rarity].id));
    }
  }
  return title + faint("   " + join(resources, ", "));
}

Page hand_page(const Design& design, Tricks tricks, const Game& game) {
  Page page;
  page.heading(level_title(design, tricks, game));
  if (game.phase() == Phase::choosing) page.add(cards_table(design, game.hand()));
  if (game.phase() == Phase::choosing && shows_once(design, game.source())) {
    page.paragraph(faint("What you see here and do not take will not come again."));
  }
  if (game.phase() == Phase::waiting) {
    page.paragraph("A choice is waiting: " + code("open") + " shows it.");
  }
  if (game.phase() == Phase::full && design.upgrade_count > 0) {
    page.paragraph({"The pool has nothing to offer.", Style::warning});
  }
  return page;
}

Page tree_page(const Design& design, const Game& game) {
  constexpr EntryIndex small_tree{20};
  if (design.skill_count() == 0) return {};
  Table table{{{}, {}, {}, {"", Align::right}, {}}};
  for (EntryIndex skill = design.upgrade_count; skill < design.entry_count(); ++skill) {
    if (design.skill_count() <= small_tree || game.skill_state(skill) != SkillState::locked) {
      table.rows.push_back(skill_row(design, game, skill));
    }
  }
  Page page;
  page.heading("Tree" + faint("   " + count_of(game.points(), "point") + " to spend"));
  page.add(table);
  if (const std::size_t hidden = design.skill_count() - table.rows.size(); hidden > 0) {
    page.paragraph(faint("and " + count_of(hidden, "locked skill")));
  }
  return page;
}

Page owned_page(const Design& design, const Game& game) {
  std::vector<std::string> owned;
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    if (game.rank(upgrade) == 0) continue;
    owned.push_back(fmt::format("{}:{}{}", design.entries[upgrade].id, game.rank(upgrade),
                                is_replaced(game, upgrade) ? " (replaced)" : ""));
  }
  Page page;
  if (!owned.empty()) page.append({{Heading{"Owned"}, Paragraph{join(owned, ", ")}}});
  if (const auto sources = sources_with_places(game.holdings()); !sources.empty()) {
    page.append({{Heading{"Sources that hold a place"}, Paragraph{join(sources, ", ")}}});
  }
  return page;
}

JsonValue game_json(const Design& design, Tricks tricks, const Game& game,
                    const std::optional<ActionError>& error) {
  JsonValue hand = JsonValue::list();
  JsonValue rarities = JsonValue::list();
  for (const auto& shown : game.hand()) {
    hand.push(design.entries[shown.card.upgrade].id);
    rarities.push(shown.card.rarity == none ? JsonValue()
                                            : JsonValue(design.rarities[shown.card.rarity].id));
  }
  JsonValue ranks = JsonValue::object();
  JsonValue skills = JsonValue::object();
  bool rolls_rarity = false;
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    const Entry& entry = design.entries[index];
    if (game.rank(index) > 0) ranks.add(entry.id, game.rank(index));
    if (entry.is_skill) {
      skills.add(entry.id, skill_state_names[static_cast<std::size_t>(game.skill_state(index))]);
    }
    rolls_rarity = rolls_rarity || entry.rarities.size() > 1;
  }

  JsonValue json = JsonValue::object({{"ok", !error}});
  if (error) json.add("reason", error->reason);
  json.add("state", phase_names[static_cast<std::size_t>(game.phase())]);
  json.add("level", game.level());
  json.add("owed", game.owed());
  json.add("hand", std::move(hand));
  if (rolls_rarity) json.add("rarities", std::move(rarities));
  if (design.sources.size() > 1 && game.phase() == Phase::choosing) {
    json.add("source", design.sources[game.source()].id);
  }
  json.add("rerolls", game.rerolls());
  json.add("banishes", game.banishes());
  json.add("misses", game.misses());
  json.add("points", game.points());
  json.add("ranks", std::move(ranks));
  json.add("skills", std::move(skills));
  add_optional_state(json, design, tricks, game);
  if (error) json.add("message", error->message);
  return json;
}

}  // namespace perksim::cli
