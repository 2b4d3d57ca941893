#pragma once

#include "sim/read/schema/keys.hpp"

// Reads and writes the rule `hand`, which a design and each of its sources may have.

namespace perksim {

Shape recipe_shape();
/// Needs the tags of all entries. The recipe is empty after an error.
Recipe read_recipe(Resolver& in, const LocatedValue& given, const KeyInfo& key);
JsonValue write_recipe(const Design& design, const Recipe& recipe);

template <class Target>
Key<Target> hand_key() {
  return custom_key<Target>(
             "hand", recipe_shape(),
             R"(what may take each place of a hand, like ["owned", "#weapon", "any"])",
             [](Resolver& in, Target& target, const LocatedValue& given, const KeyInfo& key) {
               target.recipe = read_recipe(in, given, key);
             },
             [](const Design& design, const Target& target) {
               return write_recipe(design, target.recipe);
             })
      .read_late();
}

}  // namespace perksim
