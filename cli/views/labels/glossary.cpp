#include "cli/views/labels/glossary.hpp"

#include <vector>

#include "cli/views/common/design_text.hpp"
#include "cli/views/labels/entry_names.hpp"
#include "sim/base/text.hpp"
#include "sim/read/values/shape.hpp"

namespace perksim::cli {
namespace {

std::string meaning_of_scenario(std::string_view id) {
  if (id == "designed") return "the game as it is designed";
  if (id == "plain") return "the same game with all five tricks off";
  const std::string tricks = join_with_and(split(id.substr(id.find(':') + 1), '+'));
  return id.starts_with("only:") ? "every trick off but " + tricks
                                 : "as designed, with " + tricks + " off";
}

}  // namespace

std::string plain_habit(const Design& design, Policy policy) {
  switch (policy.kind) {
    case Policy::Kind::synergy:
      return "prefers cards that share a tag with something already owned";
    case Policy::Kind::greedy: return "takes the most valuable card";
    case Policy::Kind::build: return "aims for the build " + design.builds[policy.build].id;
    case Policy::Kind::taste: return player_habit(with_entry_names(design), policy);
    case Policy::Kind::random: break;
  }
  return player_habit(design, policy);
}

Glossary scenario_glossary(std::span<const Scenario> scenarios) {
  Glossary glossary;
  for (const Scenario& scenario : scenarios) {
    glossary.emplace(scenario.id, meaning_of_scenario(scenario.id));
    if (!glossary.contains(scenario.policy())) {
      glossary.emplace(scenario.policy(),
                       "a player who " + plain_habit(scenario.design(), scenario.setup.policy));
    }
  }
  for (const Scenario& scenario : scenarios) {
    // A variant that is called like a scenario or a player must not be explained as one.
    if (scenario.variant) glossary.erase(*scenario.variant);
  }
  return glossary;
}

// This is the help of the innermost key on the path; a step that is no key is one of the user's
// names.
std::string meaning_of_setting(const std::string& path) {
  const std::vector<std::string> steps = split(path, '.');
  const bool is_of_entry = steps[0] == "upgrades" || steps[0] == "skills";
  const Shape* shape = is_of_entry ? &entry_shape() : &rules_shape();
  if (is_of_entry && steps.size() < 3) return {};
  std::string help;
  for (const std::string& step : std::span(steps).subspan(is_of_entry ? 2 : 0)) {
    if (!shape->item.empty()) {
      shape = shape->item.data();
    } else if (const KeyInfo* key = find_key(shape->keys, step)) {
      help = key->help;
      shape = &key->shape;
    }
  }
  return help;
}

}  // namespace perksim::cli
