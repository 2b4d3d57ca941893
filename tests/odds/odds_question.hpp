#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/odds/level_sources.hpp"
#include "sim/odds/odds.hpp"

namespace perksim {

/// A design with a query about it, at first for a player who owns only `start`.
struct OddsQuestion {
  explicit OddsQuestion(Design given, Level level = 1)
      : design(std::move(given)),
        schedule(design, design.tricks),
        query{Holdings(design), design.tricks} {
    query.holdings.reach_level(level);
    ask_about(std::nullopt);
  }

  /// Asks about one source, or else the level's own, by the rules in force for the holdings.
  void ask_about(std::optional<SourceIndex> source) {
    named = source;
    query.assumes_choice = source.has_value();
    query.possible_offers = source ? std::vector{certain_offer(schedule, query.holdings, *source)}
                                   : rival_offers(schedule, query.holdings);
  }

  /// Random ranks, banishes, places, pity and source, whether or not play could lead there.
  void scramble(Random& random) {
    std::vector<Rank> ranks = query.holdings.ranks();
    for (EntryIndex index{0}; index < design.entry_count(); ++index) {
      const Entry& entry = design.entries[index];
      if (random.below(entry.changes.empty() ? 4 : 2) > 0) continue;
      ranks[index] = std::min(entry.max_rank, static_cast<Rank>(1 + random.below(2)));
    }
    for (const Entry& entry : design.entries) {
      if (entry.replaces.empty() || random.below(2) == 0) continue;
      for (const EntryIndex old : entry.replaces) ranks[old] = std::max(ranks[old], 1);
    }
    query.holdings.set_ranks(ranks, query.holdings.level());
    if (random.below(3) == 0) query.holdings.banish(EntryIndex{random.below(design.upgrade_count)});
    for (SourceIndex source{0}; source < design.sources.size(); ++source) {
      if (random.below(3) == 0) query.holdings.take_place(source);
    }
    query.pity = {static_cast<int>(random.below(9)), static_cast<int>(random.below(4))};
    query.pity.droughts.resize(design.pity ? design.pity->guarantees.size() : 0);
    for (int& drought : query.pity.droughts) drought = static_cast<int>(random.below(7));

    const auto possible = schedule.at(query.holdings.level());
    const SourceIndex source =
        possible[random.below(static_cast<std::uint32_t>(possible.size()))].source;
    ask_about(random.below(4) == 0 ? std::optional(source) : std::nullopt);
  }

  Design design;
  OfferSchedule schedule;
  OddsQuery query;
  std::optional<SourceIndex> named;
};

}  // namespace perksim
