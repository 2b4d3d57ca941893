#include "tests/support/every_state.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <unordered_set>

#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"

namespace perksim {
namespace {

using Rule = RuleChange::Rule;

/// No `until_level` of a small design is higher.
constexpr Level last_window = 6;

/// A rule's value under the owned changes that pass a test.
template <class Applies>
double value_in_force(const Holdings& holdings, double stated, Applies applies) {
  double factor = 1;
  for (const EntryIndex entry : holdings.owned()) {
    for (const RuleChange& change : holdings.design().entries[entry].changes) {
      if (!applies(change)) continue;
      stated += change.addition * holdings.rank(entry);
      factor *= std::pow(change.factor, holdings.rank(entry));
    }
  }
  return std::max(0.0, stated) * factor;
}

double source_value(const Holdings& holdings, SourceIndex source, Rule rule, double stated,
                    RarityIndex rarity = none) {
  return value_in_force(holdings, stated, [&](const RuleChange& change) {
    const bool is_of_design = rule == Rule::rarity_odds || rule == Rule::offer_size;
    return change.rule == rule && change.rarity == rarity &&
           (is_of_design || std::ranges::count(change.sources, source) > 0);
  });
}

bool has_a_place_in(const Recipe& recipe, const Holdings& holdings, EntryIndex upgrade) {
  const auto fits = [&](const CardFilter& filter) {
    using Kind = CardFilter::Kind;
    if (filter.kind == Kind::tag)
      return std::ranges::count(holdings.design().entries[upgrade].tags, filter.tag) > 0;
    return filter.kind == Kind::any || (filter.kind == Kind::owned) == (holdings.rank(upgrade) > 0);
  };
  return recipe.empty() || std::ranges::any_of(recipe, [&](const RecipePlace& place) {
           return std::ranges::any_of(place.filters, fits);
         });
}

/// Whether a hand that opens now can hold an upgrade that is live.
bool is_candidate(const Holdings& holdings, EntryIndex index, SourceIndex source, Level level) {
  const Design& design = holdings.design();
  const Entry& upgrade = design.entries[index];
  if (!belongs_to(upgrade, source)) return false;
  if (upgrade.fallback) return true;
  const double weight = value_in_force(holdings, upgrade.weight, [&](const RuleChange& change) {
    return std::ranges::count(change.upgrades, index) > 0;
  });
  const std::vector<double> odds = stated_odds(design, source, level);
  const Rule rule =
      design.sources[source].odds.empty() ? Rule::rarity_odds : Rule::source_rarity_odds;
  const auto has_odds = [&](RarityIndex rarity) {
    return !design.tricks.rarity_weights ||
           source_value(holdings, source, rule, odds[rarity], rarity) > 0;
  };
  return weight > 0 && std::ranges::any_of(upgrade.rarities, has_odds) &&
         has_a_place_in(recipe_of(design, source), holdings, index);
}

int picks_in_a_hand(const Holdings& holdings, SourceIndex source) {
  const Design& design = holdings.design();
  const Rule rule = design.sources[source].offer_size ? Rule::source_offer_size : Rule::offer_size;
  const double size = source_value(holdings, source, rule, offer_size_of(design, source));
  return std::clamp(static_cast<int>(size), 1, picks_of(design, source));
}

/// What a level has earned from one of some sources.
struct Reward {
  Level level = 0;
  std::vector<SourceIndex> sources;
};

/// The level's own reward, and then those of the extra sources.
std::vector<Reward> rewards_of(const Holdings& holdings, Level level) {
  const Design& design = holdings.design();
  std::vector<SourceChance> rivals;
  find_rivals(
      design, competing_sources_at(design, level),
      [&](SourceIndex source) { return holdings.is_open(source); },
      [&](SourceIndex source) {
        return source_value(holdings, source, Rule::source_weight, *design.sources[source].weight);
      },
      rivals);
  std::vector<Reward> rewards{{level}};
  for (const SourceChance& rival : rivals) rewards.front().sources.push_back(rival.source);
  for (SourceIndex index{0}; index < design.sources.size(); ++index) {
    const Source& source = design.sources[index];
    if (source.extra && covers(source, level) && holdings.is_open(index) &&
        source_value(holdings, index, Rule::source_chance, source.chance.value_or(1)) > 0)
      rewards.push_back({level, {index}});
  }
  return rewards;
}

/// All that a player is owed: the open hand, the other choices of its source, and later rewards.
struct Owed {
  std::vector<EntryIndex> hand;
  int picks_left = 0;
  int choices_left = 0;
  Level level = 0;
  SourceIndex source = level_up_source;
  std::vector<Reward> rewards;
  bool has_picked = false;  ///< at this level; kept only at a prompt pace
};

class StateSearch {
 public:
  /// Says whether to go on from a state.
  using Visit = std::function<bool(const Holdings&)>;
  /// Says whether to try an entry's next rank.
  using MayTake = std::function<bool(const Holdings&, EntryIndex)>;

