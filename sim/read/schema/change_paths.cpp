#include "sim/read/schema/change_paths.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

using ChangedRule = RuleChange::Rule;

struct NamedRule {
  const char* name;
  ChangedRule rule;
};

/// The paths of one step.
constexpr std::array<NamedRule, 4> whole_paths{{{"offer_size", ChangedRule::offer_size},
                                                {"rerolls", ChangedRule::rerolls},
                                                {"banishes", ChangedRule::banishes},
                                                {"points", ChangedRule::points}}};

/// The first steps of the longer paths.
constexpr std::array<NamedRule, 4> path_starts{{{"rarities", ChangedRule::rarity_odds},
                                                {"sources", ChangedRule::source_rarity_odds},
                                                {"upgrades", ChangedRule::upgrade_weight},
                                                {"slots", ChangedRule::slot_capacity}}};

constexpr std::array<NamedRule, 4> changed_source_keys{
    {{"offer_size", ChangedRule::source_offer_size},
     {"rarities", ChangedRule::source_rarity_odds},
     {"weight", ChangedRule::source_weight},
     {"chance", ChangedRule::source_chance}}};

constexpr const char* all_change_paths =
    "a change can reach offer_size, rarities.R, sources.S.offer_size, sources.S.rarities.R, "
    "sources.S.weight, sources.S.chance, upgrades.ID.weight, slots.S, rerolls, banishes and points";

const NamedRule* rule_called(std::span<const NamedRule> rules, std::string_view name) {
  const std::string folded = fold(name);
  const auto found =
      std::ranges::find_if(rules, [&](const NamedRule& each) { return fold(each.name) == folded; });
  return found == rules.end() ? nullptr : &*found;
}

/// The text before and after a position; the second is empty if the position is `npos`.
std::pair<std::string, std::string> split_around(std::string_view text, std::size_t dot) {
  if (dot == std::string_view::npos) return {std::string(text), ""};
  return {std::string(text.substr(0, dot)), std::string(text.substr(dot + 1))};
}

bool states_rule(const Source& source, ChangedRule rule) {
  switch (rule) {
    case ChangedRule::source_offer_size: return source.offer_size.has_value();
    case ChangedRule::source_rarity_odds: return !source.odds.empty();
    case ChangedRule::source_weight: return source.weight.has_value();
    default: return source.chance.has_value();
  }
}

std::string hint_for_unstated(const Source& source, bool is_level_up, const std::string& key) {
  if (key == "chance") {
    return source.extra ? R"(give the source the "chance" that it starts from, such as 1)"
                        : R"(only a source with "extra": true has a chance; others have a weight)";
  }
  if (key == "weight") {
    if (source.extra) return "an extra source has no weight; change its chance";
    return is_level_up ? "it has none; change the weight of a source that competes with it"
                       : R"(give the source the "weight" that it starts from)";
  }
  const char* path = key == "rarities" ? "rarities.R" : "offer_size";
  if (is_level_up) return fmt::format("write {}, which reaches every source without its own", path);
  return fmt::format("give the source its own \"{}\", or change {} for all without one", key, path);
}

/// A path that a change can take and that is near the one written, if there is one.
std::optional<std::string> nearest_change_path(const Resolver& in, const std::string& path) {
  static const std::map<std::string, std::string> meant{{"startingrerolls", "rerolls"},
                                                        {"startingbanishes", "banishes"},
                                                        {"pointsperlevel", "points"},
                                                        {"handsize", "offer_size"}};
  if (const auto found = meant.find(fold(path)); found != meant.end()) return found->second;
  if (in.rarities.has(path)) return "rarities." + path;
  if (in.slots.has(path)) return "slots." + path;
  const auto ends = split_around(path, path.rfind('.'));
  if (in.sources.has(ends.first) && rule_called(changed_source_keys, ends.second) != nullptr)
    return "sources." + path;
  if (fold(ends.second) == "weight" && (in.names.has(ends.first) || path.starts_with('#')))
    return "upgrades." + path;
  if (auto slip = path_one_slip_from(path)) return slip;
  return nearest(path, std::vector<std::string>{"offer_size", "rerolls", "banishes", "points"});
}

}  // namespace

bool is_change_path(std::string_view path) { return rule_of_path(path).has_value(); }

std::optional<RuleChange::Rule> rule_of_path(std::string_view path) {
  const auto step = split_around(path, path.find('.'));
  const NamedRule* named = rule_called(step.second.empty() ? whole_paths : path_starts, step.first);
  if (named == nullptr) return std::nullopt;
  if (named->rule != ChangedRule::source_rarity_odds) return named->rule;
  const NamedRule* last = rule_called(changed_source_keys, path.substr(path.rfind('.') + 1));
  return last != nullptr ? last->rule : named->rule;
}

