#include "sim/study/affected_players.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/format.h>

#include "sim/design/appeal.hpp"
#include "sim/design/names.hpp"
#include "sim/read/describe.hpp"
#include "sim/saved/edits.hpp"
#include "sim/stats/measure.hpp"
#include "sim/study/build_needs.hpp"

namespace perksim {
namespace {

/// A rule that matters only to a player who does one of two things.
struct RerollRule {
  std::string_view path;
  std::array<Quantity, 2> actions;
  std::string_view action;
};

constexpr std::string_view reroll_trick = "tricks.reroll-banish";
constexpr std::array<RerollRule, 7> reroll_rules{{
    {"starting_rerolls", {Quantity::rerolls, Quantity::rerolls}, "reroll"},
    {"starting_banishes", {Quantity::banishes, Quantity::banishes}, "banish"},
    {"free_rerolls", {Quantity::rerolls, Quantity::rerolls}, "reroll"},
    {"changes.rerolls", {Quantity::rerolls, Quantity::rerolls}, "reroll"},
    {"changes.banishes", {Quantity::banishes, Quantity::banishes}, "banish"},
    {"skip_rerolls", {Quantity::skips, Quantity::skips}, "skip a hand"},
    {reroll_trick, {Quantity::rerolls, Quantity::banishes}, "reroll or banish"},
}};

bool is_reroll_rule(std::string_view path) {
  return std::ranges::count(reroll_rules, path, &RerollRule::path) > 0;
}

/// What differs between two designs.
struct EditedParts {
  std::set<std::string> rules;    ///< dotted paths, and the payouts of `reroll_rules`
  std::set<std::string> entries;  ///< ids, of those that were added or removed too
  bool has_value = false;
  bool has_tags = false;
  std::array<JsonValue, 2> players;  ///< the rule, before and after

  bool has_rule(std::string_view key) const {
    return std::ranges::any_of(rules, [&](std::string_view path) { return is_under(path, key); });
  }
  /// Whether there is an edit beyond those that only certain players can feel.
  bool bears_on_everyone() const {
    return !entries.empty() || std::ranges::any_of(rules, [](const std::string& path) {
      return !path.starts_with("builds") && !path.starts_with("players") && !is_reroll_rule(path);
    });
  }
};

/// By id, each entry's fields. Its changes are fields too, such as `changes.rerolls`, and list the
/// upgrades that they reach, since a glob or a tag may come to match others.
std::map<std::string, JsonValue> fields_by_id(const Design& design) {
  std::map<std::string, JsonValue> fields;
  const JsonValue described = describe_entries(design);
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    const auto& entry = (*described.as<JsonValue::Object>())[index];
    JsonValue::Object flat = *entry.second.as<JsonValue::Object>();
    std::erase_if(flat, [](const auto& field) { return field.first == "changes"; });
    for (const RuleChange& change : design.entries[index].changes) {
      std::set<std::string> reached;
      for (const EntryIndex upgrade : change.upgrades) reached.insert(design.entries[upgrade].id);
      flat.emplace_back(fmt::format("changes.{}", change.path),
                        JsonValue::List{change.addition, change.factor, JsonValue::list(reached)});
    }
    fields.emplace(entry.first, std::move(flat));
  }
  return fields;
}

/// An entry that only one design has is an empty object on the other side.
void add_edited_fields(const std::string& id, const JsonValue& before, const JsonValue& after,
                       bool is_shared, EditedParts& edited) {
  if (!is_shared) edited.entries.insert(id);
  for (const Edit& edit : edits_between(before, after, "")) {
    if (edit.path == "value" || edit.path.starts_with("value.")) {  // which no build's player heeds
      edited.has_value = true;
    } else if (is_reroll_rule(edit.path)) {
      edited.rules.insert(edit.path);
    } else {
      edited.entries.insert(id);
      edited.has_tags = edited.has_tags || (is_shared && edit.path == "tags");
    }
  }
}

void add_edited_entries(const Design& before, const Design& after, EditedParts& edited) {
  const JsonValue absent = JsonValue::object();
  auto unmatched = fields_by_id(before);
  for (const auto& entry : fields_by_id(after)) {
    const auto old = unmatched.extract(entry.first);
    add_edited_fields(entry.first, old.empty() ? absent : old.mapped(), entry.second, !old.empty(),
                      edited);
  }
  for (const auto& entry : unmatched)
    add_edited_fields(entry.first, entry.second, absent, false, edited);
}

EditedParts edited_parts(const Setup& before, const Setup& after) {
  EditedParts edited;
  const std::array rules{describe_rules(*before.design), describe_rules(*after.design)};
  for (std::size_t side = 0; side < rules.size(); ++side) {
    if (const JsonValue* players = rules[side].find("players")) edited.players[side] = *players;
  }
  for (const Edit& edit : edits_between(rules[0], rules[1], "")) {
    if (edit.path.starts_with("sources.") && edit.path.ends_with(".free_rerolls")) {
      edited.rules.insert("free_rerolls");
    } else if (!edit.path.starts_with("tricks.") && edit.path != "policy") {
      edited.rules.insert(edit.path);
    }
  }
  for (const Trick& trick : all_tricks) {
    if (before.tricks.*trick.is_on == after.tricks.*trick.is_on) continue;
    edited.rules.insert("tricks." + std::string(trick.name));
  }
  add_edited_entries(*before.design, *after.design, edited);
  return edited;
}

/// How the edits bear on a build in one of the two designs, if they do.
std::optional<Stake> stake_of_build(const Design& design, const Build& build,
                                    const EditedParts& edited) {
  if (edited.has_rule("builds." + build.id)) return Stake::path;
  const BuildNeeds needs = needs_of(design, build);
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    if (needs.has_entry[index] && edited.entries.contains(design.entries[index].id))
      return Stake::path;
  }
  if (needs.has_skill && edited.has_rule("points_per_level")) return Stake::path;
  // Any other entry may take a slot, exclude a part or thin the pool, and so may most rules.
  return edited.bears_on_everyone() ? std::optional(Stake::indirect) : std::nullopt;
}

