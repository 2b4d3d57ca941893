#include "sim/reach/search/order_search.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace perksim {
namespace {

/// Goes depth first, and drops a set of ranks that it has reached before with a clock that was no
/// later. Where only deadlines are in question it tries the most urgent rank first. Where ranks
/// wait for each other or levels differ in their picks, it tries first the one that can be had
/// soonest.
class OrderSearch {
 public:
  OrderSearch(const PartialPath& path, std::span<const EntryIndex> by_urgency, bool is_timed)
      : path_(path),
        rules_(path.rules()),
        owned_(path.base()),
        base_(owned_.gains().size()),
        is_timed_(is_timed),
        goes_soonest_first_(rules_.minds_order() || !rules_.model().picks().is_one_a_level()) {
    std::set<EntryIndex> listed;
    for (const std::span<const EntryIndex> entries : {by_urgency, path.raised()}) {
      for (const EntryIndex entry : entries) {
        if (listed.insert(entry).second) entries_.push_back(entry);
      }
    }
  }

  StepOrder::Outcome run(std::int64_t max_steps, std::vector<Inventory::Gain>& order) {
    const std::int64_t last_step = rules_.steps() + max_steps + steps_for_a_few_passes();
    StepOrder::Outcome outcome = StepOrder::Outcome::never_fits;
    if (has_enough_turns() && is_promising(path_.base_clock())) enter(path_.base_clock());
    while (!levels_.empty() && outcome == StepOrder::Outcome::never_fits) {
      if (rules_.is_out_of_steps() || rules_.steps() > last_step)
        outcome = StepOrder::Outcome::out_of_steps;
      if (is_done()) outcome = StepOrder::Outcome::fits;
      if (outcome == StepOrder::Outcome::never_fits && !take_next()) levels_.pop_back();
    }
    const auto gains = owned_.gains().subspan(base_);
    order.assign(gains.begin(), gains.end());
    owned_.undo_to(base_);
    return outcome;
  }

 private:
  struct Choice {
    RunClock clock;
    std::vector<EntryIndex> options;  ///< used in place of `entries_` when going soonest first
    std::size_t tried = 0;
  };

  Rank ranks_left(EntryIndex entry) const { return path_.planned(entry) - owned_.rank(entry); }

  std::int64_t steps_for_a_few_passes() const {
    if (!goes_soonest_first_) return 8 * std::ssize(entries_) * std::ssize(entries_);
    std::int64_t ranks = 0;
    for (const EntryIndex entry : entries_) ranks += std::min(ranks_left(entry), 100);
    return 64 * (std::ssize(entries_) + 4) * ranks;
  }

  bool is_done() const {
    return std::ranges::all_of(entries_, [&](EntryIndex entry) { return ranks_left(entry) == 0; });
  }

  /// Whether the run has a pick for each card, and each source for the cards that only it deals.
  bool has_enough_turns() const {
    if (!goes_soonest_first_ || !is_timed_) return true;
    std::map<SourceIndex, Turn> by_source;
    Turn all = 0;
    for (const EntryIndex entry : entries_) {
      if (rules_.entry(entry).is_skill) continue;
      all += ranks_left(entry);
      by_source[rules_.model().only_source_of(entry)] += ranks_left(entry);
    }
    const PickSchedule& picks = rules_.model().picks();
    const Turn first = path_.base_clock().choice;
    const Level last = rules_.query().last_level;
    return all <= std::max<Turn>(0, picks.turns_by(last) - first + 1) &&
           std::ranges::all_of(by_source, [&](const auto& each) {
             return each.first == none || each.second <= picks.turns_of(each.first, first, last);
           });
  }

  /// Where levels do not matter, nothing is gained by putting off the rest of an entry's ranks.
  Rank next_rank(EntryIndex entry) const {
    return is_timed_ ? owned_.rank(entry) + 1 : path_.planned(entry);
  }

