#include "sim/diff/edit_reach.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "sim/design/names.hpp"
#include "sim/read/describe.hpp"
#include "sim/run/run_loop.hpp"
#include "sim/run/simulator.hpp"
#include "sim/sampling/sampler_choice.hpp"
#include "sim/saved/edits.hpp"

namespace perksim {
namespace {

template <class Items, class Indices>
std::vector<std::string> ids_at(const Items& items, const Indices& indices) {
  std::vector<std::string> ids;
  ids.reserve(indices.size());
  for (const auto index : indices) ids.push_back(items[index].id);
  return ids;
}

/// Of two lists by rank, whose last items stand for the rest.
template <class Item>
Rank first_rank_that_differs(const std::vector<Item>& one, const std::vector<Item>& other) {
  if (one.empty() || other.empty()) return 1;
  for (std::size_t i = 0; i < std::max(one.size(), other.size()); ++i) {
    if (one[std::min(i, one.size() - 1)] != other[std::min(i, other.size() - 1)])
      return static_cast<Rank>(i + 1);
  }
  return 1;
}

/// Lists the milestones of what one design has and the other has not.
class MilestoneFinder {
 public:
  MilestoneFinder(const Design& design, const Design& other, std::set<Milestone>& found)
      : design_(design), other_(other), found_(found) {}

  void add_entries() {
    const JsonValue fields = describe_entries(design_);
    const JsonValue other_fields = describe_entries(other_);
    std::map<std::string_view, EntryIndex> twins;
    for (EntryIndex index{0}; index < other_.entry_count(); ++index)
      twins.emplace(other_.entries[index].id, index);
    for (EntryIndex index{0}; index < design_.entry_count(); ++index) {
      const Entry& entry = design_.entries[index];
      const auto twin = twins.find(entry.id);
      if (twin == twins.end()) {
        add({entry.id, {entry.id}});
        continue;
      }
      const auto edits =
          edits_between((*fields.as<JsonValue::Object>())[index].second,
                        (*other_fields.as<JsonValue::Object>())[twin->second].second, "");
      for (const Edit& edit : edits) {
        add_field(entry, other_.entries[twin->second], edit.path.substr(0, edit.path.find('.')));
      }
      add_targets_of_changes(entry, other_.entries[twin->second]);
    }
  }

  void add_rules() {
    for (const Edit& edit : edits_between(describe_rules(design_), describe_rules(other_), "")) {
      const auto touches = [&](std::string_view list, const std::string& id) {
        return edit.path == list || is_under(edit.path, fmt::format("{}.{}", list, id));
      };
      for (SourceIndex source{1}; source < design_.sources.size(); ++source) {
        const std::string& id = design_.sources[source].id;
        if (touches("sources", id)) add({.path = edit.path, .sources = {id}});
      }
      for (SlotIndex slot{0}; slot < design_.slots.size(); ++slot) {
        if (touches("slots", design_.slots[slot].id)) add_slot(edit.path, slot);
      }
      for (RarityIndex rarity{0}; rarity < design_.rarities.size(); ++rarity) {
        if (touches("rarities", design_.rarities[rarity].id)) add_rarity(edit.path, rarity);
      }
    }
  }

 private:
  void add(Milestone milestone) {
    if (milestone.entries.empty() && milestone.sources.empty()) return;
    found_.insert(std::move(milestone));
  }

  void add_field(const Entry& entry, const Entry& twin, const std::string& field) {
    const std::string path = entry.id + "." + field;
    const Rank rank = field == "value"  ? first_rank_that_differs(entry.values, twin.values)
                      : field == "cost" ? first_rank_that_differs(entry.costs, twin.costs)
                                        : 1;
    add({path, {entry.id}, std::min(rank, std::max(entry.max_rank, twin.max_rank))});
    if (field == "max_rank" && entry.max_rank > 1 && entry.max_rank < twin.max_rank) {
      add({.path = path, .entries = {entry.id}, .rank = entry.max_rank, .is_optional = true});
    }
    if (field == "excludes") add_new_exclusions(path, entry, twin);
    if (field.starts_with("requires")) add_new_leaves(path, entry.requirement, twin.requirement);
  }

