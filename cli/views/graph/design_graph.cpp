#include "cli/views/graph/design_graph.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <span>

#include <fmt/format.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/rules/rank_effects.hpp"
#include "sim/base/text.hpp"
#include "sim/design/names.hpp"

namespace perksim::cli {
namespace {

std::string ranks_in_words(const Entry& entry) {
  if (entry.max_rank == no_limit) return "no rank limit";
  return entry.max_rank == 1 ? "" : count_of(entry.max_rank, "rank");
}

std::string cost_in_words(const Entry& skill) {
  if (skill.costs.size() == 1) {
    if (skill.costs[0] == 0) return "free";
    return (skill.costs[0] < 0 ? "pays " : "") + count_of(std::abs(skill.costs[0]), "point") +
           (skill.max_rank > 1 ? " each" : "");
  }
  std::string costs = std::to_string(skill.costs[0]);
  for (const Points cost : std::span(skill.costs).subspan(1))
    costs += fmt::format(" {} {}", cost < 0 ? '-' : '+', std::abs(cost));
  return costs + " points";
}

std::string joined_facts(std::vector<std::string> facts) {
  std::erase(facts, "");
  return join(facts, ", ");
}

Diagram::Node node_of_entry(const Design& design, const Entry& entry) {
  Diagram::Node node{entry.id, entry_name(entry)};
  node.shape = entry.is_skill ? Diagram::Shape::box : Diagram::Shape::rounded;
  if (entry.branch != none) node.group = entry.branch;
  if (has_distinct_name(entry)) node.details.push_back(entry.id);
  const bool has_rarity = !entry.is_skill && (design.rarities.size() > 1 || entry.fallback);
  node.details.push_back(joined_facts(
      {has_rarity ? rarities_text(design, entry).unstyled() : "", entry.combo ? "combo" : "",
       entry.fallback ? "" : ranks_in_words(entry), entry.is_skill ? cost_in_words(entry) : ""}));
  node.details.push_back(joined_facts(
      {entry.min_spent > 0 ? "after " + count_of(entry.min_spent, "point") + " spent" : "",
       entry.min_level > 1 ? fmt::format("from level {}", entry.min_level) : "",
       entry.until_level != no_limit ? fmt::format("until level {}", entry.until_level) : "",
       entry.slot != none ? "slot " + design.slots[entry.slot].id : ""}));
  constexpr std::size_t most_changes = 4;
  const std::size_t shown =
      entry.changes.size() > most_changes ? most_changes - 1 : entry.changes.size();
  for (const RuleChange& change : std::span(entry.changes).first(shown))
    node.details.push_back(change_text(change));
  if (shown < entry.changes.size())
    node.details.push_back(fmt::format("and {} more changes", entry.changes.size() - shown));
  return node;
}

std::string amount_asked(const Requirement& leaf) {
  if (leaf.count == Requirement::top_rank) return "max rank";
  if (leaf.count <= 1) return {};
  return leaf.kind == Requirement::Kind::tag ? fmt::format("{} different", leaf.count)
                                             : fmt::format("rank {}", leaf.count);
}

class DesignGraphBuilder {
 public:
  explicit DesignGraphBuilder(const Design& design) : design_(design) {
    graph_.diagram.title = design.name;
    graph_.diagram.groups = design.branches;
    for (const auto& entry : design.entries) add_node(node_of_entry(design, entry));
    for (const auto& build : design.builds) add_node({"", build.id, {"build"}, Shape::outline});
    for (const auto& start : design.start) {
      graph_.diagram.nodes[start.entry].details.push_back(
          start.rank > 1 ? fmt::format("starts at rank {}", start.rank) : "owned from the start");
    }
    for (const Source& source : design.sources) note_what_opens(source);
    graph_.first_connector = graph_.diagram.nodes.size();
  }

  DesignGraph build() {
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) {
      require(design_.entries[entry].requirement, entry, Line::solid);
      mark_replacements(entry);
      for (const auto& exclusion : design_.entries[entry].excludes) exclude(entry, exclusion);
    }
    for (std::size_t build = 0; build < design_.builds.size(); ++build) {
      require(design_.builds[build].requirement, design_.entry_count() + build, Line::solid);
    }
    return std::move(graph_);
  }

 private:
  using Shape = Diagram::Shape;
  using Line = Diagram::Line;

  std::size_t add_node(Diagram::Node node) {
    graph_.diagram.nodes.push_back(std::move(node));
    graph_.inputs.emplace_back();
    return graph_.inputs.size() - 1;
  }

  void add_edge(Diagram::Edge edge, DesignGraph::EdgeInfo info) {
    graph_.inputs[edge.to].push_back(graph_.edge_info.size());
    graph_.diagram.edges.push_back(std::move(edge));
    graph_.edge_info.push_back(std::move(info));
  }

  void note_what_opens(const Source& source) {
    std::set<EntryIndex> named;
    for_each_leaf(source.requirement, [&](const Requirement& leaf) {
      if (leaf.kind != Requirement::Kind::name && leaf.kind != Requirement::Kind::tag) return;
      for (const EntryIndex holder : holders_of(design_, leaf)) named.insert(holder);
    });
    for (const EntryIndex entry : named)
      graph_.diagram.nodes[entry].details.push_back("helps to open " + source.id);
  }

