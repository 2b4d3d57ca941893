#include "sim/players/build_section.hpp"

#include <algorithm>
#include <set>

#include "sim/base/disjoint_sets.hpp"
#include "sim/design/names.hpp"
#include "sim/design/schedule.hpp"
#include "sim/players/build_hazards.hpp"
#include "sim/reach/search/offer_conditions.hpp"
#include "sim/reach/search/path_rules.hpp"

namespace perksim {
namespace {

/// All that a build could need, found by following its requirement down. Entries, names, tags,
/// slots, spending scopes, payouts and the build's items are numbered in one range, and are called
/// things here.
class BuildSurvey {
 public:
  BuildSurvey(const SearchBounds& bounds, BuildIndex build)
      : bounds_(bounds),
        design_(bounds.model().design()),
        goal_(design_.entry_count() + std::uint32_t{build}),
        items_(design_.builds[build].requirement.parts),
        first_tag_(design_.entry_count() + static_cast<std::uint32_t>(design_.names.size())),
        first_slot_(first_tag_ + static_cast<std::uint32_t>(design_.tags.size())),
        first_scope_(first_slot_ + static_cast<std::uint32_t>(design_.slots.size())),
        payouts_(first_scope_ + scope_count(design_)),
        first_item_(payouts_ + 1),
        users_(first_item_ + items_.size()),
        is_needed_(users_.size()),
        highest_rank_(design_.names.size()),
        enabling_rank_(design_.entry_count()),
        nothing_owned_(bounds.model()),
        linked_(users_.size()) {
    for (std::uint32_t item = 0; item < items_.size(); ++item)
      follow(first_item_ + item, items_[item]);
    for (std::size_t next = 0; next < needed_.size();) follow(needed_[next++]);
    constexpr std::ptrdiff_t many_skills = 100;
    is_large_ = std::ranges::count_if(
                    needed_, [&](std::uint32_t thing) { return is_a_skill(thing); }) >= many_skills;
    link_rivals();
    find_what_steers_cards();
  }

  BuildSection section(bool with_skills) {
    BuildSection section{.build = goal_, .levels = design_.levels};
    const auto belongs = [&](std::uint32_t thing) {
      return (linked_.leader_of(thing) == linked_.leader_of(points())) == with_skills;
    };
    const NodeIndex whole = bounds_.graph().requirement_node(goal_);
    for (const NodeIndex part : bounds_.options(whole)) {
      const bool is_own = belongs(first_item_ + part - bounds_.graph()[whole].first_part);
      (is_own ? section.items : section.other_items).push_back(part);
    }
    std::ranges::sort(section.other_items);
    section.entries.resize(design_.entry_count());
    PathRules rules(bounds_);
    rules.ask(section.query());
    std::set<Level> deadlines;
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) {
      if (!is_needed_[entry] || !belongs(entry)) continue;
      const bool is_skill = design_.entries[entry].is_skill;
      section.entries[entry] = {
          .role = BuildSection::Role::member,
          .opens_skill =
              !is_skill && has_user(entry, [&](std::uint32_t user) { return is_a_skill(user); }),
          .is_enabler = enabling_rank_[entry] > 0,
          .haste = haste_of(entry),
          .is_shortcut = is_shortcut(entry),
          .max_useful_rank = useful_rank(entry),
          .deadline = rules.deadline(entry)};
      deadlines.insert(section.entries[entry].deadline);
      ++section.member_count;
      section.has_skills = section.has_skills || is_skill;
      if (!is_skill) section.cards.push_back(entry);
    }
    section.is_large = section.has_skills && is_large_;
    section.deadlines.assign(deadlines.begin(), deadlines.end());
    note_conflicts(section);
    note_replacers(section);
    note_risks(section);
    return section;
  }

 private:
  std::uint32_t thing_of(NameIndex name) const {
    return design_.entry_count() + std::uint32_t{name};
  }
  /// All skills are linked to this thing, since they share the points of a run.
  std::uint32_t points() const { return first_scope_ + whole_tree; }

