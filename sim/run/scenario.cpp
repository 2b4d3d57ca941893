#include "sim/run/scenario.hpp"

#include <algorithm>
#include <functional>

#include "sim/base/error.hpp"
#include "sim/base/name_list.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// Bit i stands for trick i.
using TrickSet = unsigned;

std::vector<std::string> trick_names() {
  std::vector<std::string> names;
  names.reserve(all_tricks.size());
  for (const auto& trick : all_tricks) names.emplace_back(trick.name);
  return names;
}

TrickSet parse_trick_set(std::string_view text) {
  const auto names = trick_names();
  TrickSet set = 0;
  for (const auto& typed : split(text, '+')) {
    const auto name = std::ranges::find(names, fold(typed), fold);
    if (name == names.end()) {
      throw Error("there is no trick " + in_quotes(typed), suggest(typed, names));
    }
    set |= 1U << (name - names.begin());
  }
  return set;
}

/// `without:` the set if it is switched off, `only:` if on.
NamedTricks switch_tricks(TrickSet set, bool on, Tricks designed) {
  Tricks tricks = on ? Tricks::all_off() : designed;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < all_tricks.size(); ++i) {
    if ((set >> i & 1U) == 0) continue;
    tricks.*all_tricks[i].is_on = on;
    names.emplace_back(all_tricks[i].name);
  }
  return {set == 0 ? "plain" : (on ? "only:" : "without:") + join(names, "+"), tricks};
}

Error unknown_scenario(std::string_view name) {
  std::vector<std::string> known{"designed", "plain", "matrix", "without:each", "only:each"};
  for (const auto& trick : trick_names()) {
    known.insert(known.end(), {"without:" + trick, "only:" + trick});
  }
  const bool is_trick = nearest(name, trick_names()).has_value();
  const auto meant = nearest((is_trick ? "without:" : "") + std::string(name), known);
  return Error("there is no scenario " + in_quotes(name),
               meant ? "did you mean " + in_quotes(*meant) + "?"
                     : "choose from designed, plain, without:TRICK, only:TRICK, matrix");
}

template <class Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

/// `build:each` is the player of every build, and `player:each` every player with a taste, unless
/// one is called "each".
std::vector<Policy> policies_named(const Design& design, std::string_view name) {
  std::vector<Policy> players = all_policies(design);
  const auto is_named = [&](Policy player) { return policy_name(design, player) == name; };
  if (!name.ends_with(":each") || std::ranges::any_of(players, is_named)) {
    return {policy_named(design, name)};
  }
  std::erase_if(players, [&](Policy player) { return policy_name(player.kind, "each") != name; });
  if (!players.empty()) return players;
  if (name != policy_name(Policy::Kind::build, "each")) return {policy_named(design, name)};
  throw Error("the design has no builds",
              R"(name some in it, as in "builds": {"pyro": ["ember", "wildfire"]})");
}

}  // namespace

std::vector<NamedTricks> tricks_named(std::string_view name, Tricks designed) {
  const std::size_t colon = name.find(':');
  const std::string kind = fold(name.substr(0, colon));
  std::vector<NamedTricks> found;
  if (colon == std::string_view::npos) {
    if (kind == "designed") return {{"designed", designed}};
    if (kind == "plain") return {{"plain", Tricks::all_off()}};
    if (kind != "matrix") throw unknown_scenario(name);
    for (TrickSet set = 0; set < 1U << all_tricks.size(); ++set) {
      found.push_back(switch_tricks(set, true, designed));
    }
    return found;
  }
  if (kind != "only" && kind != "without") throw unknown_scenario(name);
  const std::string_view which = name.substr(colon + 1);
  if (fold(which) != "each") {
    return {switch_tricks(parse_trick_set(which), kind == "only", designed)};
  }
  for (std::size_t i = 0; i < all_tricks.size(); ++i) {
    found.push_back(switch_tricks(1U << i, kind == "only", designed));
  }
  return found;
}

std::vector<std::optional<std::string>> variants_named(std::span<const std::string> names,
                                                       const Design& design) {
  std::vector<std::optional<std::string>> chosen;
  for (const auto& name : split_names(names, design.variants)) {
    if (std::ranges::count(design.variants, name) > 0) {
      add_once(chosen, {name});
    } else if (name == "none") {
      add_once(chosen, {});
    } else if (design.variants.empty()) {
      throw Error("the design has no variants",
                  R"(name some in it, as in "variants": {"hard": {"offer_size": 2}})");
    } else if (name == "each") {
      for (const auto& variant : design.variants) add_once(chosen, {variant});
    } else {
      throw Error("there is no variant " + in_quotes(name), suggest(name, design.variants));
    }
  }
  if (chosen.empty()) chosen.emplace_back();
  return chosen;
}

std::vector<Scenario> expand_scenarios(const ResolvedVariant& resolved_variant,
                                       std::span<const std::string> names,
                                       std::span<const std::string> policies) {
  const Design& design = *resolved_variant.design;
  std::vector<Policy> players;
  std::vector<std::string> known;
  for (const Policy policy : all_policies(design)) known.push_back(policy_name(design, policy));
  for (const auto& name : split_names(policies, known)) {
    for (const Policy player : policies_named(design, name)) add_once(players, player);
  }
  if (players.empty()) players.push_back(design.policy);

  const std::vector<std::string> by_default{"designed"};
  std::vector<Scenario> scenarios;
  for (const auto& name : names.empty() ? std::span(by_default) : names) {
    for (const auto& named : tricks_named(name, design.tricks)) {
      if (std::ranges::count(scenarios, named.id, &Scenario::id) > 0) continue;
      for (const Policy player : players) {
        scenarios.push_back({named.id,
                             resolved_variant.variant,
                             {},
                             {resolved_variant.design, named.tricks, player}});
      }
    }
  }
  return scenarios;
}

std::vector<Setup> setups_of(std::span<const Scenario> scenarios) {
  std::vector<Setup> setups;
  setups.reserve(scenarios.size());
  for (const auto& scenario : scenarios) setups.push_back(scenario.setup);
  return setups;
}

std::vector<std::string> scenario_labels(std::span<const Scenario> scenarios) {
  const auto varies = [&](auto part) {
    return std::ranges::any_of(scenarios, [&](const Scenario& scenario) {
      return std::invoke(part, scenario) != std::invoke(part, scenarios.front());
    });
  };
  const bool by_variant = varies(&Scenario::variant);
  const bool by_policy = varies(&Scenario::policy);
  const bool by_id = varies(&Scenario::id) || !(by_variant || by_policy);
  std::vector<std::string> labels;
  for (const auto& scenario : scenarios) {
    std::vector<std::string> parts;
    if (by_variant) parts.push_back(scenario.variant.value_or("no variant"));
    if (by_id) parts.push_back(scenario.id);
    if (by_policy) parts.push_back(scenario.policy());
    labels.push_back(join(parts, ", "));
  }
  return labels;
}

}  // namespace perksim
