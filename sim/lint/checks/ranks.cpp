#include <map>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {
namespace {

std::string asking_for(Requirement leaf, std::size_t count) {
  leaf.count = static_cast<std::int32_t>(count);
  return "ask for " + quote(leaf);
}

Diagnosis too_few_tagged(const OptimisticModel& model, const Requirement& leaf, GoalIndex owner) {
  const std::size_t supply = model.usable_tag_holders(leaf.tag(), owner);
  const bool owner_has_tag = supply < model.design().tags[leaf.tag()].holders.size();
  const std::string others = owner_has_tag ? "other " : "";
  const std::string there_are = supply == 0
                                    ? fmt::format("no {}entry has it", others)
                                    : fmt::format("only {} {}{} it", with_commas(supply), others,
                                                  supply == 1 ? "entry has" : "entries have");
  const std::string less = supply == 0 ? "remove the requirement" : asking_for(leaf, supply);
  return {fmt::format("needs {} with the tag {}, but {}", count_of(leaf.count, "entry", "entries"),
                      in_quotes(leaf.text), there_are),
          less + ", or give the tag to more entries"};
}

Diagnosis too_few_ranks(const OptimisticModel& model, const Requirement& leaf) {
  const Design& design = model.design();
  const std::string name = in_quotes(leaf.text);
  const EntryIndex highest = model.highest_ranked_holder(leaf.name());
  if (highest == none)
    return {fmt::format("needs {}, which nothing provides", name), "remove the requirement"};

  const Entry& holder = design.entries[highest];
  const std::string where =
      file_and_line(holder.max_rank_place.known() ? holder.max_rank_place : holder.place);
  const bool is_direct = design.names[leaf.name()].holders.size() == 1 && highest == leaf.target;
  if (leaf.count == Requirement::top_rank) {
    return {fmt::format("needs the top rank of {}, which has no limit", name),
            fmt::format("ask for a rank by number, or give {} a max_rank ({})",
                        is_direct ? "it" : label_of(model, highest), where)};
  }
  return {fmt::format("needs rank {} of {}, {} at rank {}", leaf.count, name,
                      is_direct ? "which stops" : "but what provides it stops", holder.max_rank),
          fmt::format("{}, or raise {} ({})", asking_for(leaf, holder.max_rank),
                      is_direct ? "its max_rank" : "the max_rank of " + label_of(model, highest),
                      where)};
}

void check_ranks_of_source(LintContext& context, const Source& source) {
  const OptimisticModel& model = context.model();
  for_each_leaf(source.requirement, [&](const Requirement& leaf) {
    if (!model.is_impossible(leaf, none) ||
        !context.record_and_confirm(Defect::dead_part, source.id + " " + describe(leaf)))
      return;
    const Diagnosis diagnosis = leaf.kind == Requirement::Kind::tag
                                    ? too_few_tagged(model, leaf, none)
                                    : too_few_ranks(model, leaf);
    context
        .report(codes::impossible_rank, leaf.place,
                fmt::format("the source {} {}", in_quotes(source.id), diagnosis.problem),
                diagnosis.hint)
        .id = source.id;
  });
}

/// Finds the error that the reader reported for a broken requirement: the one at the same place, or
/// else the first with the owner's id.
class ReadErrors {
 public:
  explicit ReadErrors(const std::vector<Finding>& findings) {
    for (std::size_t index = 0; index < findings.size(); ++index) {
      const Finding& finding = findings[index];
      if (finding.severity != Severity::error) continue;
      by_place_.emplace(std::pair(finding.place.file.get(), finding.place.offset), index);
      by_id_.emplace(finding.id, index);
    }
  }

  std::optional<std::size_t> about(const Requirement& broken, const std::string& id) const {
    const auto exact = by_place_.find({broken.place.file.get(), broken.place.offset});
    if (exact != by_place_.end()) return exact->second;
    const auto near = by_id_.find(id);
    return near == by_id_.end() ? std::nullopt : std::optional(near->second);
  }

 private:
  std::map<std::pair<const SourceFile*, std::uint32_t>, std::size_t> by_place_;
  std::map<std::string, std::size_t> by_id_;
};

}  // namespace

void check_ranks(LintContext& context) {
  const OptimisticModel& model = context.model();
  const ReadErrors read_errors(context.findings());
  for (const NodeIndex node : context.graph().invalid_leaves()) {
    const Requirement& leaf = *context.graph()[node].part;
    const GoalIndex owner = context.graph()[node].owner;
    if (!model.is_build(owner) && model.design().entries[owner].is_unlinked) continue;
    if (leaf.kind == Requirement::Kind::broken) {
      const auto error = read_errors.about(leaf, model.id(owner));
      if (error) context.findings()[*error].culprits.push_back(owner);
    } else if (context.record_and_confirm(Defect::dead_part, owner, &leaf)) {
      const bool is_tag = leaf.kind == Requirement::Kind::tag;
      context.report(codes::impossible_rank, owner, leaf.place,
                     is_tag ? too_few_tagged(model, leaf, owner) : too_few_ranks(model, leaf));
    }
  }
  for (const Source& source : model.design().sources) check_ranks_of_source(context, source);
}

}  // namespace perksim
