#include "cli/views/show/show_view.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/phrases.hpp"
#include "sim/base/text.hpp"
#include "sim/read/schema/entries/changes.hpp"
#include "sim/read/values/shape.hpp"

namespace perksim::cli {
namespace {

/// JSON without its punctuation: `common 60, rare 3`.
std::string in_plain_words(const JsonValue& value, bool is_inside = false) {
  if (const auto* text = value.as<std::string>()) return *text;
  if (const auto* truth = value.as<bool>()) return *truth ? "yes" : "no";
  std::vector<std::string> parts;
  if (const auto* items = value.as<JsonValue::List>()) {
    for (const JsonValue& item : *items) parts.push_back(in_plain_words(item, true));
  } else if (const auto* members = value.as<JsonValue::Object>()) {
    for (const auto& member : *members) {
      const bool is_title = !is_inside && (member.first == "id" || member.first == "that");
      parts.push_back((is_title ? "" : member.first + " ") + in_plain_words(member.second, true));
    }
  } else {
    return to_json(value);
  }
  return is_inside && parts.size() > 1 ? "(" + join(parts, ", ") + ")" : join(parts, ", ");
}

Text unstated_odds(const Design& design) {
  std::vector<std::string> rarities;
  const bool has_odds = design.odds_origin == OddsOrigin::conventional;
  for (const Rarity& rarity : design.rarities) {
    rarities.push_back(has_odds ? fmt::format("{} {}", rarity.id, rarity.weight) : rarity.id);
  }
  Text names = join(rarities, ", ");
  switch (design.odds_origin) {
    case OddsOrigin::conventional: return names + faint(" (assumed: the design gives no odds)");
    case OddsOrigin::by_weight: return names + faint(" (only labels: cards are drawn by weight)");
    case OddsOrigin::missing:
      return names + Text(" (no odds yet: a run needs --set rarities=...)", Style::warning);
    default: return names;
  }
}

/// A line for each place of a recipe: `card 1: #ring, else owned`, `from card 2: any`.
std::vector<std::string> recipe_lines(const JsonValue& hand) {
  std::vector<std::string> lines;
  const JsonValue::List& places = *hand.as<JsonValue::List>();
  for (const JsonValue& place : places) {
    std::vector<std::string> filters;
    if (const auto* listed = place.as<JsonValue::List>()) {
      for (const JsonValue& filter : *listed) filters.push_back(in_plain_words(filter));
    }
    const std::string what = filters.empty() ? in_plain_words(place) : join(filters, ", else ");
    const bool is_last = &place == &places.back();
    const std::string which =
        is_last && lines.empty()
            ? "every card"
            : fmt::format("{}card {}", is_last ? "from " : "", lines.size() + 1);
    lines.push_back(
        fmt::format("{}: {}{}", which, place.as<JsonValue::Object>() ? "odds of " : "", what));
  }
  return lines;
}

/// A line for the source, and under it lines for its odds of choices and its recipe.
void add_source_lines(const JsonValue& source, std::vector<std::string>& lines) {
  JsonValue::Object keys = *source.as<JsonValue::Object>();
  const JsonValue* choices = source.find("choices");
  const auto* odds = choices != nullptr ? choices->as<JsonValue::Object>() : nullptr;
  std::erase_if(keys, [&](const auto& key) {
    return key.first == "hand" || (key.first == "choices" && odds != nullptr);
  });
  lines.push_back(in_plain_words(std::move(keys)));
  const std::string id = in_plain_words(*source.find("id"));
  if (odds != nullptr) {
    std::vector<std::string> counts;
    counts.reserve(odds->size());
    for (const auto& each : *odds)
      counts.push_back(fmt::format("{} at odds {}", each.first, to_json(each.second)));
    lines.push_back(fmt::format("{}'s choices: {}", id, join(counts, ", ")));
  }
  if (const JsonValue* hand = source.find("hand")) {
    for (const std::string& line : recipe_lines(*hand))
      lines.push_back(fmt::format("{}'s hand, {}", id, line));
  }
}

/// A row for each source, build, player, variant or expectation; one for any other rule.
void add_rule_rows(Table& table, const std::string& key, const JsonValue& value) {
  std::vector<std::string> lines;
  const auto* items = value.as<JsonValue::List>();
  if (key == "hand") {
    lines = recipe_lines(value);
  } else if (items != nullptr && key == "sources") {
    for (const JsonValue& source : *items) add_source_lines(source, lines);
  } else if (items != nullptr && (key == "expect" || key == "rarities")) {
    for (const JsonValue& item : *items) lines.push_back(in_plain_words(item));
  } else if (key == "builds" || key == "players" || key == "variants") {
    for (const auto& member : *value.as<JsonValue::Object>()) {
      lines.push_back(member.first + ": " + in_plain_words(member.second));
    }
  } else {
    lines.push_back(in_plain_words(value));
  }
  for (std::string& line : lines) {
    table.rows.push_back({faint(&line == lines.data() ? key : ""), std::move(line)});
  }
}

Table rules_table(const Design& design, const JsonValue& file) {
  Table table{{{}, {}}};
  for (const KeyInfo& key : rules_shape().keys) {
    const JsonValue* value = file.find(key.name);
    if (key.name == "rarities" && design.odds_origin != OddsOrigin::stated) {
      table.rows.push_back({faint(key.name), unstated_odds(design)});
    } else if (key.name == "levels") {
      add_rule_rows(table, key.name, design.levels);
    } else if (value != nullptr && key.name != "format" && key.name != "name") {
      add_rule_rows(table, key.name, *value);
    }
  }
  if (const JsonValue* variants = file.find("variants"))
    add_rule_rows(table, "variants", *variants);
  return table;
}

/// Without what `replaces` implies, which has a column of its own.
Requirement written_requirement(const Entry& entry) {
  Requirement all = entry.requirement;
  all.count -= static_cast<std::int32_t>(
      std::erase_if(all.parts, [](const Requirement& part) { return part.is_implied; }));
  return all;
}

Text field_text(const Design& design, const Entry& entry, const std::string& key,
                const JsonValue* value) {
  if (key == "requires") return describe(written_requirement(entry));
  if (key == "max_rank" && entry.max_rank == no_limit) return "no limit";
  if (key == "rarity" && entry.rarities.size() == 1) return rarity_text(design, entry.rarities[0]);
  if (key == "weight" && !entry.fallback) return to_json(entry.weight);
  return value == nullptr ? Text() : in_plain_words(*value);
}

/// A column for each field that some entry has, the long ones last.
Table entries_table(const Design& design, const JsonValue::List& entries, EntryIndex first) {
  std::vector<KeyInfo> keys = entry_shape().keys;
  std::erase_if(keys, [&](const KeyInfo& key) {
    const auto has_it = [&](const JsonValue& entry) { return entry.find(key.name) != nullptr; };
    if (key.name == "changes") return true;
    return key.name != "max_rank" && std::ranges::none_of(entries, has_it);
  });
  std::ranges::stable_sort(keys, {}, [](const KeyInfo& key) {
    if (key.name == "description") return 3;
    if (key.name == "rarity" || key.name == "weight" || key.name == "cost") return 1;
    return key.decides_results ? 2 : 0;
  });
  Table table;
  for (const KeyInfo& key : keys) {
    table.columns.push_back({key.name, key.shape.is_numeric() ? Align::right : Align::left});
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    auto& row = table.rows.emplace_back();
    for (const KeyInfo& key : keys) {
      row.emplace_back(
          field_text(design, design.entries[first + i], key.name, entries[i].find(key.name)));
    }
  }
  return table;
}

/// What a glob or a tag in a change's path stands for; empty if the path names its one target.
std::string matches_of(const Design& design, const RuleChange& change) {
  std::vector<std::string> ids;
  ids.reserve(change.sources.size() + change.upgrades.size());
  for (const SourceIndex source : change.sources) ids.push_back(design.sources[source].id);
  for (const EntryIndex upgrade : change.upgrades) ids.push_back(design.entries[upgrade].id);
  const std::string_view named = std::string_view(change.path).substr(change.path.find('.') + 1);
  if (ids.size() == 1 && named.starts_with(ids[0] + ".")) return "";
  return ids.size() <= short_list_length ? join(ids, ", ") : short_list(std::move(ids));
}

Table changes_table(const Design& design) {
  Table table{{{"id"}, {"rule"}, {"each rank", Align::right}, {"reaches"}}};
  bool has_matches = false;
  for (const Entry& entry : design.entries) {
    for (const RuleChange& change : entry.changes) {
      std::string matches = matches_of(design, change);
      has_matches = has_matches || !matches.empty();
      table.rows.push_back({entry.id, change.path, amount_text(change), std::move(matches)});
    }
  }
  if (has_matches) return table;
  table.columns.pop_back();
  for (auto& row : table.rows) row.pop_back();
  return table;
}

}  // namespace

Page design_page(const Design& design, const JsonValue& file) {
  Page page;
  page.heading(design.name);
  page.add(rules_table(design, file));
  if (design.upgrade_count > 0) {
    page.heading(count_of(design.upgrade_count, "upgrade"));
    page.add(entries_table(design, *file.find("upgrades")->as<JsonValue::List>(), EntryIndex{0}));
  }
  if (design.skill_count() > 0) {
    page.heading(count_of(design.skill_count(), "skill"));
    page.add(
        entries_table(design, *file.find("skills")->as<JsonValue::List>(), design.upgrade_count));
  }
  if (Table changes = changes_table(design); !changes.rows.empty()) {
    page.heading(count_of(changes.rows.size(), "change") + " to the rules");
    page.add(std::move(changes));
  }
  return page;
}

}  // namespace perksim::cli
