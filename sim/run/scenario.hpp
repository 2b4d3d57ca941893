#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/json_value.hpp"
#include "sim/design/design.hpp"
#include "sim/run/simulate.hpp"

// Turns the names in --scenario, --policy and --variant into the list of setups to play.

namespace perksim {

/// One column of a report. Its id, policy, variant and `set` together tell it from the others.
struct Scenario {
  std::string id;  ///< names the tricks: `designed`, `plain`, `without:synergy`
  std::optional<std::string> variant;
  JsonValue::Object
      set;  ///< a sweep point's values; what all scenarios share is part of the design
  Setup setup;

  const Design& design() const { return *setup.design; }
  std::string policy() const { return policy_name(design(), setup.policy); }
};

struct NamedTricks {
  std::string id;
  Tricks tricks;
};

/// The tricks that a scenario's name stands for; `matrix` and `each` stand for several. Throws an
/// Error with the nearest name if it means nothing.
std::vector<NamedTricks> tricks_named(std::string_view name, Tricks designed);

/// The variants that the names choose. `each` is all of them. `none`, or no name at all, is the
/// design as it is. Throws an Error for any other name. Here and for the policies below, an item
/// may be a list of names with commas between them.
std::vector<std::optional<std::string>> variants_named(std::span<const std::string> names,
                                                       const Design& design);

/// A design with a variant and overrides applied.
struct ResolvedVariant {
  std::shared_ptr<const Design> design;
  std::optional<std::string> variant;
};

/// Combines each scenario name (by default `designed`) with each policy (by default the design's
/// own; `build:each` is every build's player). Repeats are dropped.
std::vector<Scenario> expand_scenarios(const ResolvedVariant& resolved_variant,
                                       std::span<const std::string> names,
                                       std::span<const std::string> policies);

std::vector<Setup> setups_of(std::span<const Scenario> scenarios);

/// For each scenario, the shortest label that tells it from the others: "plain", "mage, greedy".
/// `set` is left to the caller.
std::vector<std::string> scenario_labels(std::span<const Scenario> scenarios);

}  // namespace perksim
