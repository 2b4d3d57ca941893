#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/read/schema/resolver.hpp"

// Finds the rarities of a design that lists none, and their order, from what its upgrades state.

namespace perksim {

/// A rarity as the upgrades state it.
struct RarityLabel {
  std::string id;
  Place place;                  ///< its first use
  double total_weight = 0;      ///< of its upgrades, where one without a weight counts 1
  std::vector<double> weights;  ///< those that are stated and above 0
};

/// The rarities and weights that the upgrades state, fallbacks aside.
struct RaritySurvey {
  std::vector<RarityLabel> labels;  ///< in the order of their first use
  std::size_t drawn = 0;
  std::size_t weighted = 0;
  std::size_t labelled = 0;
};

RaritySurvey survey_upgrades(const EditedDraft& draft);

/// At least one rarity, commonest first and without odds. It warns of a label that looks misspelt.
/// Where the design draws by tiers, weights count only within a rarity and say nothing of the
/// order.
std::vector<Rarity> rarities_from_labels(Resolver& in, const RaritySurvey& survey,
                                         bool states_tiers);

}  // namespace perksim