/// Whether some entry that both designs have appeals differently to a player that both have.
bool appeals_differ(const std::array<Setup, 2>& sides, const std::array<const Player*, 2>& player) {
  const Design& before = *sides[0].design;
  const Design& after = *sides[1].design;
  std::map<std::string_view, double> old_appeals;
  for (EntryIndex entry{0}; entry < before.entry_count(); ++entry)
    old_appeals.emplace(before.entries[entry].id, appeal_of(before, *player[0], entry));
  for (EntryIndex entry{0}; entry < after.entry_count(); ++entry) {
    const auto old = old_appeals.find(after.entries[entry].id);
    if (old != old_appeals.end() && old->second != appeal_of(after, *player[1], entry)) return true;
  }
  return false;
}

class PlayerFinder {
 public:
  PlayerFinder(const Setup& before, const Setup& after)
      : sides_{before, after},
        edited_(edited_parts(before, after)),
        own_(policy_name(*after.design, after.policy)) {
    for (const Build& build : after.design->builds) {
      const auto old = std::ranges::find(before.design->builds, build.id, &Build::id);
      if (old != before.design->builds.end()) builds_.push_back({&*old, &build});
    }
    for (const Player& player : after.design->players) {
      const auto old = std::ranges::find(before.design->players, player.id, &Player::id);
      if (old != before.design->players.end()) players_.push_back({&*old, &player});
    }
  }

  AffectedPlayers find() {
    for (const auto& player : players_) add_if_taste_differs(player);
    for (const RerollRule& rule : reroll_rules) add_rerollers(rule);
    if (edited_.has_value) add_feelers({"value", Stake::value, {"greedy"}});
    if (edited_.has_tags) add("synergy", Stake::tags);
    for (const auto& build : builds_) {
      const auto old_stake = stake_of_build(*sides_[0].design, *build[0], edited_);
      const auto new_stake = stake_of_build(*sides_[1].design, *build[1], edited_);
      if (!old_stake && !new_stake) continue;
      add(policy_name(Policy::Kind::build, build[1]->id),
          std::min(old_stake.value_or(Stake::indirect), new_stake.value_or(Stake::indirect)));
    }
    if (edited_.has_value || edited_.bears_on_everyone()) {
      for (const auto& player : players_) add(policy_of(player), Stake::indirect);
    }
    return std::move(found_);
  }

