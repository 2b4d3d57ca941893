#include "sim/tune/candidate_rules.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "sim/design/names.hpp"
#include "sim/study/varied_players.hpp"
#include "sim/tune/design_numbers.hpp"
#include "sim/tune/side_effects.hpp"

namespace perksim {
namespace {

// For each target.
constexpr std::size_t most_related_entries = 12;
constexpr std::size_t most_related_tags = 6;
constexpr std::size_t most_common_entries = 4;

/// The entries and tags that bear on one metric, the most direct first.
class RelatedParts {
 public:
  RelatedParts(const Design& design, const MetricId& metric, const Measurements& present)
      : design_(design) {
    const std::string_view pattern = metric.definition().pattern;
    const auto build = std::ranges::find(design.builds, metric.subject(), &Build::id);
    if (!player_of_build(metric).empty() && build != design.builds.end()) {
      follow(build->requirement);
    } else if (pattern.starts_with("upgrade.") || pattern.starts_with("skill.")) {
      add_subject(find_entry(design, metric.subject()));
    } else {
      add_commonest(metric, present);
      return;
    }
    // The list grows while it is read, which makes this a breadth-first search.
    for (std::size_t next = 0; next != entries.size();)
      follow(design.entries[entries[next++]].requirement);
  }

  std::vector<EntryIndex> entries;
  std::vector<TagIndex> tags;

 private:
  void add(EntryIndex entry) {
    if (entries.size() < most_related_entries && std::ranges::count(entries, entry) == 0)
      entries.push_back(entry);
  }

  void add(TagIndex tag) {
    if (tags.size() < most_related_tags && std::ranges::count(tags, tag) == 0) tags.push_back(tag);
  }

  void add_subject(EntryIndex entry) {
    if (entry == none) return;
    add(entry);
    for (const TagIndex tag : design_.entries[entry].tags) add(tag);
  }

  /// The entries that are named come before those that only have a tag.
  void follow(const Requirement& requirement) {
    for (const auto kind : {Requirement::Kind::name, Requirement::Kind::tag}) {
      for_each_leaf(requirement, [&](const Requirement& leaf) {
        if (leaf.kind != kind) return;
        if (kind == Requirement::Kind::tag) add(leaf.tag());
        for (const EntryIndex holder : holders_of(design_, leaf)) add(holder);
      });
    }
  }

  /// For a metric of the whole design, what the runs meet most often.
  void add_commonest(const MetricId& metric, const Measurements& present) {
    // Where a rarity is rolled first, no card's weight changes how often it comes.
    if (is_about_rarity(metric) && design_.draw == DrawRule::tiers) return;
    const bool wants_skills =
        metric.is(metrics::unspent_points_per_run) || design_.upgrade_count == 0;
    std::unordered_map<std::string_view, double> met;
    for (const Metric& each : present.metrics) {
      if (each.id.is(wants_skills ? metrics::skill_taken_rate : metrics::upgrade_share))
        met.emplace(each.id.subject(), each.value);
    }
    for (EntryIndex index{0}; index < design_.entry_count(); ++index) {
      const Entry& entry = design_.entries[index];
      if (met.contains(entry.id) && !entry.fallback && counts_in(metric, entry))
        entries.push_back(index);
    }
    std::ranges::stable_sort(entries, {},
                             [&](EntryIndex index) { return -met.at(design_.entries[index].id); });
    entries.resize(std::min(entries.size(), most_common_entries));
    if (wants_skills) return;
    std::vector<TagIndex> largest;
    largest.reserve(design_.tags.size());
    for (TagIndex tag{0}; tag < design_.tags.size(); ++tag) largest.push_back(tag);
    std::ranges::stable_sort(largest, std::greater(),
                             [&](TagIndex tag) { return design_.tags[tag].holders.size(); });
    for (const TagIndex tag : largest) add(tag);
  }

  bool counts_in(const MetricId& metric, const Entry& entry) const {
    if (!is_about_rarity(metric)) return true;
    const bool is_of_source = metric.definition().pattern.starts_with("source.");
    const std::string_view named = is_of_source ? metric.part() : metric.subject();
    return std::ranges::any_of(entry.rarities, [&](RarityIndex rarity) {
      return named.empty() ? design_.is_rare(rarity) : named == design_.rarities[rarity].id;
    });
  }

  const Design& design_;
};

}  // namespace

std::vector<TunableRule> candidate_rules(const Design& design, std::span<const MetricId> targets,
                                         const Measurements& present) {
  std::vector<TunableRule> rules = numbers_of_rules(design);
  std::set<std::string> paths;
  const auto add = [&](const TunableRule& rule) {
    if (paths.insert(rule.path).second) rules.push_back(rule);
  };
  for (const MetricId& metric : targets) {
    const RelatedParts related(design, metric, present);
    for (const EntryIndex entry : related.entries) {
      for (const TunableRule& rule : numbers_of_entry(design, entry)) add(rule);
    }
    for (const TagIndex tag : related.tags) {
      if (const auto rule = weight_of_tag(design, tag)) add(*rule);
    }
  }
  return rules;
}

}  // namespace perksim
