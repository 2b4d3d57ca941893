#pragma once

#include <span>
#include <vector>

#include "sim/design/design.hpp"

// Works out from a design's sources which of them make the offers at each level, and by what rules,
// before anything that is owned changes those (OfferSchedule in sim/rules does that).

namespace perksim {

/// Whether the level is one of those that the source lists, or that its from, to and every select.
bool covers(const Source& source, Level level);

/// The level after which the source covers none; `no_limit` if it goes on.
inline Level last_level_of(const Source& source) {
  return source.levels.empty() ? source.to.value_or(no_limit) : source.levels.back();
}

/// How many choices the source gives on average when it occurs.
double mean_choices_of(const Source& source);

/// Whether the source covers its levels only while its requirement holds or its slot has room.
inline bool is_conditional(const Source& source) {
  return !source.requirement.is_empty() || source.slot != none;
}

struct SourceChance {
  SourceIndex source = level_up_source;
  double weight = 1;
};

/// `level-up`, and the other sources that cover a level and are not extra, in file order.
std::vector<SourceIndex> competing_sources_at(const Design& design, Level level);

/// Of a level's competing sources, the rivals of which one is drawn by weight: the last that is
/// open or, if that has a weight, all weighted ones that are. Those of weight 0 are left out, and
/// if that is all of them the level belongs to `level-up`. `is_open(source)` says whether a
/// source's conditions hold, and `weight_of(source)` what a weighted one weighs.
template <class IsOpen, class WeightOf>
void find_rivals(const Design& design, std::span<const SourceIndex> competing, IsOpen is_open,
                 WeightOf weight_of, std::vector<SourceChance>& rivals) {
  rivals.clear();
  while (competing.size() > 1 && !is_open(competing.back())) {
    competing = competing.first(competing.size() - 1);
  }
  if (!design.sources[competing.back()].weight) return rivals.push_back({competing.back(), 1});

  for (const SourceIndex source : competing) {
    if (!design.sources[source].weight || !is_open(source)) continue;
    if (const double weight = weight_of(source); weight > 0) rivals.push_back({source, weight});
  }
  if (rivals.empty()) rivals.push_back({level_up_source, 1});
}

/// The rivals for a level at their stated weights, with every conditional source taken as open.
std::vector<SourceChance> sources_at(const Design& design, Level level);

/// Every source that may give a level a choice in some run, rival or extra, in file order. It errs
/// toward listing one: any condition may hold or fail, and any change may be owned.
std::vector<SourceIndex> possible_sources_at(const Design& design, Level level);

/// The odds of each rarity as the design states them: not scaled to percentages, and without pity.
std::vector<double> stated_odds(const Design& design, SourceIndex source, Level level);

/// Whether a rarity without odds is kept out of hands.
inline bool odds_apply(const Design& design, Tricks tricks) {
  return tricks.rarity_weights && design.odds_origin != OddsOrigin::missing;
}

// A source's own rule, or else the design's.
int offer_size_of(const Design& design, SourceIndex source);
int picks_of(const Design& design, SourceIndex source);
int free_rerolls_of(const Design& design, SourceIndex source);
bool shows_once(const Design& design, SourceIndex source);
const Recipe& recipe_of(const Design& design, SourceIndex source);

/// The different filters that the recipes of all sources use.
std::vector<CardFilter> recipe_filters(const Design& design);

/// Whether the source can offer the upgrade.
bool belongs_to(const Entry& upgrade, SourceIndex source);

}  // namespace perksim