  void need(std::uint32_t user, std::uint32_t thing) {
    users_[thing].push_back(user);
    linked_.join(user, thing);
    if (!is_needed_[thing]) needed_.push_back(thing);
    is_needed_[thing] = true;
  }

  void follow(std::uint32_t user, const Requirement& requirement) {
    for_each_leaf(requirement, [&](const Requirement& leaf) {
      if (leaf.kind == Requirement::Kind::tag) need(user, first_tag_ + leaf.target);
      if (leaf.kind != Requirement::Kind::name) return;
      need(user, thing_of(leaf.name()));
      Rank& rank = highest_rank_[leaf.target];
      rank = std::max(rank, leaf.count == Requirement::top_rank ? no_limit : leaf.count);
    });
  }

  void need_enabler(std::uint32_t user, PathStep enabler) {
    need(user, enabler.entry);
    enabling_rank_[enabler.entry] = std::max(enabling_rank_[enabler.entry], enabler.rank);
  }

  void follow_slot(SlotIndex slot) {
    for (const EntryIndex maker : bounds_.model().enablers().relievers(slot)) {
      const bool each_rank_helps = places_given(design_.entries[maker], slot) > 0;
      need_enabler(first_slot_ + slot, {maker, each_rank_helps ? no_limit : 1});
    }
  }

  void follow(std::uint32_t thing) {
    const Enablers& enablers = bounds_.model().enablers();
    if (thing == payouts_) {
      for (const EntryIndex payer : enablers.payers()) need_enabler(thing, {payer, no_limit});
      return;
    }
    if (thing >= first_slot_ && thing < first_scope_)
      return follow_slot(SlotIndex{thing - first_slot_});
    if (thing >= design_.entry_count()) {
      for (const EntryIndex holder : holders_of(thing)) need(thing, holder);
      return;
    }
    const Entry& entry = design_.entries[thing];
    follow(thing, entry.requirement);
    if (entry.min_spent > 0) need(thing, first_scope_ + scope_of(entry));
    if (entry.is_skill) linked_.join(thing, points());
    if (entry.is_skill && !enablers.payers().empty()) need(thing, payouts_);
    if (entry.slot != none) need(thing, first_slot_ + entry.slot);
    for (const PathStep& opener : openers_of(bounds_.model(), nothing_owned_, EntryIndex{thing}))
      need_enabler(thing, opener);
  }

  std::span<const EntryIndex> holders_of(std::uint32_t thing) const {
    if (thing >= first_scope_) return bounds_.fillers(ScopeIndex{thing - first_scope_});
    if (thing >= first_tag_) return design_.tags[thing - first_tag_].holders;
    return design_.names[thing - design_.entry_count()].holders;
  }

  void link_rivals() {
    std::set<NameIndex> excluded;
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) {
      if (!is_needed_[entry]) continue;
      for (const Exclusion& exclusion : design_.entries[entry].excludes) {
        linked_.join(entry, thing_of(exclusion.name));
        excluded.insert(exclusion.name);
      }
    }
    for (const NameIndex name : excluded) {
      for (const EntryIndex holder : design_.names[name].holders) {
        if (is_needed_[holder]) linked_.join(holder, thing_of(name));
      }
    }
  }

  /// Marks the entries that a requirement names as steering cards.
  void mark_named(const Requirement& requirement, std::vector<bool>& is_followed) {
    for_each_leaf(requirement, [&](const Requirement& leaf) {
      const bool is_tag = leaf.kind == Requirement::Kind::tag;
      if (!is_tag && leaf.kind != Requirement::Kind::name) return;
      const std::uint32_t thing = is_tag ? first_tag_ + leaf.target : thing_of(leaf.name());
      if (is_followed[thing]) return;
      is_followed[thing] = true;
      for (const EntryIndex holder : holders_of(thing)) steers_cards_[holder] = true;
    });
  }