std::optional<std::string> path_one_slip_from(std::string_view text) {
  const auto step = split_around(text, text.find('.'));
  const std::string rest = step.second.empty() ? "" : "." + step.second;
  if (fold(step.first) == "rarity" && !rest.empty()) return "rarities" + rest;
  const auto& rules = rest.empty() ? whole_paths : path_starts;
  const auto* meant = std::ranges::find_if(
      rules, [&](const NamedRule& rule) { return is_typo_of(step.first, rule.name); });
  return meant == rules.end() ? std::nullopt : std::optional(meant->name + rest);
}

std::optional<RuleChange> ChangePaths::find(const LocatedValue& member) {
  if (is_too_large_) return std::nullopt;
  member_ = &member;
  RuleChange change{.place = member.key_place()};
  const auto step = split_around(member.key, member.key.find('.'));
  const std::string start = step.second.empty() ? "" : fold(step.first);
  bool is_found = true;
  if (const NamedRule* whole = rule_called(whole_paths, member.key)) {
    change.rule = whole->rule;
    change.path = whole->name;
  } else if (start == "rarities") {
    change.rule = ChangedRule::rarity_odds;
    change.path = "rarities";
    is_found = find_rarity(change, step.second);
  } else if (start == "slots") {
    is_found = find_slot(change, step.second);
  } else if (start == "sources") {
    is_found = find_sources(change, step.second);
  } else if (start == "upgrades") {
    is_found = find_upgrades(change, step.second);
  } else {
    is_found = refuse_unknown_path();
  }
  return is_within_limits(change) && is_found ? std::optional(std::move(change)) : std::nullopt;
}

bool ChangePaths::refuse(const Code& code, const std::string& reason, std::string hint) {
  in_.report(
      code, member_->key_place(),
      fmt::format("{} changes {}, {}", in_quotes(in_.current_id), in_quotes(member_->key), reason),
      std::move(hint));
  return false;
}

bool ChangePaths::refuse_unknown_path() {
  const auto near = nearest_change_path(in_, member_->key);
  return refuse(codes::bad_value, "which is not a rule that an entry can change",
                near ? fmt::format("did you mean {}?", in_quotes(*near)) : all_change_paths);
}

bool ChangePaths::is_within_limits(const RuleChange& change) {
  constexpr std::size_t most_compared = 100'000'000;
  targets_ += change.sources.size() + change.upgrades.size();
  is_too_large_ = targets_ > limits::links || ids_compared_ > most_compared;
  if (!is_too_large_) return true;
  return refuse(codes::bad_value,
                targets_ > limits::links
                    ? fmt::format("and with that the changes reach more than {} weights and rules",
                                  with_commas(limits::links))
                    : "and with that there are too many different globs to match",
                "give fewer entries such a change, or use tags that fewer upgrades have");
}

bool ChangePaths::find_rarity(RuleChange& change, const std::string& name) {
  const auto ends = split_around(name, name.rfind('.'));
  change.rarity = in_.rarities.find(name);
  if (change.rarity != none) {
    change.path += "." + in_.design.rarities[change.rarity].id;
    return true;
  }
  // With no rarities at all, an error about them has been reported already.
  if (in_.rarities.all().empty()) return false;
  if (in_.rarities.has(ends.first)) {
    return refuse(codes::bad_value, "but of a rarity only the odds can change",
                  "end the path with " + in_quotes(ends.first));
  }
  return refuse(codes::unknown_rarity, "but there is no rarity " + in_quotes(name),
                suggest(name, in_.rarities.all()));
}

bool ChangePaths::find_slot(RuleChange& change, const std::string& name) {
  change.rule = ChangedRule::slot_capacity;
  change.slot = in_.slots.find(name);
  if (change.slot == none) {
    return refuse(codes::unknown_reference, "but there is no slot " + in_quotes(name),
                  in_.did_you_mean(name, in_.slots.all())
                      .value_or(R"(list it in "slots", and give entries that "slot")"));
  }
  change.path = "slots." + in_.design.slots[change.slot].id;
  return true;
}

std::vector<SourceIndex> ChangePaths::sources_called(const std::string& name) {
  if (const SourceIndex named = in_.sources.find(name); named != none) return std::vector{named};
  std::vector<SourceIndex> found;
  if (name.find('*') == std::string::npos) return found;
  ids_compared_ += in_.design.sources.size();
  for (SourceIndex source{0}; source < in_.design.sources.size(); ++source) {
    if (glob_matches(name, in_.design.sources[source].id)) found.push_back(source);
  }
  return found;
}

bool ChangePaths::choose_sources(RuleChange& change, const std::string& name,
                                 const std::string& key) {
  const std::vector<SourceIndex> called = sources_called(name);
  for (const SourceIndex source : called) {
    if (states_rule(in_.design.sources[source], change.rule)) change.sources.push_back(source);
  }
  change.path = fmt::format("sources.{}.{}", name, key);
  if (!change.sources.empty()) return true;
  if (called.empty()) {
    return refuse(codes::unknown_reference, "but there is no source " + in_quotes(name),
                  in_.did_you_mean(name, in_.sources.all()).value_or(R"(add it to "sources")"));
  }
  return refuse(
      codes::bad_value,
      in_.sources.has(name)
          ? fmt::format("but the source {} states no \"{}\"", in_quotes(name), key)
          : fmt::format("but no source that matches states \"{}\"", key),
      hint_for_unstated(in_.design.sources[called.back()], called.back() == level_up_source, key));
}

