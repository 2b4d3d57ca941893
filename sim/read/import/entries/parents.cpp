#include "sim/read/import/entries/parents.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/import/entries/add_entries.hpp"
#include "sim/read/import/references.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// The neutral links of a draft, and its exclusions.
class ParentGraph {
 public:
  explicit ParentGraph(const DraftContent& content)
      : parents_(content.entries.size()), children_(content.entries.size()) {
    for (std::uint32_t i = 0; i < content.entries.size(); ++i) {
      positions_.emplace(content.entries[i].id, i);
    }
    for (std::uint32_t i = 0; i < content.entries.size(); ++i) {
      for (const LocatedValue& field : content.entries[i].fields) add_firm_links(i, field);
    }
    for (std::uint32_t i = 0; i < content.entries.size(); ++i) {
      for (const LocatedValue& field : content.entries[i].fields) add_field(i, field);
    }
  }

  std::size_t entries_with_several() const {
    return std::ranges::count_if(parents_, [](const auto& each) { return each.size() > 1; });
  }

  /// How many entries can be reached if each needs all its parents, or just one.
  std::size_t reached(bool needs_all) const {
    std::vector<std::size_t> waiting;
    std::vector<std::uint32_t> done;
    for (std::uint32_t i = 0; i < parents_.size(); ++i) {
      waiting.push_back(needs_all ? parents_[i].size()
                                  : std::min<std::size_t>(parents_[i].size(), 1));
      if (waiting[i] == 0) done.push_back(i);
    }
    for (std::size_t next = 0; next < done.size(); ++next) {
      for (const std::uint32_t child : children_[done[next]]) {
        if (waiting[child] > 0 && --waiting[child] == 0) done.push_back(child);
      }
    }
    return done.size();
  }

  bool has_rival_parents() const {
    return std::ranges::any_of(rivals_, [&](const auto& pair) {
      const bool is_fewer = children_[pair.first].size() < children_[pair.second].size();
      return std::ranges::any_of(children_[is_fewer ? pair.first : pair.second], [&](auto child) {
        return parents_[child].contains(is_fewer ? pair.second : pair.first);
      });
    });
  }

 private:
  template <class Add>
  void for_each_named(const LocatedValue& value, Add add) const {
    const auto is_id = [&](const std::string& id) { return positions_.contains(id); };
    for (const std::string& id : references_in(value, is_id)) {
      if (is_id(id)) add(positions_.at(id));
    }
  }

  void add_firm_links(std::uint32_t entry, const LocatedValue& field) {
    if (!field.key.starts_with("requires")) return;
    const auto add = [&](std::uint32_t parent) { firm_.emplace(entry, parent); };
    if (!field.is_list()) return for_each_named(field, add);
    for (const LocatedValue& item : field.parts) {
      if (!item.is_neutral) for_each_named(item, add);
    }
  }

  void add_field(std::uint32_t entry, const LocatedValue& field) {
    if (field.key == "excludes") {
      for_each_named(field, [&](std::uint32_t other) {
        if (other != entry) rivals_.emplace(entry, other);
      });
    }
    for (const LocatedValue& item : field.parts) {
      if (!item.is_neutral) continue;
      for_each_named(item, [&](std::uint32_t other) {
        const std::uint32_t child = field.key == "requires" ? entry : other;
        const std::uint32_t parent = field.key == "requires" ? other : entry;
        if (firm_.contains({child, parent})) return;
        if (parents_[child].insert(parent).second) children_[parent].push_back(child);
      });
    }
  }

  std::unordered_map<std::string, std::uint32_t> positions_;
  std::vector<std::set<std::uint32_t>> parents_;
  std::vector<std::vector<std::uint32_t>> children_;
  std::set<std::pair<std::uint32_t, std::uint32_t>>
      firm_;  ///< links whose other end says how they hold
  std::set<std::pair<std::uint32_t, std::uint32_t>> rivals_;
};

/// The columns and lists of a design that hold neutral links.
struct NeutralSources {
  explicit NeutralSources(std::deque<Collection>& collections) {
    for (Collection& collection : collections) {
      for (const Column& column : collection.columns) {
        if (!column.is_neutral || column.cells.empty()) continue;
        add(collection, column.read_as.back()->name, column.name, column.cells[0].key.place());
      }
      for (const auto& list : collection.edge_lists) {
        if (list->is_neutral && (list->read_as == "unlocks" || list->read_as == "requires")) {
          add(collection, std::string(list->read_as), list->name(), list->place);
        }
      }
    }
  }

