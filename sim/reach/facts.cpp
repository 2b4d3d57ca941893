#include "sim/reach/facts.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/design/schedule.hpp"

namespace perksim {
namespace {

/// For each rarity, the levels at which a source can deal it.
using LevelsByRarity = std::vector<Level>;

void count_level(const Design& design, SourceIndex source, Level level, LevelsByRarity& counts) {
  const bool odds_apply = design.tricks.rarity_weights && design.odds_origin != OddsOrigin::missing;
  const std::vector<double> odds = stated_odds(design, source, level);
  for (RarityIndex rarity = 0; rarity < counts.size(); ++rarity) {
    if (!odds_apply || odds[rarity] > 0) ++counts[rarity];
  }
}

}  // namespace

Facts::Facts(const Design& design, bool rules_damaged)
    : design_(design), rules_damaged_(rules_damaged), start_(design.entries.size()) {
  for (const StartingRank& owned : design.start) start_[owned.entry] = owned.rank;
  sum_prices();
  index_names();
  count_chances();
}

void Facts::sum_prices() {
  running_price_.resize(design_.entries.size());
  for (EntryIndex skill = design_.upgrade_count; skill < design_.entry_count(); ++skill) {
    const std::vector<Points>& costs = design_.entries[skill].costs;
    if (costs.size() == 1) continue;
    running_price_[skill].resize(costs.size() + 1);
    std::partial_sum(costs.begin(), costs.end(), running_price_[skill].begin() + 1);
  }
}

void Facts::index_names() {
  tallest_.assign(design_.names.size(), none);
  has_top_rank_.resize(design_.names.size());
  for (NameIndex name = 0; name < design_.names.size(); ++name) {
    for (const EntryIndex holder : design_.names[name].holders) {
      const Entry& entry = design_.entries[holder];
      if (tallest_[name] == none || limit(holder) > limit(tallest_[name])) tallest_[name] = holder;
      if (entry.damaged || entry.max_rank != no_limit) has_top_rank_[name] = true;
    }
  }
}

void Facts::count_chances() {
  levels_won_.resize(design_.sources.size());
  chances_.assign(design_.upgrade_count, design_.levels);
  if (design_.upgrade_count == 0) return;

  const LevelsByRarity zeros(design_.rarities.size());
  std::vector<LevelsByRarity> by_source(design_.sources.size(), zeros);
  LevelsByRarity anywhere = zeros;
  for (Level level = 1; level <= design_.levels; ++level) {
    for (const SourceChance& chance : sources_at(design_, level)) {
      ++levels_won_[chance.source];
      count_level(design_, chance.source, level, by_source[chance.source]);
      count_level(design_, chance.source, level, anywhere);
    }
  }

  for (EntryIndex upgrade = 0; upgrade < design_.upgrade_count; ++upgrade) {
    const Entry& entry = design_.entries[upgrade];
    if (entry.damaged) continue;
    std::int64_t sum = entry.sources.empty() && entry.fallback ? design_.levels : 0;
    const auto add = [&](const LevelsByRarity& levels) {
      for (const RarityIndex rarity : entry.rarities) sum += levels[rarity];
    };
    if (entry.sources.empty()) add(anywhere);
    for (const SourceIndex source : entry.sources) {
      add(by_source[source]);
      if (entry.fallback) sum += levels_won_[source];
    }
    if (!rules_damaged_ && sum < design_.levels) chances_[upgrade] = static_cast<Level>(sum);
    if (!entry.fallback && !entry.is_drawn()) chances_[upgrade] = 0;
  }
}

Subject Facts::subject_count() const {
  return design_.entry_count() + static_cast<Subject>(design_.builds.size());
}

const std::string& Facts::id(Subject subject) const {
  return is_build(subject) ? build(subject).id : design_.entries[subject].id;
}

const Place& Facts::place(Subject subject) const {
  return is_build(subject) ? build(subject).place : design_.entries[subject].place;
}

const Requirement& Facts::requirement(Subject subject) const {
  return is_build(subject) ? build(subject).requirement : design_.entries[subject].requirement;
}

std::string Facts::label(Subject subject) const {
  return (is_build(subject) ? "build " : "") + in_quotes(id(subject));
}

Rank Facts::limit(EntryIndex entry) const {
  return design_.entries[entry].damaged ? no_limit : design_.entries[entry].max_rank;
}

Points Facts::min_spent(Subject subject) const {
  if (is_build(subject) || design_.entries[subject].damaged) return 0;
  return design_.entries[subject].min_spent;
}

Points Facts::price(EntryIndex entry, Rank rank) const {
  const Entry& skill = design_.entries[entry];
  if (!skill.is_skill || skill.damaged || rank <= start_[entry]) return 0;
  const std::vector<Points>& running = running_price_[entry];
  if (running.empty()) return std::min(endless_points, skill.costs[0] * (rank - start_[entry]));
  const auto up_to = [&](std::size_t top) { return running[std::min(top, skill.costs.size())]; };
  return std::min(endless_points, up_to(rank) - up_to(start_[entry]));
}

Rank Facts::rank_meeting(const Requirement& leaf, EntryIndex holder) const {
  if (design_.entries[holder].damaged) return 1;
  const Rank asked = design_.rank_asked(leaf, holder);
  const bool has_no_top = leaf.count == Requirement::top_rank && asked == no_limit;
  return has_no_top || asked > limit(holder) ? 0 : asked;
}

std::size_t Facts::tag_supply(TagIndex tag, Subject asker) const {
  const std::vector<EntryIndex>& holders = design_.tags[tag].holders;
  const bool counts_itself_out = start(asker) == 0 && std::ranges::binary_search(holders, asker);
  return holders.size() - (counts_itself_out ? 1 : 0);
}

bool Facts::is_impossible(const Requirement& leaf, Subject asker) const {
  if (leaf.kind == Requirement::Kind::tag) {
    return static_cast<std::size_t>(leaf.count) > tag_supply(leaf.target, asker);
  }
  if (leaf.kind != Requirement::Kind::name) return false;
  if (leaf.count == Requirement::top_rank) return !has_top_rank_[leaf.target];
  return tallest_[leaf.target] == none || leaf.count > limit(tallest_[leaf.target]);
}

std::string listed(const Facts& facts, std::span<const Subject> subjects) {
  constexpr std::size_t most_shown = 12;
  std::vector<std::string> labels;
  for (const Subject subject : subjects.first(std::min(subjects.size(), most_shown))) {
    labels.push_back(facts.label(subject));
  }
  const std::size_t more = subjects.size() - labels.size();
  return join(labels, ", ") + (more > 0 ? fmt::format(" and {} more", with_commas(more)) : "");
}

std::string quote(const Requirement& requirement) { return in_quotes(describe(requirement)); }

}  // namespace perksim
