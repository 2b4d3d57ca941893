#include "sim/reach/pick_schedule.hpp"

#include <algorithm>
#include <utility>

#include "sim/design/card_places.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim {
namespace {

RaritySet rarities_offered(const Design& design, Tricks tricks, SourceIndex source, Level level) {
  const std::vector<double> odds = stated_odds(design, source, level);
  RaritySet rarities = 0;
  for (RarityIndex rarity{0}; rarity < design.rarities.size(); ++rarity) {
    if (!odds_apply(design, tricks) || odds[rarity] > 0) rarities |= only(rarity);
  }
  return rarities;
}

Turn turns_given(const Design& design, SourceIndex source) {
  return Turn{most_choices_of(design.sources[source])} * picks_of(design, source);
}

}  // namespace

PickSchedule::PickSchedule(const Design& design, Tricks tricks, const Enablers& enablers)
    : design_(design),
      first_turns_{1, 1},
      offers_(design.levels + 1),
      whole_runs_(design.sources.size()),
      source_levels_(design.sources.size()) {
  for (SourceIndex source{0}; source < design.sources.size(); ++source)
    whole_runs_[source].source = source;
  if (design.upgrade_count == 0) return;
  for (Level level = 1; level <= design.levels; ++level) add_level(level, tricks, enablers);
  count_later_turns();
  constexpr Turn most_tabled = 1 << 20;
  if (is_one_a_level_ || first_turns_.back() > most_tabled) return;
  levels_by_turn_ = {0};
  for (Level level = 1; level <= design.levels; ++level)
    levels_by_turn_.resize(first_turns_[level + 1], level);
}

void PickSchedule::add_level(Level level, Tricks tricks, const Enablers& enablers) {
  std::vector<SourceIndex> sources = possible_sources_at(design_, level);
  std::stable_partition(sources.begin(), sources.end(),
                        [&](SourceIndex source) { return !design_.sources[source].extra; });
  const Turn first = first_turns_[level];
  Turn end = first;
  for (const SourceIndex index : sources) {
    const Source& source = design_.sources[index];
    const Turn turns = turns_given(design_, index);
    if (turns == 0 || (starts_at_zero(source) && enablers.source_raisers(index).empty())) continue;
    Offer offer{index, rarities_offered(design_, tricks, index, level)};
    offer.raised = enablers.raised_rarities(index) & ~offer.stated;
    offer.first = source.extra ? end : first;
    offer.end = offer.first + turns;
    offer.copies = tricks.pick_three ? most_choices_of(source) : static_cast<int>(turns);
    end = std::max(end, offer.end);
    offers_[level].push_back(offer);
    whole_runs_[index].stated |= offer.stated;
    whole_runs_[index].raised |= offer.raised;
    ++source_levels_[index];
  }
  first_turns_.push_back(end);
  is_one_a_level_ = is_one_a_level_ && end == first + 1;
}

const PickSchedule::Offer* PickSchedule::offer_of(SourceIndex source, Level level) const {
  const auto position = [&](SourceIndex index) {
    return std::pair(design_.sources[index].extra, index);
  };
  const std::vector<Offer>& offers = offers_[level];
  const auto found = std::ranges::lower_bound(
      offers, position(source), {}, [&](const Offer& offer) { return position(offer.source); });
  return found != offers.end() && found->source == source ? &*found : nullptr;
}

void PickSchedule::count_later_turns() {
  Turn of_extras = 0;
  for (SourceIndex index{0}; index < design_.sources.size(); ++index) {
    const Source& source = design_.sources[index];
    if (last_level_of(source) <= design_.levels) continue;
    of_extras += source.extra ? turns_given(design_, index) : 0;
    if (!source.extra) later_ = std::max(later_, turns_given(design_, index));
  }
  later_ += of_extras;
  is_one_a_level_ = is_one_a_level_ && later_ == 1;
}

Level PickSchedule::find_level_of(Turn turn) const {
  if (!is_one_a_level_) {
    const Turn past_the_end = turn - first_turns_.back();
    turn = past_the_end >= 0
               ? design_.levels + 1 + past_the_end / later_
               : std::ranges::upper_bound(first_turns_, turn) - first_turns_.begin() - 1;
  }
  return static_cast<Level>(std::min<Turn>(turn, no_limit));
}

Turn PickSchedule::turns_of(SourceIndex source, Turn turn, Level last) const {
  if (last > design_.levels && last_level_of(design_.sources[source]) > design_.levels)
    return no_turn;
  Turn turns = 0;
  for (Level level = level_of(turn); level <= std::min(last, design_.levels); ++level) {
    for (const Offer& offer : offers_[level]) {
      if (offer.source == source)
        turns += std::max<Turn>(0, offer.end - std::max(turn, offer.first));
    }
  }
  return turns;
}

bool PickSchedule::admits(SourceIndex source, const Entry& upgrade) const {
  return belongs_to(upgrade, source) && may_take_a_place(design_, source, upgrade);
}

bool PickSchedule::can_hold(const Offer& offer, const Entry& upgrade) const {
  return source_levels_[offer.source] > 0 && admits(offer.source, upgrade) &&
         (upgrade.fallback || (rarities_of(upgrade) & (offer.stated | offer.raised)) != 0);
}

bool PickSchedule::goes_on(const Entry& upgrade) const {
  return upgrade.sources.empty() || std::ranges::any_of(upgrade.sources, [&](SourceIndex source) {
           return last_level_of(design_.sources[source]) > design_.levels;
         });
}

}  // namespace perksim
