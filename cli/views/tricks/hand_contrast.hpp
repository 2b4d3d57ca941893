#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/views/tricks/trials.hpp"

// Finds two hands, one from each side of a panel, that differ in the way that the figures do.

namespace perksim::cli {

/// Something that cards can be, with the metric that says how often they are.
struct CardTrait {
  MetricId metric;
  std::function<bool(ShownHand hand, const ShownCard& card)> holds;
  /// The caption of a hand, given its cards that have the trait.
  std::function<Text(ShownHand hand, const std::vector<ShownCard>& having)> caption;
  /// A trick rules it out, so the better hand must have no such card, and one in any run counts.
  bool is_fault = false;
  bool is_synergy = false;  ///< the cards need a mark to show it
};

// `named` is the design as `with_entry_names` gives it, and must outlive the trait.
CardTrait duplicate_trait(const Design& named);
CardTrait dead_trait(const Design& named);
CardTrait rare_trait(const Design& named);
CardTrait synergy_trait();
CardTrait owned_trait();
/// Being the upgrade whose share of the cards differs most between the sides, if any does.
std::optional<CardTrait> most_moved_upgrade(const Design& named, const OnAndOff& pair);

/// Whether the trait is more common on one side than luck explains.
bool is_moved(const OnAndOff& pair, const CardTrait& trait);

/// A hand for each side from the same level of the same run, with more of the trait on the side
/// whose figure is higher. Empty if the first few runs have no such pair.
std::vector<ExampleHands> contrasting_hands(const Trials& trials, const OnAndOff& pair,
                                            const CardTrait& trait);

}  // namespace perksim::cli