  void add(Collection& collection, const std::string& field, const std::string& name,
           const Place& its_place) {
    if (first == nullptr) {
      first = &collection;
      place = its_place;
    }
    if (std::ranges::count(names, name) > 0) return;
    names.push_back(name);
    by_field[field].push_back(name);
  }

  /// What to type so that they are all read with this ending: `_any`, or none.
  std::string way_to(const char* ending) const {
    std::string options = "add";
    JsonValue fields = JsonValue::object();
    for (const auto& each : by_field) {
      std::vector<std::string> all = each.second;
      for (const Column* column : first->columns_read_as(each.first + ending)) {
        if (!column->is_neutral) all.push_back(column->name);
      }
      options += " --field " + shell_word(each.first + ending + "=" + join(all, ","));
      fields.add(each.first + ending, JsonValue::list(all));
    }
    return first->import.is_from_options
               ? options
               : "give the import \"fields\": " + printable(to_json(fields));
  }

  Collection* first = nullptr;
  Place place;
  std::vector<std::string> names;
  std::map<std::string, std::vector<std::string>> by_field;
};

void mark_as_any(std::deque<Collection>& collections) {
  const auto any_of = [](std::string_view field) { return entry_key(std::string(field) + "_any"); };
  for (Collection& collection : collections) {
    for (Column& column : collection.columns) {
      if (column.is_neutral) column.read_as.back() = any_of(column.read_as.back()->name);
      column.is_guess |= column.is_neutral;
    }
    for (const auto& list : collection.edge_lists) {
      if (list->is_neutral && (list->read_as == "unlocks" || list->read_as == "requires")) {
        list->read_as = any_of(list->read_as)->name;
      }
    }
  }
}

}  // namespace

void choose_all_or_any(std::deque<Collection>& collections, DraftContent& content,
                       ValueReader& reader) {
  const NeutralSources sources(collections);
  if (sources.first == nullptr) return;
  const ParentGraph graph(content);
  const std::size_t several = graph.entries_with_several();
  if (several == 0) return;
  const std::string subject =
      fmt::format("{} several parents by {}", count_of(several, "entry has", "entries have"),
                  quoted_list(sources.names));
  Finding doubt{&codes::ambiguous_reading,
                sources.place,
                sources.names[0],
                {},
                {"if any one will do, " + sources.way_to("_any"),
                 "if all are needed, " + sources.way_to("")}};
  const bool would_loop = graph.reached(false) > graph.reached(true);
  if (would_loop || graph.has_rival_parents()) {
    doubt.message =
        fmt::format("{}; any one was taken to be enough, since some {}", subject,
                    would_loop ? "would otherwise need themselves" : "exclude each other");
    doubt.hints[1] += "; lint then shows what that blocks";
    reader.findings.push_back(std::move(doubt));
    take_any_parent(content);
    mark_as_any(collections);
    return;
  }
  sources.first->notes.push_back(
      fmt::format("{}, taken as all needed; {}", subject, doubt.hints[0]));
  doubt.message = subject + "; all were taken to be needed, and that changes what lint finds";
  content.doubt_about_parents = std::move(doubt);
}

void take_any_parent(DraftContent& content) {
  content.doubt_about_parents.reset();
  for (DraftEntry& entry : content.entries) {
    for (const std::string field : {"requires", "unlocks"}) {
      const auto all = std::ranges::find(entry.fields, field, &LocatedValue::key);
      if (all == entry.fields.end()) continue;
      LocatedValue any{.kind = NodeKind::list, .place = all->place};
      std::ranges::copy_if(all->parts, std::back_inserter(any.parts), &LocatedValue::is_neutral);
      if (any.parts.empty()) continue;
      std::erase_if(all->parts, [](const LocatedValue& item) { return item.is_neutral; });
      if (all->parts.empty()) entry.fields.erase(all);
      add_to_list_field(entry, field + "_any", std::move(any));
    }
  }
}

}  // namespace perksim