  bool names(const Entry& entry, EntryIndex other) const {
    bool is_named = false;
    for_each_leaf(entry.requirement, [&](const Requirement& leaf) {
      is_named =
          is_named || (leaf.kind == Requirement::Kind::name && leaf.name() == name_of(other));
    });
    return is_named;
  }

  bool is_in_a_web(EntryIndex skill) const {
    return std::ranges::any_of(users_[thing_of(name_of(skill))], [&](std::uint32_t user) {
      return user < design_.entry_count() && names(design_.entries[skill], EntryIndex{user});
    });
  }

  bool is_a_skill(std::uint32_t thing) const {
    return thing >= design_.upgrade_count && thing < design_.entry_count();
  }

  /// Whether an entry or an item that asks for the card, by a name or a tag, passes a test.
  template <class Test>
  bool has_user(EntryIndex card, Test test) const {
    return std::ranges::any_of(
        users_[card], [&](std::uint32_t name) { return std::ranges::any_of(users_[name], test); });
  }

  bool is_a_rare_evolution(std::uint32_t thing) const {
    if (thing >= design_.upgrade_count) return false;
    const Entry& card = design_.entries[thing];
    return !card.replaces.empty() &&
           (!belongs_to(card, level_up_source) || card.until_level < design_.levels);
  }

  std::uint8_t haste_of(EntryIndex entry) const {
    if (is_a_rare_evolution(entry)) return 8;
    const bool is_awaited = enabling_rank_[entry] > 0 || has_user(entry, [&](std::uint32_t user) {
                              return is_a_rare_evolution(user);
                            });
    return is_awaited ? 2 : 1;
  }

  bool is_shortcut(EntryIndex entry) const {
    return is_large_ && entry < design_.upgrade_count && enabling_rank_[entry] == 0 &&
           !has_user(entry, [&](std::uint32_t user) {
             return !is_a_skill(user) || !is_in_a_web(EntryIndex{user});
           });
  }

  /// A skill steers cards if a card needs it, if it stands beside a card in a requirement, or if a
  /// card can lead to it. In a web one card can lead to everything, so there only the card's
  /// neighbours count, and a shortcut does not count at all.
  void find_what_steers_cards() {
    steers_cards_.resize(design_.entry_count());
    std::vector<int> distances(users_.size(), -1);  // from the nearest card
    std::vector<std::uint32_t> reached;
    for (EntryIndex upgrade{0}; upgrade < design_.upgrade_count; ++upgrade) {
      if (!is_needed_[upgrade] || is_shortcut(upgrade)) continue;
      distances[upgrade] = 0;
      reached.push_back(upgrade);
    }
    std::vector<bool> is_followed(users_.size());
    for (std::size_t next = 0; next < reached.size();) {
      const std::uint32_t thing = reached[next++];
      const bool is_near = distances[thing] <= 2;  // a name or a tag lies between two entries
      if (thing < design_.entry_count() && (is_near || !is_in_a_web(EntryIndex{thing}))) {
        steers_cards_[thing] = true;
        mark_named(design_.entries[thing].requirement, is_followed);
      } else if (thing >= first_item_ && is_near) {
        mark_named(items_[thing - first_item_], is_followed);
      }
      for (const std::uint32_t user : users_[thing]) {
        if (distances[user] >= 0) continue;
        distances[user] = distances[thing] + 1;
        reached.push_back(user);
      }
    }
  }

  Rank useful_rank(EntryIndex entry) const {
    Rank rank = std::max(1, enabling_rank_[entry]);
    for_each_name(design_, entry,
                  [&](NameIndex name) { rank = std::max(rank, highest_rank_[name]); });
    return rank;
  }

