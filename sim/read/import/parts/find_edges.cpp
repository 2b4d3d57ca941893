#include "sim/read/import/parts/find_edges.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "sim/read/files/storage.hpp"
#include "sim/read/import/collection.hpp"
#include "sim/read/import/parts/edge_items.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

class EdgeSearch {
 public:
  EdgeSearch(const ParsedFile& file, bool is_stated) : file_(file), is_stated_(is_stated) {}

  /// Looks in and below a value, but not into entries, nor into other objects that hold entries.
  void search(const TreeSpot& spot) {
    if (spot.node.is_scalar() || !seen_.insert(spot.node.place().offset).second) return;
    const EdgeLabel label = label_of(spot.path);
    if (add(spot.exact_path, spot.node.place(), label,
            spot.node.is_list() ? edges_of_list(spot.node, label, limits::links)
                                : edges_of_map(spot.node, label),
            spot.node)) {
      return;
    }
    for (const Member member : spot.node.members()) {
      const std::string key = member.key.text();
      const bool is_rule =
          spot.path.empty() && (find_key(rules_shape().keys, key) != nullptr || key == "variants");
      if (member.value.is_scalar() || is_comment_key(key) || is_rule) continue;
      const TreeSpot below = spot.member(member);
      std::vector<EntryContainer> entries;
      if (member.value.is_object() && link_meaning_of(below.path) == nullptr) {
        find_entries(below, {}, entries);
      }
      if (entries.empty()) search(below);
    }
  }

  void search(const DataTable& table) {
    if (table.document.rows.empty()) return;
    const EdgeLabel label = label_of(table.sheet);
    std::vector<Node> malformed;
    if (add(file_.tables.size() == 1 ? "" : table.sheet,
            (*cells_of(table.document, 0).begin()).place(), label,
            edges_of_table(table, label, limits::links, &malformed))) {
      lists.back()->malformed = std::move(malformed);
    }
  }

  void skip(Node entries) { seen_.insert(entries.place().offset); }

  EdgeLists lists;

 private:
  EdgeLabel label_of(const std::string& path) const {
    EdgeLabel label(stem_of(file_.path) + "." + path);
    label.is_stated = is_stated_;
    return label;
  }

  bool add(const std::string& path, const Place& place, const EdgeLabel& label,
           std::vector<Edge> edges, std::optional<Node> items = {}) {
    if (edges.empty()) return false;
    if ((count_ += edges.size()) >= limits::links) refuse_link_count(place);
    lists.push_back(std::make_shared<EdgeList>(
        EdgeList{&file_, path, place, std::move(edges), label.is_named(), is_stated_}));
    if (items) inspect_items(*items, label, *lists.back());
    lists.back()->is_neutral = label.meaning == nullptr || label.meaning->trust != Trust::firm;
    return true;
  }

  const ParsedFile& file_;
  bool is_stated_;
  std::set<std::uint32_t> seen_;
  std::size_t count_ = 0;
};

std::string without_last_step(const std::string& path) {
  const std::size_t dot = path.rfind('.');
  return dot == std::string::npos ? "" : path.substr(0, dot);
}

/// The top of a tree, and the objects that hold the containers.
std::vector<TreeSpot> surroundings_of(const ParsedFile& file,
                                      const std::vector<EntryContainer>& containers) {
  std::vector<TreeSpot> spots{{Node(*file.tree)}};
  for (const EntryContainer& container : containers) {
    const TreeSpot& spot = *container.spot;
    if (!spot.holder || *spot.holder == spots.back().node || *spot.holder == spots[0].node)
      continue;
    spots.push_back(
        {*spot.holder, without_last_step(spot.path), without_last_step(spot.exact_path)});
  }
  return spots;
}

}  // namespace

bool is_edge_list(const TreeSpot& spot) {
  constexpr std::size_t enough = 20;
  const EdgeLabel label(spot.path);
  if (!label.is_named() && is_named_for_entries(spot.path.substr(spot.path.rfind('.') + 1)))
    return false;
  if (spot.node.is_list()) return !edges_of_list(spot.node, label, enough).empty();
  // At the top of a file such a map is all that there is, and so it is the entries.
  return spot.holder && spot.holder->members().count() > 1 &&
         !edges_of_map(spot.node, label).empty();
}

bool is_edge_table(const ParsedFile& file, const DataTable& table) {
  return !edges_of_table(table, EdgeLabel(stem_of(file.path) + "." + table.sheet), 1).empty();
}

EdgeLists find_edge_lists(const ParsedFile& file, const std::vector<EntryContainer>& containers) {
  EdgeSearch search(file, false);
  for (const DataTable& table : file.tables) {
    if (!table.is_hidden && std::ranges::count(containers, &table, &EntryContainer::table) == 0) {
      search.search(table);
    }
  }
  if (!file.tree) return search.lists;
  for (const EntryContainer& container : containers) search.skip(container.spot->node);
  for (const TreeSpot& spot : surroundings_of(file, containers)) search.search(spot);
  return search.lists;
}

EdgeLists find_stated_edge_lists(const ParsedFile& file, const LocatedValue& at) {
  EdgeSearch search(file, true);
  for (const DataTable& table : file.tables) {
    if (at.text.empty() || glob_matches(fold(at.text), fold(table.sheet))) search.search(table);
  }
  bool is_empty = false;
  if (file.tree) {
    const Node top(*file.tree);
    for (const TreeSpot& spot :
         at.text.empty() ? std::vector<TreeSpot>{{top}} : follow_path(top, at.text, at.place)) {
      search.search(spot);
      is_empty |= is_blank(spot.node);
    }
  }
  if (!search.lists.empty() || is_empty) return search.lists;
  throw FatalFinding(
      codes::bad_value, at.place,
      fmt::format("{} has no list of links{}", printable(file.top.file->name()),
                  at.text.empty() ? "" : " at " + in_quotes(at.text)),
      R"(write each like {"from": "dig", "to": "tunnel"}, or like ["dig", "tunnel"])");
}

std::vector<Member> members_beside(const ParsedFile& file,
                                   const std::vector<EntryContainer>& containers) {
  std::vector<Member> members;
  if (!file.tree) return members;
  std::set<std::uint32_t> entries;
  for (const EntryContainer& container : containers)
    entries.insert(container.spot->node.place().offset);
  for (const TreeSpot& spot : surroundings_of(file, containers)) {
    if (entries.contains(spot.node.place().offset)) continue;
    for (const Member member : spot.node.members()) {
      if (!member.value.is_object() && !is_comment_key(member.key.text()) &&
          !entries.contains(member.value.place().offset)) {
        members.push_back(member);
      }
    }
  }
  return members;
}

}  // namespace perksim
