// The rule `start`: the ranks that a player owns before level 1.

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/names.hpp"
#include "sim/read/schema/requirements.hpp"
#include "sim/read/schema/rules/rule_keys.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// Adds ranks to `start`, and reports those that break a rank limit, a slot or an exclusion.
class StartingRanks {
 public:
  explicit StartingRanks(Resolver& in) : in_(in), design_(in.design) {}

  void add(const Requirement& item) {
    if (item.kind == Requirement::Kind::broken || item.kind == Requirement::Kind::external) return;
    if (item.kind == Requirement::Kind::group && !item.is_any_of()) {
      for (const Requirement& part : item.parts) add(part);
    } else if (item.kind != Requirement::Kind::name || item.target >= design_.entry_count()) {
      refuse(item, fmt::format("start needs entries, and {} is not one", in_quotes(describe(item))),
             R"(name each by its id, as in ["ember", "grit:2"])");
    } else if (fits_rank(item)) {
      items_.push_back(&item);
      design_.start.push_back({named(item), design_.rank_asked(item, named(item))});
    }
  }

  /// Call it after the last `add`, as any entry may make room for the others. One that clashes is
  /// kept, or lint would report it again as unreachable.
  void check_clashes() {
    for (const StartingRank& start : design_.start) {
      const Entry& entry = design_.entries[start.entry];
      replaced_.insert(entry.replaces.begin(), entry.replaces.end());
      for (const RuleChange& change : entry.changes) {
        if (change.slot != none) added_room_[change.slot] += change.addition * start.rank;
      }
    }
    for (const Requirement* item : items_) {
      if (fits_slot(*item)) check_exclusions(*item);
    }
  }

 private:
  static EntryIndex named(const Requirement& item) { return entry_of(item.name()); }

  bool refuse(const Requirement& item, std::string message, std::string hint) {
    in_.report(codes::bad_value, item.place, std::move(message), std::move(hint));
    return false;
  }

  bool fits_rank(const Requirement& item) {
    const Entry& entry = design_.entries[named(item)];
    const Rank rank = design_.rank_asked(item, named(item));
    const std::string id = in_quotes(entry.id);
    if (!owned_.insert(named(item)).second) {
      return refuse(item, fmt::format("start has {} twice", id),
                    fmt::format("list it once, with its rank: {}", in_quotes(entry.id + ":2")));
    }
    if (rank != no_limit && rank <= entry.max_rank) return true;
    if (entry.damaged) return false;
    if (rank == no_limit) {
      return refuse(item, fmt::format("start has the top rank of {}, which has no limit", id),
                    "write the rank as a number");
    }
    return refuse(
        item,
        fmt::format("start has rank {} of {}, which stops at rank {}", rank, id, entry.max_rank),
        "lower the rank, or raise its max_rank");
  }

  bool fits_slot(const Requirement& item) {
    const SlotIndex index = design_.entries[named(item)].slot;
    if (index == none || replaced_.contains(named(item))) return true;
    const Slot& slot = design_.slots[index];
    const double room = slot.capacity + added_room_[index];
    if (++slot_use_[index] <= room) return true;
    return refuse(item,
                  fmt::format("start has no room for {}: the slot {} holds {}",
                              in_quotes(item.text), in_quotes(slot.id), room),
                  "take one out, or give the slot more room in \"slots\"");
  }

  void check_exclusions(const Requirement& item) {
    const Entry& entry = design_.entries[named(item)];
    EntryIndex rival = none;
    for_each_name(design_, named(item), [&](NameIndex name) {
      if (excluded_by_.contains(name)) rival = excluded_by_[name];
    });
    for (const Exclusion& exclusion : entry.excludes) {
      if (held_by_.contains(exclusion.name)) rival = held_by_[exclusion.name];
    }
    if (rival != none) {
      refuse(item,
             fmt::format("start has both {} and {}, which exclude each other",
                         in_quotes(design_.entries[rival].id), in_quotes(entry.id)),
             "take one of them out");
      return;
    }
    for_each_name(design_, named(item), [&](NameIndex name) { held_by_[name] = named(item); });
    for (const Exclusion& exclusion : entry.excludes) excluded_by_[exclusion.name] = named(item);
  }

  Resolver& in_;
  Design& design_;
  std::set<EntryIndex> owned_;
  std::vector<const Requirement*> items_;  ///< one for each of the design's starting ranks
  std::set<EntryIndex> replaced_;
  std::map<SlotIndex, double> added_room_;
  std::map<SlotIndex, int> slot_use_;
  std::map<NameIndex, EntryIndex> held_by_;
  std::map<NameIndex, EntryIndex> excluded_by_;
};

JsonValue write_start(const Design& design, const Design& /*same*/) {
  return list_or_null(design.start, [&](const StartingRank& start) {
    return write_requirement(design, {.kind = Requirement::Kind::name,
                                      .count = start.rank,
                                      .text = design.entries[start.entry].id});
  });
}

}  // namespace

Key<Design> start_key() {
  return custom_key<Design>(
             "start", Shape::of(Shape::Type::requirement),
             R"(ranks owned before level 1, like ["ember", "grit:2"])",
             [](Resolver& in, Design& /*design*/, const LocatedValue& given, const KeyInfo& key) {
               const Requirement all = read_all_of(in, given, key);
               StartingRanks ranks(in);
               ranks.add(all);
               ranks.check_clashes();
             },
             write_start)
      .naming_entries();
}

}  // namespace perksim
