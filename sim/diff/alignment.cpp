#include "sim/diff/alignment.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "sim/read/describe.hpp"

namespace perksim {
namespace {

/// For each entry of the design, the model's entry with its id. One that has none may have been
/// renamed, so it gets a spare one with its fields, or else any spare one of its kind, or `none`.
std::vector<EntryIndex> counterparts_in(const Design& model, const Design& design) {
  std::map<std::string_view, EntryIndex> spare;
  for (EntryIndex index{0}; index < model.entry_count(); ++index) {
    spare.emplace(model.entries[index].id, index);
  }
  std::vector<EntryIndex> counterparts;
  for (const Entry& entry : design.entries) {
    const auto same_id = spare.extract(entry.id);
    counterparts.push_back(same_id.empty() ? EntryIndex{none} : same_id.mapped());
  }
  const auto match_by = [&](const auto& key_in_model, const auto& key_in_design) {
    std::multimap<std::string, EntryIndex> by_key;
    for (EntryIndex index{0}; index < model.entry_count(); ++index) {
      if (spare.contains(model.entries[index].id)) by_key.emplace(key_in_model(index), index);
    }
    for (EntryIndex index{0}; index < design.entry_count() && !by_key.empty(); ++index) {
      if (counterparts[index] != none) continue;
      const std::string key = key_in_design(index);
      const auto first = by_key.lower_bound(key);
      if (first == by_key.end() || first->first != key) continue;
      counterparts[index] = by_key.extract(first).mapped();
      spare.erase(model.entries[counterparts[index]].id);
    }
  };
  const auto fields_in = [](const Design& one) {
    return [entries = describe_entries(one)](EntryIndex index) {
      return to_json((*entries.as<JsonValue::Object>())[index].second);
    };
  };
  const auto kind_in = [](const Design& one) {
    return [&one](EntryIndex index) {
      return std::string(one.entries[index].is_skill ? "skill" : "upgrade");
    };
  };
  if (spare.empty()) return counterparts;
  match_by(fields_in(model), fields_in(design));
  match_by(kind_in(model), kind_in(design));
  return counterparts;
}

/// For each place among the design's entries, the entry that belongs there in the model's order.
std::vector<EntryIndex> entries_in_order_of(const Design& model, const Design& design) {
  const std::vector<EntryIndex> counterparts = counterparts_in(model, design);
  std::vector<EntryIndex> order;
  std::vector<EntryIndex> places;
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    order.push_back(index);
    if (counterparts[index] != none) places.push_back(index);
  }
  std::vector<EntryIndex> moved = places;
  std::ranges::sort(moved, {}, [&](EntryIndex index) {
    return std::pair(design.entries[index].is_skill, counterparts[index]);
  });
  for (std::size_t i = 0; i < places.size(); ++i) order[places[i]] = moved[i];

  EntryIndex next_fallback{0};
  for (EntryIndex& entry : order) {
    if (!design.entries[entry].fallback) continue;
    while (!design.entries[next_fallback].fallback) ++next_fallback;
    entry = next_fallback;
    ++next_fallback;
  }
  return order;
}

/// Writes the ids of the design's entries into a requirement's leaves.
void refresh_ids(const Design& design, Requirement& requirement) {
  if (requirement.kind == Requirement::Kind::name)
    requirement.text = design.names[requirement.name()].text;
  for (Requirement& part : requirement.parts) refresh_ids(design, part);
}

void rename_entries(const Design& model, Design& design) {
  if (model.entry_count() != design.entry_count() || model.upgrade_count != design.upgrade_count)
    return;
  const std::vector<std::string> old_ids = entry_ids(design);
  std::set<std::string> taken;
  for (const Name& name : design.names) taken.insert(name.text);
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    const std::string& id = model.entries[index].id;
    if (!taken.contains(id)) design.entries[index].id = design.names[name_of(index)].text = id;
  }
  for (Name& name : design.names) {
    if (name.is_implied) name.text = design.entries[name.holders[0]].id;
  }
  const auto path_to = [](const std::string& id) { return "upgrades." + id + ".weight"; };
  for (Entry& entry : design.entries) {
    refresh_ids(design, entry.requirement);
    for (RuleChange& change : entry.changes) {
      if (change.upgrades.size() == 1 && change.path == path_to(old_ids[change.upgrades[0]]))
        change.path = path_to(design.entries[change.upgrades[0]].id);
    }
  }
  for (Source& source : design.sources) refresh_ids(design, source.requirement);
  for (Build& build : design.builds) refresh_ids(design, build.requirement);
}