 private:
  static std::string policy_of(const std::array<const Player*, 2>& player) {
    return policy_name(Policy::Kind::taste, player[1]->id);
  }

  /// Nobody else can feel an edit to its numbers, as others may one to an entry's tags.
  void add_if_taste_differs(const std::array<const Player*, 2>& player) {
    const std::string& name = player[1]->id;
    // Not by path, where the name "a" and the key "b.c" look like the name "a.b" and the key "c".
    const auto numbers = [&](std::size_t side) { return *edited_.players[side].find(name); };
    if (!edits_between(numbers(0), numbers(1), "").empty()) {
      add_feelers({"players." + name, Stake::taste, {policy_of(player)}});
    } else if (edited_.has_tags && appeals_differ(sides_, player)) {
      add(policy_of(player), Stake::taste);
    }
  }

  void add(const std::string& policy, Stake stake) {
    if (policy == own_ || std::ranges::count(found_.others, policy, &AffectedPlayer::policy) > 0) {
      return;
    }
    found_.others.push_back({policy, stake});
  }

  void add_feelers(UnfeltEdit edit) {
    for (const std::string& policy : edit.felt_by) add(policy, edit.stake);
    if (std::ranges::count(edit.felt_by, own_) == 0) found_.unfelt.push_back(std::move(edit));
  }

  /// Each of the design's own players who takes the action and, if none does, one other who does.
  void add_rerollers(const RerollRule& rule) {
    const bool is_in_force = sides_[0].tricks.reroll_banish || sides_[1].tricks.reroll_banish;
    if (!is_in_force || !edited_.has_rule(rule.path)) return;
    UnfeltEdit edit{std::string(rule.path), Stake::rerolls};
    for (const auto& build : builds_) {
      const std::string policy = policy_name(Policy::Kind::build, build[1]->id);
      if (takes_action(policy, rule)) edit.felt_by.push_back(policy);
    }
    for (const auto& player : players_) {
      // It may skip for its own sake, and have no use for the rerolls that this earns.
      const std::string policy = policy_of(player);
      if (takes_action(policy, rule) &&
          (rule.path != "skip_rerolls" || takes_action(policy, reroll_rules.front())))
        edit.felt_by.push_back(policy);
    }
    for (const std::string policy : {"greedy", "synergy"}) {
      if ((edit.felt_by.empty() || policy == own_) && takes_action(policy, rule)) {
        edit.felt_by.push_back(policy);
      }
    }
    add_feelers(std::move(edit));
  }

  bool takes_action(const std::string& policy, const RerollRule& rule) {
    constexpr std::uint64_t trial_runs = 300;
    std::vector<Measurements>& trials = trials_[policy];
    for (std::size_t side = trials.size(); side < sides_.size(); ++side) {
      Setup setup = sides_[side];
      setup.policy = policy_named(*setup.design, policy);
      trials.push_back(
          measure(*setup.design, simulate({&setup, 1}, {.count = trial_runs}, {}).front()));
    }
    return std::ranges::any_of(trials, [&](const Measurements& trial) {
      return trial.count(rule.actions[0]) + trial.count(rule.actions[1]) > 0;
    });
  }

  std::array<Setup, 2> sides_;
  EditedParts edited_;
  std::string own_;
  std::vector<std::array<const Build*, 2>> builds_;          ///< those that both designs have
  std::vector<std::array<const Player*, 2>> players_;        ///< likewise
  std::map<std::string, std::vector<Measurements>> trials_;  ///< by policy, then by side
  AffectedPlayers found_;
};

}  // namespace

AffectedPlayers affected_players(const Setup& before, const Setup& after) {
  return PlayerFinder(before, after).find();
}

std::string action_to_feel(const UnfeltEdit& edit) {
  if (edit.stake == Stake::tags) return "choose by tags";
  if (edit.stake == Stake::taste) return "have that taste";
  if (edit.stake == Stake::path) return "aim at that build";
  const auto* rule = std::ranges::find(reroll_rules, edit.path, &RerollRule::path);
  return rule != reroll_rules.end() ? std::string(rule->action) : "choose by value";
}

}  // namespace perksim