  /// The clock after an entry's next rank, if that can be taken now.
  std::optional<RunClock> clock_after(EntryIndex entry, RunClock clock) const {
    const auto has_ranks_left = [&](EntryIndex each) { return ranks_left(each) > 0; };
    if (!has_ranks_left(entry) || rules_.shortfall(owned_, entry) > 0 ||
        !rules_.meets_requirement(owned_, entry) ||
        (rules_.minds_order() && std::ranges::any_of(rules_.entry(entry).replaces, has_ranks_left)))
      return std::nullopt;
    const bool fits = is_timed_ ? rules_.advance_with(owned_, clock, {entry, next_rank(entry)})
                                : !rules_.hindrance(owned_, entry);
    return fits ? std::optional(clock) : std::nullopt;
  }

  /// Of cards that can be had equally soon, the one that is offered least often goes first.
  std::vector<EntryIndex> soonest_first(const RunClock& clock) const {
    std::vector<std::tuple<Level, Turn, Level, std::size_t>> ready;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const EntryIndex entry = entries_[i];
      const std::optional<RunClock> after = clock_after(entry, clock);
      if (!after) continue;
      const Entry& taken = rules_.entry(entry);
      // With no clock to mind, only what takes a place can stand in the way of anything.
      if (!is_timed_ && (taken.slot == none || owned_.rank(entry) > 0)) return {entry};
      ready.emplace_back(after->level, after->choice,
                         taken.is_skill ? 0 : rules_.model().max_offers(entry), i);
    }
    std::ranges::sort(ready);
    std::vector<EntryIndex> options;
    options.reserve(ready.size());
    for (const auto& each : ready) options.push_back(entries_[std::get<3>(each)]);
    return options;
  }

  void enter(const RunClock& clock) {
    levels_.push_back(
        {clock, goes_soonest_first_ ? soonest_first(clock) : std::vector<EntryIndex>()});
  }

  bool take_next() {
    Choice& choice = levels_.back();
    const std::vector<EntryIndex>& options = goes_soonest_first_ ? choice.options : entries_;
    while (choice.tried < options.size()) {
      owned_.undo_to(base_ + levels_.size() - 1);
      const EntryIndex entry = options[choice.tried++];
      const std::optional<RunClock> clock = clock_after(entry, choice.clock);
      if (!clock) continue;
      owned_.raise(entry, next_rank(entry));
      if (!is_promising(*clock)) continue;
      enter(*clock);
      return true;
    }
    owned_.undo_to(base_ + levels_.size() - 1);
    return false;
  }

  /// Whether each entry's other ranks would still fit by themselves, and the state is new.
  bool is_promising(const RunClock& clock) {
    rules_.count_steps(32 + 3 * std::ssize(entries_));
    std::vector<Rank> ranks;
    for (const EntryIndex entry : entries_) {
      RunClock alone = clock;
      ranks.push_back(owned_.rank(entry));
      if (is_timed_ && !rules_.advance(alone, entry, ranks.back(), path_.planned(entry)))
        return false;
    }
    std::vector<RunClock>& earlier = seen_[ranks];
    const bool is_new = std::ranges::none_of(earlier, [&](const RunClock& other) {
      return other.level <= clock.level && other.choice <= clock.choice;
    });
    if (is_new) earlier.push_back(clock);
    return is_new;
  }

  const PartialPath& path_;
  const PathRules& rules_;
  Inventory& owned_;
  std::size_t base_;
  bool is_timed_;
  bool goes_soonest_first_;
  std::vector<EntryIndex> entries_;
  std::vector<Choice> levels_;  ///< one for the start, and one for each step taken since
  std::map<std::vector<Rank>, std::vector<RunClock>> seen_;
};

}  // namespace

StepOrder::Outcome search_for_order(const PartialPath& path, std::span<const EntryIndex> by_urgency,
                                    std::int64_t max_steps, std::vector<Inventory::Gain>& order) {
  // Steps that hinder each other in any order show far sooner without a clock.
  const PathRules& rules = path.rules();
  if (rules.is_timed() && rules.minds_order() &&
      OrderSearch(path, by_urgency, false).run(max_steps, order) == StepOrder::Outcome::never_fits)
    return StepOrder::Outcome::never_fits;
  return OrderSearch(path, by_urgency, rules.is_timed()).run(max_steps, order);
}

}  // namespace perksim