  void add_new_exclusions(const std::string& path, const Entry& entry, const Entry& twin) {
    std::set<std::string_view> known;
    for (const Exclusion& exclusion : twin.excludes)
      known.insert(other_.names[exclusion.name].text);
    for (const Exclusion& exclusion : entry.excludes) {
      const Name& name = design_.names[exclusion.name];
      if (!known.contains(name.text)) add({path, ids_at(design_.entries, name.holders)});
    }
  }

  /// An entry may be owned through one alternative, while the edit is to another.
  void add_new_leaves(const std::string& path, const Requirement& own, const Requirement& twin) {
    std::set<std::string> known;
    for_each_leaf(twin, [&](const Requirement& leaf) { known.insert(describe(leaf)); });
    for_each_leaf(own, [&](const Requirement& leaf) {
      if (leaf.kind != Requirement::Kind::name || known.contains(describe(leaf))) return;
      const std::vector<EntryIndex>& holders = holders_of(design_, leaf);
      if (holders.empty()) return;
      add({path, ids_at(design_.entries, holders), design_.rank_asked(leaf, holders[0])});
    });
  }

  /// A change to the weight of a card, or to a source, acts only where those come up.
  void add_targets_of_changes(const Entry& entry, const Entry& twin) {
    for (const RuleChange& change : entry.changes) {
      const auto upgrades = ids_at(design_.entries, change.upgrades);
      const auto is_alike = [&](const RuleChange& old) {
        return old.rule == change.rule && old.addition == change.addition &&
               old.factor == change.factor && ids_at(other_.entries, old.upgrades) == upgrades &&
               (old.path == change.path || !upgrades.empty());
      };
      if (std::ranges::any_of(twin.changes, is_alike)) continue;
      const std::string path = entry.id + ".changes";
      add({path, {entry.id}});
      add({path, upgrades, 1, ids_at(design_.sources, change.sources)});
      if (change.slot != none) add_slot(path, change.slot);
      if (change.rarity != none) add_rarity(path, change.rarity);
    }
  }

  void add_slot(const std::string& path, SlotIndex slot) {
    Milestone milestone{path};
    for (const Entry& entry : design_.entries) {
      if (entry.slot == slot) milestone.entries.push_back(entry.id);
    }
    for (const Source& source : design_.sources) {
      if (source.slot == slot) milestone.sources.push_back(source.id);
    }
    add(std::move(milestone));
  }

  void add_rarity(const std::string& path, RarityIndex rarity) {
    Milestone milestone{path};
    for (const Entry& entry : design_.entries) {
      if (std::ranges::binary_search(entry.rarities, rarity)) milestone.entries.push_back(entry.id);
    }
    add(std::move(milestone));
  }

  const Design& design_;
  const Design& other_;
  std::set<Milestone>& found_;
};

/// The observer that notes which sources made an offer.
struct SourceWatcher : SilentObserver {
  explicit SourceWatcher(const Holdings& watched)
      : holdings(watched), has_offered(watched.design().sources.size()) {}

  void on_level() {}
  void on_buy(EntryIndex /*skill*/) {}
  void on_offer(const Deal& deal) { has_offered[deal.offer_rules->source] = true; }