  StateSearch(const Design& design, Pace pace, MayTake may_take, Visit visit)
      : design_(design),
        pace_(pace),
        may_take_(std::move(may_take)),
        visit_(std::move(visit)),
        start_(design) {
    // Waiting for the last level loses nothing, unless something closes or opens before it.
    const auto closes = [](const Entry& entry) { return entry.until_level != no_limit; };
    const auto varies = [](const Source& source) {
      return is_conditional(source) || source.is_changed;
    };
    must_hurry_ = pace == Pace::prompt || std::ranges::any_of(design.entries, closes) ||
                  std::ranges::any_of(design.sources, varies);
  }

  void run() { gain_level(start_, {}); }

 private:
  Level last_level() const { return pace_ == Pace::endless ? limits::levels : design_.levels; }

  void explore(const Holdings& holdings, const Owed& owed) {
    if (has_stopped_ || !seen_.insert(key_of_state(holdings, owed)).second) return;
    has_stopped_ = !visit_(holdings);
    if (must_hurry_ || holdings.level() == last_level()) {
      for (EntryIndex skill = design_.upgrade_count; skill < design_.entry_count(); ++skill)
        buy(holdings, owed, skill);
      pace_ == Pace::endless ? pick_from_any_level(holdings) : settle(holdings, owed);
    }
    if (holdings.level() < last_level()) gain_level(holdings, owed);
  }

  std::u32string key_of_state(const Holdings& holdings, const Owed& owed) const {
    std::u32string key;
    const auto add = [&](std::int64_t number) { key += static_cast<char32_t>(number); };
    for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) add(holdings.rank(entry));
    for (SourceIndex source{0}; source < design_.sources.size(); ++source)
      add(holdings.has_place(source) ? 1 : 0);
    for (const std::int64_t number : std::initializer_list<std::int64_t>{
             holdings.level(), owed.has_picked ? 1 : 0, owed.picks_left, owed.choices_left,
             owed.level, std::uint32_t{owed.source}, std::ssize(owed.hand)})
      add(number);
    for (const EntryIndex card : owed.hand) add(card);
    for (const Reward& reward : owed.rewards) {
      add(-reward.level);
      for (const SourceIndex source : reward.sources) add(source);
    }
    return key;
  }

  void gain_level(Holdings holdings, Owed owed) {
    const bool goes_by_one = holdings.level() < std::max(design_.levels, last_window);
    holdings.reach_level(goes_by_one ? holdings.level() + 1 : limits::levels);
    if (pace_ == Pace::prompt) owed = {};
    if (pace_ != Pace::endless && design_.upgrade_count > 0) {
      for (const Reward& reward : rewards_of(holdings, holdings.level()))
        owed.rewards.push_back(reward);
    }
    explore(holdings, owed);
  }

  bool can_take(const Holdings& holdings, EntryIndex entry) const {
    return (holdings.blocks(entry) & (block::dead | block::gate)) == 0 &&
           may_take_(holdings, entry);
  }

  void buy(const Holdings& holdings, const Owed& owed, EntryIndex skill) {
    if (owed.has_picked || !can_take(holdings, skill)) return;
    const Points price = design_.entries[skill].cost_of(holdings.rank(skill) + 1);
    const Points in_hand = design_.points_per_level * holdings.level() +
                           holdings.paid_out(Rule::points) - holdings.spent(none);
    if (pace_ != Pace::endless && price > in_hand) return;
    Holdings richer = holdings;
    richer.gain(skill);
    richer.spend(design_.entries[skill].branch, price);
    explore(richer, owed);
  }

