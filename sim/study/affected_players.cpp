#include "sim/study/affected_players.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "sim/read/describe.hpp"
#include "sim/saved/edits.hpp"
#include "sim/stats/measure.hpp"

namespace perksim {
namespace {

/// A rule that matters only to a player who does one of two things.
struct RerollRule {
  std::string_view path;
  std::array<Quantity, 2> actions;
  std::string_view action;
};

constexpr std::string_view reroll_trick = "tricks.reroll-banish";
constexpr std::array<RerollRule, 4> reroll_rules{{
    {"starting_rerolls", {Quantity::rerolls, Quantity::rerolls}, "reroll"},
    {"starting_banishes", {Quantity::banishes, Quantity::banishes}, "banish"},
    {"skip_rerolls", {Quantity::skips, Quantity::skips}, "skip a hand"},
    {reroll_trick, {Quantity::rerolls, Quantity::banishes}, "reroll or banish"},
}};

/// What differs between two designs.
struct EditedParts {
  std::set<std::string> rules;    ///< dotted paths
  std::set<std::string> entries;  ///< ids, of those that were added or removed too
  bool has_value = false;
  bool has_tags = false;

  bool has_rule(std::string_view key) const {
    return std::ranges::any_of(rules, [&](std::string_view path) {
      return path.starts_with(key) && (path.size() == key.size() || path[key.size()] == '.');
    });
  }
};

void add_edited_entries(const Design& before, const Design& after, EditedParts& edited) {
  const JsonValue old_entries = describe_entries(before);
  const JsonValue new_entries = describe_entries(after);
  std::map<std::string_view, const JsonValue*> unmatched;
  for (const auto& entry : *old_entries.as<JsonValue::Object>()) {
    unmatched.emplace(entry.first, &entry.second);
  }
  for (const auto& entry : *new_entries.as<JsonValue::Object>()) {
    const auto old = unmatched.extract(entry.first);
    if (old.empty()) {
      edited.entries.insert(entry.first);
      edited.has_value = edited.has_value || entry.second.find("value") != nullptr;
      continue;
    }
    for (const Edit& edit : edits_between(*old.mapped(), entry.second, "")) {
      if (edit.path == "value") {  // which no build's player heeds
        edited.has_value = true;
      } else {
        edited.entries.insert(entry.first);
        edited.has_tags = edited.has_tags || edit.path == "tags";
      }
    }
  }
  for (const auto& entry : unmatched) {
    edited.entries.emplace(entry.first);
    edited.has_value = edited.has_value || entry.second->find("value") != nullptr;
  }
}

EditedParts edited_parts(const Setup& before, const Setup& after) {
  EditedParts edited;
  for (const Edit& edit :
       edits_between(describe_rules(*before.design), describe_rules(*after.design), "")) {
    if (!edit.path.starts_with("tricks.") && edit.path != "policy") edited.rules.insert(edit.path);
  }
  for (const Trick& trick : all_tricks) {
    if (before.tricks.*trick.is_on == after.tricks.*trick.is_on) continue;
    edited.rules.insert("tricks." + std::string(trick.name));
  }
  add_edited_entries(*before.design, *after.design, edited);
  return edited;
}

/// By entry, whether a build needs it or may use it, directly or through requirements.
std::vector<bool> entries_on_path(const Design& design, const Build& build) {
  std::vector<bool> is_on_path(design.entry_count());
  std::vector<EntryIndex> pending;
  const auto add = [&](EntryIndex entry) {
    if (!is_on_path[entry]) pending.push_back(entry);
    is_on_path[entry] = true;
  };
  std::set<const std::vector<EntryIndex>*> followed;
  const auto add_holders = [&](const Requirement& leaf) {
    const bool is_name = leaf.kind == Requirement::Kind::name;
    if (!is_name && leaf.kind != Requirement::Kind::tag) return;
    const auto& holders =
        is_name ? design.names[leaf.name()].holders : design.tags[leaf.tag()].holders;
    if (followed.insert(&holders).second) std::ranges::for_each(holders, add);
  };
  for_each_leaf(build.requirement, add_holders);
  std::set<BranchIndex> counted_branches;
  while (!pending.empty()) {
    const Entry& entry = design.entries[pending.back()];
    pending.pop_back();
    for_each_leaf(entry.requirement, add_holders);
    if (entry.min_spent == 0 || !counted_branches.insert(entry.branch).second) continue;
    for (EntryIndex skill = design.upgrade_count; skill < design.entry_count(); ++skill) {
      if (entry.branch == none || design.entries[skill].branch == entry.branch) add(skill);
    }
  }
  return is_on_path;
}

/// How the edits bear on a build in one of the two designs, if they do.
std::optional<Stake> stake_of_build(const Design& design, const Build& build,
                                    const EditedParts& edited) {
  if (edited.has_rule("builds." + build.id)) return Stake::path;
  const std::vector<bool> is_on_path = entries_on_path(design, build);
  bool needs_skill = false;
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    if (!is_on_path[index]) continue;
    if (edited.entries.contains(design.entries[index].id)) return Stake::path;
    needs_skill = needs_skill || design.entries[index].is_skill;
  }
  if (needs_skill && edited.has_rule("points_per_level")) return Stake::path;
  // Any other entry may take a slot, exclude a part or thin the pool, and so may most rules.
  const bool has_other_rule = std::ranges::any_of(edited.rules, [](const std::string& path) {
    return !path.starts_with("builds") &&
           std::ranges::count(reroll_rules, path, &RerollRule::path) == 0;
  });
  return has_other_rule || !edited.entries.empty() ? std::optional(Stake::backdrop) : std::nullopt;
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
  }

  AffectedPlayers find() {
    for (const RerollRule& rule : reroll_rules) add_rerollers(rule);
    if (edited_.has_value) add_feelers({"value", Stake::value, {"greedy"}});
    if (edited_.has_tags) add("synergy", Stake::tags);
    for (const auto& build : builds_) {
      const auto old_stake = stake_of_build(*sides_[0].design, *build[0], edited_);
      const auto new_stake = stake_of_build(*sides_[1].design, *build[1], edited_);
      if (!old_stake && !new_stake) continue;
      add("build:" + build[1]->id,
          std::min(old_stake.value_or(Stake::backdrop), new_stake.value_or(Stake::backdrop)));
    }
    return std::move(found_);
  }

 private:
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

  /// Every build's player who takes the action and, if there is none, one other who does.
  void add_rerollers(const RerollRule& rule) {
    const bool is_in_force = sides_[0].tricks.reroll_banish || sides_[1].tricks.reroll_banish;
    if (!is_in_force || !edited_.has_rule(rule.path)) return;
    UnfeltEdit edit{std::string(rule.path), Stake::rerolls};
    for (const auto& build : builds_) {
      const std::string policy = "build:" + build[1]->id;
      if (takes_action(policy, rule)) edit.felt_by.push_back(policy);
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
  std::map<std::string, std::vector<Measurements>> trials_;  ///< by policy, then by side
  AffectedPlayers found_;
};

}  // namespace

AffectedPlayers affected_players(const Setup& before, const Setup& after) {
  return PlayerFinder(before, after).find();
}

std::string action_to_feel(const UnfeltEdit& edit) {
  if (edit.stake == Stake::tags) return "choose by tags";
  if (edit.stake == Stake::path) return "aim at that build";
  const auto* rule = std::ranges::find(reroll_rules, edit.path, &RerollRule::path);
  return rule != reroll_rules.end() ? std::string(rule->action) : "choose by value";
}

}  // namespace perksim