  const Holdings& holdings;
  std::vector<bool> has_offered;
};

/// For each milestone, the places of those of its ids that `items` has.
template <class Index, class Items>
std::vector<std::vector<Index>> places_of(const Items& items, std::span<const Milestone> milestones,
                                          std::vector<std::string> Milestone::*ids) {
  std::map<std::string_view, Index> by_id;
  for (Index index{0}; index < items.size(); ++index) by_id.emplace(items[index].id, index);
  std::vector<std::vector<Index>> places;
  for (const Milestone& milestone : milestones) {
    std::vector<Index>& own = places.emplace_back();
    for (const std::string& id : milestone.*ids) {
      if (const auto found = by_id.find(id); found != by_id.end()) own.push_back(found->second);
    }
  }
  return places;
}

std::vector<std::uint64_t> runs_reaching(const Setup& setup, std::span<const Milestone> milestones,
                                         std::uint64_t runs) {
  const Design& design = *setup.design;
  require_playable(design, runs);
  const auto entries = places_of<EntryIndex>(design.entries, milestones, &Milestone::entries);
  const auto sources = places_of<SourceIndex>(design.sources, milestones, &Milestone::sources);
  std::vector<std::uint64_t> reached(milestones.size());
  const auto add_run = [&](SourceWatcher& seen) {
    for (std::size_t i = 0; i < milestones.size(); ++i) {
      const auto owns = [&](EntryIndex one) {
        return seen.holdings.rank(one) >= milestones[i].rank;
      };
      const auto offered = [&](SourceIndex one) -> bool { return seen.has_offered[one]; };
      if (std::ranges::any_of(entries[i], owns) || std::ranges::any_of(sources[i], offered))
        ++reached[i];
    }
    seen.has_offered.assign(design.sources.size(), false);
  };
  with_sampler(design, setup.tricks, [&]<Sampler CardSampler>() {
    RunLoop<CardSampler, SourceWatcher> loop(setup);
    for (std::uint64_t run = 0; run < runs; ++run) {
      loop.play(1, run);
      add_run(loop.observer());
    }
  });
  return reached;
}

/// Points the leaves at the design's names and tags. Returns whether it has them all.
bool resolve_in(const Design& design, Requirement& goal) {
  const auto point_into = [&](const auto& list) {
    const auto found =
        std::ranges::find_if(list, [&](const auto& item) { return item.text == goal.text; });
    goal.target = static_cast<std::uint32_t>(found - list.begin());
    return found != list.end();
  };
  if (goal.kind == Requirement::Kind::name) return point_into(design.names);
  if (goal.kind == Requirement::Kind::tag) return point_into(design.tags);
  return std::ranges::all_of(goal.parts,
                             [&](Requirement& part) { return resolve_in(design, part); });
}

/// What to own so as to reach a milestone, the most direct first. Where only one design has the
/// entry, its requirement is as near as a player of both can aim.
std::vector<Requirement> goals_for(const Milestone& milestone, const SetupPair& setups) {
  std::vector<Requirement> goals;
  if (!milestone.entries.empty()) {
    const std::string& id = milestone.entries[0];
    goals.push_back({.kind = Requirement::Kind::name, .count = milestone.rank, .text = id});
    for (const Setup& setup : setups) {
      const EntryIndex entry = find_entry(*setup.design, id);
      if (entry != none) goals.push_back(setup.design->entries[entry].requirement);
    }
    return goals;
  }
  for (const Setup& setup : setups) {
    const auto source = std::ranges::find(setup.design->sources, milestone.sources[0], &Source::id);
    if (source != setup.design->sources.end()) goals.push_back(source->requirement);
  }
  return goals;
}

}  // namespace

std::vector<Milestone> milestones_of_edits(const Design& before, const Design& after) {
  std::set<Milestone> found;
  for (MilestoneFinder finder :
       {MilestoneFinder(before, after, found), MilestoneFinder(after, before, found)}) {
    finder.add_entries();
    finder.add_rules();
  }
  return {found.begin(), found.end()};
}

std::vector<double> shares_reaching(const SetupPair& setups, std::span<const Milestone> milestones,
                                    std::uint64_t runs) {
  const auto before = runs_reaching(setups[0], milestones, runs);
  const auto after = runs_reaching(setups[1], milestones, runs);
  std::vector<double> shares(milestones.size());
  for (std::size_t i = 0; i < shares.size(); ++i)
    shares[i] = static_cast<double>(std::max(before[i], after[i])) / static_cast<double>(runs);
  return shares;
}

std::optional<SetupPair> aiming_at(const Milestone& milestone, SetupPair setups) {
  std::string id =
      "reach-" + (milestone.entries.empty() ? milestone.sources[0] : milestone.entries[0]);
  if (milestone.rank > 1) id += fmt::format("-{}", milestone.rank);
  const auto has_id = [&](const Setup& setup) {
    return std::ranges::count(setup.design->builds, id, &Build::id) > 0;
  };
  while (std::ranges::any_of(setups, has_id)) id += '_';
  for (const Requirement& goal : goals_for(milestone, setups)) {
    std::array<Requirement, 2> own{goal, goal};
    if (goal.is_empty() || !resolve_in(*setups[0].design, own[0]) ||
        !resolve_in(*setups[1].design, own[1]))
      continue;
    for (std::size_t side = 0; side < 2; ++side) {
      Design design = *setups[side].design;
      setups[side].policy = {Policy::Kind::build, design.builds.end_index()};
      design.builds.push_back({id, {.count = 1, .parts = {own[side]}}, {"1"}});
      setups[side].design = std::make_shared<const Design>(std::move(design));
    }
    return setups;
  }
  return std::nullopt;
}

}  // namespace perksim
