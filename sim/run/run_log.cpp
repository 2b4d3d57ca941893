#include "sim/run/run_log.hpp"

#include <algorithm>

namespace perksim {
namespace {

void log_hand(const Design& design, const Event& event, LogRow& row) {
  if (design.sources.size() > 1) row.source = design.sources[event.source].id;
  const bool has_rolled_rarity = std::ranges::any_of(event.hand, [&](const ShownCard& shown) {
    return design.entries[shown.card.upgrade].rarities.size() > 1;
  });
  row.hand.reserve(event.hand.size());
  for (const ShownCard& shown : event.hand) {
    row.hand.push_back(design.entries[shown.card.upgrade].id);
    if (!has_rolled_rarity) continue;
    const RarityIndex rarity = shown.card.rarity;
    row.rarities.push_back(rarity == none ? "" : design.rarities[rarity].id);
  }
}

}  // namespace

std::vector<LogRow> log_of_run(const Design& design, std::span<const Event> events,
                               std::uint64_t run, const std::optional<std::string>& variant) {
  std::vector<LogRow> rows;
  rows.reserve(std::ranges::count_if(events, [](const Event& event) {
    return !event.hand.empty() || event.kind == Event::Kind::buy;
  }));
  const LogRow blank{.run = std::to_string(run), .variant = variant.value_or("")};
  const auto add_row = [&](Level level) -> LogRow& {
    rows.emplace_back(blank).level = level;
    return rows.back();
  };
  for (const Event& event : events) {
    const auto id = [&] { return design.entries[event.card.card.upgrade].id; };
    switch (event.kind) {
      case Event::Kind::buy: add_row(event.level).buys.push_back(id()); break;
      case Event::Kind::pick: rows.back().picks.push_back(id()); break;
      case Event::Kind::skip: rows.back().action = LogRow::Action::skip; break;
      case Event::Kind::reroll: rows.back().action = LogRow::Action::reroll; break;
      case Event::Kind::banish: rows.back().banish = id(); break;
      default: break;
    }
    if (!event.hand.empty()) log_hand(design, event, add_row(event.level));
  }
  if (rows.empty()) add_row(events.empty() ? 0 : events.back().level);
  return rows;
}

}  // namespace perksim
