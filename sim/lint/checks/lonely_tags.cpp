#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

#include "sim/base/slips.hpp"
#include "sim/base/text.hpp"
#include "sim/design/schedule.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {

namespace {

/// The folded tags that a recipe, a change, a player or a source's requirement asks for.
std::unordered_set<std::string> tags_in_rules(const Design& design) {
  constexpr std::string_view before_tag = "upgrades.#";
  std::unordered_set<std::string> used;
  for (const CardFilter filter : recipe_filters(design)) {
    if (filter.kind == CardFilter::Kind::tag) used.insert(fold(design.tags[filter.tag].text));
  }
  for (const Source& source : design.sources) {
    for_each_leaf(source.requirement, [&](const Requirement& leaf) {
      if (leaf.kind == Requirement::Kind::tag) used.insert(fold(design.tags[leaf.tag()].text));
    });
  }
  for (const Player& player : design.players) {
    for (const auto& tag : player.tags) used.insert(fold(design.tags[tag.of].text));
  }
  for (const Entry& entry : design.entries) {
    for (const RuleChange& change : entry.changes) {
      const std::string_view path = change.path;
      if (path.starts_with(before_tag))
        used.insert(fold(path.substr(0, path.rfind('.')).substr(before_tag.size())));
    }
  }
  return used;
}

}  // namespace

void check_lonely_tags(LintContext& context) {
  const std::vector<Tag>& tags = context.design().tags;
  if (std::ranges::none_of(tags, [](const Tag& tag) { return tag.holders.size() == 1; })) return;
  std::unordered_map<std::string, TagIndex> most_used;
  for (TagIndex tag{0}; tag < tags.size(); ++tag) {
    for (std::string& deletion : deletions_of(fold(tags[tag].text))) {
      TagIndex& best = most_used.emplace(std::move(deletion), tag).first->second;
      if (tags[tag].holders.size() > tags[best].holders.size()) best = tag;
    }
  }
  const std::unordered_set<std::string> used = tags_in_rules(context.design());
  for (TagIndex tag{0}; tag < tags.size(); ++tag) {
    if (tags[tag].holders.size() != 1) continue;
    const std::string folded = fold(tags[tag].text);
    if (used.contains(folded)) continue;
    for (const std::string& deletion : deletions_of(folded)) {
      const Tag& similar = tags[most_used.at(deletion)];
      if (edit_distance(folded, fold(similar.text), 1) != 1) continue;
      const EntryIndex holder = tags[tag].holders.front();
      context.report(codes::lonely_tag, holder, tags[tag].place,
                     fmt::format("only {} has the tag {}", label_of(context.model(), holder),
                                 in_quotes(tags[tag].text)),
                     fmt::format("did you mean {} ({})?", in_quotes(similar.text),
                                 count_of(similar.holders.size(), "entry", "entries")));
      break;
    }
  }
}

}  // namespace perksim
