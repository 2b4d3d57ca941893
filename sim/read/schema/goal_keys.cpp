// The rules that name ranks of entries: where a run starts, and what it may aim for.

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/read/schema/codes.hpp"
#include "sim/read/schema/keys.hpp"
#include "sim/read/schema/requirements.hpp"

namespace perksim {
namespace {

/// Adds ranks to `start`, and reports those that break a limit that play would keep.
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
      // One that clashes stays in, or lint would report the clash again as what closes it off.
      if (fits_slot(item)) check_exclusions(item);
      design_.start.push_back({item.target, design_.rank_asked(item, item.target)});
    }
  }

 private:
  bool refuse(const Requirement& item, std::string message, std::string hint) {
    in_.report(codes::bad_value, item.place, std::move(message), std::move(hint));
    return false;
  }

  bool fits_rank(const Requirement& item) {
    const Entry& entry = design_.entries[item.target];
    const Rank rank = design_.rank_asked(item, item.target);
    const std::string id = in_quotes(entry.id);
    if (!owned_.insert(item.target).second) {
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
    const SlotIndex index = design_.entries[item.target].slot;
    if (index == none || ++slot_use_[index] <= design_.slots[index].capacity) return true;
    const Slot& slot = design_.slots[index];
    return refuse(item,
                  fmt::format("start has no room for {}: the slot {} holds {}",
                              in_quotes(item.text), in_quotes(slot.id), slot.capacity),
                  "take one out, or give the slot more room in \"slots\"");
  }

  void check_exclusions(const Requirement& item) {
    const Entry& entry = design_.entries[item.target];
    std::vector<NameIndex> own_names = entry.provides;
    own_names.push_back(item.target);
    EntryIndex rival = none;
    for (const NameIndex name : own_names) {
      if (excluded_by_.contains(name)) rival = excluded_by_[name];
    }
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
    for (const NameIndex name : own_names) held_by_[name] = item.target;
    for (const Exclusion& exclusion : entry.excludes) excluded_by_[exclusion.name] = item.target;
  }

  Resolver& in_;
  Design& design_;
  std::set<EntryIndex> owned_;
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

Build read_build(Resolver& in, const LocatedValue& given, const KeyInfo& key) {
  Build build{.id = given.key, .requirement = {.place = given.place}, .place = given.key_place()};
  std::set<std::string> labels;
  for (const LocatedValue& item : items_of(given, in.name_test())) {
    std::string label =
        item.is_text_or_number() ? item.text : std::to_string(build.labels.size() + 1);
    const bool is_repeat = !labels.insert(label).second;
    if (is_repeat && item.is_text_or_number()) continue;
    build.requirement.parts.push_back(read_requirement(in, item, key));
    build.labels.push_back(is_repeat ? label + "'" : std::move(label));
  }
  build.requirement.count = static_cast<std::int32_t>(build.labels.size());
  return build;
}

void read_builds(Resolver& in, Design& design, const LocatedValue& given, const KeyInfo& key) {
  std::map<std::string, Place> seen;
  for (const LocatedValue& member :
       given.is_object() ? in.members(given, key) : std::vector<LocatedValue>{}) {
    in.current_id = member.key;
    if (const auto first = seen.emplace(member.key, member.key_place()); !first.second) {
      in.report_duplicate_key(member, first.first->second);
    } else if (!member.is_empty()) {
      design.builds.push_back(read_build(in, member, key));
    }
  }
  in.current_id.clear();
  if (!given.is_object())
    in.report_bad_value(given, key, R"(an object like {"pyro": ["ember:max"]})");
}

/// A part's label names a metric, so text stays text and an object stays an object.
JsonValue write_build_part(const Design& design, const Build& build, std::size_t index) {
  const Requirement& part = build.requirement.parts[index];
  const std::string& label = build.labels[index];
  const bool was_object = label.starts_with(std::to_string(index + 1)) &&
                          label.size() <= std::to_string(index + 1).size() + 1 &&
                          label != describe(part);
  if (!was_object) return label;
  JsonValue written = write_requirement(design, part);
  if (written.as<std::string>() == nullptr) return written;
  return JsonValue::object({{"all", JsonValue::List{written}}});
}

JsonValue write_builds(const Design& design, const Design& /*same*/) {
  JsonValue builds = JsonValue::object();
  for (const Build& build : design.builds) {
    JsonValue parts = JsonValue::list();
    for (std::size_t i = 0; i < build.labels.size(); ++i) {
      parts.push(write_build_part(design, build, i));
    }
    builds.add(build.id, std::move(parts));
  }
  return design.builds.empty() ? JsonValue() : builds;
}

}  // namespace

Key<Design> start_key() {
  return custom_key<Design>(
             "start", Shape::of(Shape::Type::requirement),
             R"(ranks owned before level 1, like ["ember", "grit:2"])",
             [](Resolver& in, Design& /*design*/, const LocatedValue& given, const KeyInfo& key) {
               StartingRanks(in).add(read_all_of(in, given, key));
             },
             write_start)
      .naming_entries();
}

Key<Design> builds_key() {
  return custom_key<Design>("builds", Shape::map(Shape::of(Shape::Type::requirement)),
                            "named lists of requirements that a player may aim for", read_builds,
                            write_builds)
      .naming_entries();
}

}  // namespace perksim