/// A source's id may hold dots, and so may a rarity's. `rarities` before a known rarity decides.
bool ChangePaths::find_sources(RuleChange& change, const std::string& rest) {
  const auto ends = split_around(rest, rest.rfind('.'));
  const NamedRule* last = rule_called(changed_source_keys, ends.second);
  if (last != nullptr && last->rule == ChangedRule::source_rarity_odds) last = nullptr;
  constexpr std::size_t most_dots = 100;
  std::size_t dot = rest.find('.');
  for (std::size_t tried = 0; dot != std::string::npos && tried < most_dots; ++tried) {
    const auto source = split_around(rest, dot);
    const auto key = split_around(source.second, source.second.find('.'));
    const bool names_odds = fold(key.first) == "rarities" && !key.second.empty();
    if (names_odds && (last == nullptr || !in_.sources.has(ends.first))) {
      change.rule = ChangedRule::source_rarity_odds;
      return choose_sources(change, source.first, "rarities") && find_rarity(change, key.second);
    }
    dot = rest.find('.', dot + 1);
  }
  if (last != nullptr) {
    change.rule = last->rule;
    return choose_sources(change, ends.first, last->name);
  }
  const auto near =
      nearest(ends.second, std::vector<std::string>{"offer_size", "weight", "chance"});
  return refuse(codes::bad_value, "which is not a rule that an entry can change",
                near ? fmt::format("did you mean {}?",
                                   in_quotes(fmt::format("sources.{}.{}", ends.first, *near)))
                     : "after the source's id write offer_size, rarities.R, weight or chance");
}

const std::vector<EntryIndex>& ChangePaths::entries_called(const std::string& name) {
  const Design& design = in_.design;
  const auto known = entries_by_name_.try_emplace(name);
  std::vector<EntryIndex>& found = known.first->second;
  if (!known.second) return found;
  const EntryIndex named = in_.entry_with_id(name);
  const TagIndex tag = name.starts_with('#') ? in_.tags.find(name.substr(1)) : none;
  if (named != none) {
    found.push_back(named);
  } else if (tag != none) {
    found = design.tags[tag].holders;
  } else if (name.find('*') != std::string::npos) {
    ids_compared_ += design.entries.size();
    for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
      if (glob_matches(name, design.entries[entry].id)) found.push_back(entry);
    }
  }
  return found;
}

bool ChangePaths::find_upgrades(RuleChange& change, const std::string& rest) {
  const auto ends = split_around(rest, rest.rfind('.'));
  const std::string& name = ends.first;
  if (fold(ends.second) != "weight") {
    const bool is_cut_short = ends.second.empty() || !entries_called(rest).empty();
    return refuse(
        codes::bad_value, "but of an upgrade only the weight can change",
        "write " + in_quotes(fmt::format("upgrades.{}.weight", is_cut_short ? rest : name)));
  }
  change.rule = ChangedRule::upgrade_weight;
  change.path = fmt::format("upgrades.{}.weight", name);
  const std::vector<EntryIndex>& called = entries_called(name);
  for (const EntryIndex index : called) {
    const Entry& entry = in_.design.entries[index];
    if (!entry.is_skill && !entry.fallback) change.upgrades.push_back(index);
  }
  if (!change.upgrades.empty()) return true;
  if (in_.draft.content.dropped.contains(name) && called.empty()) return false;
  if (!called.empty()) {
    return refuse(codes::bad_value, "but skills and fallbacks have no weight",
                  "name an upgrade that is drawn");
  }
  if (name.starts_with('#')) {
    return refuse(codes::unknown_reference,
                  "but no upgrade has the tag " + in_quotes(name.substr(1)),
                  in_.did_you_mean(name.substr(1), in_.tags.all())
                      .value_or(R"(add it to some upgrade's "tags")"));
  }
  if (name.find('*') != std::string::npos) {
    return refuse(codes::unknown_reference, "but no upgrade's id matches " + in_quotes(name),
                  "correct the glob; * stands for any text, and letter case counts");
  }
  std::optional<std::string> hint;
  if (in_.tags.has(name)) {
    hint = fmt::format("did you mean {}?", in_quotes("#" + name));
  } else if (!in_.names.has(name)) {
    hint = in_.did_you_mean(name, in_.names.all());
  }
  return refuse(codes::unknown_reference, "but there is no upgrade " + in_quotes(name),
                hint.value_or(R"(write an upgrade's id, a glob such as "fire-*", or a "#tag")"));
}

}  // namespace perksim