  /// Picks from the open hand, or from the next. Or it lets a hand, a choice or a reward go by.
  void settle(const Holdings& holdings, Owed owed) {
    if (owed.picks_left > 0) {
      pick_each(holdings, owed);
      close_hand(owed);
      return explore(holdings, owed);
    }
    if (owed.choices_left > 0) {
      --owed.choices_left;
      owed.picks_left = picks_in_a_hand(holdings, owed.source);
      for (EntryIndex card{0}; card < design_.upgrade_count; ++card) {
        const bool is_drawn = holdings.is_live(card) || !design_.tricks.no_dead_picks;
        if (is_drawn && is_candidate(holdings, card, owed.source, owed.level))
          owed.hand.push_back(card);
      }
      return settle(holdings, owed);
    }
    if (owed.rewards.empty()) return;
    const Reward reward = owed.rewards.front();
    owed.rewards.erase(owed.rewards.begin());
    for (const SourceIndex source : reward.sources) {
      Owed begun = owed;
      begun.level = reward.level;
      begun.source = source;
      begun.choices_left = most_choices_of(design_.sources[source]);
      settle(holdings, begun);
    }
  }

  static void close_hand(Owed& owed) {
    owed.hand.clear();
    owed.picks_left = 0;
    if (owed.choices_left > 0) return;
    owed.level = 0;
    owed.source = level_up_source;
  }

  void pick_each(const Holdings& holdings, const Owed& owed) {
    for (const EntryIndex card : owed.hand) {
      if (!can_take(holdings, card)) continue;
      Owed rest = owed;
      rest.has_picked = pace_ == Pace::prompt;
      if (design_.tricks.pick_three) std::erase(rest.hand, card);
      if (--rest.picks_left == 0) close_hand(rest);
      explore(after_pick(holdings, card, owed.source), rest);
    }
  }

  /// An endless run repeats the rewards of its levels, as they are now and as they were at first.
  void pick_from_any_level(const Holdings& holdings) {
    std::vector<Reward> rewards;
    for (Level level = 1; level <= std::min(holdings.level(), design_.levels); ++level) {
      for (const Reward& reward : rewards_of(holdings, level)) rewards.push_back(reward);
      for (const Reward& reward : rewards_of(start_, level)) rewards.push_back(reward);
    }
    for (SourceIndex source{0}; source < design_.sources.size(); ++source) {
      if (most_choices_of(design_.sources[source]) == 0) continue;
      for (EntryIndex card{0}; card < design_.upgrade_count; ++card) {
        const auto deals_it = [&](const Reward& reward) {
          return std::ranges::count(reward.sources, source) > 0 &&
                 is_candidate(holdings, card, source, reward.level);
        };
        if (can_take(holdings, card) && std::ranges::any_of(rewards, deals_it))
          explore(after_pick(holdings, card, source), {});
      }
    }
  }

  static Holdings after_pick(Holdings holdings, EntryIndex card, SourceIndex source) {
    holdings.gain(card);
    holdings.take_place(source);
    return holdings;
  }

  const Design& design_;
  Pace pace_;
  MayTake may_take_;
  Visit visit_;
  Holdings start_;
  bool must_hurry_ = false;
  bool has_stopped_ = false;
  std::unordered_set<std::u32string> seen_;
};

}  // namespace

void for_every_state(const Design& design, Pace pace,
                     const std::function<void(const Holdings&)>& visit) {
  StateSearch(
      design, pace,
      [](const Holdings& holdings, EntryIndex entry) { return holdings.rank(entry) < 6; },
      [&](const Holdings& holdings) {
        visit(holdings);
        return true;
      })
      .run();
}

std::optional<Holdings> follow_steps(const Design& design, Pace pace,
                                     std::span<const PathStep> steps) {
  const auto next_step = [&](const Holdings& holdings) {
    return std::ranges::find_if(
        steps, [&](PathStep step) { return holdings.rank(step.entry) < step.rank; });
  };
  std::optional<Holdings> at_the_end;
  StateSearch(
      design, pace,
      [&](const Holdings& holdings, EntryIndex entry) {
        const auto step = next_step(holdings);
        return step != steps.end() && step->entry == entry;
      },
      [&](const Holdings& holdings) {
        if (next_step(holdings) == steps.end()) at_the_end = holdings;
        return !at_the_end;
      })
      .run();
  return at_the_end;
}

}  // namespace perksim
