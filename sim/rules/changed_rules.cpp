#include "sim/rules/changed_rules.hpp"

#include <algorithm>
#include <utility>

#include "sim/design/schedule.hpp"

namespace perksim {

/// Moving a power of two into the exponent is exact, and so the same on every machine.
void Modifier::Factor::multiply_by(Factor other) {
  digits *= other.digits;
  exponent += other.exponent;
  if (digits >= 1 / limits::weight && digits <= limits::weight) return;
  int moved = 0;
  digits = std::frexp(digits, &moved);
  exponent += moved;
}

void Modifier::add(const RuleChange& change, Rank ranks) {
  is_used_ = true;
  addition_ += change.addition * ranks;
  subtracted_ += std::max(0.0, -change.addition) * ranks;
  if (change.factor == 1) return;
  for (Factor power{change.factor}; ranks > 0; ranks /= 2, power.multiply_by(power)) {
    if (ranks % 2 == 1) factor_.multiply_by(power);
  }
}

std::span<const Holdings::RuleGain> Modifiers::new_gains(const Holdings& holdings) {
  if (std::exchange(epoch_, holdings.epoch()) != holdings.epoch()) {
    for (const std::uint32_t rule : changed_) modifiers_[rule] = {};
    changed_.clear();
    gains_seen_ = 0;
  }
  return holdings.rule_gains().subspan(std::exchange(gains_seen_, holdings.rule_gains().size()));
}

ChangedWeights::ChangedWeights(const Design& design)
    : design_(design), modifiers_(design.upgrade_count) {
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    stated_.push_back(design.entries[upgrade].weight);
  }
}

[[gnu::flatten]] void ChangedWeights::apply_gains(const Holdings& holdings) {
  for (const Holdings::RuleGain gain : modifiers_.new_gains(holdings)) {
    for (const RuleChange& change : design_.entries[gain.entry].changes) {
      for (const EntryIndex upgrade : change.upgrades) modifiers_.add(upgrade, change, gain.ranks);
    }
  }
}

ChangedSources::ChangedSources(const Design& design)
    : design_(design),
      row_length_(first_rarity + static_cast<std::uint32_t>(design.rarities.size())),
      modifiers_(design.sources.size() * row_length_) {}

int ChangedSources::offer_size(SourceIndex source) const {
  const SourceIndex row = design_.sources[source].offer_size ? source : level_up_source;
  const double size = modifiers_[rule_at(row, offer_size_column)].applied_to(
      offer_size_of(design_, source), limits::offer_size);
  return std::max(1, static_cast<int>(size * (1 + Modifier::rounding_share)));
}

double ChangedSources::odds(SourceIndex source, RarityIndex rarity, double stated) const {
  const SourceIndex row = design_.sources[source].odds.empty() ? level_up_source : source;
  return modifiers_[rule_at(row, first_rarity + std::uint32_t{rarity})].applied_to(stated,
                                                                                   limits::weight);
}

double ChangedSources::weight(SourceIndex source) const {
  return modifiers_[rule_at(source, weight_column)].applied_to(
      design_.sources[source].weight.value_or(1), limits::weight);
}

double ChangedSources::chance(SourceIndex source) const {
  return modifiers_[rule_at(source, chance_column)].applied_to(
      design_.sources[source].chance.value_or(1), 1);
}

void ChangedSources::apply_gains(const Holdings& holdings) {
  ++version_;
  for (const Holdings::RuleGain gain : modifiers_.new_gains(holdings)) {
    for (const RuleChange& change : design_.entries[gain.entry].changes) apply(change, gain.ranks);
  }
}

void ChangedSources::apply(const RuleChange& change, Rank ranks) {
  using Rule = RuleChange::Rule;
  const auto add = [&](std::span<const SourceIndex> rows, std::uint32_t column) {
    for (const SourceIndex row : rows) modifiers_.add(rule_at(row, column), change, ranks);
  };
  const std::span<const SourceIndex> of_design(&level_up_source, 1);
  const std::uint32_t rarity_column = first_rarity + std::uint32_t{change.rarity};
  switch (change.rule) {
    case Rule::offer_size: return add(of_design, offer_size_column);
    case Rule::rarity_odds: return add(of_design, rarity_column);
    case Rule::source_offer_size: return add(change.sources, offer_size_column);
    case Rule::source_rarity_odds: return add(change.sources, rarity_column);
    case Rule::source_weight: return add(change.sources, weight_column);
    case Rule::source_chance: return add(change.sources, chance_column);
    default: return;
  }
}

}  // namespace perksim