void rename_builds(const Design& model, Design& design) {
  const auto has = [](const Design& one, const std::string& id) {
    return std::ranges::count(one.builds, id, &Build::id) > 0;
  };
  for (const Build& renamed : model.builds) {
    if (has(design, renamed.id)) continue;
    const auto old = std::ranges::find_if(design.builds, [&](const Build& build) {
      return !has(model, build.id) && describe(build.requirement) == describe(renamed.requirement);
    });
    if (old != design.builds.end()) old->id = renamed.id;
  }
}

/// From 0 to 1: for each key of either player, a half if the other has it, and 1 if with its
/// number.
double likeness_of_players(const JsonValue& one, const JsonValue& other) {
  std::map<std::string, JsonValue> numbers_of_one;
  for (const auto& number : *one.as<JsonValue::Object>()) numbers_of_one.insert(number);
  auto keys = static_cast<double>(numbers_of_one.size());
  double matches = 0;
  for (const auto& number : *other.as<JsonValue::Object>()) {
    const auto twin = numbers_of_one.find(number.first);
    if (twin == numbers_of_one.end()) {
      ++keys;
    } else {
      matches += twin->second == number.second ? 1 : 0.5;
    }
  }
  return keys == 0 ? 1 : matches / keys;
}

/// A player may be renamed and edited at once, so one that is gone is taken for the new one most
/// like it.
void rename_players(const Design& model, Design& design) {
  if (model.players.empty() || design.players.empty()) return;
  const JsonValue new_ones = *describe_rules(model).find("players");
  const JsonValue old_ones = *describe_rules(design).find("players");
  std::multimap<double, std::pair<Player*, std::string>, std::greater<>> renamings;
  for (Player& old : design.players) {
    if (new_ones.find(old.id) != nullptr) continue;
    const JsonValue& numbers = *old_ones.find(old.id);
    for (const auto& renamed : *new_ones.as<JsonValue::Object>()) {
      const double likeness = likeness_of_players(numbers, renamed.second);
      if (likeness > 0) renamings.emplace(likeness, std::pair(&old, renamed.first));
    }
  }
  std::set<std::string> taken;
  for (const Player& old : design.players) taken.insert(old.id);
  std::set<const Player*> done;
  for (const auto& renaming : renamings) {
    Player* old = renaming.second.first;
    const std::string& name = renaming.second.second;
    if (done.contains(old) || !taken.insert(name).second) continue;
    done.insert(old);
    old->id = name;
  }
}

/// A design's digest holds a change's glob, and after a renaming that may match other upgrades.
bool change_same_upgrades(const Entry& one, const Entry& other) {
  const auto targets_by_path = [](const Entry& entry) {
    std::map<std::string_view, std::vector<EntryIndex>> targets;
    for (const RuleChange& change : entry.changes) targets.emplace(change.path, change.upgrades);
    return targets;
  };
  return targets_by_path(one) == targets_by_path(other);
}

}  // namespace

Setup with_ids_of(const Design& model, Setup setup) {
  Design design = *setup.design;
  rename_entries(model, design);
  rename_builds(model, design);
  rename_players(model, design);
  setup.design = std::make_shared<const Design>(std::move(design));
  return setup;
}

Setup in_order_of(const Design& model, Setup setup) {
  const Design& design = *setup.design;
  const std::vector<EntryIndex> order = entries_in_order_of(model, design);
  if (std::ranges::is_sorted(order)) return setup;

  const JsonValue file = design_file(design);
  JsonValue reordered = JsonValue::object();
  for (const auto& member : *file.as<JsonValue::Object>()) {
    const bool is_skills = member.first == "skills";
    if (!is_skills && member.first != "upgrades") {
      reordered.add(member.first, member.second);
      continue;
    }
    const JsonValue::List& items = *member.second.as<JsonValue::List>();
    const std::size_t first = is_skills ? std::size_t{design.upgrade_count} : 0;
    JsonValue list = JsonValue::list();
    for (std::size_t i = 0; i < items.size(); ++i) list.push(items[order[first + i] - first]);
    reordered.add(member.first, std::move(list));
  }
  auto read_back =
      std::make_shared<const Design>(resolve(read_bytes("design.json", to_json(reordered))).design);
  // A design past the size that a file may have is played as it is.
  if (read_back->entry_count() == design.entry_count()) setup.design = std::move(read_back);
  return setup;
}

bool play_alike(const Setup& one, const Setup& other) {
  return one.tricks == other.tricks &&
         policy_name(*one.design, one.policy) == policy_name(*other.design, other.policy) &&
         design_digest(*one.design) == design_digest(*other.design) &&
         std::ranges::equal(one.design->entries, other.design->entries, change_same_upgrades);
}

}  // namespace perksim
