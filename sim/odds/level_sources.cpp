#include "sim/odds/level_sources.hpp"

namespace perksim {
namespace {

ClosedBy what_closes(const Holdings& holdings, const ChangedSources& changed, SourceIndex index) {
  const Source& source = holdings.design().sources[index];
  if (!holdings.is_open(index)) {
    const bool is_met = source.requirement.is_empty() || holdings.holds(source.requirement);
    return is_met ? ClosedBy::slot : ClosedBy::requirement;
  }
  if (source.extra) return ClosedBy::chance;
  return source.weight && changed.weight(index) == 0 ? ClosedBy::weight : ClosedBy::displaced;
}

}  // namespace

std::vector<LevelSource> level_sources(OfferSchedule& schedule, const Holdings& holdings) {
  const Design& design = holdings.design();
  std::vector<double> weights(design.sources.size());
  double total = 0;
  for (const SourceChance& rival : schedule.rivals(holdings.level(), holdings)) {
    weights[rival.source] = rival.weight;
    total += rival.weight;
  }
  ChangedSources changed(design);
  changed.catch_up(holdings);
  std::vector<LevelSource> sources;
  for (const OfferRules& stated : schedule.at(holdings.level())) {
    const SourceIndex index = stated.source;
    LevelSource source{index, design.sources[index].extra
                                  ? schedule.chance_of_extra(index, holdings)
                                  : weights[index] / total};
    if (source.chance == 0) source.closed_by = what_closes(holdings, changed, index);
    sources.push_back(source);
  }
  return sources;
}

std::vector<OfferRules> rival_offers(OfferSchedule& schedule, const Holdings& holdings) {
  std::vector<OfferRules> offers;
  for (const SourceChance& rival : schedule.rivals(holdings.level(), holdings)) {
    offers.push_back(certain_offer(schedule, holdings, rival.source));
    offers.back().weight = rival.weight;
  }
  return offers;
}

OfferRules certain_offer(OfferSchedule& schedule, const Holdings& holdings, SourceIndex source) {
  OfferRules rules =
      schedule.rules_in_force(schedule.stated_rules(source, holdings.level()), holdings);
  rules.weight = 1;
  return rules;
}

std::vector<ChoiceCount> choice_chances(const Source& source) {
  if (source.choices.empty()) return {ChoiceCount()};
  double total = 0;
  for (const ChoiceCount& outcome : source.choices) total += outcome.odds;
  std::vector<ChoiceCount> chances;
  for (const ChoiceCount& outcome : source.choices) {
    if (outcome.odds > 0) chances.push_back({outcome.count, outcome.odds / total});
  }
  return chances;
}

double chance_of_a_choice(const Source& source) {
  const std::vector<ChoiceCount> chances = choice_chances(source);
  if (chances[0].count > 0) return 1;
  double sum = 0;
  for (const ChoiceCount& outcome : chances) sum += outcome.count > 0 ? outcome.odds : 0;
  return sum;
}

std::vector<std::vector<PossibleOffer>> offers_by_level(const Holdings& holdings, Tricks tricks) {
  const Design& design = holdings.design();
  // A schedule of its own, since asking about other levels ends the life of earlier answers.
  OfferSchedule schedule(design, tricks);
  std::vector<std::vector<PossibleOffer>> offers(design.levels);
  for (Level level = 1; level <= design.levels; ++level) {
    for (const OfferRules& stated : schedule.at(level)) {
      if (chance_of_a_choice(design.sources[stated.source]) == 0) continue;
      offers[level - 1].push_back(
          {stated.source, schedule.rules_in_force(stated, holdings).rarities});
    }
  }
  return offers;
}

}  // namespace perksim
