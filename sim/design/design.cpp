#include "sim/design/design.hpp"

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// The build's id or the player's name; empty for the other policies.
std::string_view id_in_policy(const Design& design, Policy policy) {
  if (policy.kind == Policy::Kind::build) return design.builds[policy.build].id;
  if (policy.kind == Policy::Kind::taste) return design.players[policy.player].id;
  return {};
}

/// An item of `players` with this name, which likes something that the design has.
std::string example_player(const Design& design, std::string_view name) {
  std::string liked = "ID";
  if (!design.entries.empty()) liked = design.entries.front().id;
  if (!design.tags.empty()) liked = "#" + design.tags.front().text;
  const bool is_name = !name.empty() && name != "each";
  return fmt::format(R"("players": {{{}: {{{}: 5}}}})", in_quotes(is_name ? name : "fan"),
                     in_quotes(liked));
}

/// `meant` is another policy that the user seems to have meant, if there is one.
Error unknown_player(const Design& design, std::string_view name,
                     std::optional<std::string> meant) {
  std::vector<std::string> names;
  names.reserve(design.players.size());
  for (const Player& player : design.players) names.push_back(player.id);
  if (const auto near = nearest(name, names); near && !meant) {
    meant = policy_name(Policy::Kind::taste, *near);
  }
  const std::string guess = meant ? "did you mean " + in_quotes(*meant) + "?\n" : "";
  return Error("there is no player " + in_quotes(name),
               guess + (names.empty() ? "the design has no players; add one to it, as in " +
                                            example_player(design, name)
                                      : "the design's players: " + quoted_list(names)));
}

}  // namespace

EntryIndex find_entry(const Design& design, std::string_view id) {
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
    if (design.entries[entry].id == id) return entry;
  }
  return none;
}

std::vector<std::string> entry_ids(const Design& design) {
  std::vector<std::string> ids;
  ids.reserve(design.entries.size());
  for (const auto& entry : design.entries) ids.push_back(entry.id);
  return ids;
}

std::string policy_name(Policy::Kind kind, std::string_view id) {
  switch (kind) {
    case Policy::Kind::random: return "random";
    case Policy::Kind::synergy: return "synergy";
    case Policy::Kind::greedy: return "greedy";
    case Policy::Kind::build: return "build:" + std::string(id);
    case Policy::Kind::taste: break;
  }
  return "player:" + std::string(id);
}

std::string policy_name(const Design& design, Policy policy) {
  return policy_name(policy.kind, id_in_policy(design, policy));
}

std::vector<Policy> all_policies(const Design& design) {
  std::vector<Policy> policies{
      {Policy::Kind::random}, {Policy::Kind::synergy}, {Policy::Kind::greedy}};
  for (BuildIndex build{0}; build < design.builds.size(); ++build) {
    policies.push_back({Policy::Kind::build, build});
  }
  for (PlayerIndex player{0}; player < design.players.size(); ++player) {
    policies.push_back({.kind = Policy::Kind::taste, .player = player});
  }
  return policies;
}

Policy policy_named(const Design& design, std::string_view name) {
  const std::string folded = fold(name);
  std::vector<std::string> names;
  for (const Policy policy : all_policies(design)) {
    names.push_back(policy_name(design, policy));
    const bool has_id = policy.build != none || policy.player != none;  // ids are exact
    if (names.back() == (has_id ? name : std::string_view(folded))) return policy;
  }
  const std::string prefix = policy_name(Policy::Kind::taste, "");
  const std::string_view id = name.substr(name.find(':') + 1);
  // The user may have left out `build:` or `player:`, or taken one for the other.
  std::optional<std::string> meant;
  for (const Policy policy : all_policies(design)) {
    if (!id.empty() && id_in_policy(design, policy) == id) meant = policy_name(design, policy);
  }
  if (name.starts_with(prefix)) throw unknown_player(design, id, meant);
  throw Error("there is no policy " + in_quotes(name),
              suggest(meant.value_or(std::string(name)), names));
}

}  // namespace perksim