  /// An arrow that the entry's own requirement has drawn already is reused, with its rank.
  void mark_replacements(EntryIndex entry) {
    const std::vector<EntryIndex>& replaces = design_.entries[entry].replaces;
    std::set<std::size_t> drawn;
    for (const std::size_t input : graph_.inputs[entry]) {
      Diagram::Edge& edge = graph_.diagram.edges[input];
      if (edge.line != Line::solid || !std::ranges::binary_search(replaces, edge.from)) continue;
      edge.line = Line::heavy;
      drawn.insert(edge.from);
    }
    for (const EntryIndex replaced : replaces) {
      if (!drawn.contains(replaced)) add_edge({replaced, entry, "", Line::heavy}, {});
    }
  }

  void require(const Requirement& requirement, std::size_t dependent, Line line) {
    if (requirement.is_implied && requirement.kind == Requirement::Kind::name) return;
    if (requirement.is_missing_link()) {
      graph_.diagram.nodes[dependent].details.emplace_back("has no link");
      return;
    }
    if (requirement.kind != Requirement::Kind::group) {
      const Emphasis emphasis =
          requirement.kind == Requirement::Kind::broken ? Emphasis::fault : Emphasis::plain;
      add_edge({node_of_leaf(requirement), dependent, amount_asked(requirement), line, emphasis},
               {requirement.place});
      return;
    }
    // An option that is a list needs a connector too, or its items would look like options.
    if (requirement.is_any_of() || (line == Line::dashed && requirement.parts.size() > 1)) {
      const std::string some = requirement.count == 1 ? "any" : std::to_string(requirement.count);
      const std::size_t connector =
          add_node({.title = (requirement.is_any_of() ? some : "all") + " of",
                    .shape = Shape::pill,
                    .group = graph_.diagram.nodes[dependent].group});
      add_edge({connector, dependent, "", line}, {requirement.place});
      dependent = connector;
      line = requirement.is_any_of() ? Line::dashed : Line::solid;
    }
    for (const auto& part : requirement.parts) require(part, dependent, line);
  }

  std::size_t node_of_leaf(const Requirement& leaf) {
    if (leaf.kind == Requirement::Kind::name) return node_of_name(leaf.name());
    if (leaf.kind == Requirement::Kind::tag) return node_of_tag(leaf.tag());
    const bool is_external = leaf.kind == Requirement::Kind::external;
    const auto known = outside_nodes_.try_emplace({leaf.text, is_external}, graph_.inputs.size());
    if (known.second) {
      add_node({"",
                leaf.text,
                {is_external ? "external" : "does not exist"},
                Shape::outline,
                is_external ? Emphasis::dim : Emphasis::fault});
    }
    return known.first->second;
  }

  std::size_t node_of_tag(TagIndex index) {
    const auto known = tags_.try_emplace(index, graph_.inputs.size());
    if (!known.second) return known.first->second;
    const std::size_t connector = add_node({"", "#" + design_.tags[index].text, {}, Shape::pill});
    for (const EntryIndex holder : design_.tags[index].holders) {
      // One that needs its own tag cannot be the first to have it; its edge would look like a loop.
      const auto& needs = design_.entries[holder].requirement.parts;
      const bool needs_it = std::ranges::any_of(needs, [&](const Requirement& part) {
        return part.kind == Requirement::Kind::tag && part.target == index;
      });
      if (!needs_it) add_edge({holder, connector, "", Line::dotted}, {});
    }
    return connector;
  }

  std::size_t node_of_name(NameIndex index) {
    const Name& name = design_.names[index];
    if (entry_of(index) < design_.entry_count() && name.holders.size() == 1) return index;
    const auto known = names_.try_emplace(index, graph_.inputs.size());
    if (!known.second) return known.first->second;
    const auto shuts_out = [&](EntryIndex holder) {
      return std::ranges::count(design_.entries[holder].excludes, index, &Exclusion::name) > 0;
    };
    const bool is_choice = std::ranges::all_of(name.holders, shuts_out);
    const std::size_t connector =
        add_node({"", name.text, {is_choice ? "only one" : ""}, Shape::pill});
    for (const EntryIndex holder : name.holders) {
      add_edge({holder, connector, "", shuts_out(holder) ? Line::barred : Line::dotted}, {});
      if (shuts_out(holder)) barred_.insert({holder, connector});
    }
    return connector;
  }

  void exclude(std::size_t entry, const Exclusion& exclusion) {
    const std::size_t other = node_of_name(exclusion.name);
    if (other == entry || !barred_.insert(std::minmax(entry, other)).second) return;
    add_edge({entry, other, "", Line::barred}, {exclusion.place, false});
  }

  const Design& design_;
  DesignGraph graph_;
  std::map<TagIndex, std::size_t> tags_;
  std::map<NameIndex, std::size_t> names_;
  std::map<std::pair<std::string, bool>, std::size_t> outside_nodes_;
  std::set<std::pair<std::size_t, std::size_t>> barred_;  ///< the lower node first
};

}  // namespace

DesignGraph build_design_graph(const Design& design) { return DesignGraphBuilder(design).build(); }

}  // namespace perksim::cli
