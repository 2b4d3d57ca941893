#include "cli/views/labels/entry_names.hpp"

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "cli/views/common/metric_titles.hpp"
#include "cli/views/rules/rules_in_force.hpp"
#include "sim/base/text.hpp"
#include "sim/read/values/shape.hpp"

namespace perksim::cli {
namespace {

std::string name_of_id(const EntryNames& names, std::string_view id) {
  const auto name = names.find(id);
  return name != names.end() ? name->second : std::string(id);
}

/// The words of `with_entry_names` for an item of a build as it is written, such as "ember:2".
std::string named_part(std::string_view label, const EntryNames& names) {
  const std::size_t colon = label.rfind(':');
  if (names.contains(label) || colon == std::string_view::npos || label.starts_with('#'))
    return name_of_id(names, label);
  const std::string_view rank = label.substr(colon + 1);
  if (rank != "max" && rank.find_first_not_of("0123456789") != std::string_view::npos)
    return std::string(label);
  return name_of_id(names, label.substr(0, colon)) +
         (rank == "max" ? " at its top rank" : fmt::format(" at rank {}", rank));
}

/// Without the ids that a message may also quote as something else, such as a build or a key.
EntryNames names_of_unmistakable_ids(const Design& design) {
  EntryNames names = entry_names(design);
  const auto erase_ids = [&](const auto& things) {
    for (const auto& thing : things) names.erase(thing.id);
  };
  erase_ids(design.builds);
  erase_ids(design.players);
  erase_ids(design.rarities);
  erase_ids(design.slots);
  erase_ids(design.sources);
  for (const Tag& tag : design.tags) names.erase(tag.text);
  for (const std::string& branch : design.branches) names.erase(branch);
  for (const std::string& variant : design.variants) names.erase(variant);
  for (const Shape* shape : {&rules_shape(), &entry_shape()}) {
    for (const KeyInfo& key : shape->keys) names.erase(key.name);
  }
  return names;
}

std::string with_quoted_ids_named(std::string_view text, const EntryNames& names, bool keeps_ids) {
  std::string named;
  for (std::size_t open = 0; (open = text.find('"')) != std::string_view::npos;) {
    const std::size_t close = text.find('"', open + 1);
    if (close == std::string_view::npos) break;
    const auto name = names.find(text.substr(open + 1, close - open - 1));
    if (name == names.end()) {
      named += text.substr(0, close + 1);
    } else {
      named.append(text.substr(0, open)).append(in_quotes(name->second));
      const bool shows_id =
          fold(name->first) == fold(name->second) || name->second.ends_with(name->first + ")");
      if (keeps_ids && !shows_id) named += " (" + name->first + ")";
    }
    text.remove_prefix(close + 1);
  }
  return named.append(text);
}

struct QuotedIdNamer {
  EntryNames names;

  void rename(Text& text, bool keeps_ids = false) const {
    for (Span& span : text.spans) {
      if (span.style != Style::code) span.text = with_quoted_ids_named(span.text, names, keeps_ids);
    }
  }
  void operator()(Paragraph& paragraph) const { rename(paragraph.text); }
  void operator()(List& list) const {
    for (List::Item& item : list.items) rename(item.text, !item.label.text.empty());
  }
  void operator()(Table& table) const {
    for (auto& row : table.rows) {
      for (Cell& cell : row) rename(cell.text);
    }
  }
  template <class Other>
  void operator()(Other& /*block*/) const {}
};

}  // namespace

EntryNames entry_names(const Design& design) {
  std::vector<std::pair<std::string, std::string>> labels;
  labels.reserve(design.entries.size());
  for (const Entry& entry : design.entries) labels.emplace_back(entry.id, entry.name);
  return entry_names(labels);
}

EntryNames entry_names(std::span<const std::pair<std::string, std::string>> ids_and_names) {
  std::map<std::string_view, int> uses;
  for (const auto& [id, name] : ids_and_names) ++uses[trim(name).empty() ? id : name];
  EntryNames names;
  for (const auto& [id, name] : ids_and_names) {
    if (trim(name).empty() || name == id) continue;
    names.emplace(id, uses[name] > 1 ? fmt::format("{} ({})", name, id) : name);
  }
  return names;
}

Requirement with_entry_names(Requirement requirement, const EntryNames& names) {
  for (Requirement& part : requirement.parts) part = with_entry_names(std::move(part), names);
  if (requirement.kind == Requirement::Kind::tag && requirement.count > 1) {
    requirement.text += fmt::format(" on {} different things", std::exchange(requirement.count, 1));
  }
  if (requirement.kind != Requirement::Kind::name) return requirement;
  requirement.text = name_of_id(names, requirement.text);
  if (requirement.count == Requirement::top_rank) requirement.text += " at its top rank";
  if (requirement.count > 1) requirement.text += fmt::format(" at rank {}", requirement.count);
  requirement.count = 1;
  return requirement;
}

Design with_entry_names(const Design& design) {
  const EntryNames names = entry_names(design);
  Design named = design;
  const auto rename = [&](Requirement& requirement) {
    requirement = with_entry_names(std::move(requirement), names);
  };
  for (Entry& entry : named.entries) {
    entry.id = name_of_id(names, entry.id);
    rename(entry.requirement);
  }
  for (Source& source : named.sources) rename(source.requirement);
  for (Build& build : named.builds) rename(build.requirement);
  return named;
}

MetricId with_entry_names(const MetricId& id, const EntryNames& names) {
  const std::string_view pattern = id.definition().pattern;
  const bool is_of_entry = pattern.starts_with("upgrade.") || pattern.starts_with("skill.");
  return is_of_entry ? MetricId(id.definition(), name_of_id(names, id.subject())) : id;
}

std::string metric_label(const MetricId& id, const EntryNames& names) {
  if (id.is(metrics::dead_cause)) return fmt::format("dead cards ({})", id.subject());
  if (id.is(metrics::build_missing)) {
    return fmt::format("runs that lack {} for {}", named_part(id.part(), names), id.subject());
  }
  std::string title = title_at_any_level(with_entry_names(id, names));
  if (id.level() == 0 || title == id.name()) return title;
  return fmt::format("{} at level {}", title, id.level());
}

Cell metric_cell(const MetricId& id, const EntryNames& names) {
  const std::string label = metric_label(id, names);
  if (label == id.name()) return rich_cell(label, code(label));
  Cell cell = rich_cell(id.name(), strong(label));
  cell.small_print = id.name();
  return cell;
}

Table rules_with_names(const Design& design, std::span<const Scenario> scenarios) {
  std::vector<Scenario> named(scenarios.begin(), scenarios.end());
  for (Scenario& scenario : named) {
    // Only a player with a taste is described by way of entries.
    if (scenario.setup.policy.kind != Policy::Kind::taste) continue;
    scenario.setup.design = std::make_shared<const Design>(with_entry_names(scenario.design()));
  }
  return rules_in_force(with_entry_names(design), named);
}

void name_quoted_ids(Page& page, const Design& design) {
  const QuotedIdNamer namer{names_of_unmistakable_ids(design)};
  for (Block& block : page.blocks) std::visit(namer, block);
}

}  // namespace perksim::cli
