#include "sim/read/schema/entries/replacements.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/names.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

void add_implied_part(Requirement& all, Requirement leaf) {
  leaf.count = 1;
  leaf.is_implied = true;
  if (!all.place.known()) all.place = leaf.place;
  all.parts.push_back(std::move(leaf));
  ++all.count;
}

void report_unreplaceable(Resolver& in, const Entry& entry, const std::string& id,
                          const Place& place) {
  if (!id.starts_with('#') && !in.name_test()(id)) {
    in.report_unknown_id(id, place, "replaces");
    return;
  }
  in.report(codes::bad_value, place,
            fmt::format("{} replaces {}, which is not the id of an entry", in_quotes(entry.id),
                        in_quotes(id)),
            R"(write the plain id; a rank, a tag or a provided name belongs in "requires")");
}

void read_replaces(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  for (const LocatedValue& word : in.names_in(given, key, in.name_test())) {
    const std::string id = in.spelling_of(word.text, word.place);
    const EntryIndex replaced = in.entry_with_id(id);
    if (id == entry.id) {
      in.report(codes::bad_value, word.place, in_quotes(id) + " replaces itself",
                "name the entry whose place it takes");
    } else if (replaced != none) {
      entry.replaces.push_back(replaced);
    } else if (in.names.has(id) ||
               (!means_nothing(id) && !in.accept_as_external(id, word.place, "replaces"))) {
      report_unreplaceable(in, entry, id, word.place);
      add_implied_part(entry.requirement,
                       {.kind = Requirement::Kind::broken, .text = id, .place = word.place});
    }
  }
  sort_and_deduplicate(entry.replaces);
}

/// The ids are in alphabetical order, so that the order of the entries does not show in them.
JsonValue write_replaces(const Design& design, const Entry& entry) {
  std::vector<std::string> ids;
  ids.reserve(entry.replaces.size());
  for (const EntryIndex replaced : entry.replaces) ids.push_back(design.entries[replaced].id);
  for (const Requirement& part : entry.requirement.parts) {
    if (part.is_implied && part.kind == Requirement::Kind::broken) ids.push_back(part.text);
  }
  std::ranges::sort(ids);
  return list_or_null(ids, [](const std::string& id) { return id; });
}

/// An entry on the path of a depth-first search, and how many of its `replaces` have been followed.
struct ReplacerVisit {
  EntryIndex entry;
  std::size_t followed = 0;
};

/// The last entry of the path replaces `first`, which is earlier on it.
void report_replacement_loop(Resolver& in, const std::vector<ReplacerVisit>& path,
                             EntryIndex first) {
  Entry& last = in.design.entries[path.back().entry];
  const bool is_direct = path[path.size() - 2].entry == first;
  const LocatedValue* given = in.draft.entry(path.back().entry).field("replaces");
  in.report(codes::bad_value, given->place,
            fmt::format("{} replaces {}, which {} it", in_quotes(last.id),
                        in_quotes(in.design.entries[first].id),
                        is_direct ? "also replaces" : "through others replaces"),
            R"(keep "replaces" only on the entry that comes later, and name there what it follows)")
      .id = last.id;
  last.damaged = true;
}

/// A name that only this entry holds.
NameIndex sole_name_of(Design& design, EntryIndex entry) {
  if (design.names[name_of(entry)].holders.size() == 1) return name_of(entry);
  std::vector<NameIndex>& provided = design.entries[entry].provides;
  if (provided.empty() || !design.names[provided.back()].is_implied) {
    provided.push_back(design.names.end_index());
    design.names.push_back({design.entries[entry].id, std::vector{entry}, true});
  }
  return provided.back();
}

}  // namespace

Key<Entry> replaces_key() {
  return custom_key<Entry>("replaces", Shape::list({}),
                           "ids that it needs owned, and whose slots it frees", read_replaces,
                           write_replaces)
      .naming_entries();
}

void check_replacements(Resolver& in) {
  enum class Mark : std::uint8_t { unseen, on_path, done };
  std::vector<Mark> marks(in.design.entries.size());
  std::vector<ReplacerVisit> path;
  for (EntryIndex start{0}; start < in.design.entry_count(); ++start) {
    if (marks[start] == Mark::unseen) path.push_back({start});
    while (!path.empty()) {
      ReplacerVisit& visit = path.back();
      std::vector<EntryIndex>& replaces = in.design.entries[visit.entry].replaces;
      marks[visit.entry] = Mark::on_path;
      if (visit.followed == replaces.size()) {
        marks[visit.entry] = Mark::done;
        path.pop_back();
      } else if (const EntryIndex next = replaces[visit.followed]; marks[next] == Mark::on_path) {
        report_replacement_loop(in, path, next);
        replaces.resize(visit.followed);
      } else {
        ++visit.followed;
        if (marks[next] == Mark::unseen) path.push_back({next});
      }
    }
  }
}

void require_replaced(Design& design) {
  for (Entry& entry : design.entries) {
    if (entry.replaces.empty()) continue;
    std::set<EntryIndex> demanded;
    for (const Requirement& part : entry.requirement.parts) {
      if (part.kind == Requirement::Kind::name && holders_of(design, part).size() == 1)
        demanded.insert(holders_of(design, part)[0]);
    }
    for (const EntryIndex replaced : entry.replaces) {
      if (demanded.contains(replaced)) continue;
      add_implied_part(entry.requirement, {.kind = Requirement::Kind::name,
                                           .target = sole_name_of(design, replaced),
                                           .text = design.entries[replaced].id,
                                           .place = entry.place});
    }
  }
}

}  // namespace perksim
