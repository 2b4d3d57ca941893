#include "sim/read/import/fields/choose_edges.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/read/import/fields/guess_links.hpp"
#include "sim/read/import/fields/hints.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// The field that the user reads a list as; null if there is none.
const KeyInfo* stated_key_of(const EdgeList& list, const Import& import) {
  for (const LocatedValue& field : import.fields) {
    const KeyInfo* key = entry_key(field.key);
    const auto names_it = [&](const LocatedValue& name) { return list.is_called(name.text); };
    if (key->names_entries && std::ranges::any_of(field.parts, names_it)) return key;
  }
  return nullptr;
}

/// The `edges` that names a list: its path, or its file if that is another than the entries'.
std::string way_to_read_list(const Collection& collection, const EdgeList& list) {
  return way_to_read(collection, "edges", list.path.empty() ? list.file->path : list.path);
}

void report_unread_list(const Collection& collection, const EdgeList& list, bool names_entries,
                        ValueReader& reader) {
  std::vector<std::string> hints{"if it means nothing here, " +
                                 way_to_ignore(collection, list.name())};
  hints.insert(hints.begin(),
               names_entries ? "to read it, " + way_to_read_list(collection, list)
                             : "if its ends are another field of the entries than the one that "
                               "was taken for their id, name that with --field id=FIELD");
  reader.findings.push_back(
      {&codes::unread_field, list.place, list.name(),
       fmt::format("{} was not read, but it looks like a list of links{}", in_quotes(list.name()),
                   names_entries ? "" : ", though most of its ends name no entry"),
       std::move(hints)});
}

/// One pair deep inside something like `unlocks`, which may hold all kinds of things.
bool is_stray_pair(const EdgeList& list) {
  const std::size_t dot = list.path.rfind('.');
  return list.edges.size() == 1 && dot != std::string::npos &&
         !suggests_link(meanings_of(list.path.substr(dot + 1)));
}

void report_unread_key(const EdgeList& list, ValueReader& reader) {
  const std::string key = list.unread_key->text();
  reader.findings.push_back(
      {&codes::unread_field,
       list.unread_key->place(),
       key,
       fmt::format("{} was not read, so every link of {} counts alike, as needing one rank",
                   in_quotes(key), in_quotes(list.name())),
       {R"(a rank can be required in the entry's own "requires", like "dig:3"; take out links that open nothing)",
        "if it changes nothing, add " + ignore_option(codes::unread_field, key)}});
}

std::string_view main_field_of(const EdgeList& list) {
  const auto directed = std::ranges::find_if(list.edges, [](const Edge& edge) {
    return edge.field != "links" && edge.field != "excludes";
  });
  const auto opens = std::ranges::find(list.edges, "links", &Edge::field);
  return directed != list.edges.end() ? directed->field
                                      : (opens != list.edges.end() ? "links" : "excludes");
}

/// A list that is offered to several collections belongs to those whose entries it names.
void drop_lists_of_others(Collection& collection, const KnownNames& known) {
  if (collection.edge_lists.empty()) return;
  std::unordered_set<std::string> own;
  for (const Row& row : collection.rows) own.insert(row.id);
  std::erase_if(collection.edge_lists, [&](const auto& list) {
    const auto names_any = [&](const std::unordered_set<std::string>& ids) {
      return std::ranges::any_of(list->edges, [&](const Edge& edge) {
        return ids.contains(id_at(edge.from)) || ids.contains(id_at(edge.to));
      });
    };
    return list.use_count() > 1 && !names_any(own) && names_any(known.ids);
  });
}

}  // namespace

void choose_edge_lists(Collection& collection, const KnownNames& known, ValueReader& reader) {
  const Import& import = collection.import;
  drop_lists_of_others(collection, known);
  for (const auto& list : collection.edge_lists) {
    const auto ignores = [&](const LocatedValue& name) { return list->is_called(name.text); };
    if (list->judged_by != nullptr) continue;
    list->judged_by = &collection;
    if (std::ranges::any_of(import.ignored, ignores)) continue;
    const KeyInfo* stated = stated_key_of(*list, import);
    const bool is_directed = main_field_of(*list) != "links";
    std::size_t ids = 0;
    for (Edge& edge : list->edges) {
      ids += known.ids.count(id_at(edge.from)) + known.ids.count(id_at(edge.to));
      // A link that is marked as going both ways, or as an exclusion, stays one.
      const bool is_marked = edge.field == "excludes" || (is_directed && edge.field == "links");
      if (stated != nullptr && !is_marked) edge.field = stated->name;
    }
    // Code has variables such as `next` for many reasons.
    const bool is_unrelated =
        (ids < 2 && is_stray_pair(*list)) || (ids == 0 && list->file->is_code);
    if (is_unrelated && stated == nullptr && !list->is_stated) continue;
    const bool names_entries = ids >= list->edges.size();
    list->is_neutral &= stated == nullptr && collection.strictness.may_guess();
    list->is_stated |= stated != nullptr;
    // Pairs of ids under a name such as `synergies` say nothing of what opens what.
    const bool is_guessed = collection.strictness.may_guess() && names_entries &&
                            (list->is_named_for_links || list->edges[0].field == "unlocks");
    if (list->is_stated || is_guessed) {
      list->read_as = main_field_of(*list);
      if (list->unread_key) report_unread_key(*list, reader);
    } else if (names_entries || list->is_named_for_links) {
      report_unread_list(collection, *list, names_entries, reader);
    }
  }
}

void check_edge_directions(Evidence& evidence, ValueReader& reader) {
  Collection& collection = evidence.collection;
  for (const auto& list : collection.edge_lists) {
    if (list->read_as.empty() || list->read_as == "excludes" || list->is_stated) continue;
    std::vector<RowLink> links;
    for (const Edge& edge : list->edges) {
      const auto from = evidence.row_of(id_at(edge.from));
      const auto to = evidence.row_of(id_at(edge.to));
      if (from && to) links.emplace_back(*from, *to);
    }
    const std::vector<RowLink> own = directed_links(evidence);
    const auto is_own = [&](const RowLink& link) {
      return std::ranges::binary_search(own, link) ||
             std::ranges::binary_search(own, RowLink(link.second, link.first));
    };
    if (links.size() == list->edges.size() && std::ranges::all_of(links, is_own)) {
      list->read_as = {};
      list->is_redundant = true;
      collection.notes.push_back(
          fmt::format("skipped {}, which only repeats the requirements", in_quotes(list->name())));
      continue;
    }
    const Direction signs = direction_of(evidence, links);
    if (list->read_as != "unlocks" || signs.backward <= signs.forward) continue;
    reader.findings.push_back(
        {&codes::ambiguous_reading,
         list->place,
         list->name(),
         fmt::format("each link of {} was read as leading on to what comes next, but they seem to "
                     "point back",
                     in_quotes(list->name())),
         {"if each points at what comes first, " +
              way_to_read(collection, "requires", list->name()),
          "if it was read right, " + way_to_read(collection, "unlocks", list->name())}});
  }
}

}  // namespace perksim
