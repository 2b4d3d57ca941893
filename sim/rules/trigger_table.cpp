#include "sim/rules/trigger_table.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>
#include <utility>

namespace perksim {
namespace {

bool acts_at_each_rank(const Entry& entry) {
  return !entry.changes.empty() || entry.has_cost_below_zero();
}

class TriggerTableBuilder {
  using Effect = Trigger::Effect;

  struct Action {
    Effect effect;
    std::uint32_t target;
    Blocks flipped = 0;
  };

 public:
  TriggerTableBuilder(const Design& design, TriggerTable& table)
      : design_(design), table_(table), counter_count_(design.entry_count()) {}

  void build() {
    table_.level = new_counters(1);
    table_.tree_spent = new_counters(1 + design_.branches.size());
    table_.tag_counters.assign(design_.tags.size(), none);
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) add_limits(entry);
    for (const Build& build : design_.builds) add_build(build);
    table_.paid_out = new_counters(3);
    add_slots();
    add_sources();
    add_exclusions();
    add_tags();
    lay_out_triggers();
  }

 private:
  CounterIndex new_counters(std::size_t count) {
    return std::exchange(counter_count_, counter_count_ + static_cast<CounterIndex>(count));
  }

  static Action flip(Blocks flipped, EntryIndex entry) { return {Effect::flip, entry, flipped}; }

  void when(CounterIndex counter, std::int64_t at, Action action) {
    pending_.push_back(
        {counter, {at, action.target, action.effect, static_cast<std::uint8_t>(action.flipped)}});
  }

  void add_limits(EntryIndex index) {
    const Entry& entry = design_.entries[index];
    if (entry.max_rank != no_limit) when(index, entry.max_rank, flip(block::maxed, index));
    if (!entry.has_no_level()) {
      if (entry.min_level > 1) when(table_.level, entry.min_level, flip(block::level, index));
      if (entry.until_level != no_limit)
        when(table_.level, entry.until_level + 1, flip(block::level, index));
    }
    if (!entry.requirement.is_empty()) when_met(entry.requirement, flip(block::requirement, index));
    if (entry.min_spent > 0) {
      const CounterIndex spent = table_.tree_spent + (entry.branch == none ? 0 : entry.branch + 1);
      when(spent, entry.min_spent, flip(block::gate, index));
    }
  }

  void add_build(const Build& build) {
    const CounterIndex done = new_counters(1 + build.requirement.parts.size());
    table_.build_counters.push_back(done);
    when_met(build.requirement, {Effect::record_level, done});
    CounterIndex part_counter = done;
    for (const auto& part : build.requirement.parts)
      when_met(part, {Effect::count, ++part_counter});
  }

  /// Acts once, as soon as the requirement holds.
  void when_met(const Requirement& requirement, Action action) {
    switch (requirement.kind) {
      case Requirement::Kind::broken: return;
      case Requirement::Kind::external: return when(table_.level, 0, action);
      case Requirement::Kind::name: return when_name_met(requirement, action);
      case Requirement::Kind::tag:
        return when(tag_counter(requirement.tag()), requirement.count, action);
      case Requirement::Kind::group: break;
    }
    if (requirement.parts.size() == 1 && requirement.count == 1) {
      return when_met(requirement.parts[0], action);
    }
    const CounterIndex met_parts = new_counters(1);
    when(met_parts, requirement.count, action);
    for (const auto& part : requirement.parts) when_met(part, {Effect::count, met_parts});
  }

  void when_name_met(const Requirement& leaf, Action action) {
    const auto& holders = design_.names[leaf.name()].holders;
    if (holders.size() == 1) {
      return when(holders[0], design_.rank_asked(leaf, holders[0]), action);
    }
    // All requirements on one name and rank share a counter. Otherwise the triggers would number
    // the requirements times the holders.
    CounterIndex& holders_at_rank = name_counters_[{leaf.name(), leaf.count}];
    if (holders_at_rank == 0) {
      holders_at_rank = new_counters(1);
      for (const EntryIndex holder : holders) {
        when(holder, design_.rank_asked(leaf, holder), {Effect::count, holders_at_rank});
      }
    }
    when(holders_at_rank, 1, action);
  }

  CounterIndex tag_counter(TagIndex tag) {
    CounterIndex& counter = table_.tag_counters[tag];
    if (counter == none) {
      counter = new_counters(1);
      for (const EntryIndex holder : design_.tags[tag].holders) {
        when(holder, 1, {Effect::count, counter});
      }
    }
    return counter;
  }