  void note_conflicts(BuildSection& section) const {
    std::vector<bool> is_held(design_.names.size());
    std::vector<bool> is_excluded(design_.names.size());
    std::vector<bool> is_needed_slot(design_.slots.size());
    for (EntryIndex member{0}; member < design_.entry_count(); ++member) {
      if (!section.is_member(member)) continue;
      const Entry& entry = design_.entries[member];
      for_each_name(design_, member, [&](NameIndex name) { is_held[name] = true; });
      for (const Exclusion& exclusion : entry.excludes) is_excluded[exclusion.name] = true;
      if (entry.slot != none) is_needed_slot[entry.slot] = true;
    }
    section.needs_plan = section.has_skills;
    for (EntryIndex index{0}; index < design_.entry_count(); ++index) {
      const Entry& entry = design_.entries[index];
      BuildSection::EntryFacts& facts = section.entries[index];
      if (section.is_member(index)) {
        facts.may_conflict = bounds_.can_conflict(index);
        section.needs_plan = section.needs_plan || facts.may_conflict || facts.is_enabler;
        const bool is_plain =
            entry.is_skill && !steers_cards_[index] && facts.deadline == design_.levels;
        if (is_plain && !facts.may_conflict && !facts.is_enabler)
          facts.role = BuildSection::Role::plain_member;
        continue;
      }
      bool is_rival = std::ranges::any_of(entry.excludes,
                                          [&](const Exclusion& it) { return is_held[it.name]; });
      for_each_name(design_, index,
                    [&](NameIndex name) { is_rival = is_rival || is_excluded[name]; });
      facts.may_conflict = is_rival || (entry.slot != none && is_needed_slot[entry.slot]);
      if (facts.may_conflict)
        facts.role = is_rival ? BuildSection::Role::rival : BuildSection::Role::fills_slot;
    }
  }

  /// A situation lists members and rivals one by one, so it must list what replaces them too.
  void note_replacers(BuildSection& section) const {
    std::vector<EntryIndex> listed;
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) {
      if (section.entries[entry].role >= BuildSection::Role::rival) listed.push_back(entry);
    }
    for (std::size_t next = 0; next < listed.size();) {
      for (const EntryIndex replacer : bounds_.model().enablers().replacers_of(listed[next++])) {
        BuildSection::EntryFacts& facts = section.entries[replacer];
        if (facts.role >= BuildSection::Role::rival) continue;
        facts.role = BuildSection::Role::rival;
        facts.may_conflict = true;
        listed.push_back(replacer);
      }
    }
  }

  void note_risks(BuildSection& section) const {
    const std::vector<bool> is_at_risk = cards_at_risk(design_);
    section.has_cards_at_risk =
        std::ranges::any_of(section.cards, [&](EntryIndex card) { return is_at_risk[card]; });
    section.needs_plan = section.needs_plan || section.has_cards_at_risk;
    for (SourceIndex source{0}; source < design_.sources.size(); ++source)
      section.can_lose_cards = section.can_lose_cards || shows_once(design_, source);
  }

  const SearchBounds& bounds_;
  const Design& design_;
  GoalIndex goal_;
  const std::vector<Requirement>& items_;
  std::uint32_t first_tag_;
  std::uint32_t first_slot_;
  std::uint32_t first_scope_;
  std::uint32_t payouts_;
  std::uint32_t first_item_;
  std::vector<std::vector<std::uint32_t>> users_;
  std::vector<bool> is_needed_;
  std::vector<std::uint32_t> needed_;
  std::vector<Rank> highest_rank_;   ///< by name, the highest that anything asks for
  std::vector<bool> steers_cards_;   ///< by entry
  std::vector<Rank> enabling_rank_;  ///< by entry, the highest that helps as an enabler; else 0
  Inventory nothing_owned_;
  DisjointSets linked_;
  bool is_large_ = false;
};

}  // namespace

std::vector<BuildSection> sections_of(const SearchBounds& bounds, BuildIndex build) {
  BuildSurvey survey(bounds, build);
  std::vector<BuildSection> sections{survey.section(true), survey.section(false)};
  std::erase_if(sections, [](const BuildSection& section) { return section.items.empty(); });
  return sections;
}

}  // namespace perksim
