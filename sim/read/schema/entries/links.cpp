#include "sim/read/schema/entries/links.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/schema/requirements.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// An entry that opens another, and where that link was written.
struct Opener {
  EntryIndex entry;
  Place place;
};

class LinkJoiner {
 public:
  explicit LinkJoiner(Resolver& in)
      : in_(in),
        design_(in.design),
        needed_(design_.entries.size()),
        options_(design_.entries.size()),
        neighbours_(design_.entries.size()),
        is_root_(design_.entries.size()) {}

  void join() {
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) read_links_of(entry);
    for (const StartingRank& start : design_.start) is_root_[start.entry] = true;
    assume_roots_if_none();
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) {
      if (!is_root_[entry]) {
        options_[entry].insert(options_[entry].end(), neighbours_[entry].begin(),
                               neighbours_[entry].end());
      }
      add_requirements(entry);
    }
    close_unlinked();
  }

 private:
  static const KeyInfo& key_named(std::string_view name) {
    return *find_key(entry_shape().keys, name);
  }

  /// Calls `add` with each entry that a field of `from` names, and the place of the name.
  template <class Add>
  void for_each_named(EntryIndex from, std::string_view field, std::string_view verb, Add add) {
    const LocatedValue* given = in_.draft.entry(from).field(field);
    if (given == nullptr) return;
    const auto is_name = [&](const std::string& text) { return in_.names.has(text); };
    for (const LocatedValue& word : in_.names_in(*given, key_named(field), is_name)) {
      const std::string id = in_.spelling_of(word.text, word.place);
      if (const NameIndex name = in_.names.find(id); name != none) {
        for (const EntryIndex holder : design_.names[name].holders) add(holder, word.place);
      } else if (!means_nothing(id) && !in_.accept_as_external(id, word.place, verb) &&
                 !in_.draft.content.dropped.contains(id)) {
        in_.report_unknown_id(id, word.place, verb);
      }
    }
  }

  void read_links_of(EntryIndex from) {
    const Entry& entry = design_.entries[from];
    in_.current_id = entry.id;
    for_each_named(from, "unlocks", "unlocks", [&](EntryIndex to, const Place& place) {
      needed_[to].push_back({from, place});
    });
    for_each_named(from, "unlocks_any", "unlocks", [&](EntryIndex to, const Place& place) {
      options_[to].push_back({from, place});
    });
    for_each_named(from, "links", "is linked to", [&](EntryIndex to, const Place& place) {
      if (to == from) return;
      neighbours_[to].push_back({from, place});
      neighbours_[from].push_back({to, place});
      has_web_.at(entry.is_skill ? 1 : 0) = true;
    });
    const LocatedValue* root = in_.draft.entry(from).field("root");
    is_root_[from] = root != nullptr ? in_.flag(*root, key_named("root")).value_or(true)
                                     : fold(entry.id) == "root";
    in_.current_id.clear();
  }

  /// With no root, all entries with undirected links would be reported as unreachable. The first
  /// entry of each connected part stands in for the root that the user is asked for.
  void assume_roots_if_none() {
    std::vector<EntryIndex> web;
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) {
      if (neighbours_[entry].empty()) continue;
      if (is_root_[entry] || !options_[entry].empty()) return;
      web.push_back(entry);
    }
    if (web.empty()) return;
    std::vector<bool> is_seen(design_.entries.size());
    std::vector<std::string> roots;
    for (const EntryIndex first : web) {
      if (is_seen[first] || in_.draft.entry(first).field("root") != nullptr) continue;
      is_root_[first] = is_seen[first] = true;
      design_.entries[first].is_assumed_root = true;
      roots.push_back(design_.entries[first].id);
      for (std::vector<EntryIndex> open{first}; !open.empty();) {
        const EntryIndex entry = open.back();
        open.pop_back();
        for (const Opener& next : neighbours_[entry]) {
          if (!is_seen[next.entry]) open.push_back(next.entry);
          is_seen[next.entry] = true;
        }
      }
    }
    if (!roots.empty()) ask_for_root(design_.entries[web[0]], roots);
  }

  void ask_for_root(const Entry& first, const std::vector<std::string>& roots) {
    constexpr std::size_t most_shown = 8;
    std::string options;
    for (std::size_t i = 0; i < std::min(roots.size(), most_shown); ++i) {
      options +=
          " --set " + shell_word(fmt::format("{}.{}.root=true",
                                             first.is_skill ? "skills" : "upgrades", roots[i]));
    }
    Finding& finding = in_.report(
        codes::ambiguous_reading, first.place,
        fmt::format(
            "the links go both ways and no entry is marked as the root, so {} {} taken for it",
            quoted_list(roots), roots.size() == 1 ? "was" : "were"),
        "to confirm that, or with other ids to correct it, add" + options);
    finding.hints.emplace_back(
        R"(to keep it, give each such entry "root": true, or list them in an import's "roots")");
    finding.id = "root";
    finding.severity = severity_of_doubt(in_.draft.content.format);
  }

  /// Takes the options that the entry's own `requires_any` gave out of its requirement.
  std::vector<Requirement> take_own_options(EntryIndex entry) {
    const LocatedValue* given = in_.draft.entry(entry).field("requires_any");
    if (given == nullptr) return {};
    const std::size_t reported = in_.findings.size();
    Requirement own = read_all_of(in_, *given, key_named("requires_any"));
    in_.findings.erase(in_.findings.begin() + static_cast<std::ptrdiff_t>(reported),
                       in_.findings.end());
    if (own.parts.empty()) return {};
    // Only what `replaces` implies comes after them.
    auto& parts = design_.entries[entry].requirement.parts;
    parts.erase(std::ranges::find_if(parts, &Requirement::is_implied) - 1);
    return std::move(own.parts);
  }

  /// A link that is written at both ends counts once, as `named` has it already.
  void append_leaves(const std::vector<Opener>& openers, std::set<NameIndex>& named,
                     std::vector<Requirement>& parts) const {
    for (const Opener& opener : openers) {
      if (!named.insert(name_of(opener.entry)).second) continue;
      parts.push_back({.kind = Requirement::Kind::name,
                       .target = name_of(opener.entry),
                       .count = 1,
                       .text = design_.entries[opener.entry].id,
                       .place = opener.place});
    }
  }

  void add_requirements(EntryIndex entry) {
    if (needed_[entry].empty() && options_[entry].empty()) return;
    Requirement& all = design_.entries[entry].requirement;
    std::set<NameIndex> named;
    for_each_leaf(all, [&](const Requirement& leaf) {
      if (leaf.kind == Requirement::Kind::name) named.insert(leaf.name());
    });
    Requirement any{.count = 1, .parts = take_own_options(entry)};
    append_leaves(needed_[entry], named, all.parts);
    // An option that is needed anyway already opens it.
    const bool is_opened =
        any.parts.empty() && std::ranges::any_of(options_[entry], [&](const Opener& opener) {
          return named.contains(name_of(opener.entry));
        });
    if (!is_opened) append_leaves(options_[entry], named, any.parts);
    if (!any.parts.empty()) {
      any.place = any.parts[0].place;
      all.parts.push_back(any.parts.size() > 1 ? std::move(any) : std::move(any.parts[0]));
    }
    all.count = static_cast<std::int32_t>(all.parts.size());
    if (!all.place.known() && !all.parts.empty()) all.place = all.parts[0].place;
  }

  /// In a web only a neighbour opens an entry, so one with no link of any kind stays closed. `show`
  /// writes such an entry with "root": false, which closes it outside a web too.
  void close_unlinked() {
    std::vector<bool> is_required(design_.names.size());
    for (const Entry& entry : design_.entries) {
      for_each_leaf(entry.requirement, [&](const Requirement& leaf) {
        if (leaf.kind == Requirement::Kind::name) is_required[leaf.name()] = true;
      });
      for (const EntryIndex replaced : entry.replaces) is_required[name_of(replaced)] = true;
    }
    for (EntryIndex index{0}; index < design_.entry_count(); ++index) {
      Entry& entry = design_.entries[index];
      const DraftEntry& written = in_.draft.entry(index);
      const bool is_in_web = has_web_.at(entry.is_skill ? 1 : 0) && !entry.fallback;
      if (is_root_[index] || !entry.requirement.is_empty() || !entry.replaces.empty() ||
          is_required[name_of(index)] || (!is_in_web && written.field("root") == nullptr)) {
        continue;
      }
      entry.is_unlinked = true;
      entry.requirement = {
          .count = 1,
          .parts = {{.kind = Requirement::Kind::broken, .count = 1, .place = entry.place}},
          .place = entry.place};
    }
  }

  Resolver& in_;
  Design& design_;
  std::vector<std::vector<Opener>> needed_;      ///< for each entry, those whose `unlocks` name it
  std::vector<std::vector<Opener>> options_;     ///< those of which any one opens it
  std::vector<std::vector<Opener>> neighbours_;  ///< by `links`, written at either end
  std::vector<bool> is_root_;
  std::array<bool, 2> has_web_{};  ///< among the upgrades, and among the skills
};

}  // namespace

Keys<Entry> link_keys() {
  const auto later = [](Resolver&, Entry&, const LocatedValue&, const KeyInfo&) {};
  const auto ids_key = [&](const char* name, const char* help) {
    return custom_key<Entry>(name, Shape::list({}), help, later,
                             [](const Design&, const Entry&) { return JsonValue(); })
        .naming_entries();
  };
  return {
      ids_key("unlocks", "ids of entries that need this one"),
      ids_key("unlocks_any", "ids of entries that need this one or another that lists them"),
      ids_key("links", "ids of its neighbours; any owned neighbour opens an entry"),
      custom_key<Entry>("root", Shape::of(Shape::Type::flag), "it needs none of its links", later,
                        [](const Design&, const Entry& entry) {
                          return entry.is_unlinked ? JsonValue(false) : JsonValue();
                        }),
  };
}

void join_links(Resolver& in) {
  for (EntryIndex entry{0}; entry < in.design.entry_count(); ++entry) {
    for (const LocatedValue& field : in.draft.entry(entry).fields) {
      if (field.key.starts_with("unlocks") || field.key == "links" || field.key == "root") {
        return LinkJoiner(in).join();
      }
    }
  }
}

}  // namespace perksim