  void mark_flexible_slots() {
    const auto mark = [&](SlotIndex slot) {
      if (slot != none) table_.slots[slot].is_flexible = true;
    };
    for (const Source& source : design_.sources) mark(source.slot);
    for (const Entry& entry : design_.entries) {
      for (const EntryIndex replaced : entry.replaces) mark(design_.entries[replaced].slot);
      for (const RuleChange& change : entry.changes) mark(change.slot);
    }
  }

  void add_place_givers(EntryIndex index) {
    const Entry& entry = design_.entries[index];
    for (const EntryIndex replaced : entry.replaces) {
      if (design_.entries[replaced].slot != entry.slot) continue;
      table_.place_givers.resize(design_.entry_count());
      if (table_.place_givers[index].empty()) table_.slots[entry.slot].replacing.push_back(index);
      table_.place_givers[index].push_back(replaced);
    }
  }

  /// An ordinary slot fills once and for all, which one trigger can say.
  void add_slots() {
    table_.places_used = new_counters(design_.slots.size());
    table_.slots.resize(design_.slots.size());
    mark_flexible_slots();
    for (SlotIndex slot{0}; slot < design_.slots.size(); ++slot) {
      if (table_.slots[slot].is_flexible) continue;
      when(table_.places_used + slot, design_.slots[slot].capacity, {Effect::fill_slot, slot});
    }
    for (EntryIndex index{0}; index < design_.entry_count(); ++index) {
      const Entry& entry = design_.entries[index];
      const bool is_flexible = entry.slot != none && table_.slots[entry.slot].is_flexible;
      if (is_flexible || !entry.replaces.empty()) when(index, 1, {Effect::occupy, index});
      if (entry.slot == none) continue;
      table_.slots[entry.slot].all.push_back(index);
      add_place_givers(index);
      if (!is_flexible) when(index, 1, {Effect::count, table_.places_used + entry.slot});
    }
  }

  void add_sources() {
    table_.sources = new_counters(2 * design_.sources.size());
    for (SourceIndex source{0}; source < design_.sources.size(); ++source) {
      when_met(design_.sources[source].requirement, {Effect::count, table_.sources + 2 * source});
    }
  }

  void add_exclusions() {
    table_.excluders.resize(design_.names.size());
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) {
      for (const Exclusion& exclusion : design_.entries[entry].excludes) {
        table_.excluders[exclusion.name].push_back(entry);
        when(entry, 1, {Effect::exclude_holders, exclusion.name});
      }
    }
    for (NameIndex name{0}; name < design_.names.size(); ++name) {
      if (table_.excluders[name].empty()) continue;
      for (const EntryIndex holder : design_.names[name].holders) {
        when(holder, 1, {Effect::exclude_excluders, name});
      }
    }
  }

  /// A tag with a bit costs nothing to gain; any other has to mark each of its holders.
  void add_tags() {
    std::vector<TagIndex> widest_first(design_.tags.size());
    std::iota(widest_first.begin(), widest_first.end(), TagIndex{0});
    std::stable_sort(widest_first.begin(), widest_first.end(), [&](TagIndex a, TagIndex b) {
      return design_.tags[a].holders.size() > design_.tags[b].holders.size();
    });
    table_.tag_bits.assign(design_.entry_count(), 0);
    std::uint64_t bit = 1;
    for (const TagIndex tag : widest_first) {
      if (bit == TriggerTable::other_tags) {
        when(tag_counter(tag), 1, {Effect::mark_tag_owned, tag});
        continue;
      }
      for (const EntryIndex holder : design_.tags[tag].holders) table_.tag_bits[holder] |= bit;
      bit <<= 1;
    }
  }

  void lay_out_triggers() {
    std::stable_sort(pending_.begin(), pending_.end(), [](const auto& a, const auto& b) {
      return std::pair(a.first, a.second.at) < std::pair(b.first, b.second.at);
    });
    auto next = pending_.begin();
    for (CounterIndex counter = 0; counter < counter_count_; ++counter) {
      table_.first_trigger.push_back(static_cast<std::uint32_t>(table_.triggers.size()));
      for (; next != pending_.end() && next->first == counter; ++next) {
        table_.triggers.push_back(next->second);
      }
      table_.triggers.emplace_back();
      if (counter >= design_.entry_count() || !acts_at_each_rank(design_.entries[counter]))
        continue;
      for (Trigger& trigger : std::span(table_.triggers).subspan(table_.first_trigger.back())) {
        trigger.each_rank_acts = true;
      }
    }
  }

  const Design& design_;
  TriggerTable& table_;
  CounterIndex counter_count_;
  std::vector<std::pair<CounterIndex, Trigger>> pending_;
  std::map<std::pair<NameIndex, Rank>, CounterIndex> name_counters_;
};

}  // namespace

TriggerTable::TriggerTable(const Design& design) { TriggerTableBuilder(design, *this).build(); }

}  // namespace perksim
